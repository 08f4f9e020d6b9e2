//! Spreads each student's exams out, by simulated annealing on Kempe chains, after Thompson and
//! Dowsland.

use super::kempe::Annealer;
use crate::common::colouring::{Budget, ConflictOptimiser, UNCOLOURED};
use crate::timetable::session::Session;
use std::cmp::Reverse;
use std::time::Duration;

/// The usual work for each pair of an exam and a slot, and the most in all. Work is counted and not
/// timed, so that a seed always gives the same timetable.
const WORK_EACH: f64 = 2e5;
const MOST_WORK: f64 = 1.4e10;

/// The moves at one temperature.
const SLICE: u64 = 2048;

/// The first temperature, for each student that an exam shares with another on average. From a
/// cooler start, the largest exams never find their places.
const HOTTEST: f64 = 3.0;

/// Little is gained below this temperature, so only the last few moves are made there.
const COLDEST: f64 = 3.0;

/// A session too large for the usual work begins with this share of its exams, those with the most
/// students in common. They settle first anyway, and without the rest their chains are short.
const HEAVY: f64 = 0.3;

/// The share of the cooling after which the rest join them.
const HEAD_START: f64 = 0.4;

/// Improves a timetable with this many times the usual work.
pub fn spread(
    session: &Session,
    best: &mut [usize],
    slots: usize,
    effort: f64,
    budget: &mut Budget,
) {
    let wanted = WORK_EACH * (best.len() * slots) as f64;
    let work = effort * wanted.min(MOST_WORK);
    if slots < 2 || work < 1.0 || budget.grant(1).is_err() {
        return;
    }
    let (mut cooling, mut start) = (Cooling::new(session, slots, work, budget), best.to_vec());
    if wanted > MOST_WORK {
        match head_start(best, &mut cooling, budget) {
            Some(settled) => start = settled,
            None => cooling = Cooling::new(session, slots, work * (1.0 - HEAD_START), budget),
        }
    }
    cooling.run(start, best, 1.0, budget);
}

/// The students that an exam shares, summed over the others.
fn weight(session: &Session, exam: usize) -> u64 {
    session.clashes[exam].iter().map(|clash| u64::from(clash.1)).sum()
}

/// Anneals the heavy exams alone, and then inserts the rest. It gives up if that displaces many exams.
fn head_start(first: &[usize], cooling: &mut Cooling, budget: &mut Budget) -> Option<Vec<usize>> {
    let session = cooling.session;
    let mut exams: Vec<usize> = session.exams().collect();
    exams.sort_by_cached_key(|&exam| Reverse(weight(session, exam)));
    let light = &exams[(HEAVY * exams.len() as f64).ceil() as usize..];
    let mut settled = first.to_vec();
    light.iter().for_each(|&exam| settled[exam] = UNCOLOURED);
    cooling.run(settled.clone(), &mut settled, HEAD_START, budget);
    let mut optimiser = ConflictOptimiser::new(
        &session.constraints,
        cooling.slots,
        &exams,
        Some(&settled),
        budget.seed,
    );
    let moves = light.len() + light.len() / 10;
    optimiser.run(moves as u64, budget).ok()?.then(|| optimiser.extended(&[]))
}

/// The cooling schedule. It follows the share of the work that is done or, if that is greater, the
/// share of a limit that is used up.
struct Cooling<'a> {
    session: &'a Session,
    slots: usize,
    hottest: f64,
    worked: u64,
    /// What there was at the start.
    work: f64,
    time: Option<Duration>,
    tries: u64,
}

impl<'a> Cooling<'a> {
    fn new(session: &'a Session, slots: usize, work: f64, budget: &Budget) -> Self {
        let total: u64 = session.exams().map(|exam| weight(session, exam)).sum();
        let hottest = (HOTTEST * total as f64 / session.sizes.len() as f64).max(4.0 * COLDEST);
        let (time, tries) = (budget.time_left(), budget.tries_left());
        Self { session, slots, hottest, worked: 0, work, time, tries }
    }

    fn done(&self, budget: &Budget) -> f64 {
        let times = self.time.zip(budget.time_left());
        let late = times.map_or(0.0, |(all, left)| 1.0 - left.div_duration_f64(all));
        // The clock has no say in a run that is well within its limit.
        (self.worked as f64 / self.work)
            .max(1.25 * late - 0.25)
            .max(1.0 - budget.tries_left() as f64 / self.tries as f64)
    }

    /// Anneals from `start` until this share of the schedule is done, and keeps the cheapest timetable
    /// in `best`. The same exams must have slots in both.
    fn run(&mut self, start: Vec<usize>, best: &mut [usize], until: f64, budget: &mut Budget) {
        if budget.grant(1).is_err() {
            return;
        }
        // An exam that is `UNCOLOURED` costs nothing, as it is far from every slot.
        let (mut least, mut cost) =
            (self.session.total_cost(best), self.session.total_cost(&start));
        let mut annealer = Annealer::new(self.session, start, self.slots, budget.seed);
        while least > 0 {
            let done = self.done(budget);
            let Some(granted) = budget.grant(SLICE).ok().filter(|_| done < until) else { break };
            let temperature =
                self.hottest * (COLDEST / self.hottest).powf(done) * (1.0 - done.powi(16));
            for _ in 0..granted {
                cost += annealer.step(temperature);
                if cost < least {
                    least = cost;
                    best.copy_from_slice(&annealer.slot_of);
                }
            }
            budget.stats.tried += granted;
            self.worked += std::mem::take(&mut annealer.work);
        }
    }
}
