//! A search under way: it owns the limits and the clock, and lets the order do the walking.

use crate::clock::{Clock, LONGEST_SLICE, Watcher};
use crate::engine::{Engine, Part};
use crate::walker::{Turn, Walker};
use crate::{
    Observer, Problem, Progress, Report, Search, Solution, Stats, Status, Stop, Unobserved,
};
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub time: Option<Duration>,
    pub nodes: u64,
    pub bytes: usize,
}

/// A search under way, from [`Search::solutions`].
///
/// As an iterator it ends when the search finishes or is stopped; [`status`](Self::status) tells
/// which.
#[must_use]
pub struct Run<'p, P: Problem, O = Unobserved> {
    engine: Engine<'p, P, O>,
    limits: Limits,
    watcher: Option<Watcher<'p>>,
    pub(crate) clock: Option<Clock>,
    /// The nodes before the next look at the limits.
    slice_left: u64,
    status: Option<Status>,
}

/// Where [`Run::advance`] got to.
#[non_exhaustive]
pub enum Step<P: Problem> {
    /// It found a solution.
    Solution(Solution<P>),
    /// It used up the budget. The next call goes on from there.
    Paused,
    /// It is over.
    Ended(Status),
}

impl<'p, P: Problem, O: Observer<P>> Run<'p, P, O> {
    pub(crate) fn new(search: Search<'p, P, O>) -> Self {
        let Search { problem, observer, order, rules, limits, watcher } = search;
        let clock = Clock::if_needed(limits.time, &watcher);
        let walker = Walker::new(problem, observer, rules, limits.bytes);
        let engine = Engine::new(walker, order, Part::Whole);
        Self { engine, limits, watcher, clock, slice_left: 0, status: None }
    }

    /// Searches until the next solution, but tries no more than `budget` candidates.
    pub fn advance(&mut self, budget: u64) -> Step<P> {
        match (self.turn(budget), self.status) {
            (_, Some(status)) => Step::Ended(status),
            (Turn::Solution, _) => Step::Solution(self.engine.solution()),
            _ => Step::Paused,
        }
    }

    /// How it ended, once it has.
    pub fn status(&self) -> Option<Status> {
        self.status
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        let problem = self.engine.walker().problem;
        let fraction = match self.status {
            Some(Status::Solved | Status::Impossible) => Some(1.0),
            _ => self.engine.position().map(|at| (1.0 - at.share_ahead(problem)).max(0.0)),
        };
        Progress { fraction, solutions: self.solution_count(), stats: self.stats() }
    }

    /// The work so far.
    pub fn stats(&self) -> Stats {
        self.engine.stats()
    }

    pub(crate) fn solution_count(&self) -> u128 {
        self.engine.walker().solutions
    }

    pub(crate) fn state(&self) -> &P::State {
        &self.engine.walker().state
    }

    pub(crate) fn finish(&mut self) {
        while self.status.is_none() {
            self.turn(u64::MAX);
        }
    }

    /// A run that has not ended is at a solution, which is all that was wanted of it.
    pub(crate) fn report<T>(&self, value: T) -> Report<T> {
        Report { status: self.status.unwrap_or(Status::Solved), value, stats: self.stats() }
    }

    fn turn(&mut self, mut budget: u64) -> Turn {
        while self.status.is_none() {
            if self.slice_left == 0 {
                self.status = self.reason_to_stop().map(Status::Stopped);
                self.slice_left = self.clock.map_or(LONGEST_SLICE, |clock| clock.slice);
                continue;
            }
            let allowed = self.limits.nodes - self.stats().tried;
            let granted = budget.min(self.slice_left).min(allowed);
            let mut left = granted;
            let turn = self.engine.advance(&mut left);
            budget -= granted - left;
            self.slice_left -= granted - left;
            match turn {
                _ if self.solution_count() == u128::MAX => {
                    self.status = Some(Status::Stopped(Stop::Overflow))
                }
                Turn::Finished => self.status = Some(Status::finished(self.solution_count())),
                Turn::OutOfBudget if granted == allowed => {
                    self.status = Some(Status::Stopped(Stop::Nodes))
                }
                Turn::OutOfBudget if budget > 0 => {}
                _ => return turn,
            }
        }
        Turn::Finished
    }

    fn reason_to_stop(&mut self) -> Option<Stop> {
        if self.engine.bytes() > self.limits.bytes {
            return Some(Stop::Memory);
        }
        let (mut clock, mut watcher) = (self.clock?, self.watcher.take());
        let stop = clock.look(&mut watcher, || self.progress());
        (self.clock, self.watcher) = (Some(clock), watcher);
        stop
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
