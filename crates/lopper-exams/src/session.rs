//! An exam session: its exams, periods, rooms and rules. Everything counts from 0.

use chrono::{NaiveDate, NaiveTime, TimeDelta};
use lopper_model::escape::terminal;
use lopper_model::text::{counted, listed};
use lopper_problems::timetable::Enrolments;
use std::sync::Arc;

#[derive(Clone)]
pub struct Session {
    /// Who sits what, and how the names of exams and students are looked up.
    pub enrolments: Arc<Enrolments>,
    pub exams: Vec<Exam>,
    pub students: Vec<Student>,
    pub periods: Vec<Period>,
    /// If none are given, there is one with no name, which holds the seats of each period.
    pub rooms: Vec<Room>,
    pub relations: Vec<Relation>,
    pub preferences: Preferences,
    /// Whether an exam may be spread over several rooms.
    pub splits: bool,
    /// Bin packing can take for ever, so the seating of one period is given up after this many tries.
    pub packing_tries: u64,
}

#[derive(Clone, Default)]
pub struct Exam {
    pub name: String,
    pub title: String,
    /// If it is not known, the exam takes a whole period.
    pub minutes: Option<u32>,
    /// The same for the student with the most extra time.
    pub longest: u32,
    pub students: Vec<usize>,
    /// The exams that share students with it, ascending, with how many they share.
    pub shared: Vec<(usize, u32)>,
    pub has_own_room: bool,
    /// For each period, whether its rules keep it out.
    pub is_barred: Vec<bool>,
}

#[derive(Clone, Default)]
pub struct Student {
    /// As the files know them, and then any full name.
    pub id: String,
    pub name: String,
    pub extra: ExtraTime,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExtraTime {
    pub percent: u32,
    pub minutes: u32,
}

#[derive(Clone, Default)]
pub struct Period {
    /// A plain slot has no place in the calendar.
    pub time: Option<Time>,
    pub name: String,
    pub penalty: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time {
    pub date: NaiveDate,
    pub start: NaiveTime,
    pub minutes: u32,
}

#[derive(Clone)]
pub struct Room {
    pub name: String,
    /// For each period. It has none when it is not available.
    pub seats: Vec<u32>,
    pub penalty: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relation {
    pub exams: [usize; 2],
    pub order: Order,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Before,
    Together,
    Apart,
}

/// The weights are those of ITC 2007, with one more for splitting.
#[derive(Clone, Copy, Default)]
pub struct Preferences {
    pub back_to_back: u32,
    pub same_day: u32,
    /// For two exams of a student that are at most `spread_periods` apart.
    pub spread: u32,
    pub spread_periods: u32,
    /// For each of the `large_exams` largest that is in one of the `late_periods` last periods.
    pub large_late: u32,
    pub large_exams: u32,
    pub late_periods: u32,
    pub mixed_durations: u32,
    pub split: u32,
}

/// The rooms of an exam, each with the number of its students who sit there.
pub type Seating = Vec<(usize, u32)>;

pub fn have_same_rooms(one: &Seating, other: &Seating) -> bool {
    one.len() == other.len() && one.iter().all(|own| other.iter().any(|it| it.0 == own.0))
}

/// A period and a seating for each exam.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timetable {
    pub periods: Vec<Option<usize>>,
    pub seatings: Vec<Seating>,
}

/// The seats of a period that has no limit.
pub const UNLIMITED: u32 = 1 << 30;

impl Timetable {
    pub fn empty(exams: usize) -> Self {
        Self { periods: vec![None; exams], seatings: vec![Vec::new(); exams] }
    }

    /// The exams of each period.
    pub fn by_period(&self, periods: usize) -> Vec<Vec<usize>> {
        let mut exams = vec![Vec::new(); periods];
        for (exam, period) in self.periods.iter().enumerate() {
            period.inspect(|&period| exams[period].push(exam));
        }
        exams
    }
}

impl ExtraTime {
    pub fn added_to(self, minutes: u32) -> u32 {
        minutes + (minutes * self.percent).div_ceil(100) + self.minutes
    }
}

impl Time {
    pub fn after(self, minutes: u32) -> NaiveTime {
        self.start + TimeDelta::minutes(minutes.into())
    }

    /// `09:00–10:30`.
    pub fn span(self, minutes: u32) -> String {
        format!("{}–{}", self.start.format("%H:%M"), self.after(minutes).format("%H:%M"))
    }

    pub fn day(self) -> String {
        self.date.format("%A %-d %B %Y").to_string()
    }
}

impl Order {
    #[inline]
    pub fn holds(self, [first, second]: [usize; 2]) -> bool {
        match self {
            Self::Before => first < second,
            Self::Together => first == second,
            Self::Apart => first != second,
        }
    }
}

impl Exam {
    #[inline]
    pub fn size(&self) -> u32 {
        self.students.len() as u32
    }
}

impl Session {
    /// The exams and students of some enrolments, with no period, room or rule yet.
    pub fn of(enrolments: Arc<Enrolments>) -> Self {
        let exam =
            |(name, shared): (&String, _)| Exam { name: name.clone(), shared, ..Exam::default() };
        let mut exams = Vec::from_iter(enrolments.exams.iter().zip(enrolments.clashes()).map(exam));
        for (student, sat) in enrolments.students.iter().enumerate() {
            sat.iter().for_each(|&exam| exams[exam].students.push(student));
        }
        let student = |id: &String| Student { id: id.clone(), ..Student::default() };
        let students = Vec::from_iter(enrolments.student_names.iter().map(student));
        let order = |&it: &usize| students[it].order();
        exams.iter_mut().for_each(|exam| exam.students.sort_by_cached_key(order));
        let (periods, rooms, relations, preferences) = Default::default();
        Self {
            enrolments,
            exams,
            students,
            periods,
            rooms,
            relations,
            preferences,
            splits: true,
            packing_tries: 50_000,
        }
    }

    pub fn has_dates(&self) -> bool {
        self.periods.first().is_some_and(|it| it.time.is_some())
    }

    pub fn has_rooms(&self) -> bool {
        !self.rooms[0].name.is_empty()
    }

    /// What a period is called: a slot, unless it has a date.
    pub fn noun(&self) -> &'static str {
        if self.has_dates() { "period" } else { "slot" }
    }

    pub fn seats(&self, period: usize) -> u64 {
        self.rooms.iter().map(|room| u64::from(room.seats[period])).sum()
    }

    /// The most students that one exam can have in a period.
    pub fn largest(&self, period: usize) -> u64 {
        let largest = self.rooms.iter().map(|room| room.seats[period].into()).max();
        if self.splits { self.seats(period) } else { largest.unwrap_or(0) }
    }

    pub fn is_long_enough(&self, exam: usize, period: usize) -> bool {
        self.periods[period].time.is_none_or(|time| self.exams[exam].longest <= time.minutes)
    }

    /// Whether an exam could be in a period if it were the only exam.
    pub fn suits(&self, exam: usize, period: usize) -> bool {
        let own = &self.exams[exam];
        !own.is_barred[period]
            && self.is_long_enough(exam, period)
            && u64::from(own.size()) <= self.largest(period)
    }

    pub fn shared(&self, exam: usize, other: usize) -> u32 {
        let shared = &self.exams[exam].shared;
        shared.binary_search_by_key(&other, |it| it.0).map_or(0, |place| shared[place].1)
    }

    pub fn shared_students(&self, exam: usize, other: usize) -> Vec<usize> {
        let sits_both = |&&student: &&usize| self.enrolments.students[student].contains(&other);
        self.exams[exam].students.iter().filter(sits_both).copied().collect()
    }

    /// For each exam, the relations that name it.
    pub fn relations_of(&self) -> Vec<Vec<Relation>> {
        let mut own = vec![Vec::new(); self.exams.len()];
        for relation in &self.relations {
            relation.exams.iter().for_each(|&exam| own[exam].push(*relation));
        }
        own
    }

    pub fn title(&self) -> String {
        let (exams, students) =
            (counted(self.exams.len(), "exam"), counted(self.students.len(), "student"));
        format!("{exams} for {students}, in {}", counted(self.periods.len(), self.noun()))
    }

    pub fn name(&self, exam: usize) -> String {
        terminal(&self.exams[exam].name)
    }

    pub fn names(&self, exams: &[usize]) -> String {
        listed(exams.iter().map(|&exam| self.name(exam)), 200)
    }

    /// `slot 3`, or `Mon 10 May 09:00 (period 3)`.
    pub fn when(&self, period: usize) -> String {
        match self.periods[period].time {
            Some(it) => format!(
                "{} {} (period {})",
                it.date.format("%a %-d %b"),
                it.start.format("%H:%M"),
                period + 1
            ),
            None => format!("slot {}", period + 1),
        }
    }

    /// `Hall`, or `Hall (120); Gym (30)`.
    pub fn place(&self, seating: &Seating) -> String {
        let part = |&(room, seats): &(usize, u32)| match seating.len() {
            1 => self.rooms[room].name.clone(),
            _ => format!("{} ({seats})", self.rooms[room].name),
        };
        Vec::from_iter(seating.iter().map(part)).join("; ")
    }

    /// A rule, as a clause: `Art must be before Drama`.
    pub fn rule(&self, Relation { exams: [first, second], order }: Relation) -> String {
        let words = match order {
            Order::Before => "must be before",
            Order::Together => "must be at the same time as",
            Order::Apart => "must not be at the same time as",
        };
        format!("{} {words} {}", self.name(first), self.name(second))
    }
}

impl Student {
    /// Sorts numbers by their values, and names by the alphabet.
    pub fn order(&self) -> (Option<u64>, String) {
        (self.id.parse().ok(), self.id.to_lowercase())
    }

    pub fn label(&self) -> String {
        terminal(&if self.name.is_empty() {
            self.id.clone()
        } else {
            format!("{} ({})", self.name, self.id)
        })
    }
}
