//! Narrows a problem that has no solution down to a few parts that have none together.

use lopper::{Progress, Restart, Status, Stop};
use lopper_model::{Deadline, Request};

/// A trial that takes more than this many times its patience keeps its parts.
const TRIAL: u64 = 50;

/// And all the trials may take this many times.
const ALL_TRIALS: u64 = 500;

/// Drops halves of `parts`, then quarters and so on, the first before the last, for as long as the
/// problem of the rest is proved impossible. Returns what is left, ascending.
///
/// Where no trial runs out of tries or time, no one part of that can be spared.
pub fn culprits<P: Restart>(
    mut parts: Vec<usize>,
    problem: impl Fn(&[usize]) -> P,
    patience: u64,
    request: &Request,
) -> Vec<usize> {
    let deadline = Deadline::after(request.time_limit);
    let mut tries = request.node_limit.min(ALL_TRIALS * patience);
    // A short trial ends before its search has asked the watcher.
    let goes_on = || request.watch.is_none_or(|watch| watch(Progress::default()).is_continue());
    let mut chunk = parts.len();
    while chunk > 1 {
        chunk = chunk.div_ceil(2);
        let mut first = 0;
        while first < parts.len() && tries > 0 && goes_on() {
            let rest = [&parts[..first], parts.get(first + chunk..).unwrap_or_default()].concat();
            let (smaller, node_limit) = (problem(&rest), tries.min(TRIAL * patience));
            let limits = Request { time_limit: deadline.left(), node_limit, ..*request };
            let report = limits.search(&smaller).first_with_restarts(patience);
            tries -= report.stats.tried;
            match report.status {
                Status::Impossible => parts = rest,
                Status::Solved | Status::Stopped(Stop::Nodes) => first += chunk,
                Status::Stopped(_) => tries = 0,
            }
        }
    }
    parts.sort_unstable();
    parts
}
