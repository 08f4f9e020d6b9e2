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
    let mut comparison =
        Comparison { title: instance.model(style)?.name(), methods, rows: Vec::new(), stop: None };
    let deadline = Deadline::after(request.time_limit);
    let mut request = Request { want: Want::Count, ..*request };
    let mut sizeable = true;
    for n in sizes {
        let instance = n.map_or_else(|| instance.clone(), |n| instance.first(n));
        let model = instance.model(style)?;
        let mut work = match &instance {
            Instance::Queens(puzzle) => {
                let tuples = |space| {
                    instance
                        .model(Style { space: Some(space), ..Style::default() })
                        .ok()?
                        .full_size()
                };
                let [rows, permutations] = [Space::Rows, Space::Permutations].map(tuples);
                vec![
                    Some(any_squares(puzzle.size())),
                    rows.map(|size| size.tuples),
                    permutations.map(|size| size.tuples),
                ]
            }
            _ => vec![
                sizeable
                    .then(|| {
                        instance
                            .model(Style { heuristics: Default::default(), ..style })
                            .ok()?
                            .full_size()
                    })
                    .flatten()
                    .map(|size| size.nodes - 1u8),
            ],
        };
        sizeable = work[0].is_some();
        let mut pruned = None;
        if comparison.stop.is_none() {
            request.time_limit = deadline.left();
            let summary = model.solve(&request, &mut |_| ControlFlow::Continue(()))?;
            request.node_limit -= summary.stats.tried;
            match summary.status {
                Status::Stopped(stop) => comparison.stop = Some(stop),
                _ => pruned = Some(summary),
            }
        }
        work.push(pruned.as_ref().map(|summary| summary.stats.tried.into()));
        comparison.rows.push(Row { n, work, solutions: pruned.map(|summary| summary.count) });
    }
    Ok(comparison)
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
