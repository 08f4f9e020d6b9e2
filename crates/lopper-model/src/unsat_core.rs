//! Finds an unsatisfiable core: a few parts of an impossible problem that are impossible together.

use crate::{Deadline, Request};
use lopper::{Progress, Restart, Status, Stop};

/// Each attempt to drop some parts gets this many restart intervals. If it runs out, they stay.
const INTERVALS_PER_ATTEMPT: u64 = 50;

/// All the attempts together get this many.
const INTERVALS_IN_ALL: u64 = 500;

/// Shrinks `parts`, which are known to have no solution together, and returns the rest, ascending.
///
/// It tries to drop each half of the list, then each quarter, and so on, from the front. Parts are
/// dropped only if `problem` of the others is proved impossible. If no attempt runs out of tries or
/// time, the core is minimal: it has a solution without any one of its parts.
pub fn shrink<P: Restart>(
    mut parts: Vec<usize>,
    problem: impl Fn(&[usize]) -> P,
    restart_interval: u64,
    request: &Request,
) -> Vec<usize> {
    let deadline = Deadline::after(request.time_limit);
    let mut tries = request.node_limit.min(INTERVALS_IN_ALL * restart_interval);
    // A short attempt ends before the engine has asked the caller whether to go on.
    let goes_on = || request.watch.is_none_or(|watch| watch(Progress::default()).is_continue());
    let mut chunk = parts.len();
    while chunk > 1 {
        chunk = chunk.div_ceil(2);
        let mut first = 0;
        while first < parts.len() && tries > 0 && goes_on() {
            let rest = [&parts[..first], parts.get(first + chunk..).unwrap_or_default()].concat();
            let (smaller, node_limit) =
                (problem(&rest), tries.min(INTERVALS_PER_ATTEMPT * restart_interval));
            let limits = Request { time_limit: deadline.left(), node_limit, ..*request };
            let report = limits.search(&smaller).first_with_restarts(restart_interval);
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
