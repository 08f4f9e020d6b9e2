//! The whole job. A local search and the engine take turns at each number of slots: the first is
//! quick to find a timetable, and only the second can prove that there is none. The exams are then
//! spread out.

mod budget;
mod chains;
mod evict;
mod spread;
mod team;

use super::bound::Bound;
use super::{Report, Session, Slotting, Timetable};
use crate::culprits::culprits;
use crate::timetable::Heuristic;
use budget::Budget;
use evict::Evictor;
use lopper::{Search, Status, Stop};
use lopper_model::text::counted;
use lopper_model::{Heuristics, Request, Summary, Want};
use std::ops::ControlFlow;
use std::sync::Arc;

/// The tries of the engine's shortest attempt, for each exam.
const PATIENCE: u64 = 40;

/// The share of a time limit that is kept for spreading.
const FOR_SPREADING: f64 = 0.2;

/// The share of it that the search for a clique may take.
const FOR_CLIQUE: f64 = 0.2;

/// The work that a guide may take, for each exam.
const GUIDE_WORK: u64 = 1000;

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

enum Found {
    Timetable(Vec<usize>),
    /// A proof that there is none, by this search.
    None(Box<Slotting>),
}

impl Timetable {
    /// Finds a timetable in the slots that were given, or in as few as it can, and spreads the
    /// exams out with this many times the usual effort. Each thread tries with a seed of its own, and
    /// the best result is taken.
    pub fn plan(&self, request: &Request, effort: f64) -> Plan<'_> {
        let session = &self.0;
        let budget = Budget::new(request, FOR_CLIQUE, session.seed);
        let clique = session.clique(&|| {
            budget.is_called_off(0) || budget.time_left().is_some_and(|it| it.is_zero())
        });
        let (mut budget, mut bound) = (budget, session.bound(&clique));
        budget.allow(if effort > 0.0 { 1.0 - FOR_SPREADING } else { 1.0 });
        let descents =
            team::each(&mut budget, |own| descend(session, bound.slots, own), |it| it.1.is_ok());
        let last_slot =
            |best: &Option<Vec<usize>>| best.iter().flatten().copied().max().unwrap_or(usize::MAX);
        let ranked = descents.into_iter().min_by_key(|(best, end)| (end.is_err(), last_slot(best)));
        let (mut best, end) = ranked.expect("at least one thread");
        let stop = end.as_ref().err().copied();
        budget.allow(1.0);
        if let Ok(Some(refuted)) = end {
            bound = narrowed(&refuted, &budget.request(u64::MAX), best.is_none());
        }
        if let Some(slots) = &mut best {
            let count = session.slots.unwrap_or(slots.iter().max().map_or(0, |last| last + 1));
            let spread = |own: &mut Budget| {
                let mut slots = slots.clone();
                spread::spread(session, &mut slots, count, effort, own);
                slots
            };
            let spreads = team::each(&mut budget, spread, |_| false).into_iter();
            *slots = spreads.min_by_key(|it| session.total_cost(it)).expect("at least one thread");
        }
        let report = best.map(|guide| Report::new(session, confirmed(session, guide)));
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
            obstacle: (status == Status::Impossible).then(|| bound.reason.clone()),
            ..Summary::new(
                "local-search-and-backtracking",
                status,
                used.is_some().into(),
                budget.stats,
            )
        };
        let exams = bound.exams.iter().map(|&exam| &*session.roll.exams[exam]).collect();
        Plan { summary, report, lower_bound: bound.slots, reason: bound.reason, exams }
    }
}

/// A timetable for the engine to try first.
pub(super) fn guide(
    session: &Arc<Session>,
    least: usize,
    stop: &dyn Fn() -> bool,
) -> Option<Vec<usize>> {
    let node_limit = GUIDE_WORK * session.sizes.len() as u64;
    let watch = |_| if stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let mut request = Request { node_limit, ..Request::new(Want::First) };
    // A search that is watched reads a clock, and a browser has none.
    if !cfg!(target_family = "wasm") {
        request.watch = Some(&watch);
    }
    descend(session, least, &mut Budget::new(&request, 1.0, session.seed)).0
}

/// The engine tests every choice of what the local searches made.
fn confirmed(session: &Arc<Session>, guide: Vec<usize>) -> Vec<usize> {
    let mut model =
        Slotting::of(session, session.exams().collect(), session.horizon, Heuristics::default());
    model.guide = guide;
    let solution = Search::new(&model).node_limit(session.sizes.len() as u64).first().value;
    solution.expect("a local search keeps every rule").state.slots()
}

/// How the search for a better timetable ended: at the bound, by this proof, or by a stop.
type End = Result<Option<Box<Slotting>>, Stop>;

/// The best timetable that can be found, a slot fewer at a time.
fn descend(session: &Arc<Session>, least: usize, budget: &mut Budget) -> (Option<Vec<usize>>, End) {
    let (mut best, mut slots) = (None, session.horizon);
    while slots >= least {
        match fit(session, slots, best.as_deref(), budget) {
            Ok(Found::Timetable(found)) if session.slots.is_some() => {
                return (Some(found), Ok(None));
            }
            Ok(Found::Timetable(found)) => {
                (slots, best) = (found.iter().copied().max().unwrap_or(0), Some(found))
            }
            Ok(Found::None(refuted)) => return (best, Ok(Some(refuted))),
            Err(stop) => return (best, Err(stop)),
        }
    }
    (best, Ok(None))
}

fn fit(
    session: &Arc<Session>,
    slots: usize,
    start: Option<&[usize]>,
    budget: &mut Budget,
) -> Result<Found, Stop> {
    let ((core, easy), seed) = (peeled(session, slots), budget.seed);
    let mut evictor = Evictor::new(session, slots, &core, start, seed);
    let patience = PATIENCE * core.len().max(1) as u64;
    let mut model = Slotting::of(session, core, slots, Heuristic::ALL);
    for round in 0.. {
        let work = patience << round.min(30);
        if evictor.run(work, budget)? {
            break;
        }
        let report = budget.request(work).search(&model).first_with_restarts(patience);
        budget.account(report.stats);
        model = report.value.problem;
        match (report.status, report.value.solution) {
            (_, Some(solution)) => {
                let found = solution.state.slots();
                evictor = Evictor::new(session, slots, &model.exams, Some(&found), seed);
                break;
            }
            (Status::Stopped(Stop::Nodes), _) => {}
            (Status::Stopped(stop), _) => return Err(stop),
            _ => return Ok(Found::None(Box::new(model))),
        }
    }
    Ok(Found::Timetable(evictor.completed(&easy)))
}

/// The exams that are hard, and then those that always have a slot left if they are placed in this
/// order after them. With a limit on seats, none is sure to.
fn peeled(session: &Session, slots: usize) -> (Vec<usize>, Vec<usize>) {
    let allowed = |exam| (0..slots).filter(|&slot| session.allows(exam, slot)).count() as isize;
    let mut spare: Vec<isize> =
        session.exams().map(|exam| allowed(exam) - session.clashes[exam].len() as isize).collect();
    if !session.seats.is_empty() {
        return (session.exams().collect(), Vec::new());
    }
    let (mut easy, mut done): (Vec<usize>, _) =
        (session.exams().filter(|&exam| spare[exam] > 0).collect(), 0);
    while let Some(&exam) = easy.get(done) {
        for other in session.neighbours(exam) {
            spare[other] += 1;
            easy.extend((spare[other] == 1).then_some(other));
        }
        done += 1;
    }
    easy.reverse();
    (session.exams().filter(|&exam| spare[exam] <= 0).collect(), easy)
}

/// The bound that a search has proved. If that leaves no timetable, it names as few exams as it
/// can.
fn narrowed(refuted: &Slotting, request: &Request, is_final: bool) -> Bound {
    let (session, mut exams) = (&refuted.session, refuted.exams.clone());
    if is_final {
        exams.sort_by_key(|&exam| {
            (
                session.rules[exam].only.is_some(),
                refuted.weights[exam].to_bits(),
                session.clashes[exam].len(),
            )
        });
        let part = |exams: &[usize]| {
            let mut part = Slotting::of(session, exams.into(), refuted.slots, Heuristic::ALL);
            part.weights.clone_from(&refuted.weights);
            part
        };
        exams = culprits(exams, part, 20_000, request);
    }
    let has_rules = exams.iter().any(|&exam| session.rules[exam].named_slots().next().is_some());
    let limits = match (has_rules, session.seats.is_empty()) {
        (true, true) => ", with their fixed and barred slots",
        (true, false) => ", with their fixed and barred slots and these seats",
        (false, true) => "",
        (false, false) => ", with these seats",
    };
    let slots = if is_final && session.slots.is_none() {
        "the slots".into()
    } else {
        counted(refuted.slots, "slot")
    };
    let reason = match is_final {
        true => format!(
            "These exams cannot fit in {slots} together{limits}: {}.",
            session.named(&exams)
        ),
        false => format!("A complete search shows that the exams cannot fit in {slots}{limits}."),
    };
    Bound { slots: refuted.slots + 1, exams, reason }
}
