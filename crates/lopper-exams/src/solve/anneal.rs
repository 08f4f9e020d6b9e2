//! Lowers the cost of a timetable by simulated annealing, and never gives it a fault.
//!
//! A move swaps a Kempe chain between two periods, as Thompson and Dowsland do, and seats its exams
//! afresh. A chain starts from one exam or from one of each period, so plain moves, swaps and changes of
//! room are all cases of it.

use super::effort::Effort;
use super::state::{RESEATED, State};
use crate::session::{Order, Seating, Timetable};
use fastrand::Rng;
use lopper::Stop;
use std::time::{Duration, Instant};

const QUENCH: Duration = Duration::from_millis(250);

/// The moves between two looks at the clock.
const STRETCH: u64 = 10_000;

/// How long to anneal, and between which temperatures.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub moves: u64,
    /// By default it begins where most moves are taken, and ends where none that costs anything is.
    pub temperatures: Option<(f64, f64)>,
    /// The share of the time that is left which it may take.
    pub share_of_time: f64,
    /// It ends at once at this cost.
    pub least: i64,
}

struct Annealer<'a> {
    state: State<'a>,
    random: Rng,
    /// The exams that move, each with the period that it leaves and the one that it goes to.
    chain: Vec<(usize, usize, usize)>,
    is_in_chain: Vec<bool>,
    saved: Vec<Seating>,
    /// The most that seating one exam elsewhere is hoped to save.
    hope: i64,
}

/// Returns the cheapest timetable that it met with its cost, and what stopped it early if anything did.
/// `better` hears of each new best cost.
pub fn anneal(
    state: State,
    schedule: Schedule,
    seed: u64,
    effort: Effort,
    better: &dyn Fn(&Timetable),
) -> (i64, Timetable, Option<Stop>) {
    let (session, mut best) = (state.tables.session, (state.cost, state.timetable()));
    let dearest = session.rooms.iter().map(|it| it.penalty).max().unwrap_or(0);
    let hope = match state.tables.home {
        Some(_) => RESEATED,
        None => {
            i64::from(dearest + session.preferences.mixed_durations + session.preferences.split)
        }
    };
    let (random, is_in_chain) = (Rng::with_seed(seed), vec![false; session.exams.len()]);
    let mut annealer =
        Annealer { state, random, chain: Vec::new(), is_in_chain, saved: Vec::new(), hope };
    let (hot, cold) = schedule.temperatures.unwrap_or_else(|| annealer.temperatures());
    let (time, moves) = (effort.limits.time_left(), schedule.moves.min(effort.limits.tries_left()));
    let (mut made, mut stop) = (0, None);
    while best.0 > schedule.least && stop.is_none() {
        let left =
            effort.limits.time_left().zip(time).map(|(left, whole)| left.div_duration_f64(whole));
        let done = (made as f64 / moves as f64)
            .max(left.map_or(0.0, |left| (1.0 - left) / schedule.share_of_time));
        if made >= moves || done >= 1.0 || done.is_nan() {
            break;
        }
        let (temperature, stretch) = (
            hot * (cold / hot).powf(done),
            STRETCH.min(moves / 200 + 1).min(effort.limits.tries_left()),
        );
        annealer.try_moves(stretch, temperature);
        (made, stop) = (made + stretch, effort.spend(stretch).err());
        if stop == Some(Stop::Caller) {
            annealer.quench(temperature, cold);
        }
        if annealer.state.cost < best.0 {
            best = (annealer.state.cost, annealer.state.timetable());
            better(&best.1);
        }
    }
    (best.0, best.1, stop)
}

impl Annealer<'_> {
    /// From the costs of a sample of moves.
    fn temperatures(&mut self) -> (f64, f64) {
        let sample = (0..20_000)
            .filter_map(|_| self.choose_a_chain().then(|| self.cost_of_periods()).flatten());
        let mut costs =
            Vec::from_iter(sample.map(i64::abs).filter(|it| (1..RESEATED / 2).contains(it)));
        costs.sort_unstable();
        let wanted = &self.state.tables.session.preferences;
        let weights = [
            wanted.back_to_back,
            wanted.same_day,
            wanted.spread,
            wanted.large_late,
            wanted.mixed_durations,
        ];
        let least = weights.into_iter().filter(|&it| it > 0).min().map_or(1.0, f64::from);
        let typical = costs.get(costs.len() * 3 / 4).map_or(least, |&it| it as f64);
        (typical.max(2.0 * least), 0.3 * least)
    }

    fn try_moves(&mut self, moves: u64, temperature: f64) {
        for _ in 0..moves {
            let allowed = -temperature * f64::from(self.random.f32().max(1e-9).ln());
            self.try_a_move(allowed as i64);
        }
    }

    /// A timetable that is still hot is poor, so an interrupted search cools down in a moment.
    fn quench(&mut self, hot: f64, cold: f64) {
        let began = Instant::now();
        while let done @ 0.0..1.0 = began.elapsed().div_duration_f64(QUENCH) {
            self.try_moves(STRETCH / 10, hot * (cold / hot).powf(done));
        }
    }

    /// Makes a random move, if it costs no more than `allowed`.
    #[inline]
    fn try_a_move(&mut self, allowed: i64) {
        if self.choose_a_chain()
            && let Some(cost) = self.cost_of_periods()
            && cost <= allowed + self.hope
            && self.keeps_order()
            && let Some(seats) = self.reseat(allowed - cost)
        {
            self.state.cost += seats;
            let moving = || self.chain.iter().filter(|it| it.1 != it.2);
            moving().for_each(|it| self.state.leave(it.0));
            moving().for_each(|it| self.state.enter(it.0, it.2));
        }
    }

    #[inline]
    fn choose_a_chain(&mut self) -> bool {
        let Self { state, random, chain, is_in_chain, .. } = self;
        chain.drain(..).for_each(|it| is_in_chain[it.0] = false);
        let exam = random.usize(..is_in_chain.len());
        let (domain, dice) = (&state.tables.domains[exam], random.u32(..));
        let Some(from) = state.period(exam) else { return false };
        let stays = dice & 15 == 0 && state.tables.session.rooms.len() > 1;
        let to = if stays { from } else { domain[random.usize(..domain.len())] };
        let partner = (dice >> 4 & 3 == 0 || stays && dice >> 6 & 1 == 0)
            .then(|| random.choice(&state.members[to]))
            .flatten();
        let mut add = |chain: &mut Vec<_>, link: (usize, usize, usize)| {
            if !std::mem::replace(&mut is_in_chain[link.0], true) {
                chain.push(link);
            }
        };
        add(chain, (exam, from, to));
        partner.inspect(|&&other| add(chain, (other, to, from)));
        // Long chains are seldom taken, so most are given up early.
        let (longest, mut done) = (3 << (dice >> 8).trailing_zeros().min(16), 0);
        while let Some(&(exam, from, to)) = chain.get(done).filter(|_| from != to) {
            if chain.len() > longest + state.tables.blocks[chain[0].0].len() {
                return false;
            }
            state.rivals_in(exam, to).for_each(|other| add(chain, (other, to, from)));
            state.tables.blocks[exam].iter().for_each(|&other| add(chain, (other, from, to)));
            done += 1;
        }
        true
    }

    /// What the chain costs apart from its rooms, unless one of its exams may not move.
    #[inline]
    fn cost_of_periods(&self) -> Option<i64> {
        let state = &self.state;
        let cost = |&(exam, from, to): &(usize, usize, usize)| {
            let own = state.tables.unary(exam, to)? - state.tables.unary(exam, from)?;
            // The exams that it meets in the other period swap with it, and stay as near as they were.
            Some(
                own + state.nearness(exam, to) - state.nearness(exam, from)
                    + state.nearness_to(exam, from, to),
            )
        };
        self.chain.iter().map(cost).sum()
    }

    fn keeps_order(&self) -> bool {
        let (_, one, other) = self.chain[0];
        let after = |exam: usize| {
            let period = self.state.period(exam).unwrap_or(0);
            if self.is_in_chain[exam] { one + other - period } else { period }
        };
        let mut relations = self.chain.iter().flat_map(|it| &self.state.tables.relations[it.0]);
        relations.all(|it| it.order != Order::Before || it.order.holds(it.exams.map(after)))
    }

    /// Seats the chain in its new periods, and returns what that costs. If it is more than `allowed`, or
    /// cannot be done, the seats stay as they were.
    fn reseat(&mut self, allowed: i64) -> Option<i64> {
        let Self { state, random, chain, saved, .. } = self;
        let exams = &state.tables.session.exams;
        chain.sort_unstable_by_key(|it| std::cmp::Reverse(exams[it.0].size()));
        saved.resize(saved.len().max(chain.len()), Vec::new());
        let mut cost = 0;
        for (&(exam, from, _), saved) in chain.iter().zip(saved.iter_mut()) {
            cost -= state.vacate(exam, from);
            std::mem::swap(saved, &mut state.seatings[exam]);
        }
        let mut seated = 0;
        while let Some(&(exam, _, to)) = chain.get(seated).filter(|_| cost <= allowed) {
            let whim = if chain.len() <= 2 { state.whim(random) } else { None };
            let Some(own) = state.seat(exam, to, whim) else { break };
            (cost, seated) = (cost + own, seated + 1);
        }
        if seated == chain.len() && cost <= allowed {
            return Some(cost);
        }
        chain[..seated].iter().for_each(|&(exam, _, to)| _ = state.vacate(exam, to));
        for (&(exam, from, _), saved) in chain.iter().zip(saved.iter_mut()) {
            std::mem::swap(saved, &mut state.seatings[exam]);
            state.occupy(exam, from);
        }
        None
    }
}
