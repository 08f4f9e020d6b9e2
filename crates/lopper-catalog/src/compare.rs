//! Sets a search beside a baseline, such as brute force, for each size up to an instance's own.

use crate::Problem;
use lopper::{Status, Stop};
use lopper_model::{
    Baseline, Deadline, Error, FullSize, Heuristics, Instance, Request, Style, Want, within,
};
use num_bigint::BigUint;
use std::ops::ControlFlow;

/// A comparison has no more rows than this.
const MOST_SIZES: usize = 100;

/// What is counted for each size.
pub struct Comparison {
    /// The instance's name.
    pub title: String,
    /// Whether it sets a search without a memo beside one with a memo. Otherwise it sets brute force
    /// beside pruning.
    pub is_of_a_memo: bool,
    /// Whether the work is that of finding a best solution, and the solutions are the optimal ones.
    pub has_costs: bool,
    /// The ways to search, each with its key in JSON and its name. The best is last.
    pub methods: Vec<(&'static str, &'static str)>,
    /// By size, ascending.
    pub rows: Vec<Row>,
    /// Why a search stopped, if one did. It is not run on the sizes after that.
    pub stop: Option<Stop>,
}

/// One size.
pub struct Row {
    /// A problem without smaller instances has none.
    pub n: Option<usize>,
    /// The work of each method, where it could be found.
    pub work: Vec<Option<BigUint>>,
    /// The solutions, or the optimal ones.
    pub solutions: Option<u128>,
}

/// Counts brute force from the form of the tree, and every other method by running it. The limits of
/// `request` are for all the sizes together.
///
/// # Errors
/// If the instance has no such model, or there are too many sizes.
pub fn compare(problem: &Problem, style: Style, request: &Request) -> Result<Comparison, Error> {
    let (whole, deadline) = (&*problem.instance, Deadline::after(request.time_limit));
    let baseline = whole.baseline();
    let is_of_a_memo = matches!(baseline, Baseline::NoMemo(_));
    let methods = methods(baseline);
    let row = |n| Row { n, work: vec![None; methods.len()], solutions: None };
    let rows = sizes(whole, is_of_a_memo)?.into_iter().map(row).collect();
    let shown = whole.model(style, &|| true)?;
    let (title, has_costs) = (shown.introduction().title, shown.abilities().has_costs);
    let mut comparison = Comparison { title, is_of_a_memo, has_costs, methods, rows, stop: None };
    let is_due = || deadline.left().is_some_and(|left| left.is_zero());

    // What can be counted goes first, as the searches may take all the time.
    for row in comparison.rows.iter_mut().take_while(|_| !is_of_a_memo && !is_due()) {
        let part = row.n.and_then(|n| whole.smaller(n));
        row.work.splice(..row.work.len() - 1, counted(part.as_deref().unwrap_or(whole), style));
        if row.work[0].is_none() {
            break;
        }
    }
    // A count of the optimal solutions takes two searches, so it would overstate the work.
    let wants: &[Want] = match (is_of_a_memo, has_costs) {
        (true, _) => &[Want::First],
        (_, true) => &[Want::First, Want::Count],
        _ => &[Want::Count],
    };
    let (mut request, best) = (*request, comparison.methods.len() - 1);
    // For the same reason, a search without its memo goes last.
    for method in [best].into_iter().chain(is_of_a_memo.then_some(0)) {
        for row in &mut comparison.rows {
            let mut part = row.n.and_then(|n| whole.smaller(n));
            if method != best
                && let Baseline::NoMemo(other) = part.as_deref().unwrap_or(whole).baseline()
            {
                part = Some(other);
            }
            let model = part.as_deref().unwrap_or(whole).model(style, &is_due)?;
            let mut work = None;
            for &want in wants {
                (request.want, request.time_limit) = (want, deadline.left());
                let summary = model.solve(&request, &mut |_| ControlFlow::Continue(()))?;
                request.node_limit = request.node_limit.saturating_sub(summary.stats.tried);
                if let Status::Stopped(stop) = summary.status {
                    (row.solutions, comparison.stop) =
                        (row.solutions.filter(|_| work.is_none()), Some(stop));
                    return Ok(comparison);
                }
                work.get_or_insert(summary.stats.tried);
                row.solutions = Some(summary.count);
            }
            row.work[method] = work.map(BigUint::from);
        }
    }
    Ok(comparison)
}

fn methods(baseline: Baseline) -> Vec<(&'static str, &'static str)> {
    match baseline {
        Baseline::FullTree => {
            vec![("brute_force", "tried by brute force"), ("pruned", "tried with pruning")]
        }
        Baseline::Counted(methods, pruned) => methods
            .into_iter()
            .map(|(key, name, _)| (key, name))
            .chain([("pruned", pruned)])
            .collect(),
        Baseline::NoMemo(_) => {
            vec![("no_memo", "steps with no memo"), ("memo", "steps with a memo")]
        }
    }
}

/// Every size from 1 up or, if `is_sampled`, some that are evenly spaced.
fn sizes(instance: &dyn Instance, is_sampled: bool) -> Result<Vec<Option<usize>>, Error> {
    let Some(size) = instance.size() else { return Ok(vec![None]) };
    let most = if is_sampled { size.min(MOST_SIZES) } else { size };
    let count = within(most, MOST_SIZES, "sizes to compare")?.max(1);
    Ok((1..=count).map(|step| Some(step * size / count)).collect())
}

/// The work of each kind of brute force.
fn counted(instance: &dyn Instance, style: Style) -> Vec<Option<BigUint>> {
    if let Baseline::Counted(methods, _) = instance.baseline() {
        return methods.into_iter().map(|(.., work)| work).collect();
    }
    let plain = instance.model(Style { heuristics: Heuristics::default(), ..style }, &|| false);
    vec![plain.ok().and_then(|model| FullSize::of(&*model)).map(|size| size.nodes - 1u8)]
}
