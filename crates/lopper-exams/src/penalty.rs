//! The penalty of a timetable, which says how far it is from the preferences.

use crate::session::{Session, Timetable};
use lopper_problems::timetable::PROXIMITY;

/// What each part of the penalty is for, in the order of [`Session::penalties`].
pub const PARTS: [&str; 8] = [
    "exams back to back",
    "two exams in a day",
    "exams close together",
    "large exams late",
    "mixed durations in a room",
    "split exams",
    "the periods used",
    "the rooms used",
];

impl Session {
    pub fn is_same_day(&self, first: usize, second: usize) -> bool {
        let date = |period: usize| self.periods[period].time.map(|it| it.date);
        date(first).is_some() && date(first) == date(second)
    }

    /// The first three parts of the penalty, for a student who has exams in two periods. Plain slots have
    /// no days, so they take Carter's proximity cost.
    pub fn nearness(&self, first: usize, second: usize) -> [u32; 3] {
        let (wanted, gap) = (&self.preferences, first.abs_diff(second));
        if !self.has_dates() {
            return [0, 0, PROXIMITY.get(gap).map_or(0, |&it| it as u32)];
        }
        let is_same_day = self.is_same_day(first, second);
        [
            u32::from(is_same_day && gap == 1) * wanted.back_to_back,
            u32::from(is_same_day && gap > 1) * wanted.same_day,
            u32::from((1..=wanted.spread_periods as usize).contains(&gap)) * wanted.spread,
        ]
    }

    /// For each exam, whether it is one of those that should be early.
    pub fn large_exams(&self) -> Vec<bool> {
        let mut by_size = Vec::from_iter(0..self.exams.len());
        by_size.sort_by_key(|&exam| std::cmp::Reverse(self.exams[exam].size()));
        let mut is_large = vec![false; by_size.len()];
        by_size
            .iter()
            .take(self.preferences.large_exams as usize)
            .for_each(|&exam| is_large[exam] = true);
        is_large
    }

    pub fn is_late(&self, period: usize) -> bool {
        period + self.preferences.late_periods as usize >= self.periods.len()
    }

    /// Each part of the penalty, counted afresh.
    pub fn penalties(&self, timetable: &Timetable) -> [u64; PARTS.len()] {
        let (mut parts, wanted, is_large) =
            ([0; PARTS.len()], &self.preferences, self.large_exams());
        let mut durations = Vec::new();
        for (exam, own) in self.exams.iter().enumerate() {
            let Some(period) = timetable.periods[exam] else { continue };
            for &(other, shared) in own.shared.iter().filter(|it| it.0 < exam) {
                let costs = timetable.periods[other].map_or([0; 3], |it| self.nearness(period, it));
                parts
                    .iter_mut()
                    .zip(costs)
                    .for_each(|(sum, cost)| *sum += u64::from(shared) * u64::from(cost));
            }
            let seating = &timetable.seatings[exam];
            parts[3] +=
                u64::from(is_large[exam] && self.is_late(period)) * u64::from(wanted.large_late);
            parts[5] += seating.len().saturating_sub(1) as u64 * u64::from(wanted.split);
            parts[6] += u64::from(self.periods[period].penalty);
            parts[7] += seating.iter().map(|it| u64::from(self.rooms[it.0].penalty)).sum::<u64>();
            durations.extend(seating.iter().map(|it| (period, it.0, own.minutes)));
        }
        durations.sort_unstable();
        durations.dedup();
        let mixed = durations.windows(2).filter(|it| (it[0].0, it[0].1) == (it[1].0, it[1].1));
        parts[4] = mixed.count() as u64 * u64::from(wanted.mixed_durations);
        parts
    }

    pub fn penalty(&self, timetable: &Timetable) -> u64 {
        self.penalties(timetable).iter().sum()
    }
}
