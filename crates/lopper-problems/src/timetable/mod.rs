//! Exam timetabling: each exam gets a slot, and no student has two exams at once.

mod bound;
mod clique;
mod model;
mod plan;
mod read;
mod report;
mod wording;

pub use model::Slotting;
pub use plan::Plan;
pub use report::Report;

use crate::input::{Fault, Input, TEXT, seed, size};
use crate::within;
use lopper_view::Error;
use lopper_view::text::{counted, is_separator, listed};
use read::Roll;
use read::rules::{self, Kind, Rule};
use std::sync::Arc;

/// The field that holds a Toronto `.crs` file.
pub const COURSES: &str = "courses";
/// The field that holds Toronto `.stu` files.
pub const STUDENTS: &str = "students";
/// The field that holds a CSV of fixed and barred slots.
pub const RULES: &str = "rules";

/// What stands between the files of one field.
pub const NEXT_FILE: char = '\x1c';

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
    /// Returns any warnings too, each with its field.
    pub(crate) fn read(input: &Input) -> Result<(Self, Vec<Fault>), Fault> {
        let (mut roll, mut warnings) = (Roll::default(), Vec::new());
        let asked = ["student-column", "exam-column"].map(|field| input.get(field).trim());
        for field in
            [COURSES, STUDENTS, TEXT].into_iter().filter(|&field| input.0.contains_key(field))
        {
            let files: Vec<&str> = input.get(field).split(NEXT_FILE).collect();
            for (index, text) in files.iter().enumerate() {
                let fault = |error| Fault {
                    field,
                    error: if files.len() > 1 {
                        Error::File(index + 1, Box::new(error))
                    } else {
                        error
                    },
                };
                let warning = match field {
                    COURSES => roll.read_courses(text).map(|()| None),
                    STUDENTS => roll.read_students(text).map(|()| None),
                    _ => roll.read_sheet(text, asked),
                };
                warnings
                    .extend(warning.map_err(fault)?.map(|warning| fault(Error::Input(warning))));
            }
        }
        if roll.students.is_empty() {
            let (field, why) =
                match input.0.contains_key(COURSES) && !input.0.contains_key(STUDENTS) {
                    true => (COURSES, "this lists only the exams; give the .stu file too"),
                    false => (
                        if input.0.contains_key(TEXT) { TEXT } else { STUDENTS },
                        "there is no enrolment in it",
                    ),
                };
            return Err(Fault { field, error: Error::Input(why.into()) });
        }
        roll.sort();
        warnings.extend(Fault::each(COURSES, roll.warning()));

        let mut rules = vec![Rule::default(); roll.exams.len()];
        if input.0.contains_key(RULES) {
            input.read(RULES, |text| rules::read_sheet(&mut rules, &roll, text))?;
        }
        input.read("fix", |text| rules::read_typed(&mut rules, &roll, Kind::Fixed, text))?;
        input.read("bar", |text| rules::read_typed(&mut rules, &roll, Kind::Barred, text))?;
        let slots = input.optional("slots", |text| within(size(text)?, MOST_SLOTS, "slots"))?;
        let seats = input.read("seats", |text| read_seats(text, slots))?;
        let (sizes, clashes, seed) =
            (roll.sizes(), clashes(&roll), input.optional("seed", seed)?.unwrap_or(0));
        let mut session = Session { roll, sizes, clashes, rules, seats, slots, horizon: 0, seed };
        session.horizon = match (slots, session.seats.len()) {
            (Some(slots), _) | (None, slots @ 2..) => slots,
            _ => session.enough_slots()?,
        };
        Ok((Self(Arc::new(session)), warnings))
    }

    /// The timetable that a solution's JSON stands for.
    pub fn report(&self, solution: &serde_json::Value) -> Report<'_> {
        let slot = |name: &String| solution[name].as_u64().map_or(0, |slot| slot as usize - 1);
        Report::new(&self.0, self.0.roll.exams.iter().map(slot).collect())
    }

    /// Whether the number of slots is to be as small as it can.
    pub fn minimises(&self) -> bool {
        self.0.slots.is_none()
    }
}

fn read_seats(text: &str, slots: Option<usize>) -> Result<Vec<u64>, Error> {
    let numbers: Vec<&str> = text.split(is_separator).filter(|it| !it.is_empty()).collect();
    let count = within(numbers.len(), MOST_SLOTS, "numbers of seats")?;
    if numbers.iter().any(|number| number.len() > 1 && number.starts_with('0')) {
        return Err(Error::Input(
            "write seats with no comma in a number: commas part the slots".into(),
        ));
    } else if let Some(slots) = slots.filter(|&slots| count > 1 && count != slots) {
        return Err(Error::Input(format!(
            "seats are given for {count} slots, but there are {slots}"
        )));
    }
    numbers.into_iter().map(|number| Ok(size(number)? as u64)).collect()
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
        lopper_view::escape::terminal(&self.roll.exams[exam])
    }

    fn named(&self, exams: &[usize]) -> String {
        listed(exams.iter().map(|&exam| self.name(exam)), 200)
    }
}
