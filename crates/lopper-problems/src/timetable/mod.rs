//! Exam timetabling: each exam gets a slot, and no student has two exams at once.

mod anonymous;
mod bound;
mod clique;
mod model;
mod plan;
mod planner;
mod read;
mod report;
mod spec;
mod wording;

pub use spec::{Heuristic, SPEC};

pub use model::Slotting;
pub use plan::Plan;
pub use report::Report;

use lopper_model::input::{Fault, Input, TEXT, seed, size};
use lopper_model::text::{counted, listed};
use lopper_model::{Error, Reading, within};
use read::Roll;
use read::rules::{self, Kind, Rule};
use std::sync::Arc;

/// The field that holds a Toronto `.crs` file.
pub const COURSES: &str = "courses";
/// The field that holds Toronto `.stu` files.
pub const STUDENTS: &str = "students";
/// The field that holds a CSV of fixed and barred slots.
pub const RULES: &str = "rules";

/// The fields that hold the files, or say how to read them.
const READ_FIELDS: [&str; 13] = [
    TEXT,
    COURSES,
    STUDENTS,
    RULES,
    "fix",
    "bar",
    "student-column",
    "exam-column",
    "headings",
    "where",
    "split",
    "marks",
    "blank",
];

const MOST_SLOTS: usize = 1000;

/// Carter's cost for a student who has two exams this many slots apart.
const PROXIMITY: [i64; 6] = [0, 16, 8, 4, 2, 1];

/// Exams, their students, and what a timetable must keep to.
#[derive(Clone, Debug)]
pub struct Timetable(Arc<Session>);

/// Slots count from 0 in here.
#[derive(Debug)]
struct Session {
    roll: Roll,
    sizes: Vec<u32>,
    /// For each exam: those that share students with it, ascending, and how many.
    clashes: Vec<Vec<(usize, u32)>>,
    rules: Vec<Rule>,
    /// None for no limit, one for every slot, or one for each.
    seats: Vec<u64>,
    /// `None` for as few as can be.
    slots: Option<usize>,
    /// If there is a timetable, there is one with no more slots than this.
    horizon: usize,
    seed: u64,
}

impl Timetable {
    pub(crate) fn read(input: &Input) -> Result<Reading<Self, Fault>, Fault> {
        let Reading { value: roll, mut how, mut warnings } = read::enrolments(input)?;

        let mut rules = vec![Rule::default(); roll.exams.len()];
        if input.0.contains_key(RULES) {
            let reading = input.read(RULES, |text| rules::read_sheet(&mut rules, &roll, text))?;
            how = format!("{how}, and {}", reading.how);
            warnings.extend(reading.about(RULES).warnings);
        }
        input.read("fix", |text| rules::read_typed(&mut rules, &roll, Kind::Fixed, text))?;
        input.read("bar", |text| rules::read_typed(&mut rules, &roll, Kind::Barred, text))?;
        let slots = input.optional("slots", |text| within(size(text)?, MOST_SLOTS, "slots"))?;
        let seats = input.read("seats", |text| read::seats::read(text, slots))?;
        let (sizes, clashes, seed) =
            (roll.sizes(), clashes(&roll), input.optional("seed", seed)?.unwrap_or(0));
        let mut session = Session { roll, sizes, clashes, rules, seats, slots, horizon: 0, seed };
        session.horizon = match (slots, session.seats.len()) {
            (Some(slots), _) | (None, slots @ 2..) => slots,
            _ => session.enough_slots()?,
        };
        Ok(Reading { value: Self(Arc::new(session)), how, warnings })
    }

    /// Whether the number of slots is to be as small as it can.
    pub fn minimises(&self) -> bool {
        self.0.slots.is_none()
    }
}

fn clashes(roll: &Roll) -> Vec<Vec<(usize, u32)>> {
    let mut sitters = vec![Vec::new(); roll.exams.len()];
    for exams in &roll.students {
        exams.iter().for_each(|&exam| sitters[exam].push(exams));
    }
    let clashes = |(exam, sitters): (usize, Vec<&Vec<usize>>)| {
        let mut shared = vec![0; roll.exams.len()];
        sitters.into_iter().flatten().for_each(|&other| shared[other] += 1);
        shared
            .into_iter()
            .enumerate()
            .filter(|&(other, shared)| shared > 0 && other != exam)
            .collect()
    };
    sitters.into_iter().enumerate().map(clashes).collect()
}

impl Session {
    fn exams(&self) -> std::ops::Range<usize> {
        0..self.sizes.len()
    }

    fn neighbours(&self, exam: usize) -> impl Iterator<Item = usize> {
        self.clashes[exam].iter().map(|&(other, _)| other)
    }

    fn seats(&self, slot: usize) -> u64 {
        self.seats.get(slot).or(self.seats.first()).copied().unwrap_or(u64::MAX)
    }

    /// Whether an exam could have a slot, were it alone.
    fn allows(&self, exam: usize, slot: usize) -> bool {
        self.rules[exam].allows(slot) && u64::from(self.sizes[exam]) <= self.seats(slot)
    }

    /// The slots that rules name, and then as many as first fit takes for the exams that are not
    /// fixed.
    fn enough_slots(&self) -> Result<usize, Error> {
        let named = self.rules.iter().flat_map(Rule::named_slots).max().map_or(0, |last| last + 1);
        let (mut slot_of, mut seated) = (vec![usize::MAX; self.sizes.len()], Vec::<u64>::new());
        let mut exams: Vec<usize> =
            self.exams().filter(|&exam| self.rules[exam].only.is_none()).collect();
        exams.sort_by_key(|&exam| std::cmp::Reverse(self.clashes[exam].len()));
        for exam in exams.into_iter().filter(|&exam| u64::from(self.sizes[exam]) <= self.seats(0)) {
            let size = u64::from(self.sizes[exam]);
            let mut is_free: Vec<bool> =
                seated.iter().map(|taken| taken + size <= self.seats(0)).collect();
            self.neighbours(exam).for_each(|other| {
                is_free.get_mut(slot_of[other]).into_iter().for_each(|it| *it = false)
            });
            slot_of[exam] = is_free.iter().position(|&it| it).unwrap_or(seated.len());
            seated.resize(seated.len().max(slot_of[exam] + 1), 0);
            seated[slot_of[exam]] += size;
            within(seated.len(), MOST_SLOTS, "slots")?;
        }
        Ok(named + seated.len())
    }

    fn title(&self) -> String {
        let slots = self.slots.map_or("the fewest slots".into(), |slots| counted(slots, "slot"));
        let (exams, students) =
            (counted(self.sizes.len(), "exam"), counted(self.roll.students.len(), "student"));
        format!("{exams} for {students}, in {slots}")
    }

    fn name(&self, exam: usize) -> String {
        lopper_model::escape::terminal(&self.roll.exams[exam])
    }

    fn named(&self, exams: &[usize]) -> String {
        listed(exams.iter().map(|&exam| self.name(exam)), 200)
    }
}
