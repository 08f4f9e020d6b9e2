//! The solver of the command `color`, which finds one colouring.
//!
//! A short DSATUR search settles an easy graph. A hard one goes on to the shared solver, in which a
//! local search takes turns with the engine.

use super::model::{Colouring, dsatur};
use crate::common::colouring::{Budget, Descent, End, METHOD, colours_used, descend};
use lopper::{Cost, Optimise, Solution, Status, Stop};
use lopper_model::{Diagnose, Error, Found, Request, Solver, Summary, Want};

/// It holds the textbook's model, and adds the heuristics that suit each request.
pub(super) struct Colourer(pub Colouring);

impl Solver for Colourer {
    fn solve(&self, request: &Request, found: Found) -> Result<Summary, Error> {
        let mut budget = Budget::new(request, 0);
        if request.want != Want::First || !request.backtracks() || request.memoize {
            let model = self.0.clone().strongest(request.want, &|| budget.is_over());
            return model.solve(&budget.request(u64::MAX), found);
        }
        let mut model = self.0.clone().with(dsatur());
        if model.obstacle().is_some() {
            return model.solve(request, found);
        }
        let short = model.short_search(&budget.request(u64::MAX));
        budget.account(short.stats);
        let (method, status, best) = match short.status {
            Status::Stopped(Stop::Nodes) if budget.tries_left() > 0 => {
                let (status, best) = search_on(&mut model, short.value, &mut budget);
                (METHOD, status, best)
            }
            status if model.minimises => ("branch-and-bound", status, short.value),
            status => ("backtracking", status, short.value),
        };
        let _ = best.as_ref().map(|best| found(&(&model, best)));
        let summary = Summary::new(method, status, best.is_some().into(), budget.stats);
        if !model.minimises {
            return Ok(Summary { obstacle: model.obstacle(), ..summary });
        }
        let cost: Option<Cost> = best.map(|best| model.cost(&best.state));
        let is_proved = status == Status::Solved;
        Ok(Summary {
            value: Some((cost.map(|cost| cost.to_string()), is_proved)),
            cost,
            bound: (!is_proved).then(|| model.search.lower_bound.to_string()),
            ..summary
        })
    }
}

/// Goes on from a short search that ran out of tries, with the best colouring that it found.
fn search_on(
    model: &mut Colouring,
    start: Option<Solution<Colouring>>,
    budget: &mut Budget,
) -> (Status, Option<Solution<Colouring>>) {
    model.improve_bound(&|| budget.is_over());
    let listener = budget.request(0).better.filter(|_| model.minimises);
    let better = |colouring: &[usize]| {
        if let Some(tell) = listener {
            tell(&(&*model, &model.verified(colouring)), &colours_used(colouring).to_string());
        }
    };
    let goal = model.goal(start.as_ref());
    let Descent { best, end } = descend(goal, &model.about.clique, budget, &better);
    let status = match end {
        End::Stopped(stop) => Status::Stopped(stop),
        _ if best.is_some() => Status::Solved,
        _ => Status::Impossible,
    };
    (status, best.map(|best| model.verified(&best)))
}
