//! The options of a search, and the questions that it answers.

use crate::clock::Watcher;
use crate::engine::{Engine, Traversal};
use crate::limits::{Limiter, Limits};
use crate::rules::{Costs, Rules};
use crate::walker::Walker;
use crate::{
    Cost, Event, Memoize, Observer, Optimise, Order, Problem, Progress, Report, Run, Solution,
    Status, Stop, Unobserved, memo,
};
use std::ops::ControlFlow;
use std::time::Duration;

/// A search of a problem. Set its options, then ask it a question.
///
/// It reads the clock only if it has a [`time_limit`](Self::time_limit) or a [`watch`](Self::watch),
/// so without them it also runs in a browser. With the feature `web-time`, a time limit and a
/// watcher work there too.
#[must_use]
pub struct Search<'p, P: Problem, O = Unobserved> {
    pub(crate) problem: &'p P,
    pub(crate) observer: O,
    pub(crate) order: Order,
    pub(crate) rules: Rules<P>,
    pub(crate) limits: Limits,
    pub(crate) watcher: Option<Watcher<'p>>,
}

impl<'p, P: Problem> Search<'p, P> {
    /// A depth-first search with pruning, and no limit but 1 GiB of memory.
    pub fn new(problem: &'p P) -> Self {
        let limits = Limits { time: None, nodes: u64::MAX, bytes: 1 << 30 };
        Self {
            problem,
            observer: Unobserved,
            order: Order::DepthFirst,
            rules: Rules::PLAIN,
            limits,
            watcher: None,
        }
    }

    /// Calls `observer` with every [`Event`] and the state that goes with it.
    pub fn observe<O: FnMut(&P::State, Event<'_, P>)>(self, observer: O) -> Search<'p, P, O> {
        let Self { problem, order, rules, limits, watcher, .. } = self;
        Search { problem, observer, order, rules, limits, watcher }
    }
}

impl<'p, P: Problem, O: Observer<P>> Search<'p, P, O> {
    /// The problem that it searches.
    pub fn problem(&self) -> &'p P {
        self.problem
    }

    /// Sets the order of the search. Every order finds the same solutions.
    pub fn order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Turns pruning on or off. Without it the search is brute force: neither a failed test nor a
    /// bound cuts the tree. It still keeps only the solutions whose every choice passed the test.
    pub fn prune(mut self, prune: bool) -> Self {
        self.rules.prune = prune;
        self
    }

    /// Turns on branch and bound. Each solution found is then cheaper than the one before, and a node
    /// is cut if its lower bound shows that it holds nothing cheaper.
    ///
    /// [`first`](Self::first), [`all`](Self::all) and [`count`](Self::count) then describe that
    /// sequence of improving solutions. Only the [`last`](Self::last) of them is the cheapest.
    pub fn minimise(mut self) -> Self
    where
        P: Optimise,
    {
        (self.rules.costs, self.rules.improving) = (Some(Costs::new()), true);
        self
    }

    /// Seeks only solutions that cost no more than this. Given the least cost, it finds all the
    /// optimal solutions.
    pub fn cost_at_most(mut self, ceiling: Cost) -> Self
    where
        P: Optimise,
    {
        (self.rules.costs, self.rules.ceiling) = (Some(Costs::new()), ceiling);
        self
    }

    /// Remembers each state once everything below it has been searched. A later state with the same
    /// key is skipped if the first had no solutions, or if solutions are only being counted.
    ///
    /// [`Order::Fifo`] gains little, since it finishes few states early. The table stops growing at
    /// the memory limit.
    pub fn memoize(mut self) -> Self
    where
        P: Memoize<Key: 'static>,
    {
        self.rules.new_memo = Some(memo::new::<P>);
        self
    }

    /// Stops the search this long after it began. The clock is read about every millisecond, or
    /// after each node if nodes are slower than that.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.limits.time = Some(limit);
        self
    }

    /// Stops rather than try more than this many candidates.
    pub fn node_limit(mut self, limit: u64) -> Self {
        self.limits.nodes = limit;
        self
    }

    /// Stops when the path or the live nodes take about this many bytes. What the problem's own
    /// types keep on the heap is not counted.
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.limits.bytes = bytes;
        self
    }

    /// Calls `watch` many times a second, and stops if it returns [`ControlFlow::Break`].
    pub fn watch(self, watch: impl FnMut(Progress) -> ControlFlow<()> + 'p) -> Self {
        Self { watcher: Some(Box::new(watch)), ..self }
    }

    /// An iterator that searches only as far as the next solution, and can pause anywhere.
    pub fn solutions(self) -> Run<'p, P, O> {
        let Self { problem, observer, order, rules, limits, watcher } = self;
        let limiter = Limiter::new(limits, watcher);
        let walker = Walker::new(problem, observer, rules, rules.memo(limits.bytes));
        Run { engine: Engine::new(walker, order), limiter }
    }

    /// The first solution in the order of the search.
    pub fn first(self) -> Report<Option<Solution<P>>> {
        let mut run = self.solutions();
        let first = run.next();
        run.report(first)
    }

    /// Hands each solution to `found` without storing it, and reports how many there were. The
    /// search stops if `found` returns [`ControlFlow::Break`].
    pub fn for_each(self, found: impl FnMut(Solution<P>) -> ControlFlow<()>) -> Report<u128> {
        let mut run = self.solutions();
        let broken = run.try_for_each(found).is_break();
        let report = run.report(run.engine.solutions());
        if broken { Report { status: Status::Stopped(Stop::Caller), ..report } } else { report }
    }

    /// Every solution, in memory.
    pub fn all(self) -> Report<Vec<Solution<P>>> {
        let mut run = self.solutions();
        let all = run.by_ref().collect();
        run.report(all)
    }

    /// The number of solutions. None of them is built.
    pub fn count(mut self) -> Report<u128> {
        self.rules.counting = true;
        let mut run = self.solutions();
        while run.status().is_none() {
            run.limiter.advance(&mut run.engine, u64::MAX);
        }
        run.report(run.engine.solutions())
    }

    /// The last solution in the order of the search. After [`minimise`](Self::minimise), that is the
    /// cheapest.
    pub fn last(self) -> Report<Option<Solution<P>>> {
        let mut run = self.solutions();
        let last = run.by_ref().last();
        run.report(last)
    }

    /// A cheapest solution. It is proved to be the cheapest if the status is [`Status::Solved`].
    pub fn best(self) -> Report<Option<Solution<P>>>
    where
        P: Optimise,
    {
        self.minimise().last()
    }
}
