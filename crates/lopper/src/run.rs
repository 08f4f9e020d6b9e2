//! A search that is under way, and that the caller can pause and resume.

use crate::engine::{Engine, Traversal};
use crate::limits::Limiter;
use crate::walker::Turn;
use crate::{Observer, Problem, Progress, Report, Solution, Stats, Status, Unobserved};

/// A search that is under way, from [`Search::solutions`](crate::Search::solutions).
///
/// As an iterator, it yields solutions until the search finishes or is stopped.
/// [`status`](Self::status) then tells which of the two happened.
#[must_use]
pub struct Run<'p, P: Problem, O = Unobserved> {
    pub(crate) engine: Engine<'p, P, O>,
    pub(crate) limiter: Limiter<'p>,
}

/// Why [`Run::advance`] returned.
#[non_exhaustive]
pub enum Step<P: Problem> {
    /// The search found a solution.
    Solution(Solution<P>),
    /// The search used up its budget. The next call goes on from there.
    Paused,
    /// The search is over.
    Ended(Status),
}

impl<P: Problem, O: Observer<P>> Run<'_, P, O> {
    /// Searches until the next solution, but tries no more than `budget` candidates.
    pub fn advance(&mut self, budget: u64) -> Step<P> {
        match (self.limiter.advance(&mut self.engine, budget), self.status()) {
            (_, Some(status)) => Step::Ended(status),
            (Turn::Solution, _) => Step::Solution(self.engine.solution()),
            _ => Step::Paused,
        }
    }

    /// How the search ended, or `None` while it can still go on.
    pub fn status(&self) -> Option<Status> {
        self.limiter.status
    }

    /// How far the search has come.
    pub fn progress(&self) -> Progress {
        self.limiter.progress(&self.engine)
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.engine.stats()
    }

    /// A run that has not ended is reported as solved: it stands at the one solution that was wanted.
    pub(crate) fn report<T>(&self, value: T) -> Report<T> {
        Report { status: self.status().unwrap_or(Status::Solved), value, stats: self.stats() }
    }
}

impl<P: Problem, O: Observer<P>> Iterator for Run<'_, P, O> {
    type Item = Solution<P>;

    fn next(&mut self) -> Option<Solution<P>> {
        match self.advance(u64::MAX) {
            Step::Solution(solution) => Some(solution),
            Step::Paused | Step::Ended(_) => None,
        }
    }
}
