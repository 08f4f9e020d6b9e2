//! An exam at a time, each into a slot.

use super::bound::Bound;
use super::{Session, Timetable};
use crate::timetable::Heuristic;
use lopper::{Blame, Conflicts, Cost, Kept, Optimise, Problem, Restart};
use lopper_model::Heuristics;
use std::sync::Arc;

/// Takes the exams in the order of their names or, with `fewest`, in Brélaz's DSATUR order.
#[derive(Clone, Debug)]
pub struct Slotting {
    pub(super) session: Arc<Session>,
    /// Those to place. To find the ones at fault, some are left out.
    pub(super) exams: Vec<usize>,
    pub(super) slots: usize,
    pub(super) heuristics: Heuristics,
    /// For each slot, the first that no rule tells apart from it.
    kinds: Vec<usize>,
    pub(super) bound: Option<Bound>,
    /// Each exam's slot in a timetable that was found beforehand, if one was.
    pub(super) guide: Vec<usize>,
    /// For each exam, how often it was a dead end in earlier attempts.
    pub(super) weights: Vec<f32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct State {
    /// For each exam that is placed: its slot, and the number of choices before it.
    pub(super) placed: Vec<Option<(usize, usize)>>,
    pub(super) next: Option<usize>,
    depth: usize,
    /// For each slot: its exams, and their students.
    pub(super) loads: Vec<(u32, u64)>,
    /// For each exam and slot: its neighbours there, and one more if it may not have that slot.
    blockers: Vec<u16>,
    /// For each exam, the slots with no blocker.
    free: Vec<u32>,
    conflicts: Kept<Conflicts>,
    /// For each exam, the times that no slot was left for it.
    dead_ends: Kept<Vec<u32>>,
}

#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Refusal {
    NotAllowed,
    Clash,
    Full,
}

impl Slotting {
    /// It can use `fewest`, `clique`, `symmetry`, `backjump` and `guide`.
    pub fn new(timetable: Timetable, heuristics: Heuristics) -> Self {
        Self::until(timetable, heuristics, &|| false)
    }

    /// The same, but once `stop` says so it makes do with the bound and the guide that it has.
    pub fn until(
        Timetable(session): Timetable,
        heuristics: Heuristics,
        stop: &dyn Fn() -> bool,
    ) -> Self {
        let bound = heuristics.has(Heuristic::Clique).then(|| session.bound(&session.clique(stop)));
        let least = bound.as_ref().map_or(1, |bound| bound.slots);
        let guide = heuristics
            .has(Heuristic::Guide)
            .then(|| super::plan::guide(&session, least, stop))
            .flatten();
        let whole = Self::of(&session, session.exams().collect(), session.horizon, heuristics);
        Self { bound, guide: guide.unwrap_or_default(), ..whole }
    }

    pub(super) fn of(
        session: &Arc<Session>,
        exams: Vec<usize>,
        slots: usize,
        heuristics: Heuristics,
    ) -> Self {
        let mut is_named = vec![false; slots];
        let named = exams.iter().flat_map(|&exam| session.rules[exam].named_slots());
        named.filter(|&slot| slot < slots).for_each(|slot| is_named[slot] = true);
        let are_alike = |a: usize, b: usize| {
            !is_named[a] && !is_named[b] && session.seats(a) == session.seats(b)
        };
        let kinds = (0..slots)
            .map(|slot| (0..slot).find(|&it| are_alike(it, slot)).unwrap_or(slot))
            .collect();
        let weights = vec![1.0; session.sizes.len()];
        Self {
            session: Arc::clone(session),
            exams,
            slots,
            heuristics,
            kinds,
            bound: None,
            guide: Vec::new(),
            weights,
        }
    }

    fn next_exam(&self, state: &State) -> Option<usize> {
        if !self.heuristics.has(Heuristic::Fewest) {
            return self.exams.get(state.depth).copied();
        }
        let room = |exam: usize| {
            let free = state.free[exam] as f32;
            // An exam with one slot left is no choice, whatever its weight.
            let share = if free > 1.0 { 1.0 + (free - 1.0) / self.weights[exam] } else { free };
            (share.to_bits(), std::cmp::Reverse(self.session.clashes[exam].len()))
        };
        self.exams
            .iter()
            .copied()
            .filter(|&exam| state.placed[exam].is_none())
            .min_by_key(|&exam| room(exam))
    }

    /// The first neighbour of the next exam to be put in this slot.
    pub(super) fn rival(&self, state: &State, slot: usize) -> Option<usize> {
        let there = |&other: &usize| state.placed[other].is_some_and(|(own, _)| own == slot);
        self.session.neighbours(state.next?).filter(there).min_by_key(|&other| state.placed[other])
    }

    /// The choices that keep the next exam out of any slot.
    fn blame(&self, state: &State) -> Blame {
        let Some(exam) = state.next else { return Blame::ALL };
        let mut earliest = vec![usize::MAX; self.slots];
        for (slot, depth) in self.session.neighbours(exam).filter_map(|other| state.placed[other]) {
            earliest[slot] = earliest[slot].min(depth);
        }
        let mut blame = Blame::default();
        for (slot, depth) in earliest.into_iter().enumerate() {
            match self.test(state, slot) {
                Err(Refusal::Clash) => blame |= Blame::of(depth),
                Err(Refusal::Full) => {
                    let there = state.placed.iter().flatten().filter(|(own, _)| *own == slot);
                    there.for_each(|&(_, depth)| blame |= Blame::of(depth));
                }
                Err(Refusal::NotAllowed) | Ok(()) => {}
            }
        }
        blame
    }
}

impl Problem for Slotting {
    type State = State;
    type Choice = usize;
    type Candidates = Vec<usize>;
    type Refusal = Refusal;
    /// The exam.
    type Undo = usize;

    fn start(&self) -> State {
        let session = &*self.session;
        let barred = |exam| (0..self.slots).map(move |slot| u16::from(!session.allows(exam, slot)));
        let state = State {
            placed: vec![None; session.sizes.len()],
            next: None,
            depth: 0,
            loads: vec![(0, 0); self.slots],
            blockers: session.exams().flat_map(barred).collect(),
            free: session
                .exams()
                .map(|exam| barred(exam).filter(|&it| it == 0).count() as u32)
                .collect(),
            conflicts: Kept::default(),
            dead_ends: Kept::default(),
        };
        State { next: self.next_exam(&state), ..state }
    }

    fn candidates(&self, state: &State) -> Vec<usize> {
        let Some(exam) = state.next else { return Vec::new() };
        let (guide, mut has_empty) = (self.guide.get(exam).copied(), vec![false; self.slots]);
        let is_new = |&slot: &usize| {
            let is_alike = self.heuristics.has(Heuristic::Symmetry) && state.loads[slot].0 == 0;
            !(is_alike && std::mem::replace(&mut has_empty[self.kinds[slot]], true))
        };
        guide
            .into_iter()
            .chain((0..self.slots).filter(is_new).filter(|&slot| Some(slot) != guide))
            .collect()
    }

    fn test(&self, state: &State, slot: usize) -> Result<(), Refusal> {
        let (session, exam) = (&self.session, state.next.unwrap_or(0));
        if state.blockers[exam * self.slots + slot] > 0 {
            Err(if session.allows(exam, slot) { Refusal::Clash } else { Refusal::NotAllowed })
        } else if state.loads[slot].1 + u64::from(session.sizes[exam]) > session.seats(slot) {
            Err(Refusal::Full)
        } else {
            Ok(())
        }
    }

    fn choose(&self, state: &mut State, slot: usize) -> usize {
        let exam = state.next.expect("an exam that had candidates");
        for other in self.session.neighbours(exam) {
            let blockers = &mut state.blockers[other * self.slots + slot];
            state.free[other] -= u32::from(*blockers == 0);
            *blockers += 1;
        }
        let (exams, students) = state.loads[slot];
        state.loads[slot] = (exams + 1, students + u64::from(self.session.sizes[exam]));
        (state.placed[exam], state.depth) = (Some((slot, state.depth)), state.depth + 1);
        state.next = self.next_exam(state);
        exam
    }

    fn undo(&self, state: &mut State, slot: usize, exam: usize) {
        for other in self.session.neighbours(exam) {
            let blockers = &mut state.blockers[other * self.slots + slot];
            *blockers -= 1;
            state.free[other] += u32::from(*blockers == 0);
        }
        let (exams, students) = state.loads[slot];
        state.loads[slot] = (exams - 1, students - u64::from(self.session.sizes[exam]));
        (state.placed[exam], state.next, state.depth) = (None, Some(exam), state.depth - 1);
    }

    fn is_solution(&self, state: &State) -> bool {
        state.next.is_none()
    }

    fn backjumps(&self, state: &mut State) -> bool {
        if !self.heuristics.has(Heuristic::Backjump) {
            return false;
        }
        if let Some(exam) =
            state.next.filter(|_| (0..self.slots).all(|slot| self.test(state, slot).is_err()))
        {
            state.dead_ends.resize(self.weights.len(), 0);
            state.dead_ends[exam] = state.dead_ends[exam].saturating_add(1);
        }
        let mut conflicts = std::mem::take(&mut state.conflicts);
        let jumps = conflicts.backjumps(state.depth, || self.blame(state));
        state.conflicts = conflicts;
        jumps
    }
}

impl Optimise for Slotting {
    fn cost(&self, state: &State) -> Cost {
        state.loads.iter().rposition(|load| load.0 > 0).map_or(0, |last| last as Cost + 1)
    }

    fn lower_bound(&self, state: &State) -> Cost {
        self.cost(state).max(self.bound.as_ref().map_or(0, |bound| bound.slots as Cost))
    }
}

impl Restart for Slotting {
    fn revised(&self, abandoned: &State) -> Self {
        let mut revised = self.clone();
        for (weight, &dead_ends) in revised.weights.iter_mut().zip(abandoned.dead_ends.iter()) {
            *weight += (dead_ends as f32).sqrt() / 8.0;
        }
        revised
    }
}
