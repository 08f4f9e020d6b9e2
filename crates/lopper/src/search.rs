//! The options of a search, and the questions that it answers.

use crate::clock::Watcher;
use crate::run::Limits;
use crate::walker::{Costs, Rules};
use crate::{
    Cost, Event, Memoize, Observer, Optimise, Parallel, Problem, Progress, Report, Run, Solution,
    Status, Stop, Unobserved, memo,
};
use std::ops::ControlFlow;
use std::time::Duration;

/// Which node a search works on next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Backtracking: each child becomes the E-node as soon as it is generated. Memory grows only
    /// with the depth. The other orders keep every live node.
    #[default]
    DepthFirst,
    /// An E-node generates all its children, and the oldest live node is next: breadth first.
    Fifo,
    /// An E-node generates all its children, and the newest live node is next.
    DSearch,
    /// The live node with the least lower bound is next. A search has bounds if it is given
    /// [`Search::minimise`] or [`Search::cost_at_most`], or is asked for [`Search::best`]. In any
    /// other, every node ties.
    LeastCost(Ties),
}

/// Which of the live nodes with the same bound goes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// The last generated. That tends to reach a solution sooner.
    #[default]
    Newest,
    /// The first generated.
    Oldest,
}

/// A search of a problem. Set its options, then ask it a question.
///
/// It reads the clock only if it has a [`time_limit`](Self::time_limit) or a [`watch`](Self::watch),
/// so without them it also runs in a browser.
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

    /// Shares the search among this many threads, one at least. Each keeps to the
    /// [`order`](Self::order) in its part of the tree.
    pub fn threads(self, threads: usize) -> Parallel<'p, P> {
        Parallel { search: self, threads: threads.max(1) }
    }
}

impl<'p, P: Problem, O: Observer<P>> Search<'p, P, O> {
    /// Sets the order of the search. Every order finds the same solutions.
    pub fn order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// With `false` it is brute force: neither a failed test nor a bound cuts the tree, and it keeps
    /// the solutions whose every choice passed the test.
    pub fn prune(mut self, prune: bool) -> Self {
        self.rules.prune = prune;
        self
    }

    /// Seeks ever cheaper solutions: each one found is cheaper than the one before, and nodes whose
    /// bound rules that out are cut. [`first`](Self::first), [`all`](Self::all) and
    /// [`count`](Self::count) are then about that sequence, and only its [`last`](Self::last) is the
    /// cheapest.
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

    /// Skips states like one that had no solution and, when counting, like any that was finished.
    /// A state is finished when all below it has been searched, so [`Order::Fifo`] gains little. The
    /// table stops growing at the memory limit.
    pub fn memoize(mut self) -> Self
    where
        P: Memoize<Key: 'static>,
    {
        self.rules.new_memo = Some(memo::new::<P>);
        self
    }

    /// Stops this long after it began. The clock is read about every millisecond, and so after
    /// each node if they are slower than that.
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
        Run::new(self)
    }

    /// The first solution in the order of the search.
    pub fn first(self) -> Report<Option<Solution<P>>> {
        let mut run = self.solutions();
        let first = run.next();
        run.report(first)
    }

    /// Hands each solution to `found`, and holds none. Reports their number.
    pub fn for_each(self, found: impl FnMut(Solution<P>) -> ControlFlow<()>) -> Report<u128> {
        let mut run = self.solutions();
        let broken = run.try_for_each(found).is_break();
        let report = run.report(run.solution_count());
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
        run.finish();
        run.report(run.solution_count())
    }

    /// The last solution in the order of the search. After [`minimise`](Self::minimise), that is the
    /// cheapest.
    pub fn last(self) -> Report<Option<Solution<P>>> {
        let mut run = self.solutions();
        let last = run.by_ref().last();
        run.report(last)
    }

    /// A cheapest solution. [`Status::Solved`] says that it is proved so.
    pub fn best(self) -> Report<Option<Solution<P>>>
    where
        P: Optimise,
    {
        self.minimise().last()
    }
}
