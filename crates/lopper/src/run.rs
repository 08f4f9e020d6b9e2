//! A search under way: it owns the limits and the clock, and lets the order do the walking.

use crate::depth_first::DepthFirst;
use crate::frontier::Frontier;
use crate::progress::{DEPTH_READ, share_ahead};
use crate::walker::{Turn, Walker};
use crate::{
    Observer, Order, Problem, Progress, Report, Search, Solution, Stats, Status, Stop, Unobserved,
};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// The nodes between looks at the limits.
const SLICE: u64 = 512;

pub(crate) const WATCH_EVERY: Duration = Duration::from_millis(20);

pub(crate) type Watcher<'p> = Box<dyn FnMut(Progress) -> ControlFlow<()> + 'p>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub time: Option<Duration>,
    pub nodes: u64,
    pub bytes: usize,
}

enum Engine<'p, P: Problem, O> {
    DepthFirst(DepthFirst<'p, P, O>),
    Frontier(Frontier<'p, P, O>),
}

/// Both engines have the same methods.
macro_rules! either {
    ($engine:expr, $name:ident => $work:expr) => {
        match $engine {
            Engine::DepthFirst($name) => $work,
            Engine::Frontier($name) => $work,
        }
    };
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
    /// When it began, and how long after that it was last watched.
    pub(crate) clock: Option<(Instant, Duration)>,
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
        let mut walker = Walker::new(problem, observer, rules);
        let engine = if order == Order::DepthFirst {
            walker.memo = rules.new_memo.filter(|_| rules.prune).map(|new| new(limits.bytes));
            Engine::DepthFirst(DepthFirst::new(walker))
        } else {
            Engine::Frontier(Frontier::new(walker, order))
        };
        let timed = limits.time.is_some() || watcher.is_some();
        let clock = timed.then(|| (Instant::now(), Duration::ZERO));
        Self { engine, limits, watcher, clock, slice_left: 0, status: None }
    }

    /// Searches until the next solution, but tries no more than `budget` candidates.
    pub fn advance(&mut self, budget: u64) -> Step<P> {
        match (self.turn(budget), self.status) {
            (_, Some(status)) => Step::Ended(status),
            (Turn::Solution, _) => Step::Solution(
                either!(&self.engine, it => it.walker.solution(it.choices().collect())),
            ),
            _ => Step::Paused,
        }
    }

    /// How it ended, once it has.
    pub fn status(&self) -> Option<Status> {
        self.status
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        let fraction = match (&self.engine, self.status) {
            (_, Some(Status::Solved | Status::Impossible)) => Some(1.0),
            (Engine::DepthFirst(search), _) => {
                let path: Vec<P::Choice> = search.choices().take(DEPTH_READ).collect();
                Some((1.0 - share_ahead(search.walker.problem, &path, 0)).max(0.0))
            }
            (Engine::Frontier(_), _) => None,
        };
        Progress { fraction, solutions: self.solution_count(), stats: self.stats() }
    }

    /// The work so far.
    pub fn stats(&self) -> Stats {
        either!(&self.engine, it => it.stats())
    }

    pub(crate) fn solution_count(&self) -> u128 {
        either!(&self.engine, it => it.walker.solutions)
    }

    pub(crate) fn state(&self) -> &P::State {
        either!(&self.engine, it => &it.walker.state)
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
                self.slice_left = SLICE;
                self.status = self.reason_to_stop().map(Status::Stopped);
                continue;
            }
            let allowed = self.limits.nodes - self.stats().tried;
            let granted = budget.min(self.slice_left).min(allowed);
            let mut left = granted;
            let turn = either!(&mut self.engine, it => it.advance(&mut left));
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
        if either!(&self.engine, it => it.bytes()) > self.limits.bytes {
            return Some(Stop::Memory);
        }
        let (began, last_watched) = self.clock?;
        let elapsed = began.elapsed();
        if self.limits.time.is_some_and(|limit| elapsed >= limit) {
            return Some(Stop::Time);
        }
        if self.watcher.is_none() || elapsed < last_watched + WATCH_EVERY {
            return None;
        }
        self.clock = Some((began, elapsed));
        let progress = self.progress();
        self.watcher.as_mut()?(progress).is_break().then_some(Stop::Caller)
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
