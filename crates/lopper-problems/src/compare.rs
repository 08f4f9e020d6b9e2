//! Brute force beside pruning, or a pattern without a memo and with one, for each size up to an
//! instance's own.

use crate::regex::Matching;
use crate::solve::Deadline;
use crate::{Instance, Request, Space, Style, Want};
use lopper::{Status, Stop};
use lopper_view::Error;
use num_bigint::BigUint;
use std::ops::ControlFlow;

/// A comparison has no more rows than this.
pub const MOST_SIZES: usize = 100;

/// What is counted for each size.
pub struct Comparison {
    /// The instance's name.
    pub title: String,
    /// The ways to search, each with its key in JSON and its name. Pruning is last.
    pub methods: Vec<(&'static str, &'static str)>,
    /// By size, ascending.
    pub rows: Vec<Row>,
    /// Why the pruned search stopped, if it did. It is not run on the sizes after that.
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

/// Counts brute force from the form of the tree, and pruning by a search for all solutions.
/// The limits of `request` are for all the sizes together.
///
/// # Errors
/// If the style is another problem's, or there are too many sizes.
pub fn compare(instance: &Instance, style: Style, request: &Request) -> Result<Comparison, Error> {
    if let Instance::Regex(model) = instance {
        return compare_memo(model, style, request);
    }
    let queens = matches!(instance, Instance::Queens(_));
    let methods = if queens {
        vec![
            ("any_squares", "any n squares"),
            ("one_a_row", "one queen a row"),
            ("permutations", "permutations"),
            ("pruned", "squares tried with pruning"),
        ]
    } else {
        vec![("brute_force", "tried by brute force"), ("pruned", "tried with pruning")]
    };
    let sizes: Vec<Option<usize>> = match instance.size() {
        Some(size) => {
            (size.min(1)..=crate::within(size, MOST_SIZES, "sizes to compare")?).map(Some).collect()
        }
        None => vec![None],
    };
    let deadline = Deadline::after(request.time_limit);
    let title = instance.model_until(style, &|| true)?.name();
    let mut comparison = Comparison { title, methods, rows: Vec::new(), stop: None };
    let mut request = Request { want: Want::Count, ..*request };
    let part = |n: Option<usize>| n.map_or_else(|| instance.clone(), |n| instance.first(n));
    // Brute force goes first, as the pruned searches may take all the time.
    let mut is_sizeable = true;
    for n in sizes {
        let mut work = vec![None; comparison.methods.len()];
        if is_sizeable && deadline.left().is_none_or(|left| !left.is_zero()) {
            work.splice(..work.len() - 1, brute_force(&part(n), style));
            is_sizeable = work[0].is_some();
        }
        comparison.rows.push(Row { n, work, solutions: None });
    }
    for row in &mut comparison.rows {
        let model =
            part(row.n).model_until(style, &|| deadline.left().is_some_and(|it| it.is_zero()))?;
        request.time_limit = deadline.left();
        let summary = model.solve(&request, &mut |_| ControlFlow::Continue(()))?;
        request.node_limit = request.node_limit.saturating_sub(summary.stats.tried);
        if let Status::Stopped(stop) = summary.status {
            comparison.stop = Some(stop);
            break;
        }
        (row.work[comparison.methods.len() - 1], row.solutions) =
            (Some(summary.stats.tried.into()), Some(summary.count));
    }
    Ok(comparison)
}

/// The work of each method but pruning.
fn brute_force(instance: &Instance, style: Style) -> Vec<Option<BigUint>> {
    let size = |style| instance.model(style).ok()?.full_size();
    let Instance::Queens(puzzle) = instance else {
        let plain = Style { heuristics: Default::default(), ..style };
        return vec![size(plain).map(|size| size.nodes - 1u8)];
    };
    let n = puzzle.size();
    let tuples = |space| size(Style { space: Some(space), ..Style::default() }).map(|it| it.tuples);
    let [rows, permutations] = match puzzle.is_empty_board() {
        true => [Some(BigUint::from(n).pow(n as u32)), Some((1..=n).product())],
        false => [Space::Rows, Space::Permutations].map(tuples),
    };
    vec![Some(any_squares(n)), rows, permutations]
}

/// Both searches have to be run. That with the memo goes first, as the other may take all the time.
fn compare_memo(model: &Matching, style: Style, request: &Request) -> Result<Comparison, Error> {
    let (size, lengths) = (model.size(), model.size().clamp(1, MOST_SIZES));
    let row =
        |step: usize| Row { n: Some(step * size / lengths), work: vec![None; 2], solutions: None };
    let mut comparison = Comparison {
        title: Instance::Regex(model.clone()).model(style)?.name(),
        methods: vec![("no_memo", "steps with no memo"), ("memo", "steps with a memo")],
        rows: (1..=lengths).map(row).collect(),
        stop: None,
    };
    let deadline = Deadline::after(request.time_limit);
    let mut request = Request { want: Want::First, ..*request };
    for memoizes in [true, false] {
        for row in &mut comparison.rows {
            let shorter = Instance::Regex(model.shortened(row.n.unwrap_or(0), memoizes)?);
            request.time_limit = deadline.left();
            let summary =
                shorter.model(style)?.solve(&request, &mut |_| ControlFlow::Continue(()))?;
            request.node_limit -= summary.stats.tried;
            if let Status::Stopped(stop) = summary.status {
                return Ok(Comparison { stop: Some(stop), ..comparison });
            }
            (row.work[usize::from(memoizes)], row.solutions) =
                (Some(summary.stats.tried.into()), Some(summary.count));
        }
    }
    Ok(comparison)
}

/// n² choose n.
fn any_squares(n: usize) -> BigUint {
    (0..n).fold(BigUint::from(1u8), |ways, taken| ways * (n * n - taken) / (taken + 1))
}
