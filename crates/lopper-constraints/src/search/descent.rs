//! Optimises by a series of searches, each for a solution that is better than the last.
//!
//! The limit on the cost is a constraint, so it is propagated. Each search keeps the failure weights of the
//! one before, and tries the values of the best solution first, as Demirović, Chu and Stuckey (2018) do.

use super::{Labelling, RESTART_INTERVAL};
use crate::constraint::{Constraint, Relation, Source};
use crate::expression::Expression;
use lopper::{Optimise, Solution, Stats, Status, Stop};
use lopper_model::{Deadline, Diagnose, Error, Found, Present, Request, Solver, Summary, Want};
use std::ops::ControlFlow;
use std::sync::Arc;

const METHOD: &str = "descent";

/// A search that asks for more than the least gain may be far harder than needed, so it gets only these tries.
const TRIES_FOR_A_LEAP: u64 = 2000;

/// Solves a model that has an objective.
pub(crate) struct Descent(pub Labelling);

impl Labelling {
    /// The search for a solution that costs at most `limit`.
    fn within(&self, limit: Option<i64>) -> Self {
        let mut constraints = self.csp.constraints.clone();
        if let Some((objective, limit)) = self.csp.objective.as_ref().zip(limit) {
            let excess = Expression::sum([(1, objective.cost.clone())], -limit);
            let relation = Relation::Formula(Expression::IsAtMostZero(Box::new(excess)));
            constraints.push(Arc::new(Constraint::new(relation, Source::default())));
        }
        let (weights, guide) = (self.weights.clone(), self.guide.clone());
        Self { weights, guide, ..Self::satisfying(&self.csp, constraints, self.heuristics) }
    }
}

/// What is known so far.
struct Standing {
    model: Labelling,
    best: Option<(Solution<Labelling>, i64)>,
    /// No solution costs less.
    bound: i64,
    stats: Stats,
}

impl Standing {
    /// Searches until the best solution is proved, or there is none, or a limit is reached.
    fn descend(&mut self, request: &Request, deadline: &Deadline) -> Status {
        let mut gain: i64 = 1;
        loop {
            let limit = match self.best {
                Some((_, cost)) if cost <= self.bound => return Status::Solved,
                Some((_, cost)) => Some(cost - gain.min((cost - self.bound + 1) / 2)),
                None => None,
            };
            let (before, left) = (self.stats, request.node_limit - self.stats.tried);
            let tell = |mut progress: lopper::Progress| {
                progress.stats = progress.stats + before;
                request.watch.map_or(ControlFlow::Continue(()), |watch| watch(progress))
            };
            // A short search ends before the engine has looked at the clock, or asked the caller.
            if deadline.left().is_some_and(|it| it.is_zero()) {
                return Status::Stopped(Stop::Time);
            } else if tell(lopper::Progress::default()).is_break() {
                return Status::Stopped(Stop::Caller);
            }
            let node_limit = if gain > 1 { left.min(TRIES_FOR_A_LEAP) } else { left };
            let watch = request.watch.map(|_| &tell as _);
            let rest = Request { node_limit, time_limit: deadline.left(), watch, ..*request };
            let round = self.model.within(limit);
            let report = rest.search(&round).first_with_restarts(RESTART_INTERVAL);
            (self.stats, self.model) = (before + report.stats, report.value.problem);
            match (report.value.solution, report.status, limit) {
                (Some(solution), ..) => {
                    let cost = self.model.cost(&solution.state);
                    request
                        .better
                        .inspect(|tell| tell(&(&self.model, &solution), &self.model.worth(cost)));
                    self.model.guide = Some(Arc::new(solution.state.store.clone()));
                    gain = if limit.is_some() { gain.saturating_mul(2) } else { 1 };
                    self.best = Some((solution, cost as i64));
                }
                (_, Status::Impossible, Some(limit)) => (self.bound, gain) = (limit + 1, 1),
                (_, Status::Stopped(Stop::Nodes), _) if node_limit < left => gain = 1,
                (_, status, _) => return status,
            }
        }
    }
}

impl Solver for Descent {
    fn solve(&self, request: &Request, found: Found) -> Result<Summary, Error> {
        let Self(model) = self;
        if !request.backtracks() || request.memoize {
            return model.solve(request, found);
        }
        let (deadline, bound) =
            (Deadline::after(request.time_limit), model.lower_bound(&model.root));
        let mut standing = Standing {
            model: model.clone(),
            best: None,
            bound: bound as i64,
            stats: Stats::default(),
        };
        let status = standing.descend(request, &deadline);
        let Standing { best, bound, stats, .. } = standing;
        let rest = Request {
            node_limit: request.node_limit - stats.tried,
            time_limit: deadline.left(),
            ..*request
        };
        let mut summary = Summary::new(METHOD, status, best.is_some().into(), stats);
        match &best {
            Some((_, cost)) if status == Status::Solved && request.want != Want::First => {
                let every = model.within(Some(*cost)).solve(&rest, found)?;
                summary = Summary::new(METHOD, every.status, every.count, stats + every.stats);
            }
            Some((solution, _)) => drop(found(&(model, solution))),
            None if status == Status::Impossible => summary.obstacle = model.unsat_core(&rest),
            None => {}
        }
        let cost = best.map(|it| it.1.into());
        Ok(Summary {
            value: Some((cost.map(|it| model.worth(it)), status == Status::Solved)),
            cost,
            bound: matches!(status, Status::Stopped(_)).then(|| model.worth(bound.into())),
            ..summary
        })
    }
}
