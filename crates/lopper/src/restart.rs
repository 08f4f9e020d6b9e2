//! Restarts: abandons a search that has taken too long, and begins again with what it has learnt.

use crate::{Problem, Progress, Report, Search, Solution, Stats, Status, Stop};

/// A problem whose order of search can be improved by a search that failed, for
/// [`Search::first_with_restarts`].
///
/// For weighted ordering, count in a [`Kept`](crate::Kept) which constraints cause dead ends, and
/// have the revised problem decide those first.
pub trait Restart: Problem + Clone {
    /// The problem to search next, given the state where this one was abandoned. It must have the
    /// same solutions.
    fn revised(&self, abandoned: &Self::State) -> Self;
}

/// The last attempt of a search with restarts.
#[non_exhaustive]
pub struct Attempt<P: Problem> {
    /// The problem as revised for this attempt. A plain search of it repeats the attempt.
    pub problem: P,
    /// The solution that the attempt found, if any.
    pub solution: Option<Solution<P>>,
    /// The attempts that were abandoned before it.
    pub restarts: u64,
}

impl<P: Restart> Search<'_, P> {
    /// Finds one solution, restarting on the schedule of Luby, Sinclair and Zuckerman.
    ///
    /// `interval` is the restart interval: the attempts may try 1, 1, 2, 1, 1, 2, 4, … times that
    /// many candidates. The sequence grows without end, so the search can still prove that there is
    /// no solution.
    ///
    /// The limits, and the work that is reported, are for all the attempts together.
    pub fn first_with_restarts(mut self, interval: u64) -> Report<Attempt<P>> {
        let mut attempt = Attempt { problem: self.problem.clone(), solution: None, restarts: 0 };
        let (mut stats, mut clock) = (Stats::default(), None);
        loop {
            let mut search = Search::new(&attempt.problem).order(self.order);
            (search.rules, search.limits) = (self.rules, self.limits);
            let allowed = self.limits.nodes - stats.tried;
            let granted = interval.max(1).saturating_mul(luby(attempt.restarts + 1));
            search = search.node_limit(granted.min(allowed));
            if let Some(watch) = &mut self.watcher {
                search = search.watch(move |now| {
                    watch(Progress { fraction: None, stats: stats + now.stats, ..now })
                });
            }
            let mut run = search.solutions();
            run.limiter.clock = clock.or(run.limiter.clock);
            attempt.solution = run.next();
            let status = run.report(()).status;
            (stats, clock) = (stats + run.stats(), run.limiter.clock);
            let is_abandoned = status == Status::Stopped(Stop::Nodes) && granted < allowed;
            let revised = is_abandoned.then(|| attempt.problem.revised(&run.engine.walker().state));
            drop(run);
            let Some(revised) = revised else { return Report { status, value: attempt, stats } };
            (attempt.problem, attempt.restarts) = (revised, attempt.restarts + 1);
        }
    }
}

/// A term of Luby's sequence, counting from 1.
fn luby(mut term: u64) -> u64 {
    while !(term + 1).is_power_of_two() {
        term -= (1 << term.ilog2()) - 1;
    }
    term.div_ceil(2)
}
