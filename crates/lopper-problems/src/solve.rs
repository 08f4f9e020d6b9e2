//! Solves any problem behind one trait. The type is hidden for a whole search, not for each step.

use lopper::{Cost, Estimate, Order, Progress, Report, Search, Solution, Stats, Status};
use lopper_view::{Board, Error, Explain, Show};
use serde_json::Value;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// A problem that can write its solutions out.
pub trait Model: Explain<State: Send, Choice: Send> + Sync {
    /// A solution as the command line's JSON has it.
    fn json(&self, solution: &Solution<Self>) -> Value;

    /// A picture of a solution, where its JSON would not do for people.
    fn drawing(&self, _solution: &Solution<Self>) -> Option<Board> {
        None
    }

    /// A solution in a line, to stand under any drawing.
    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(self.json(solution).to_string().replace(',', ", ").replace('"', ""))
    }

    /// Why there is no solution, where that is plain without a search.
    fn obstacle(&self) -> Option<String> {
        None
    }
}

/// A solution of any problem.
pub trait Answer {
    /// For programs.
    fn json(&self) -> Value;
    /// For people.
    fn lines(&self) -> Vec<String>;
}

impl<M: Model> Answer for (&M, &Solution<M>) {
    fn json(&self) -> Value {
        self.0.json(self.1)
    }

    fn lines(&self) -> Vec<String> {
        let drawing = self.0.drawing(self.1).map(|board| board.lines());
        drawing.into_iter().flatten().chain(self.0.caption(self.1)).collect()
    }
}

/// Which solutions are wanted. Of a problem with costs, only the optimal ones count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    /// One.
    First,
    /// Each, as it is found.
    All,
    /// Only their number.
    Count,
}

/// How to solve.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// Which solutions.
    pub want: Want,
    /// The order of the search.
    pub order: Order,
    /// Without pruning it is brute force.
    pub prune: bool,
    /// Whether to skip states met before.
    pub memoize: bool,
    /// With more than one, the order is depth first.
    pub threads: usize,
    /// For the whole request.
    pub time_limit: Option<Duration>,
    /// For the whole request.
    pub node_limit: u64,
    /// In bytes, if not the engine's default.
    pub memory_limit: Option<usize>,
    /// Hears of the progress, and can stop the search.
    pub watch: Option<&'a dyn Fn(Progress) -> ControlFlow<()>>,
}

/// How a request ended.
#[derive(Clone, Debug)]
pub struct Summary {
    /// Whether it was met, impossible or stopped.
    pub status: Status,
    /// The solutions found.
    pub count: u128,
    /// For a problem with costs: the best value found, as an exact decimal, and whether it is proved
    /// the best.
    pub value: Option<(Option<String>, bool)>,
    /// The work.
    pub stats: Stats,
    /// Why there is no solution, where that needed no search.
    pub obstacle: Option<String>,
}

/// Takes each solution, and can stop the search.
type Found<'a> = &'a mut dyn FnMut(&dyn Answer) -> ControlFlow<()>;

/// What can be done with any [`Model`].
pub trait Solver: Show {
    /// Hands the solutions that are wanted to `found`.
    ///
    /// # Errors
    /// If the request does not suit the problem.
    fn solve(&self, request: &Request, found: Found) -> Result<Summary, Error>;

    /// Knuth's estimate of its tree.
    fn estimate(&self, samples: u64, seed: u64) -> Estimate;

    /// The name of the instance.
    fn name(&self) -> String;
}

impl Request<'_> {
    /// A depth-first search on one thread, with no limit.
    pub fn new(want: Want) -> Self {
        Self {
            want,
            order: Order::DepthFirst,
            prune: true,
            memoize: false,
            threads: 1,
            time_limit: None,
            node_limit: u64::MAX,
            memory_limit: None,
            watch: None,
        }
    }
}

impl<M: Model> Solver for M {
    fn solve(&self, request: &Request, found: Found) -> Result<Summary, Error> {
        if request.memoize && self.memoizing().is_none() {
            return Err(Error::no_keys());
        }
        let mut job =
            Job { request, deadline: Deadline::after(request.time_limit), stats: Stats::default() };
        let (costing, obstacle) = (self.costing(), self.obstacle());
        let (status, count, value) = match (&costing, &obstacle) {
            (_, Some(_)) => (Status::Impossible, 0, costing.as_ref().map(|_| (None, false))),
            (None, None) => {
                let report = job.run(self, job.search(self), found);
                (report.status, report.value, None)
            }
            (Some(costing), None) => {
                let search = (costing.minimise)(job.search(self));
                let best = job.account(if request.threads > 1 {
                    search.threads(request.threads).best()
                } else {
                    search.best()
                });
                let (cost, optimal): (Option<Cost>, _) =
                    (best.value.as_ref().and_then(|best| best.cost), best.status == Status::Solved);
                let report = match cost.filter(|_| optimal && request.want != Want::First) {
                    Some(least) => {
                        let every = self.with_every_solution();
                        let model = every.as_ref().unwrap_or(self);
                        job.run(model, (costing.at_most)(job.search(model), least), found)
                    }
                    None => hand_over(self, best, found),
                };
                (report.status, report.value, Some((cost.map(|cost| self.worth(cost)), optimal)))
            }
        };
        Ok(Summary { status, count, value, stats: job.stats, obstacle })
    }

    fn estimate(&self, samples: u64, seed: u64) -> Estimate {
        lopper::estimate(self, samples, seed)
    }

    fn name(&self) -> String {
        self.title()
    }
}

/// A time limit that several searches share. Without one no clock is read, as a browser has none.
pub(crate) struct Deadline(Option<(Instant, Duration)>);

impl Deadline {
    pub fn after(limit: Option<Duration>) -> Self {
        Self(limit.map(|limit| (Instant::now(), limit)))
    }

    pub fn left(&self) -> Option<Duration> {
        self.0.map(|(began, limit)| limit.saturating_sub(began.elapsed()))
    }
}

/// A request under way. It may take two searches, which share its limits.
struct Job<'a> {
    request: &'a Request<'a>,
    deadline: Deadline,
    stats: Stats,
}

impl<'a> Job<'a> {
    fn search<'p, M: Model>(&self, model: &'p M) -> Search<'p, M>
    where
        'a: 'p,
    {
        let request = self.request;
        let mut search = Search::new(model).order(request.order).prune(request.prune);
        search = search.node_limit(request.node_limit - self.stats.tried);
        if let Some(left) = self.deadline.left() {
            search = search.time_limit(left);
        }
        if let Some(bytes) = request.memory_limit {
            search = search.memory_limit(bytes);
        }
        if let Some(watch) = request.watch {
            search = search.watch(watch);
        }
        match model.memoizing().filter(|_| request.memoize) {
            Some(memoize) => memoize(search),
            None => search,
        }
    }

    fn run<M: Model>(&mut self, model: &M, search: Search<M>, found: Found) -> Report<u128> {
        let each = |solution: Solution<M>| found(&(model, &solution));
        let report = match (self.request.want, self.request.threads) {
            (Want::First, 1) => hand_over(model, search.first(), found),
            (Want::First, threads) => hand_over(model, search.threads(threads).first(), found),
            (Want::All, 1) => search.for_each(each),
            (Want::All, threads) => search.threads(threads).for_each(each),
            (Want::Count, 1) => search.count(),
            (Want::Count, threads) => search.threads(threads).count(),
        };
        self.account(report)
    }

    fn account<T>(&mut self, report: Report<T>) -> Report<T> {
        self.stats.tried += report.stats.tried;
        self.stats.placed += report.stats.placed;
        self.stats.removed += report.stats.removed;
        report
    }
}

/// Hands over the one solution of a search that has already ended.
fn hand_over<M: Model>(
    model: &M,
    report: Report<Option<Solution<M>>>,
    found: Found,
) -> Report<u128> {
    report.map(|solution| {
        let _ = solution.as_ref().map(|solution| found(&(model, solution)));
        solution.is_some().into()
    })
}
