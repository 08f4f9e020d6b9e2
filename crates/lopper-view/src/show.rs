//! The options of a search that is shown, and the one trait that hides a problem's type.

use crate::check::{self, Oracle, Plain, Verdict};
use crate::numbering::{FullSize, Sizer};
use crate::replay::Stage;
use crate::{Error, Explain, Recording, recorder};
use lopper::{Cost, Order, Problem, Search};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// The most nodes that a recording may hold. With its steps, each takes some fifty bytes.
pub const MAX_NODES: u64 = 2_000_000;

/// The search for an optimum that is not shown may try this many candidates.
const UNSEEN_NODES: u64 = 100_000_000;

/// How nodes are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// By their place in the full tree, searched in the same order.
    Full,
    /// In the order that they are generated.
    Generated,
}

impl Numbering {
    /// Each, with its name on the command line.
    pub const NAMED: [(&str, Self); 2] = [("full", Self::Full), ("generated", Self::Generated)];
}

/// Which search to show, and by which conventions.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The order of the search.
    pub order: Order,
    /// Whether it goes on after the first solution, or finds every optimal one.
    pub all: bool,
    /// Without pruning it is brute force. With `all` too, that is the full tree.
    pub prune: bool,
    /// Whether it skips states like ones that had no solution.
    pub memoize: bool,
    /// How nodes are numbered.
    pub numbering: Numbering,
    /// What rows, columns, items and vertices count from.
    pub base: usize,
    /// Whether to record the strip of boards.
    pub boards: bool,
    /// Where a recording is cut, if not at 200,000 nodes.
    pub node_limit: Option<u64>,
    /// When any search is cut. One command may run several.
    pub deadline: Option<Instant>,
    /// Asked now and then. The search stops when it says so.
    pub interrupted: Option<&'a dyn Fn() -> bool>,
    /// A quicker way than this search to learn what a mark depends on.
    pub oracle: Option<&'a dyn Oracle>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            order: Order::DepthFirst,
            all: false,
            prune: true,
            memoize: false,
            numbering: Numbering::Generated,
            base: 1,
            boards: false,
            node_limit: None,
            deadline: None,
            interrupted: None,
            oracle: None,
        }
    }
}

impl<'a> Options<'a> {
    /// The candidates that a recording may try.
    pub fn recorded_nodes(&self) -> u64 {
        self.node_limit.unwrap_or(200_000).min(MAX_NODES)
    }

    /// The time until the deadline. Without one no clock is read, as a browser has none.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// A search within the time limit.
    pub(crate) fn timed<'p, P: Problem>(&self, problem: &'p P) -> Search<'p, P>
    where
        'a: 'p,
    {
        let mut search = Search::new(problem);
        if let Some(limit) = self.time_left() {
            search = search.time_limit(limit);
        }
        match self.interrupted {
            Some(asked) => search.watch(move |_| {
                if asked() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            }),
            None => search,
        }
    }

    /// A search that is not recorded, within the limits.
    pub fn limited<'p, P: Problem>(&self, problem: &'p P) -> Search<'p, P>
    where
        'a: 'p,
    {
        self.timed(problem).node_limit(self.node_limit.unwrap_or(u64::MAX))
    }

    /// All the optimal solutions are shown by finding the optimum first, and keeping its equals.
    pub(crate) fn ceiling<P: Explain>(&self, problem: &P) -> Result<Option<Cost>, Error> {
        if !(self.prune && self.all && problem.costing().is_some()) {
            return Ok(None);
        }
        let unseen = Options { node_limit: Some(UNSEEN_NODES), ..*self };
        Ok(Plain(problem, &unseen).least(None)?.map(|least| least.cost))
    }

    /// The problem that is shown, where that is not the one given.
    pub(crate) fn widened<P: Explain>(&self, problem: &P) -> Option<P> {
        match (self.prune, self.all) {
            (true, true) => problem.with_every_solution(),
            (true, false) => problem.last_attempt(),
            (false, _) => None,
        }
    }

    /// Whether the search that is shown goes on after a solution.
    pub(crate) fn goes_on<P: Explain>(&self, problem: &P) -> bool {
        self.all || problem.costing().is_some()
    }

    /// The search that is shown, with no limit on its nodes.
    pub(crate) fn shown<'p, P: Explain>(
        &self,
        problem: &'p P,
        ceiling: Option<Cost>,
    ) -> Result<Search<'p, P>, Error>
    where
        'a: 'p,
    {
        let mut search = self.timed(problem).order(self.order).prune(self.prune);
        let backtracks = self.prune && self.order == Order::DepthFirst;
        if P::ONLY_BACKTRACKS {
            return backtracks.then_some(search).ok_or_else(Error::only_backtracks);
        } else if self.memoize || backtracks && problem.is_memoized() {
            search = problem.memoizing().ok_or_else(Error::no_keys)?(search);
        }
        Ok(match (problem.costing().filter(|_| self.prune || !self.all), ceiling) {
            (Some(costing), Some(ceiling)) => (costing.at_most)(search, ceiling),
            (Some(costing), None) => (costing.minimise)(search),
            (None, _) => search,
        })
    }
}

/// What can be done with any problem that has [`Explain`], whatever its types.
pub trait Show: Stage {
    /// Runs the search and keeps all that happened. At a limit it is cut, and its status says so.
    ///
    /// # Errors
    /// If the options do not suit the problem.
    fn record(&self, options: &Options) -> Result<Recording, Error>;

    /// The size of the unpruned tree, unless that is too hard to work out.
    fn full_size(&self) -> Option<FullSize>;

    /// The names that the problem's file gives.
    fn given_names(&self) -> &[String];

    /// Marks a learner's solution or, with [`Options::all`], their list of all solutions.
    ///
    /// # Errors
    /// If the text cannot be read, or a search that the verdict needs is stopped.
    fn check_solution(&self, text: &str, options: &Options) -> Result<Verdict, Error>;
}

impl<P: Explain> Show for P {
    fn record(&self, options: &Options) -> Result<Recording, Error> {
        recorder::record(self, options)
    }

    fn full_size(&self) -> Option<FullSize> {
        Sizer::new(self).levels(&mut self.start()).map(|levels| FullSize::of(&levels))
    }

    fn given_names(&self) -> &[String] {
        self.names()
    }

    fn check_solution(&self, text: &str, options: &Options) -> Result<Verdict, Error> {
        check::solution(self, text, options)
    }
}
