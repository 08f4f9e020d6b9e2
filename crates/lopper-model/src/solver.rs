//! Solves any model behind one trait. The type is hidden for a whole search, not for each step, so the
//! inner loop is compiled for each model.

use crate::{
    Answer, Costs, Deadline, Diagnose, Draw, Error, IS_THE_PAGE, Model, Obstacle, Present, Request,
    Summary, Want,
};
use lopper::{Order, Report, Search, Solution, Stats, Status, Stop};
use std::ops::ControlFlow;
use std::time::Duration;

/// Takes each solution, and can stop the search.
pub type Found<'a> = &'a mut dyn FnMut(&dyn Answer) -> ControlFlow<()>;

/// Finds solutions. Every model is a solver, and so is a kernel that runs beside the engine.
pub trait Solver {
    /// Hands the solutions that are wanted to `found`.
    ///
    /// # Errors
    /// If the request does not suit the problem.
    fn solve(&self, request: &Request, found: Found) -> Result<Summary, Error>;

    /// Whether threads can share a count without doing any of its work twice.
    fn gains_by_threads(&self) -> bool {
        false
    }

    /// The time limit to use if the user gives no limit, for a solver that seldom ends by itself.
    fn default_time_limit(&self, _request: &Request) -> Option<Duration> {
        None
    }
}

/// The traits that a model needs to be solved.
pub trait Solvable: Model<State: Send, Choice: Send> + Present + Draw + Diagnose + Sync {}
impl<M: Model<State: Send, Choice: Send> + Present + Draw + Diagnose + Sync> Solvable for M {}

impl<M: Solvable> Solver for M {
    fn solve(&self, request: &Request, found: Found) -> Result<Summary, Error> {
        let techniques = self.techniques();
        let every = (request.want != Want::First).then(|| self.with_every_solution()).flatten();
        let every = every.as_ref().unwrap_or(self);
        let threads = if every.techniques().only_backtracks { 1 } else { request.threads };
        let mut job = Job::new(Request { threads, ..*request }, techniques.costs.is_some());
        // A request that does not suit the model is refused even where no search is needed.
        drop(request.set_up(self)?);
        if let Some(obstacle) = self.obstacle() {
            return Ok(job.without_a_search(obstacle));
        }
        match techniques.costs {
            Some(costs) => job.optimise(self, every, &costs, found),
            None => job.count_at_once(self).map_or_else(|| job.satisfy(every, found), Ok),
        }
    }

    fn gains_by_threads(&self) -> bool {
        let techniques = self.techniques();
        !(techniques.is_memoized || techniques.only_backtracks)
    }
}

/// A request under way. It may take two searches, which share its limits.
struct Job<'a> {
    request: Request<'a>,
    has_costs: bool,
    deadline: Deadline,
    stats: Stats,
}

impl<'a> Job<'a> {
    fn new(request: Request<'a>, has_costs: bool) -> Self {
        let deadline = Deadline::after(request.time_limit);
        Self { request, has_costs, deadline, stats: Stats::default() }
    }

    /// The request, with what is left of its limits.
    fn rest(&self) -> Request<'a> {
        let node_limit = self.request.node_limit - self.stats.tried;
        Request { node_limit, time_limit: self.deadline.left(), ..self.request }
    }

    /// A browser has no threads, and this keeps the code for them out of the page.
    fn threads(&self) -> usize {
        if IS_THE_PAGE { 1 } else { self.request.threads }
    }

    fn summary(&self, status: Status, count: u128) -> Summary {
        let method = match self.request {
            Request { prune: false, .. } => "brute-force",
            Request { order: Order::DepthFirst, .. } if !self.has_costs => "backtracking",
            _ => "branch-and-bound",
        };
        Summary::new(method, status, count, self.stats)
    }

    fn without_a_search(&self, obstacle: Obstacle) -> Summary {
        Summary {
            value: self.has_costs.then_some((None, false)),
            obstacle: Some(obstacle),
            ..Summary::new("inspection", Status::Impossible, 0, self.stats)
        }
    }

    fn count_at_once<M: Model>(&self, model: &M) -> Option<Summary> {
        let is_wanted = self.request.want == Want::Count && self.request.backtracks();
        let (method, count, work) = is_wanted.then(|| model.count_at_once())??;
        let mut stats = Stats::default();
        stats.tried = work;
        let status = if count > 0 { Status::Solved } else { Status::Impossible };
        (stats.tried <= self.request.node_limit).then(|| Summary::new(method, status, count, stats))
    }

    /// Solves a model that has no costs.
    fn satisfy<M: Solvable>(&mut self, model: &M, found: Found) -> Result<Summary, Error> {
        let (mut last_attempt, search) = (None, self.rest().set_up(model)?);
        let Report { status, value, .. } = match model.techniques().restarts {
            Some(restart) if self.request.want == Want::First && self.request.backtracks() => {
                let report = self.account(restart(search)).map(|attempt| {
                    last_attempt = Some(attempt.problem);
                    attempt.solution
                });
                hand_over(model, report, found)
            }
            _ => self.run(model, search, found),
        };
        let model = last_attempt.as_ref().unwrap_or(model);
        let obstacle = match status {
            Status::Impossible => model.after_search().or_else(|| model.unsat_core(&self.rest())),
            Status::Stopped(_) => model.after_stop(),
            Status::Solved => None,
        };
        Ok(Summary { obstacle, ..self.summary(status, value) })
    }

    /// Finds the least cost with `model`. If more than one solution is wanted, it then finds those of
    /// that cost with `every`.
    fn optimise<M: Solvable>(
        &mut self,
        model: &M,
        every: &M,
        costs: &Costs<M>,
        found: Found,
    ) -> Result<Summary, Error> {
        let search = (costs.minimise)(self.rest().set_up(model)?);
        let (request, mut bound) = (self.request, None);
        let mut tell = |better: &Solution<M>| {
            if let Some((tell, cost)) = request.better.zip(better.cost) {
                tell(&(model, better), &model.worth(cost));
            }
        };
        let improves = model.techniques().improves.filter(|_| request.backtracks());
        let mut best = self.account(match (improves, self.threads()) {
            (Some(improve), _) => improve(search, &mut tell).map(|(best, proved)| {
                bound = Some(proved);
                best
            }),
            (None, 1) => {
                let mut last = None;
                let report = search.for_each(|better| {
                    tell(last.insert(better));
                    ControlFlow::Continue(())
                });
                report.map(|_| last)
            }
            (None, threads) => search.threads(threads).last(),
        });
        let is_out_of_time = matches!(best.status, Status::Stopped(Stop::Time | Stop::Caller));
        if is_out_of_time && best.value.is_none() && model.techniques().has_guide {
            best.value = self.account(Search::new(model).first()).value;
        }
        let cost = best.value.as_ref().map(|best| (costs.cost)(model, &best.state));
        let (is_proved, is_stopped) =
            (best.status == Status::Solved, matches!(best.status, Status::Stopped(_)));
        let report = match cost.filter(|_| is_proved && self.request.want != Want::First) {
            Some(least) => {
                self.run(every, (costs.at_most)(self.rest().set_up(every)?, least), found)
            }
            None => hand_over(model, best, found),
        };
        let bound =
            is_stopped.then(|| bound.unwrap_or_else(|| (costs.lower_bound)(model, &model.start())));
        Ok(Summary {
            obstacle: (report.status == Status::Impossible)
                .then(|| model.unsat_core(&self.rest()))
                .flatten(),
            value: Some((cost.map(|cost| model.worth(cost)), is_proved)),
            cost,
            // An infinite bound is no number.
            bound: bound.filter(|it| it.unsigned_abs() < 1 << 126).map(|it| model.worth(it)),
            ..self.summary(report.status, report.value)
        })
    }

    fn run<M: Solvable>(&mut self, model: &M, search: Search<M>, found: Found) -> Report<u128> {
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
        let mut report = match (want, self.threads()) {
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
fn hand_over<M: Solvable>(
    model: &M,
    report: Report<Option<Solution<M>>>,
    found: Found,
) -> Report<u128> {
    report.map(|solution| {
        let _ = solution.as_ref().map(|solution| found(&(model, solution)));
        solution.is_some().into()
    })
}
