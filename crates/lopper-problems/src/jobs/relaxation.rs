//! Lower bounds from the linear relaxation, in which part of a job may be done for part of its
//! penalty.
//!
//! Its dual gives each job a price for a unit of time. With those prices fixed (a Lagrangian
//! relaxation), a bound for the jobs before or after any point takes one multiplication.

use super::list::Job;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Prices are fixed-point numbers with this many binary places. Any prices that never rise give
/// true bounds, so rounding them is safe.
const PLACES: u32 = 36;

/// The relaxation of some jobs that are sorted by deadline.
#[derive(Clone, Debug)]
pub(super) struct Relaxation {
    /// Entry k is the most time that the first k jobs can use. It is a deadline, tightened.
    pub room: Vec<i64>,
    /// Entry k is the latest time at which the relaxed optimum can start on the jobs from k on.
    pub starts: Vec<i64>,
    /// Entry k is the price of time for job k, and the last entry is 0.
    prices: Vec<i128>,
    /// Entry k is what the first k jobs add to the bound.
    sums: Vec<i128>,
    /// Every total penalty is a multiple of this, so a bound may be rounded up to one.
    step: i64,
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn is_possible(job: &Job) -> bool {
    job.time <= job.deadline
}

impl Relaxation {
    pub fn new(jobs: &[Job]) -> Self {
        let tick = jobs.iter().map(|job| job.time).fold(0, gcd).max(1);
        let mut room = vec![0];
        for (place, job) in jobs.iter().enumerate() {
            room.push((job.deadline - job.deadline % tick).min(room[place] + job.time));
        }
        let (shares, mut prices) = solve(jobs, &room);
        let mut starts = room.clone();
        for place in (0..jobs.len()).rev() {
            starts[place] = room[place].min(starts[place + 1] - shares[place]);
            // Time before a deadline is also time before each later one.
            prices[place] = prices[place].max(prices[place + 1]);
        }
        let mut sums = vec![0];
        for (place, job) in jobs.iter().enumerate() {
            let (left, done) =
                (i128::from(job.penalty) << PLACES, prices[place] * i128::from(job.time));
            let refund = (prices[place] - prices[place + 1]) * i128::from(room[place + 1]);
            sums.push(sums[place] + if is_possible(job) { left.min(done) } else { left } - refund);
        }
        let step = jobs.iter().map(|job| job.penalty).fold(0, gcd).max(1);
        Self { room, starts, prices, sums, step }
    }

    /// The least penalty of the jobs before `place`, if they must be over by `end`.
    pub fn before(&self, place: usize, end: i64) -> i64 {
        self.rounded(self.sums[place] - self.prices[place] * i128::from(end))
    }

    /// The least penalty of the jobs from `place` on, if they cannot begin until `start`.
    pub fn after(&self, place: usize, start: i64) -> i64 {
        let rest = self.sums[self.sums.len() - 1] - self.sums[place];
        self.rounded(rest + self.prices[place] * i128::from(start))
    }

    fn rounded(&self, bound: i128) -> i64 {
        let whole = ((bound.max(0) + (1 << PLACES) - 1) >> PLACES) as u64;
        if self.step == 1 { whole as i64 } else { whole.next_multiple_of(self.step as u64) as i64 }
    }
}

/// Moore and Hodgson's rule, with fractions: add each job, and while the last is late, take time
/// away from the job with the least penalty for its time. Returns the time left to each job, and
/// the highest such rate that each deadline gave up.
fn solve(jobs: &[Job], room: &[i64]) -> (Vec<i64>, Vec<i128>) {
    let (mut shares, mut rates) = (vec![0; jobs.len()], vec![0; jobs.len() + 1]);
    let (mut kept, mut used) = (BinaryHeap::new(), 0);
    for (place, job) in jobs.iter().enumerate().filter(|(_, job)| is_possible(job) && job.time > 0)
    {
        kept.push(Reverse(((i128::from(job.penalty) << PLACES) / i128::from(job.time), place)));
        (shares[place], used) = (job.time, used + job.time);
        while used > room[place + 1]
            && let Some(&Reverse((rate, cheapest))) = kept.peek()
        {
            let cut = shares[cheapest].min(used - room[place + 1]);
            (shares[cheapest], used, rates[place]) = (shares[cheapest] - cut, used - cut, rate);
            if shares[cheapest] == 0 {
                kept.pop();
            }
        }
    }
    (shares, rates)
}
