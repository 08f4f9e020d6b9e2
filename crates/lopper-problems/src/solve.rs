//! Solves any problem behind one trait. The type is hidden for a whole search, not for each step.

use lopper::{
    Attempt, Cost, Estimate, Estimator, Order, Problem, Progress, Report, Search, Solution, Stats,
    Status, Stop,
};
use lopper_view::{At, Board, Error, Explain, Show};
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

    /// What to say when a search has found none.
    fn after_search(&self) -> Option<String> {
        None
    }

    /// The parts that are at fault for that, if they can be found within these limits.
    fn culprits(&self, _limits: &Request) -> Option<String> {
        None
    }

    /// What to say of a last attempt that was stopped.
    fn after_stop(&self) -> Option<String> {
        None
    }

    /// `Some(|search| search.first_with_restarts(…))` for a problem that gains by them.
    fn restarting(&self) -> Option<Restarting<Self>> {
        None
    }

    /// Whether its first descent reaches a good solution that was found beforehand.
    fn has_guide(&self) -> bool {
        false
    }

    /// The number of solutions and the work of finding it, where that needs no walk of the tree.
    fn count_at_once(&self) -> Option<(u128, u64)> {
        None
    }
}

/// The use of [`lopper::Restart`], for code that does not know whether a problem has it.
pub type Restarting<M> = for<'p> fn(Search<'p, M>) -> Report<Attempt<M>>;

/// A solution of any problem.
pub trait Answer {
    /// For programs.
    fn json(&self) -> Value;
    /// For people.
    fn lines(&self) -> Vec<String>;
    /// As an SVG file.
    ///
    /// # Errors
    /// If it is too large to draw.
    fn picture(&self) -> Result<String, Error>;
}

impl<M: Model> Answer for (&M, &Solution<M>) {
    fn json(&self) -> Value {
        self.0.json(self.1)
    }

    fn lines(&self) -> Vec<String> {
        let drawing = self.0.drawing(self.1).map(|board| board.lines());
        drawing.into_iter().flatten().chain(self.0.caption(self.1)).collect()
    }

    fn picture(&self) -> Result<String, Error> {
        let (model, Solution { state, choices, .. }) = *self;
        let scene = model.scene(At { state, depth: choices.len(), base: 1 }, choices);
        scene.ok_or_else(|| Error::Input("it has no picture".into()))?.file(&model.title())
    }
}

/// Which solutions are wanted. Of a problem with costs, only the optimal ones count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    /// One.
    First,
    /// Each, as it is found.
    All,
    /// Up to two, which shows whether the first is the only one.
    Unique,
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
    /// The cost of that value.
    pub cost: Option<Cost>,
    /// Where that is not proved the best: a value that no solution beats.
    pub bound: Option<String>,
    /// The work.
    pub stats: Stats,
    /// Why there is no solution, or where a search that was stopped was stuck, if that can be said.
    pub obstacle: Option<String>,
}

impl Summary {
    pub(crate) fn new(status: Status, count: u128, stats: Stats) -> Self {
        Self { status, count, value: None, cost: None, bound: None, stats, obstacle: None }
    }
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

    /// Knuth's estimate of its tree, within the limits of a request.
    fn estimate(&self, samples: u64, seed: u64, limits: &Request) -> Report<Estimate>;

    /// The name of the instance.
    fn name(&self) -> String;

    /// Whether it keeps a memo of its own accord, which threads would split.
    fn has_memo(&self) -> bool;
}

impl<'a> Request<'a> {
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

    /// A search in its order and within its limits.
    pub(crate) fn search<'p, P: Problem>(&self, problem: &'p P) -> Search<'p, P>
    where
        'a: 'p,
    {
        let mut search =
            Search::new(problem).order(self.order).prune(self.prune).node_limit(self.node_limit);
        if let Some(limit) = self.time_limit {
            search = search.time_limit(limit);
        }
        if let Some(bytes) = self.memory_limit {
            search = search.memory_limit(bytes);
        }
        match self.watch {
            Some(watch) => search.watch(watch),
            None => search,
        }
    }
}

impl<M: Model> Solver for M {
    fn solve(&self, request: &Request, found: Found) -> Result<Summary, Error> {
        let alone = Request { threads: 1, memoize: false, ..*request };
        let request = if M::ONLY_BACKTRACKS { &alone } else { request };
        if M::ONLY_BACKTRACKS && !(request.prune && request.order == Order::DepthFirst) {
            return Err(Error::only_backtracks());
        } else if request.memoize && self.memoizing().is_none() {
            return Err(Error::no_keys());
        }
        let mut job =
            Job { request, deadline: Deadline::after(request.time_limit), stats: Stats::default() };
        let costing = self.costing();
        if let obstacle @ Some(_) = self.obstacle() {
            let value = costing.map(|_| (None, false));
            return Ok(Summary {
                value,
                obstacle,
                ..Summary::new(Status::Impossible, 0, job.stats)
            });
        }
        let every = (request.want != Want::First).then(|| self.with_every_solution()).flatten();
        let widened = every.as_ref().unwrap_or(self);
        let Some(costing) = costing else {
            return Ok(job.count_at_once(self).unwrap_or_else(|| job.satisfy(widened, found)));
        };

        let search = (costing.minimise)(job.search(self));
        let mut best = job.account(match request.threads {
            1 => search.last(),
            threads => search.threads(threads).last(),
        });
        let is_out_of_time = matches!(best.status, Status::Stopped(Stop::Time | Stop::Caller));
        if is_out_of_time && best.value.is_none() && self.has_guide() {
            best.value = job.account(Search::new(self).first()).value;
        }
        let cost = best.value.as_ref().map(|best| (costing.cost)(self, &best.state));
        let status = best.status;
        let report = match cost.filter(|_| status == Status::Solved && request.want != Want::First)
        {
            Some(least) => job.run(widened, (costing.at_most)(job.search(widened), least), found),
            None => hand_over(self, best, found),
        };
        // An infinite bound is no number.
        let bound = || {
            Some((costing.lower_bound)(self, &self.start()))
                .filter(|it| it.unsigned_abs() < 1 << 126)
        };
        Ok(Summary {
            value: Some((cost.map(|cost| self.worth(cost)), status == Status::Solved)),
            cost,
            bound: matches!(status, Status::Stopped(_))
                .then(bound)
                .flatten()
                .map(|it| self.worth(it)),
            ..Summary::new(report.status, report.value, job.stats)
        })
    }

    fn has_memo(&self) -> bool {
        self.is_memoized()
    }

    fn estimate(&self, samples: u64, seed: u64, limits: &Request) -> Report<Estimate> {
        let estimator = Estimator::new(self).node_limit(limits.node_limit);
        let estimator = limits.time_limit.into_iter().fold(estimator, Estimator::time_limit);
        limits.watch.into_iter().fold(estimator, Estimator::watch).run(samples, seed)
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
    /// The request, with what is left of its limits.
    fn rest(&self) -> Request<'a> {
        let node_limit = self.request.node_limit - self.stats.tried;
        Request { node_limit, time_limit: self.deadline.left(), ..*self.request }
    }

    /// For a problem without costs. `every` is the model with the solutions that are wanted.
    fn satisfy<M: Model>(&mut self, every: &M, found: Found) -> Summary {
        let (mut last_attempt, search) = (None, self.search(every));
        let Report { status, value, .. } = match every.restarting() {
            Some(restart) if self.request.want == Want::First => {
                let report = self.account(restart(search)).map(|attempt| {
                    last_attempt = Some(attempt.problem);
                    attempt.solution
                });
                hand_over(every, report, found)
            }
            _ => self.run(every, search, found),
        };
        let model = last_attempt.as_ref().unwrap_or(every);
        let obstacle = match status {
            Status::Impossible => model.after_search().or_else(|| model.culprits(&self.rest())),
            Status::Stopped(_) => model.after_stop(),
            Status::Solved => None,
        };
        Summary { obstacle, ..Summary::new(status, value, self.stats) }
    }

    fn search<'p, M: Model>(&self, model: &'p M) -> Search<'p, M>
    where
        'a: 'p,
    {
        let (request, search) = (self.request, self.rest().search(model));
        let backtracks = request.prune && request.order == Order::DepthFirst;
        match model.memoizing().filter(|_| request.memoize || backtracks && model.is_memoized()) {
            Some(memoize) => memoize(search),
            None => search,
        }
    }

    fn count_at_once<M: Model>(&self, model: &M) -> Option<Summary> {
        let Request { want, order, prune, node_limit, .. } = *self.request;
        let backtracks = prune && order == Order::DepthFirst;
        let (count, work) =
            (want == Want::Count && backtracks).then(|| model.count_at_once())??;
        let mut stats = Stats::default();
        stats.tried = Some(work).filter(|&work| work <= node_limit)?;
        Some(Summary::new(
            if count > 0 { Status::Solved } else { Status::Impossible },
            count,
            stats,
        ))
    }

    fn run<M: Model>(&mut self, model: &M, search: Search<M>, found: Found) -> Report<u128> {
        let (want, mut handed) = (self.request.want, 0);
        let each = |solution: Solution<M>| {
            handed += 1;
            found(&(model, &solution))?;
            if want == Want::Unique && handed == 2 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let mut report = match (want, self.request.threads) {
            (Want::First, 1) => hand_over(model, search.first(), found),
            (Want::First, threads) => hand_over(model, search.threads(threads).first(), found),
            (Want::All, 1) | (Want::Unique, _) => search.for_each(each),
            (Want::All, threads) => search.threads(threads).for_each(each),
            (Want::Count, 1) => search.count(),
            (Want::Count, threads) => search.threads(threads).count(),
        };
        if want == Want::Unique && handed == 2 {
            report.status = Status::Solved;
        }
        self.account(report)
    }

    fn account<T>(&mut self, report: Report<T>) -> Report<T> {
        self.stats = self.stats + report.stats;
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
