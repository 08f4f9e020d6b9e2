//! Lawler and Moore's dynamic programme (1969): the least penalty of the jobs from each one on, for
//! each time at which they could start.
//!
//! The whole table would have an entry for each job and each unit of time. This one keeps only the
//! entries that no other beats, and of those the few that the relaxation finds most promising. It is
//! built again, wider, until nothing that it dropped could have led to a better schedule.

use super::list::Job;
use super::relaxation::Relaxation;
use lopper_model::IsDue;

/// The entries that may be held at once: 256 MB.
const MOST_ENTRIES: usize = 16_000_000;

/// The entries that one table may work through: up to a minute, which only the hardest jobs need.
const MOST_WORK: usize = 1 << 30;

/// A way to decide the jobs from some place on.
#[derive(Clone, Copy, Debug)]
struct Entry {
    /// The latest time at which the chosen ones can start.
    start: i64,
    /// The penalty of the others.
    penalty: i64,
}

/// The table of some jobs that are sorted by deadline.
#[derive(Clone, Debug)]
pub(super) struct Table {
    /// One for each job, and one for the end. Along a row, starts and penalties both fall.
    rows: Vec<Vec<Entry>>,
    /// No schedule that was dropped from the table costs less than this.
    pub exact_below: i64,
}

/// One attempt at a table.
struct Pass<'a> {
    jobs: &'a [Job],
    relaxation: &'a Relaxation,
    /// The most entries in a row.
    width: usize,
    /// Only schedules that cost up to this are wanted.
    ceiling: i64,
    is_due: IsDue<'a>,
}

impl Table {
    /// With `keeps_ties` it is exact for every optimal schedule, and otherwise for one. Once `is_due`
    /// says so, or there is no room for a wider table, it makes do with the best that it has.
    pub fn new(jobs: &[Job], relaxation: &Relaxation, keeps_ties: bool, is_due: IsDue) -> Self {
        let mut pass = Pass { jobs, relaxation, width: 4, ceiling: i64::MAX, is_due: &|| false };
        let mut table = pass.rows(1).expect("a narrow table has room");
        let mut has_room = true;
        while table.exact_below < table.best() + i64::from(keeps_ties && has_room) {
            pass = Pass { width: 4 * pass.width, ceiling: table.best(), is_due, ..pass };
            let whole = has_room.then(|| pass.rows(1)).flatten();
            has_room = whole.is_some();
            let Some(wider) = whole.or_else(|| pass.one_schedule()) else { break };
            // A wider table can be unlucky, and lose the best schedule of a narrower one.
            if wider.best() <= table.best() {
                table = wider;
            }
        }
        table
    }

    /// The least penalty that it knows for the jobs from `place` on, if they begin at `start`.
    pub fn after(&self, place: usize, start: i64) -> Option<i64> {
        cheapest(&self.rows[place], start).map(|entry| entry.penalty)
    }

    fn best(&self) -> i64 {
        self.after(0, 0).unwrap_or(i64::MAX)
    }
}

impl Pass<'_> {
    /// The row of a job, from that of the next, and the least bound of any entry dropped from it.
    fn row(&self, place: usize, later: &[Entry]) -> Option<(Vec<Entry>, i64)> {
        let relaxation = self.relaxation;
        let mut row = extended(later, &self.jobs[place], relaxation.room[place]);
        let bound = |entry: &Entry| entry.penalty + relaxation.before(place, entry.start);
        row.retain(|entry| bound(entry) <= self.ceiling);
        let mut dropped = self.ceiling.saturating_add(1);
        if row.len() > self.width {
            // Of equal bounds, those that stay near the relaxed optimum tend to be met.
            let rank =
                |it: &Entry| (bound(it), it.start.abs_diff(relaxation.starts[place]), it.start);
            let mut ranks = Vec::from_iter(row.iter().map(rank));
            let first_dropped = *ranks.select_nth_unstable(self.width).1;
            row.retain(|entry| rank(entry) < first_dropped);
            dropped = first_dropped.0;
        }
        row.shrink_to_fit();
        (!(self.is_due)()).then_some((row, dropped))
    }

    /// The table with only every `stride`-th row filled in, and the last.
    fn rows(&self, stride: usize) -> Option<Table> {
        let count = self.jobs.len();
        let mut rows = vec![Vec::new(); count + 1];
        rows[count].push(Entry { start: self.relaxation.room[count], penalty: 0 });
        let (mut exact_below, mut entries) = (i64::MAX, 0);
        for place in (0..count).rev() {
            let dropped;
            (rows[place], dropped) = self.row(place, &rows[place + 1])?;
            exact_below = exact_below.min(dropped);
            if (place + 1) % stride != 0 && place + 1 < count {
                rows[place + 1] = Vec::new();
            }
            // Working a stretch out again takes as much room as the rows that are kept.
            entries += if place % stride == 0 { stride.min(2) * rows[place].len() } else { 0 };
            if entries > MOST_ENTRIES {
                return None;
            }
        }
        Some(Table { rows, exact_below })
    }

    /// The table with only the entries of its best schedule. That takes twice the time, but room for
    /// only 2√n rows, as those between the ones that were kept are worked out again when needed.
    fn one_schedule(&self) -> Option<Table> {
        let (count, stride) = (self.jobs.len(), self.jobs.len().isqrt().max(1));
        if self.width.saturating_mul(count) > MOST_WORK {
            return None;
        }
        let Table { mut rows, exact_below } = self.rows(stride)?;
        let (mut start, best) = (0, cheapest(&rows[0], 0)?.penalty);
        for (place, job) in self.jobs.iter().enumerate() {
            if place % stride == 0 {
                for between in (place + 1..count.min(place + stride)).rev() {
                    rows[between] = self.row(between, &rows[between + 1])?.0;
                }
            }
            let own = cheapest(&rows[place], start)?;
            rows[place] = vec![own];
            let if_left = cheapest(&rows[place + 1], start).map(|rest| rest.penalty + job.penalty);
            start += if if_left.is_some_and(|it| it <= own.penalty) { 0 } else { job.time };
        }
        Some(Table { rows, exact_below: exact_below.min(best) })
    }
}

/// The cheapest entry of a row whose jobs can begin at `start`.
fn cheapest(row: &[Entry], start: i64) -> Option<Entry> {
    row[..row.partition_point(|entry| entry.start >= start)].last().copied()
}

/// The row before `later`, in which `job` is left out or done. No earlier job ends after `room`.
fn extended(later: &[Entry], job: &Job, room: i64) -> Vec<Entry> {
    let entry = |start: i64, penalty| Entry { start: start.min(room), penalty };
    let mut left = later.iter().map(|it| entry(it.start, it.penalty + job.penalty)).peekable();
    let done = later.iter().map(|it| entry(it.start - job.time, it.penalty));
    let mut done = done.take_while(|it| it.start >= 0).peekable();
    let mut row: Vec<Entry> = Vec::with_capacity(2 * later.len());
    loop {
        let is_next = |own: &Entry| left.peek().is_none_or(|other| own.start > other.start);
        let Some(next) = done.next_if(is_next).or_else(|| left.next()) else { return row };
        match row.last_mut() {
            Some(last) if last.penalty <= next.penalty => {}
            Some(last) if last.start == next.start => *last = next,
            _ => row.push(next),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_schedule_that_is_worked_out_again_is_as_good_as_that_of_the_whole_table() {
        let mut random = fastrand::Rng::with_seed(6);
        for count in 1..60 {
            let job = |number: usize| {
                let (penalty, time) = (random.i64(0..30), random.i64(0..20));
                Job { number, penalty, deadline: 5 * number as i64, time }
            };
            let jobs = Vec::from_iter((0..count).map(job));
            let relaxation = &Relaxation::new(&jobs);
            let pass =
                Pass { jobs: &jobs, relaxation, width: 8, ceiling: i64::MAX, is_due: &|| false };
            let thin = pass.one_schedule().unwrap();
            let (mut end, mut left_out) = (0, 0);
            for (place, job) in jobs.iter().enumerate() {
                // A narrow row may have dropped a way that is better than its own entry.
                let if_left = thin.after(place + 1, end).map(|rest| rest + job.penalty);
                if if_left.is_some_and(|it| Some(it) <= thin.after(place, end)) {
                    left_out += job.penalty;
                } else {
                    end += job.time;
                    assert!(end <= job.deadline, "{jobs:?}");
                }
            }
            assert_eq!(thin.best(), pass.rows(1).unwrap().best(), "{jobs:?}");
            assert!(left_out <= thin.best(), "{jobs:?}");
        }
    }
}
