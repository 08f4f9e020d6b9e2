//! How good a timetable is, in an exams officer's terms.

use super::Report;
use crate::penalty::PARTS;
use lopper_model::text::{counted, grouped, joined, listed};
use serde_json::{Value, json};

/// Each kind of hard day: its JSON key, and the words for it.
pub const HARDSHIPS: [(&str, &str); 3] = [
    ("two_in_a_row", "two exams in a row"),
    ("two_in_a_day", "two exams in a day"),
    ("three_in_a_day", "three or more exams in a day"),
];

/// A student, and the exams of one hard day.
pub type Hardship = (usize, Vec<usize>);

impl Report<'_> {
    /// The exams of a student, in the order of time.
    pub(super) fn exams_of(&self, student: usize) -> Vec<usize> {
        let mut exams = self.session.enrolments.students[student].clone();
        exams.sort_by_key(|&exam| self.period(exam));
        exams
    }

    pub(super) fn students_in_order(&self) -> Vec<usize> {
        let mut students = Vec::from_iter(0..self.session.students.len());
        students.sort_by_cached_key(|&it| self.session.students[it].order());
        students
    }

    /// The days of each kind in [`HARDSHIPS`]. Plain slots have no days, so only the first kind has any.
    pub(super) fn hardships(&self) -> [Vec<Hardship>; 3] {
        let (session, mut all) = (self.session, <[Vec<Hardship>; 3]>::default());
        let is_next = |a: &usize, b: &usize| self.period(*a) + 1 == self.period(*b);
        let is_one_day = |a: &usize, b: &usize| match session.has_dates() {
            true => session.is_same_day(self.period(*a), self.period(*b)),
            false => is_next(a, b),
        };
        for student in self.students_in_order() {
            for day in self.exams_of(student).chunk_by(is_one_day) {
                let dated = usize::from(session.has_dates()) * day.len();
                let kinds =
                    [day.windows(2).any(|it| is_next(&it[0], &it[1])), dated >= 2, dated >= 3];
                all.iter_mut()
                    .zip(kinds)
                    .filter(|it| it.1)
                    .for_each(|(own, _)| own.push((student, day.into())));
            }
        }
        all
    }

    /// For each kind of hardship that the session can have: its key, its words, and its students.
    fn sufferers(&self) -> impl Iterator<Item = (&'static str, &'static str, Vec<usize>)> {
        let students = |days: Vec<Hardship>| {
            Vec::from_iter(days.chunk_by(|a, b| a.0 == b.0).map(|it| it[0].0))
        };
        let kinds = HARDSHIPS.into_iter().zip(self.hardships()).take(if self.session.has_dates() {
            3
        } else {
            1
        });
        kinds.map(move |((key, words), days)| (key, words, students(days)))
    }

    pub(super) fn penalty_in_words(&self) -> String {
        let parts = self.session.penalties(&self.timetable);
        let named = PARTS
            .iter()
            .zip(parts)
            .filter(|it| it.1 > 0)
            .map(|(name, cost)| format!("{} for {name}", grouped(cost)));
        match parts.iter().sum::<u64>() {
            0 => "The penalty is 0.".into(),
            total => format!("The penalty is {}: {}.", grouped(total), joined(named, ", ")),
        }
    }

    pub fn summary(&self) -> Vec<String> {
        let sentence = |(_, words, students): (_, &str, Vec<usize>)| {
            let who = listed(students.iter().map(|&it| self.session.students[it].label()), 5);
            match students.len() {
                0 => format!("No student has {words}."),
                1 => format!("1 student has {words}: {who}."),
                count => format!(
                    "{} students have {words}: {who}{}",
                    grouped(count),
                    if who.ends_with('…') { "" } else { "." }
                ),
            }
        };
        self.sufferers().map(sentence).chain([self.penalty_in_words()]).collect()
    }

    fn added(&self) -> Vec<usize> {
        let Some((old, _)) = &self.repair else { return Vec::new() };
        (0..old.lines.len())
            .filter(|&it| old.timetable.periods[it].is_none() && old.lost_periods[it].is_none())
            .collect()
    }

    /// No repair gives fewer than `least` exams another period, besides those whose period is gone.
    pub fn changes(&self, least: Option<usize>) -> Vec<String> {
        let Some((old, moves)) = &self.repair else { return Vec::new() };
        let (session, far) = (self.session, moves.iter().filter(|it| it.changes_period).count());
        let proof = match least.map(|it| it + old.lost_periods.iter().flatten().count()) {
            None => String::new(),
            Some(least) if least >= far => ", which is proved the fewest".into(),
            Some(least) => format!(", and no repair moves fewer than {least}"),
        };
        let verb = |count: usize, verb: &str| {
            format!("{} {verb}{}", counted(count, "exam"), if count == 1 { "s" } else { "" })
        };
        let mut first = match far {
            0 => format!("No exam moves to another {}.", session.noun()),
            _ => format!("{} to another {}{proof}.", verb(far, "move"), session.noun()),
        };
        first.extend((moves.len() > far).then(|| {
            format!(" {} only its rooms.", verb(moves.len() - far, "change"))
                .replace("change only its", "change only their")
        }));
        let moved = moves.iter().map(|it| {
            format!(
                "{} moves from {} to {}, because {}.",
                session.name(it.exam),
                it.from,
                it.to,
                it.reason
            )
        });
        let added = self.added().into_iter().map(|it| {
            format!("{} is new, and goes in {}.", session.name(it), session.when(self.period(it)))
        });
        let stayed =
            || (0..session.exams.len()).filter(|&exam| moves.iter().all(|it| it.exam != exam));
        let ends = stayed().filter_map(|exam| {
            let [before, now] = old.wrong_end(session, exam)?.map(|it| it.format("%H:%M"));
            Some(format!("{} now ends at {now}, and not at {before}.", session.name(exam)))
        });
        let is_shared_anew = |&exam: &usize| {
            self.timetable.seatings[exam].len() > 1
                && old.seats[exam] != Some(session.exams[exam].size())
        };
        let shared = stayed().filter(is_shared_anew).map(|exam| {
            format!("The students of {} are shared among its rooms afresh, so give them their new lists.", session.name(exam))
        });
        [first].into_iter().chain(moved).chain(added).chain(ends).chain(shared).collect()
    }

    /// The members that the JSON gains.
    pub fn details(&self, least: usize) -> Vec<(&'static str, Value)> {
        let session = self.session;
        let name = |exam: usize| &session.exams[exam].name;
        let period = |it: &crate::session::Period| {
            it.time.map(|it| json!({ "date": it.date.to_string(), "start": it.start.format("%H:%M").to_string(), "minutes": it.minutes }))
        };
        let mut details = vec![
            ("rooms", (0..session.exams.len()).map(|it| (name(it), self.rooms(it))).collect()),
            ("penalty", session.penalty(&self.timetable).into()),
            ("periods", session.periods.iter().filter_map(period).collect()),
        ];
        details.extend(
            self.sufferers().map(|(key, _, all)| {
                (key, all.iter().map(|&it| &*session.students[it].id).collect())
            }),
        );
        if let Some((old, moves)) = &self.repair {
            let one = |it: &crate::moves::Move| json!({ "exam": name(it.exam), "from": it.from, "to": it.to, "reason": it.reason });
            details.extend([
                ("moved", moves.iter().map(|it| &**name(it.exam)).collect()),
                ("moves", moves.iter().map(one).collect()),
                ("added", self.added().into_iter().map(|it| &**name(it)).collect()),
                ("fewest_moves", (least + old.lost_periods.iter().flatten().count()).into()),
            ]);
        }
        details
    }
}
