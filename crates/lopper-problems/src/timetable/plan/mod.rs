//! Makes one good timetable: it finds a lower bound, then the fewest slots that it can, and then
//! spreads each student's exams out.

mod kempe;
mod spread;

use super::model::Slotting;
use super::report::Report;
use super::session::{Session, Timetable};
use crate::common::colouring::{Budget, Descent, End, METHOD, colours_used, descend, portfolio};
use lopper::Status;
use lopper_model::{Heuristics, Obstacle, Request, Summary};

/// The share of a time limit that is kept for spreading.
const FOR_SPREADING: f64 = 0.2;

/// The share of a time limit that the search for a clique may take.
const FOR_CLIQUE: f64 = 0.2;

/// What came of timetabling.
pub struct Plan<'a> {
    /// How it ended. It is stopped if a number of slots is not proved the least.
    pub summary: Summary,
    /// The best timetable that was found.
    pub report: Option<Report<'a>>,
    /// No timetable has fewer slots.
    pub lower_bound: usize,
    /// Why not, in a sentence.
    pub reason: String,
    /// The exams that show that.
    pub exams: Vec<&'a str>,
}

impl Timetable {
    /// Finds a timetable in the slots that were given, or in as few as it can, and spreads the
    /// exams out with this many times the usual effort. Each thread tries with a seed of its own, and
    /// the best result is taken.
    pub fn plan(&self, request: &Request, effort: f64) -> Plan<'_> {
        let session = &self.0;
        let mut budget = Budget::new(request, session.seed);
        budget.allow(FOR_CLIQUE);
        let clique = session.clique(&|| budget.is_over());
        let mut bound = session.bound(&clique);
        let method = if bound.slots > session.horizon { "inspection" } else { METHOD };

        budget.allow(if effort > 0.0 { 1.0 - FOR_SPREADING } else { 1.0 });
        let better = |slot_of: &[usize]| {
            if let Some(tell) = request.better.filter(|_| self.minimises()) {
                let model = Slotting::new(self.clone(), Heuristics::default());
                tell(&(&model, &model.verified(slot_of)), &colours_used(slot_of).to_string());
            }
        };
        let Descent { best, end } =
            descend(session.goal(bound.slots), &clique, &mut budget, &better);
        budget.allow(1.0);
        let mut stop = None;
        match end {
            End::Settled => {}
            End::Refuted(model) if best.is_some() => bound = session.bound_by_search(&model),
            End::Refuted(model) => {
                bound = session.bound_by_unsat_core(&model, &budget.request(u64::MAX));
            }
            End::Stopped(why) => stop = Some(why),
        }

        let report = best.map(|packed| {
            let spread = best_spread(session, &packed, effort, &mut budget);
            let verified = Slotting::new(self.clone(), Heuristics::default()).verified(&spread);
            Report::new(session, verified.state.colouring().into())
        });
        let used = report.as_ref().map(Report::slots);
        // Spreading can empty the last slot.
        let status = match stop.filter(|_| used != Some(bound.slots)) {
            Some(stop) => Status::Stopped(stop),
            None if used.is_some() => Status::Solved,
            None => Status::Impossible,
        };
        let summary = Summary {
            value: self
                .minimises()
                .then(|| (used.map(|it| it.to_string()), status == Status::Solved)),
            bound: (self.minimises() && matches!(status, Status::Stopped(_)))
                .then(|| bound.slots.to_string()),
            obstacle: (status == Status::Impossible)
                .then(|| Obstacle::in_rows(bound.exams.clone(), bound.reason.clone())),
            ..Summary::new(method, status, used.is_some().into(), budget.stats)
        };
        let exams = bound.exams.iter().map(|&exam| &*session.enrolments.exams[exam]).collect();
        Plan { summary, report, lower_bound: bound.slots, reason: bound.reason, exams }
    }
}

/// Spreads a timetable out on each of the budget's threads, and returns the cheapest result.
fn best_spread(
    session: &Session,
    packed: &[usize],
    effort: f64,
    budget: &mut Budget,
) -> Vec<usize> {
    let slots = session.slots.unwrap_or(colours_used(packed));
    let job = |own: &mut Budget| {
        let mut slot_of = packed.to_vec();
        spread::spread(session, &mut slot_of, slots, effort, own);
        slot_of
    };
    let spreads = portfolio::run(budget, job, |_| false).into_iter();
    spreads.min_by_key(|it| session.total_cost(it)).expect("at least one thread")
}
