//! The backtracking search for a timetable, which is also the one that is shown. A choice gives an exam a
//! period. Rooms are part of the test: the exams of that period must still have a seating.

mod describe;
mod obstacles;
mod unsat_core;

use crate::seating::NoSeats;
use crate::session::{Order, Relation, Session, Timetable};
use lopper::{Kept, Problem, Restart};
use lopper_model::{Heuristics, Model, Techniques};
use lopper_problems::timetable::Heuristic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub const RESTART_INTERVAL: u64 = 2000;

#[derive(Clone)]
pub struct Placing {
    session: Arc<Session>,
    tables: Arc<Tables>,
    heuristics: Heuristics,
    /// A timetable whose choices are tried first.
    guide: Option<Arc<Timetable>>,
    /// For each exam, how often it had no period left in earlier attempts.
    weights: Vec<u32>,
    /// Whether some period was refused although its seats were not decided.
    is_unsure: Arc<AtomicBool>,
}

struct Tables {
    /// The exams that are to be placed.
    exams: Vec<usize>,
    relations: Vec<Vec<Relation>>,
    /// For each exam and period, whether the period suits it.
    suits: Vec<bool>,
    /// For each period, the last one before it that no rule can tell from it.
    twins: Vec<Option<usize>>,
    seats: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    periods: Vec<Option<usize>>,
    members: Vec<Vec<usize>>,
    /// For each period, the students of its exams.
    loads: Vec<u64>,
    /// For each exam and period, how many of the placed exams keep it out.
    blocked: Vec<u32>,
    next: Option<usize>,
    failures: Kept<Vec<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Unsuited,
    Clash(usize),
    Rule(Relation),
    Seats,
}

impl Placing {
    pub fn new(session: Arc<Session>, heuristics: Heuristics, guide: Option<Timetable>) -> Self {
        let exams = (0..session.exams.len()).collect();
        Self {
            guide: guide.map(Arc::new),
            ..Self::of_some(session, exams, heuristics.but(Heuristic::Backjump))
        }
    }

    pub fn for_a_proof(session: Arc<Session>) -> Self {
        Self::new(session, Heuristic::ALL.but(Heuristic::Guide), None)
    }

    fn of_some(session: Arc<Session>, exams: Vec<usize>, heuristics: Heuristics) -> Self {
        let (count, periods) = (session.exams.len(), session.periods.len());
        let suits = Vec::from_iter(
            (0..count * periods).map(|at| session.suits(at / periods, at % periods)),
        );
        let is_ordered = session.relations.iter().any(|it| it.order == Order::Before);
        let are_alike = |a: usize, b: usize| {
            session.rooms.iter().all(|it| it.seats[a] == it.seats[b])
                && exams.iter().all(|exam| suits[exam * periods + a] == suits[exam * periods + b])
        };
        let twins = (0..periods)
            .map(|own| (0..own).rfind(|&it| !is_ordered && are_alike(it, own)))
            .collect();
        let seats = (0..periods).map(|it| session.seats(it)).collect();
        let tables =
            Arc::new(Tables { exams, relations: session.relations_of(), suits, twins, seats });
        Self {
            session,
            tables,
            heuristics,
            guide: None,
            weights: vec![1; count],
            is_unsure: Arc::default(),
        }
    }

    /// Whether a search that found nothing has proved that there is nothing.
    pub fn is_sure(&self) -> bool {
        !self.is_unsure.load(Relaxed)
    }

    /// The guide's seating, if these exams are all where it has them.
    fn guided(&self, period: usize, exams: &[usize]) -> Option<&Timetable> {
        self.guide
            .as_deref()
            .filter(|guide| exams.iter().all(|&it| guide.periods[it] == Some(period)))
    }

    pub fn timetable(&self, state: &State) -> Timetable {
        let mut timetable =
            Timetable { periods: state.periods.clone(), ..Timetable::empty(state.periods.len()) };
        for (period, exams) in state.members.iter().enumerate() {
            let seatings = match self.guided(period, exams) {
                Some(guide) => exams.iter().map(|&it| guide.seatings[it].clone()).collect(),
                None => self.session.pack(period, exams).unwrap_or_default(),
            };
            exams
                .iter()
                .zip(seatings)
                .for_each(|(&exam, seating)| timetable.seatings[exam] = seating);
        }
        timetable
    }

    fn is_open(&self, state: &State, exam: usize, period: usize) -> bool {
        let at = exam * state.members.len() + period;
        let load = state.loads[period] + u64::from(self.session.exams[exam].size());
        self.tables.suits[at] && state.blocked[at] == 0 && load <= self.tables.seats[period]
    }

    /// With `fewest`, the exam with the fewest periods left for its weight.
    fn next_exam(&self, state: &mut State) -> Option<usize> {
        let mut waiting =
            self.tables.exams.iter().copied().filter(|&it| state.periods[it].is_none());
        if !self.heuristics.has(Heuristic::Fewest) {
            return waiting.next();
        }
        let left = |exam: usize| {
            (0..state.members.len()).filter(|&it| self.is_open(state, exam, it)).count() as u64
        };
        let key = |exam: usize| {
            let share = (left(exam) << 20) / u64::from(self.weights[exam]);
            (share, std::cmp::Reverse(self.session.exams[exam].shared.len()), exam)
        };
        let (share, _, exam) = waiting.map(key).min()?;
        if share == 0 && state.failures.len() < 1 << 20 {
            state.failures.push(exam);
        }
        Some(exam)
    }

    /// Adds or removes what an exam in a period forbids to the others.
    fn block(&self, state: &mut State, exam: usize, period: usize, change: i32) {
        let periods = state.members.len();
        let mut mark = |other: usize, at: usize| {
            let count = &mut state.blocked[other * periods + at];
            *count = count.wrapping_add_signed(change);
        };
        self.session.exams[exam].shared.iter().for_each(|it| mark(it.0, period));
        for relation in &self.tables.relations[exam] {
            let other = relation.exams[usize::from(relation.exams[0] == exam)];
            let breaks = |&at: &usize| {
                !relation.order.holds(relation.exams.map(|it| if it == exam { period } else { at }))
            };
            (0..periods).filter(breaks).for_each(|at| mark(other, at));
        }
    }
}

impl Problem for Placing {
    type State = State;
    type Choice = usize;
    type Candidates = Vec<usize>;
    type Refusal = Refusal;
    /// The exam that was placed.
    type Undo = usize;

    fn start(&self) -> State {
        let (exams, periods) = (self.session.exams.len(), self.session.periods.len());
        let mut state = State {
            periods: vec![None; exams],
            members: vec![Vec::new(); periods],
            loads: vec![0; periods],
            blocked: vec![0; exams * periods],
            next: None,
            failures: Kept::default(),
        };
        state.next = self.next_exam(&mut state);
        state
    }

    fn candidates(&self, state: &State) -> Vec<usize> {
        let Some(exam) = state.next else { return Vec::new() };
        let (is_empty, guided) = (
            |it: usize| state.members[it].is_empty(),
            self.guide.as_ref().and_then(|it| it.periods[exam]),
        );
        let has_an_empty_twin = |period: usize| {
            let mut twins =
                std::iter::successors(self.tables.twins[period], |&it| self.tables.twins[it]);
            self.heuristics.has(Heuristic::Symmetry) && is_empty(period) && twins.any(is_empty)
        };
        let others =
            (0..state.members.len()).filter(|&it| Some(it) != guided && !has_an_empty_twin(it));
        guided.into_iter().chain(others).collect()
    }

    fn test(&self, state: &State, period: usize) -> Result<(), Refusal> {
        let (exam, members) = (state.next.unwrap_or(0), &state.members[period]);
        let at = exam * state.members.len() + period;
        if !self.tables.suits[at] {
            return Err(Refusal::Unsuited);
        } else if state.blocked[at] > 0 {
            let is_broken = |relation: &&Relation| {
                let periods = relation
                    .exams
                    .map(|it| if it == exam { Some(period) } else { state.periods[it] });
                matches!(periods, [Some(first), Some(second)] if !relation.order.holds([first, second]))
            };
            let clash = members
                .iter()
                .find(|&&it| self.session.shared(exam, it) > 0)
                .map(|&it| Refusal::Clash(it));
            let rule =
                || self.tables.relations[exam].iter().find(is_broken).map(|&it| Refusal::Rule(it));
            return Err(clash.or_else(rule).unwrap_or(Refusal::Unsuited));
        }
        let exams = [members, &[exam][..]].concat();
        if self.guided(period, &exams).is_some() {
            return Ok(());
        }
        self.session.can_seat(period, &exams).map_err(|why| {
            self.is_unsure.fetch_or(why == NoSeats::Undecided, Relaxed);
            Refusal::Seats
        })
    }

    fn choose(&self, state: &mut State, period: usize) -> usize {
        let exam = state.next.unwrap_or(0);
        state.periods[exam] = Some(period);
        state.members[period].push(exam);
        state.loads[period] += u64::from(self.session.exams[exam].size());
        self.block(state, exam, period, 1);
        state.next = self.next_exam(state);
        exam
    }

    fn undo(&self, state: &mut State, period: usize, exam: usize) {
        self.block(state, exam, period, -1);
        state.loads[period] -= u64::from(self.session.exams[exam].size());
        state.members[period].pop();
        (state.periods[exam], state.next) = (None, Some(exam));
    }

    fn is_solution(&self, state: &State) -> bool {
        state.next.is_none()
    }
}

impl Restart for Placing {
    fn revised(&self, abandoned: &State) -> Self {
        let mut revised = self.clone();
        abandoned.failures.iter().for_each(|&exam| {
            revised.weights[exam] = revised.weights[exam].saturating_add(1).min(1 << 19)
        });
        revised
    }

    /// A proof needs one long attempt, so they grow geometrically.
    fn patience(&self, restarts: u64) -> u64 {
        1.3f64.powi(restarts.min(150) as i32) as u64
    }
}

impl Model for Placing {
    fn techniques(&self) -> Techniques<Self> {
        Techniques { has_guide: self.guide.is_some(), ..Techniques::default() }
    }

    fn with_every_solution(&self) -> Option<Self> {
        let heuristics = self.heuristics.but(Heuristic::Symmetry);
        self.heuristics.has(Heuristic::Symmetry).then(|| Self { heuristics, ..self.clone() })
    }
}
