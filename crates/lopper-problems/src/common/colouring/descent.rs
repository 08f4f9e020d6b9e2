//! Finds a colouring, and then tries one colour fewer at a time.
//!
//! At each number of colours three searches take turns, in rounds that double in length. The local
//! search is the quickest to find a colouring. DSATUR with restarts and failure weights is the
//! quickest to refute a small hard part of a large graph. DSATUR without restarts finishes the rest.

use super::budget::{Budget, until};
use super::constraints::{Constraints, colours_used};
use super::dsatur::{Dsatur, VertexOrder};
use super::local_search::ConflictOptimiser;
use super::portfolio;
use super::proof::Proof;
use lopper::{Status, Stop};
use lopper_model::{IsDue, Request};

use std::sync::Arc;

/// The name of this method in a result.
pub const METHOD: &str = "local-search-and-backtracking";

/// The restart interval, in tries for each vertex. The first round is as long.
const RESTART_INTERVAL: u64 = 40;

/// The work that a guide may take, in tries for each vertex and in all.
const GUIDE_WORK: u64 = 1000;
const MOST_GUIDE_WORK: u64 = 10_000_000;

/// The colouring that is sought.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub constraints: &'a Arc<Constraints>,
    /// It may have this many colours.
    pub colours: usize,
    /// With `false`, the first colouring ends the search.
    pub minimises: bool,
    /// No colouring has fewer colours than this.
    pub lower_bound: usize,
    /// A colouring to improve on. It must have no more than `colours` colours.
    pub start: Option<&'a [usize]>,
}

/// What a search for a [`Goal`] found.
pub struct Descent {
    /// The colouring with the fewest colours.
    pub best: Option<Vec<usize>>,
    pub end: End,
}

/// Why a descent ended.
pub enum End {
    /// The goal is met, or the lower bound rules it out.
    Settled,
    /// This model has no solution, so its colours are too few for its vertices.
    Refuted(Box<Dsatur>),
    Stopped(Stop),
}

/// What the search without restarts needs.
#[derive(Clone, Copy)]
struct Proving<'a> {
    clique: &'a [usize],
    threads: usize,
}

/// Searches until the goal is met or refuted, or the budget is spent.
///
/// Each of the budget's threads has its own seed, and the best result is taken. On one thread,
/// `better` hears of each colouring on the way.
pub fn descend(
    goal: Goal,
    clique: &[usize],
    budget: &mut Budget,
    better: &dyn Fn(&[usize]),
) -> Descent {
    let (threads, first_seed) = (budget.threads(), budget.seed);
    let proving = Proving { clique, threads };
    if threads == 1 {
        return goal.descend(Some(proving), budget, better);
    }
    // The search without restarts has no seed, so one thread starts it and splits its tree.
    let job =
        |own: &mut Budget| goal.descend((own.seed == first_seed).then_some(proving), own, &|_| {});
    let is_stopped = |descent: &Descent| matches!(descent.end, End::Stopped(_));
    let rank = |it: &Descent| (is_stopped(it), it.best.as_deref().map_or(usize::MAX, colours_used));
    let descents = portfolio::run(budget, job, |descent| !is_stopped(descent));
    descents.into_iter().min_by_key(rank).expect("at least one thread")
}

/// The best colouring that a short descent finds before `is_due` says so, for a search to try first.
pub fn guide(goal: Goal, seed: u64, is_due: IsDue) -> Option<Vec<usize>> {
    let node_limit = (GUIDE_WORK * goal.constraints.vertices().len() as u64).min(MOST_GUIDE_WORK);
    until(is_due, |request| {
        goal.descend(None, &mut Budget::new(&Request { node_limit, ..request }, seed), &|_| {}).best
    })
}

impl Goal<'_> {
    fn descend(
        self,
        proving: Option<Proving>,
        budget: &mut Budget,
        better: &dyn Fn(&[usize]),
    ) -> Descent {
        let mut best = self.start.map(Vec::from);
        let end = loop {
            best.iter().for_each(|best| better(best));
            let colours = match &best {
                None => Some(self.colours),
                Some(best) => colours_used(best).checked_sub(1).filter(|_| self.minimises),
            };
            let Some(colours) = colours.filter(|&colours| colours >= self.lower_bound) else {
                break End::Settled;
            };
            match self.colouring(colours, best.as_deref(), proving, budget) {
                Ok(found) => best = Some(found),
                Err(end) => break end,
            }
        };
        Descent { best, end }
    }

    /// A colouring with no more than this many colours. The local search begins from `start`.
    fn colouring(
        self,
        colours: usize,
        start: Option<&[usize]>,
        proving: Option<Proving>,
        budget: &mut Budget,
    ) -> Result<Vec<usize>, End> {
        let (constraints, seed) = (self.constraints, budget.seed);
        // A vertex with more colours than neighbours can be coloured last, unless colours can fill up.
        let (core, rest) = match constraints.has_capacities() {
            true => (constraints.vertices().collect(), Vec::new()),
            false => constraints.core(&|vertex| constraints.allowed(vertex, colours)),
        };
        let mut optimiser = ConflictOptimiser::new(constraints, colours, &core, start, seed);
        let mut model = Dsatur::new(constraints, colours).of_vertices(core.clone());
        (model.order, model.backjumps) = (VertexOrder::FewestThenDegree, true);
        model = model.breaking_symmetry();
        let mut proof = proving.map(|it| (Proof::new(&model, it.clique), it.threads));
        let interval = RESTART_INTERVAL * core.len().max(1) as u64;
        let mut work = interval;
        loop {
            if optimiser.run(work, budget).map_err(End::Stopped)? {
                return Ok(optimiser.extended(&rest));
            }
            let report = budget.request(work).search(&model).first_with_restarts(interval);
            budget.account(report.stats);
            model = report.value.problem;
            let (mut status, mut solution) = (report.status, report.value.solution);
            if status == Status::Stopped(Stop::Nodes)
                && let Some((proof, threads)) = &mut proof
                && let Some(report) = proof.attempt(work, *threads, budget)
            {
                (status, solution) = (report.status, report.value);
            }
            match (status, solution) {
                (_, Some(solution)) => {
                    let found = Some(solution.state.colouring());
                    let found = ConflictOptimiser::new(constraints, colours, &core, found, seed);
                    return Ok(found.extended(&rest));
                }
                (Status::Stopped(Stop::Nodes), _) => work = work.saturating_mul(2),
                (Status::Stopped(stop), _) => return Err(End::Stopped(stop)),
                _ => return Err(End::Refuted(Box::new(model))),
            }
        }
    }
}
