//! The moves of the annealing, and the change in proximity cost that each would make.
//!
//! A Kempe chain is a set of exams in two slots that is connected by clashes and has no clash with
//! the other exams there. Its exams can therefore swap between the two slots.

use crate::common::colouring::UNCOLOURED;
use crate::timetable::session::{PROXIMITY, Session};

/// The work of finding the cost of one exam of a chain.
const WORK_PER_EXAM: usize = 12;

/// How far apart two exams can be and still cost something.
const REACH: usize = PROXIMITY.len() - 1;

/// One move in this many swaps two whole slots.
const SWAP_EVERY: u32 = 64;

/// Long chains are slow to build and seldom accepted. A chain of up to this many exams is always
/// built in full. One that is n times as long is built one time in n.
const USUAL_CHAIN: f32 = 4.0;

/// A timetable that changes by one Kempe chain at a time.
pub struct Annealer<'a> {
    session: &'a Session,
    slots: usize,
    pub slot_of: Vec<usize>,
    /// The exams that have a slot.
    exams: Vec<usize>,
    seated: Vec<u64>,
    /// For each exam and slot: the students that it shares with the exams there. A row has `REACH`
    /// zeros before it, and so has the end.
    shared: Vec<i32>,
    /// Bit sets of exams, of `words` words each: every exam's neighbours, and every slot's exams.
    words: usize,
    neighbours: Vec<u64>,
    members: Vec<u64>,
    /// The exams of the move in hand, and the same as a set.
    chain: Vec<usize>,
    in_chain: Vec<u64>,
    rng: fastrand::Rng,
    /// A count of the work done, which stands in for a clock. Its unit takes a few nanoseconds.
    pub work: u64,
}

/// The place of an exam and a slot in [`Annealer::shared`].
#[inline]
fn cell(slots: usize, exam: usize, slot: usize) -> usize {
    exam * (REACH + slots) + REACH + slot
}

impl<'a> Annealer<'a> {
    /// Exams that are [`UNCOLOURED`] stay so.
    pub fn new(session: &'a Session, slot_of: Vec<usize>, slots: usize, seed: u64) -> Self {
        let (count, words) = (slot_of.len(), slot_of.len().div_ceil(64));
        let (mut seated, mut shared) = (vec![0; slots], vec![0; cell(slots, count, 0)]);
        let (mut neighbours, mut members) = (vec![0; count * words], vec![0; slots * words]);
        let exams: Vec<usize> =
            session.exams().filter(|&exam| slot_of[exam] != UNCOLOURED).collect();
        for &exam in &exams {
            let slot = slot_of[exam];
            seated[slot] += u64::from(session.sizes[exam]);
            members[slot * words + exam / 64] |= 1 << (exam % 64);
            for &(other, students) in &session.clashes[exam] {
                neighbours[exam * words + other / 64] |= 1 << (other % 64);
                shared[cell(slots, other, slot)] += students as i32;
            }
        }
        let (chain, in_chain, rng) = (Vec::new(), vec![0; words], fastrand::Rng::with_seed(seed));
        Self {
            session,
            slots,
            slot_of,
            exams,
            seated,
            shared,
            words,
            neighbours,
            members,
            chain,
            in_chain,
            rng,
            work: 0,
        }
    }

    /// Makes a move at random, and returns the change in cost. At a higher temperature, more of
    /// those that raise it are taken.
    #[inline]
    pub fn step(&mut self, temperature: f64) -> i64 {
        let Some((pair, rise)) = self.propose() else { return 0 };
        let is_taken = rise <= 0
            || (rise as f64) < 20.0 * temperature
                && self.rng.f64() < (-rise as f64 / temperature).exp();
        if is_taken {
            self.exchange(pair);
        }
        i64::from(is_taken) * rise
    }

    /// What an exam would cost in a slot. Its clashes in the chain's other slot are left out, as they
    /// move too and stay as far from it as they were.
    #[inline]
    fn cost(&self, exam: usize, slot: usize, other: usize) -> i64 {
        let around = &self.shared[cell(self.slots, exam, slot) - REACH..][..=2 * REACH];
        let near = (1..=REACH).map(|apart| {
            PROXIMITY[apart] * i64::from(around[REACH - apart] + around[REACH + apart])
        });
        let staying = i64::from(self.shared[cell(self.slots, exam, other)]);
        near.sum::<i64>() - PROXIMITY.get(slot.abs_diff(other)).map_or(0, |each| each * staying)
    }

    /// Picks a chain from one slot to another, and tells whether it is whole.
    #[inline]
    fn pick_chain(&mut self, first: usize, [here, there]: [usize; 2]) -> bool {
        self.chain.drain(..).for_each(|exam| self.in_chain[exam / 64] = 0);
        if self.rng.u32(..SWAP_EVERY) == 0 {
            [here, there].into_iter().for_each(|slot| self.gather(slot, None));
            return true;
        }
        self.chain.push(first);
        self.in_chain[first / 64] = 1 << (first % 64);
        let (longest, mut next) = ((USUAL_CHAIN / self.rng.f32()) as usize, 0);
        while let Some(&exam) = self.chain.get(next).filter(|_| self.chain.len() <= longest) {
            let to = here + there - self.slot_of[exam];
            if self.shared[cell(self.slots, exam, to)] > 0 {
                self.gather(to, Some(exam));
            }
            next += 1;
        }
        next == self.chain.len()
    }

    /// Picks a move. Returns its slots and the change in cost, unless it is dropped or breaks a
    /// rule.
    #[inline]
    fn propose(&mut self) -> Option<([usize; 2], i64)> {
        let first = self.exams[self.rng.usize(..self.exams.len())];
        let here = self.slot_of[first];
        let there = (here + self.rng.usize(1..self.slots)) % self.slots;
        let is_whole = self.pick_chain(first, [here, there]);
        self.work += (WORK_PER_EXAM * (1 + usize::from(is_whole) * self.chain.len())) as u64;
        let (mut rise, mut seats_moved) = (0, 0);
        for &exam in is_whole.then_some(&self.chain)? {
            let from = self.slot_of[exam];
            let (to, size) = (here + there - from, i64::from(self.session.sizes[exam]));
            if !self.session.rule(exam).allows(to) {
                return None;
            }
            rise += self.cost(exam, to, from) - self.cost(exam, from, to);
            seats_moved += if from == here { size } else { -size };
        }
        let fits = |slot: usize, more: i64| {
            self.seated[slot].saturating_add_signed(more) <= self.session.seats(slot)
        };
        (fits(there, seats_moved) && fits(here, -seats_moved)).then_some(([here, there], rise))
    }

    /// Adds to the chain a slot's exams, or only those that clash with this one.
    #[inline]
    fn gather(&mut self, slot: usize, exam: Option<usize>) {
        let members = &self.members[slot * self.words..][..self.words];
        self.work += (WORK_PER_EXAM + self.words) as u64;
        let wanted =
            exam.map_or(members, |exam| &self.neighbours[exam * self.words..][..self.words]);
        for (word, ((members, wanted), known)) in
            members.iter().zip(wanted).zip(&mut self.in_chain).enumerate()
        {
            let new = members & wanted & !*known;
            if new != 0 {
                *known |= new;
                crate::common::bits::ones(new).for_each(|bit| self.chain.push(64 * word + bit));
            }
        }
    }

    fn exchange(&mut self, [here, there]: [usize; 2]) {
        for &exam in &self.chain {
            let from = self.slot_of[exam];
            let (to, size) = (here + there - from, u64::from(self.session.sizes[exam]));
            self.slot_of[exam] = to;
            self.work += (WORK_PER_EXAM + self.session.clashes[exam].len()) as u64;
            (self.seated[from], self.seated[to]) =
                (self.seated[from] - size, self.seated[to] + size);
            [from, to]
                .into_iter()
                .for_each(|slot| self.members[slot * self.words + exam / 64] ^= 1 << (exam % 64));
            for &(other, students) in &self.session.clashes[exam] {
                self.shared[cell(self.slots, other, from)] -= students as i32;
                self.shared[cell(self.slots, other, to)] += students as i32;
            }
        }
    }
}
