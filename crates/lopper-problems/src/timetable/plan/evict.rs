//! A local search among timetables that have no clash, but leave some exams out.
//!
//! An exam that is out takes the slot where it evicts the least weight, and an exam gains weight
//! each time that it is evicted. This is the conflict optimizer of Crombez, da Fonseca, Gerard and
//! Gonzalez-Lorenzo.

use super::budget::Budget;
use crate::timetable::Session;
use lopper::Stop;
use std::collections::VecDeque;

/// The slot of an exam that has none.
pub const OUT: usize = usize::MAX;

/// The moves between looks at the limits.
const SLICE: u64 = 64;

/// A slot's cost is raised by up to this many times itself, at random. With 0.5 or 4, the hardest
/// Toronto instance takes over ten times the moves.
const NOISE: f32 = 1.8;

/// A weight grows as this power of the evictions.
const GROWTH: f32 = 1.1;

pub struct Evictor<'a> {
    session: &'a Session,
    slot_of: Vec<usize>,
    /// For each slot.
    exams: Vec<Vec<usize>>,
    seated: Vec<u64>,
    waiting: VecDeque<usize>,
    evictions: Vec<u32>,
    weights: Vec<f32>,
    rng: fastrand::Rng,
}

impl<'a> Evictor<'a> {
    /// For these exams. They keep their slots in `start`, where there are still so many.
    pub fn new(
        session: &'a Session,
        slots: usize,
        exams: &[usize],
        start: Option<&[usize]>,
        seed: u64,
    ) -> Self {
        let count = session.sizes.len();
        let mut evictor = Self {
            session,
            slot_of: vec![OUT; count],
            exams: vec![Vec::new(); slots],
            seated: vec![0; slots],
            waiting: VecDeque::new(),
            evictions: vec![0; count],
            weights: vec![1.0; count],
            rng: fastrand::Rng::with_seed(seed),
        };
        let mut exams = exams.to_vec();
        exams.sort_by_key(|&exam| std::cmp::Reverse(session.clashes[exam].len()));
        for exam in exams {
            match start.map(|start| start[exam]).filter(|&slot| slot < slots) {
                Some(slot) => evictor.put(exam, slot),
                None => evictor.waiting.push_back(exam),
            }
        }
        evictor
    }

    /// Whether every exam is in, after up to this many moves.
    pub fn run(&mut self, mut moves: u64, budget: &mut Budget) -> Result<bool, Stop> {
        while moves > 0 && !self.waiting.is_empty() {
            for _ in 0..budget.grant(moves.min(SLICE))? {
                let Some(exam) = self.waiting.pop_front() else { break };
                self.place(exam);
                (moves, budget.stats.tried) = (moves - 1, budget.stats.tried + 1);
            }
        }
        Ok(self.waiting.is_empty())
    }

    /// The timetable, with these exams too, each of which has a slot left when its turn comes.
    pub fn completed(mut self, easy: &[usize]) -> Vec<usize> {
        easy.iter().for_each(|&exam| self.place(exam));
        self.slot_of
    }

    fn put(&mut self, exam: usize, slot: usize) {
        self.slot_of[exam] = slot;
        self.exams[slot].push(exam);
        self.seated[slot] += u64::from(self.session.sizes[exam]);
    }

    fn place(&mut self, exam: usize) {
        let session = self.session;
        let mut costs = vec![(0.0, 0); self.exams.len()];
        for other in session.neighbours(exam) {
            if let Some((weight, seats)) = costs.get_mut(self.slot_of[other]) {
                (*weight, *seats) =
                    (*weight + self.weights[other], *seats + u64::from(session.sizes[other]));
            }
        }
        let (mut least, mut best) = (f32::INFINITY, None);
        for (slot, (mut cost, freed)) in costs.into_iter().enumerate() {
            let noise = 1.0 + NOISE * self.rng.f32();
            if cost * noise < least && session.allows(exam, slot) {
                let crowded_out = self.crowded_out(exam, slot, freed);
                cost += crowded_out.iter().map(|&other| self.weights[other]).sum::<f32>();
                if cost * noise < least {
                    (least, best) = (cost * noise, Some((slot, crowded_out)));
                }
            }
        }
        let Some((slot, mut evicted)) = best else { return self.waiting.push_back(exam) };
        evicted.extend(session.neighbours(exam).filter(|&other| self.slot_of[other] == slot));
        for other in evicted {
            self.slot_of[other] = OUT;
            self.exams[slot].retain(|&it| it != other);
            self.seated[slot] -= u64::from(session.sizes[other]);
            self.evictions[other] = self.evictions[other].saturating_add(1);
            self.weights[other] = 1.0 + (self.evictions[other] as f32).powf(GROWTH);
            self.waiting.push_back(other);
        }
        self.put(exam, slot);
    }

    /// Those that must leave a slot to make room, besides the exam's neighbours, which free some
    /// seats.
    fn crowded_out(&self, exam: usize, slot: usize, freed: u64) -> Vec<usize> {
        let size = |exam: usize| u64::from(self.session.sizes[exam]);
        let mut excess =
            (self.seated[slot] - freed + size(exam)).saturating_sub(self.session.seats(slot));
        let mut leaving = Vec::new();
        while excess > 0 {
            let is_neighbour = |other: &usize| {
                self.session.clashes[exam].binary_search_by_key(other, |it| it.0).is_ok()
            };
            let price =
                |&other: &usize| (self.weights[other] / size(other).min(excess) as f32).to_bits();
            let staying = self.exams[slot]
                .iter()
                .copied()
                .filter(|it| !leaving.contains(it) && !is_neighbour(it));
            let Some(cheapest) = staying.min_by_key(price) else { break };
            excess = excess.saturating_sub(size(cheapest));
            leaving.push(cheapest);
        }
        leaving
    }
}
