//! Spreads each student's exams out, by simulated annealing on Kempe chains, after Thompson and
//! Dowsland.
//!
//! A chain is a set of exams in two slots that can change places with no clash.

use super::budget::Budget;
use crate::timetable::{PROXIMITY, Session};

/// The usual work, for each exam and slot, and at the most. Its unit takes a few nanoseconds, and
/// the clock has no part in it, so that a seed always gives the same timetable.
const WORK_EACH: f64 = 2e5;
const MOST_WORK: f64 = 1.4e10;

/// The work of costing one exam of a chain.
const COSTING: usize = 12;

/// How far apart two exams can be and still cost something.
const REACH: usize = PROXIMITY.len() - 1;

/// The moves at one temperature.
const SLICE: u64 = 2048;

/// The first temperature, for each student that an exam shares with another on average. From a
/// cooler start, the largest exams never find their places.
const HOTTEST: f64 = 3.0;

/// Little is gained below this temperature, so only the last few moves are made there.
const COLDEST: f64 = 3.0;

/// One move in this many swaps two whole slots.
const SWAP_EVERY: u32 = 64;

/// Long chains are dear and seldom taken. One of this many exams is always followed to its end, and
/// one of n times as many one time in n.
const USUAL_CHAIN: f32 = 4.0;

struct Annealer<'a> {
    session: &'a Session,
    slots: usize,
    slot_of: Vec<usize>,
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
    work: u64,
}

/// It cools by the share of its work that it has done or, if that is more, of a limit.
pub fn spread(
    session: &Session,
    best: &mut [usize],
    slots: usize,
    effort: f64,
    budget: &mut Budget,
) {
    let work = effort * (WORK_EACH * (best.len() * slots) as f64).min(MOST_WORK);
    let (time, tries) = (budget.time_left(), budget.tries_left());
    if slots < 2 || work < 1.0 {
        return;
    }
    let mut annealer = Annealer::new(session, best.to_vec(), slots);
    let shared: f64 = session.clashes.iter().flatten().map(|clash| f64::from(clash.1)).sum();
    let hottest = (HOTTEST * shared / best.len() as f64).max(4.0 * COLDEST);
    let mut cost =
        session.exams().map(|exam| annealer.cost(exam, best[exam], best[exam])).sum::<i64>() / 2;
    let mut least = cost;
    while (annealer.work as f64) < work && least > 0 {
        let Ok(granted) = budget.grant(SLICE) else { break };
        let late = time
            .zip(budget.time_left())
            .map_or(0.0, |(all, left)| 1.0 - left.div_duration_f64(all));
        // The clock has no say in a run that is well within its limit.
        let done = (annealer.work as f64 / work)
            .max(1.25 * late - 0.25)
            .max(1.0 - budget.tries_left() as f64 / tries as f64);
        let temperature = hottest * (COLDEST / hottest).powf(done) * (1.0 - done.powi(16));
        for _ in 0..granted {
            let Some((pair, rise)) = annealer.propose() else { continue };
            if rise <= 0
                || (rise as f64) < 20.0 * temperature
                    && annealer.rng.f64() < (-rise as f64 / temperature).exp()
            {
                annealer.exchange(pair);
                cost += rise;
                if cost < least {
                    least = cost;
                    best.copy_from_slice(&annealer.slot_of);
                }
            }
        }
        budget.stats.tried += granted;
    }
}

/// The place of an exam and a slot in [`Annealer::shared`].
#[inline]
fn cell(slots: usize, exam: usize, slot: usize) -> usize {
    exam * (REACH + slots) + REACH + slot
}

impl<'a> Annealer<'a> {
    fn new(session: &'a Session, slot_of: Vec<usize>, slots: usize) -> Self {
        let (count, words) = (slot_of.len(), slot_of.len().div_ceil(64));
        let (mut seated, mut shared) = (vec![0; slots], vec![0; cell(slots, count, 0)]);
        let (mut neighbours, mut members) = (vec![0; count * words], vec![0; slots * words]);
        for (exam, &slot) in slot_of.iter().enumerate() {
            seated[slot] += u64::from(session.sizes[exam]);
            members[slot * words + exam / 64] |= 1 << (exam % 64);
            for &(other, students) in &session.clashes[exam] {
                neighbours[exam * words + other / 64] |= 1 << (other % 64);
                shared[cell(slots, other, slot)] += students as i32;
            }
        }
        let (chain, in_chain, rng) =
            (Vec::new(), vec![0; words], fastrand::Rng::with_seed(session.seed));
        Self {
            session,
            slots,
            slot_of,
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

    /// What an exam would cost in a slot, but for the exams in the other slot of its chain, which
    /// stay as far from it as they were.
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
        let first = self.rng.usize(..self.slot_of.len());
        let here = self.slot_of[first];
        let there = (here + self.rng.usize(1..self.slots)) % self.slots;
        let is_whole = self.pick_chain(first, [here, there]);
        self.work += (COSTING * (1 + usize::from(is_whole) * self.chain.len())) as u64;
        let (mut rise, mut seats_moved) = (0, 0);
        for &exam in is_whole.then_some(&self.chain)? {
            let from = self.slot_of[exam];
            let (to, size) = (here + there - from, i64::from(self.session.sizes[exam]));
            if !self.session.rules[exam].allows(to) {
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
        self.work += (COSTING + self.words) as u64;
        let wanted =
            exam.map_or(members, |exam| &self.neighbours[exam * self.words..][..self.words]);
        for (word, ((members, wanted), known)) in
            members.iter().zip(wanted).zip(&mut self.in_chain).enumerate()
        {
            let new = members & wanted & !*known;
            if new != 0 {
                *known |= new;
                crate::bits::ones(new).for_each(|bit| self.chain.push(64 * word + bit));
            }
        }
    }

    fn exchange(&mut self, [here, there]: [usize; 2]) {
        for &exam in &self.chain {
            let from = self.slot_of[exam];
            let (to, size) = (here + there - from, u64::from(self.session.sizes[exam]));
            self.slot_of[exam] = to;
            self.work += (COSTING + self.session.clashes[exam].len()) as u64;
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
