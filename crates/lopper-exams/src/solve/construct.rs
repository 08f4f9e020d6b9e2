//! Finds a timetable with no fault, by the conflict optimizer of Crombez, da Fonseca, Gerard and
//! Gonzalez-Lorenzo. An exam that is waiting goes where it pushes out the least weight, and each exam grows
//! heavier when it is pushed out.

use super::effort::Effort;
use super::state::{MOVED, State, Tables};
use crate::session::{Order, Timetable};
use fastrand::Rng;
use lopper::Stop;
use std::collections::VecDeque;

/// Exams that must be at the same time move as one block, which is known by its first exam.
pub struct Builder<'a> {
    pub state: State<'a>,
    waiting: VecDeque<usize>,
    weights: Vec<u64>,
    random: Rng,
}

impl<'a> Builder<'a> {
    pub fn new(tables: &'a Tables<'a>, seed: u64) -> Self {
        let exams = tables.session.exams.len();
        let (state, random) = (State::empty(tables), Rng::with_seed(seed));
        let mut builder = Self { state, waiting: VecDeque::new(), weights: vec![1; exams], random };
        let mut blocks = Vec::from_iter((0..exams).filter(|&exam| tables.blocks[exam][0] == exam));
        let degree = |block: usize| tables.session.exams[block].shared.len();
        blocks
            .sort_by_key(|&block| (tables.domains[block].len(), std::cmp::Reverse(degree(block))));
        if let Some(home) = tables.home {
            blocks = builder.stay_at_home(blocks, home);
        }
        builder.waiting = blocks.into();
        builder
    }

    /// Puts each block where it was, if it can still be there. Returns the others.
    fn stay_at_home(&mut self, mut blocks: Vec<usize>, home: &Timetable) -> Vec<usize> {
        let tables = self.state.tables;
        let faults = tables.session.faults(home);
        // Those with no fault keep their rooms, so they go first.
        blocks.sort_by_key(|block| faults.iter().filter(|it| it.exams().contains(block)).count());
        blocks.retain(|&block| {
            let period = home.periods[block].filter(|&it| tables.unary(block, it).is_some());
            !period.is_some_and(|it| self.in_the_way(block, it).is_empty() && self.place(block, it))
        });
        blocks
    }

    fn block(&self, block: usize) -> &'a [usize] {
        &self.state.tables.blocks[block]
    }

    /// Makes up to this many moves. Returns whether every exam is placed.
    pub fn run(&mut self, moves: u64, effort: Effort) -> Result<bool, Stop> {
        for _ in 0..moves {
            let Some(block) = self.waiting.pop_front() else { break };
            self.insert(block);
            effort
                .spend(1)
                .or_else(|stop| if self.waiting.is_empty() { Ok(()) } else { Err(stop) })?;
        }
        Ok(self.waiting.is_empty())
    }

    /// The exams that have been pushed out most often.
    pub fn hardest(&self, count: usize) -> Vec<usize> {
        let mut exams = Vec::from_iter((0..self.weights.len()).filter(|&it| self.weights[it] > 1));
        exams.sort_by_key(|&exam| std::cmp::Reverse(self.weights[exam]));
        exams.truncate(count);
        exams
    }

    /// The blocks that a clash or a rule keeps from staying where they are, if this one is put in a period.
    fn in_the_way(&self, block: usize, period: usize) -> Vec<usize> {
        let (state, mut others) = (&self.state, Vec::new());
        for &exam in self.block(block) {
            others.extend(state.rivals_in(exam, period));
            for relation in
                state.tables.relations[exam].iter().filter(|it| it.order == Order::Before)
            {
                let periods = relation
                    .exams
                    .map(|it| if it == exam { Some(period) } else { state.period(it) });
                if matches!(periods, [Some(first), Some(second)] if first >= second) {
                    others.extend(relation.exams.into_iter().filter(|&it| it != exam));
                }
            }
        }
        others.iter_mut().for_each(|it| *it = self.block(*it)[0]);
        others.sort_unstable();
        others.dedup();
        others
    }

    fn weight(&self, block: usize) -> u64 {
        let is_at_home =
            self.state.tables.home.is_some_and(|it| it.periods[block] == self.state.period(block));
        self.weights[block] + 4 * u64::from(is_at_home)
    }

    fn insert(&mut self, block: usize) {
        let (tables, mut options) = (self.state.tables, Vec::new());
        for &period in &tables.domains[block] {
            let others = self.in_the_way(block, period);
            let is_moved = tables.unary(block, period) >= Some(MOVED);
            let weight =
                others.iter().map(|&it| self.weight(it)).sum::<u64>() + u64::from(is_moved);
            options.push((weight, self.random.u32(..), period, others));
        }
        options.sort_unstable();
        let mut best: Option<(u64, usize, Vec<usize>)> = None;
        for (least, _, period, mut others) in options {
            if best.as_ref().is_some_and(|it| it.0 <= least) {
                break;
            }
            let Some(unseated) = self.seats_to_free(block, period, &others) else { continue };
            let weight = least + unseated.iter().map(|&it| self.weight(it)).sum::<u64>();
            others.extend(unseated);
            best = best.filter(|it| it.0 <= weight).or(Some((weight, period, others)));
        }
        let Some((_, period, others)) = best else { return self.waiting.push_back(block) };
        others.iter().for_each(|&it| self.remove(it));
        if !self.place(block, period) && !self.place_by_packing(block, period) {
            self.waiting.push_back(block);
        }
        for other in others {
            self.weights[other] += 1;
            self.waiting.push_back(other);
        }
    }

    /// The lightest blocks that must also leave a period, for this one to be seated. It changes nothing.
    fn seats_to_free(
        &mut self,
        block: usize,
        period: usize,
        leaving: &[usize],
    ) -> Option<Vec<usize>> {
        let members = self.state.members[period].clone();
        let (gone, mut staying): (Vec<_>, Vec<_>) = members
            .iter()
            .filter(|&&it| self.block(it)[0] == it)
            .partition(|it| leaving.contains(it));
        let saved = Vec::from_iter(members.iter().map(|&it| self.state.seatings[it].clone()));
        gone.iter().for_each(|&it| self.unseat(it, period));
        let mut unseated = Vec::new();
        let mut fits = self.seat(block, period);
        if !fits {
            let size = |it: usize| 1 + u64::from(self.state.tables.session.exams[it].size());
            let noise = Vec::from_iter(staying.iter().map(|_| 8 + self.random.u64(..8)));
            let mut keyed = Vec::from_iter(
                staying
                    .iter()
                    .zip(noise)
                    .map(|(&it, noise)| (self.weight(it) * noise * 1000 / size(it), it)),
            );
            keyed.sort_unstable_by(|a, b| b.cmp(a));
            staying = keyed.into_iter().map(|it| it.1).collect();
        }
        while !fits && let Some(other) = staying.pop() {
            self.unseat(other, period);
            unseated.push(other);
            fits = self.seat(block, period);
        }
        // Those that were not in the way after all can come back.
        unseated.reverse();
        unseated.retain(|&other| {
            !(fits && self.seat(other, period) && {
                staying.push(other);
                true
            })
        });
        staying.iter().chain(fits.then_some(&block)).for_each(|&it| self.unseat(it, period));
        for (exam, seating) in members.into_iter().zip(saved) {
            self.state.seatings[exam] = seating;
            self.state.occupy(exam, period);
        }
        (fits || self.state.tables.session.can_seat(period, self.block(block)).is_ok())
            .then_some(unseated)
    }

    fn unseat(&mut self, block: usize, period: usize) {
        self.block(block).iter().for_each(|&exam| _ = self.state.vacate(exam, period));
    }

    fn seat(&mut self, block: usize, period: usize) -> bool {
        let exams = self.block(block);
        let seated =
            exams.iter().take_while(|&&exam| self.state.seat(exam, period, None).is_some()).count();
        exams[..seated]
            .iter()
            .filter(|_| seated < exams.len())
            .for_each(|&it| _ = self.state.vacate(it, period));
        seated == exams.len()
    }

    fn place(&mut self, block: usize, period: usize) -> bool {
        let is_seated = self.seat(block, period);
        self.block(block)
            .iter()
            .filter(|_| is_seated)
            .for_each(|&exam| self.state.enter(exam, period));
        is_seated
    }

    /// Seats the whole period afresh, with this block in it.
    fn place_by_packing(&mut self, block: usize, period: usize) -> bool {
        let members = self.state.members[period].clone();
        let exams = [&members, self.block(block)].concat();
        let Ok(seatings) = self.state.tables.session.pack(period, &exams) else { return false };
        members.iter().for_each(|&exam| _ = self.state.vacate(exam, period));
        for (&exam, seating) in exams.iter().zip(seatings) {
            self.state.seatings[exam] = seating;
            self.state.occupy(exam, period);
        }
        self.block(block).iter().for_each(|&exam| self.state.enter(exam, period));
        true
    }

    fn remove(&mut self, block: usize) {
        self.state.period(block).inspect(|&period| self.unseat(block, period));
        self.block(block).iter().for_each(|&exam| self.state.leave(exam));
    }
}
