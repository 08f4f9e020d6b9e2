//! The exams, their students, and the constraints on a timetable for them.

use super::read::rules::{self, Kind, Stated};
use super::read::{self, Enrolments};
use super::{MOST_SLOTS, RULES};
use crate::common::colouring::{Constraints, Rule, UNCOLOURED};
use lopper_model::input::{Fault, Input, seed, size};
use lopper_model::text::{counted, listed};
use lopper_model::{Error, Reading, within};
use std::sync::Arc;

/// Carter's cost for a student who has two exams this many slots apart.
pub const PROXIMITY: [i64; 6] = [0, 16, 8, 4, 2, 1];

/// Exams, their students, and what a timetable must keep to.
#[derive(Clone, Debug)]
pub struct Timetable(pub(super) Arc<Session>);

/// One exam session. Exams and slots count from 0.
#[derive(Debug)]
pub(super) struct Session {
    pub enrolments: Enrolments,
    /// For each exam, the number of its students.
    pub sizes: Vec<u32>,
    /// For each exam: those that share students with it, ascending, and how many they share.
    pub clashes: Vec<Vec<(usize, u32)>>,
    /// The clashes, the fixed and barred slots, and the seats, as a colouring problem.
    pub constraints: Arc<Constraints>,
    /// `None` for as few as can be.
    pub slots: Option<usize>,
    /// If there is a timetable, there is one with no more slots than this.
    pub horizon: usize,
    pub seed: u64,
}

impl Timetable {
    pub(crate) fn read(input: &Input) -> Result<Reading<Self, Fault>, Fault> {
        let Reading { value: enrolments, mut how, mut warnings } = read::enrolments(input)?;

        let mut rules = vec![Rule::default(); enrolments.exams.len()];
        if input.0.contains_key(RULES) {
            let reading = input.read(RULES, |text| rules::in_sheet(&enrolments, text))?;
            input.read(RULES, |_| reading.value.iter().try_for_each(|it| obey(it, &mut rules)))?;
            how = format!("{how}, and {}", reading.how);
            warnings.extend(reading.about(RULES).warnings);
        }
        for (field, kind) in [("fix", Kind::Fixed), ("bar", Kind::Barred)] {
            let typed = input.read(field, |text| rules::typed(&enrolments, kind, text))?;
            input.read(field, |_| typed.iter().try_for_each(|it| it.add_to(&mut rules)))?;
        }
        let slots = input.optional("slots", |text| within(size(text)?, MOST_SLOTS, "slots"))?;
        let seats = input.read("seats", |text| read::seats::read(text, slots))?;
        let (sizes, clashes, seed) =
            (enrolments.sizes(), enrolments.clashes(), input.optional("seed", seed)?.unwrap_or(0));
        let neighbours = |own: &Vec<(usize, u32)>| own.iter().map(|it| it.0 as u32).collect();
        let horizon = slots.or((seats.len() > 1).then_some(seats.len()));
        let constraints = Constraints::new(clashes.iter().map(neighbours).collect());
        let constraints =
            Arc::new(constraints.with_rules(rules).with_capacities(sizes.clone(), seats));
        let horizon = horizon.map_or_else(|| enough_slots(&constraints), Ok)?;
        let session = Session { enrolments, sizes, clashes, constraints, slots, horizon, seed };
        Ok(Reading { value: Self(Arc::new(session)), how, warnings })
    }

    /// Whether the number of slots is to be as small as it can.
    pub fn minimises(&self) -> bool {
        self.0.slots.is_none()
    }
}

fn obey(stated: &Stated, rules: &mut [Rule]) -> Result<(), Error> {
    stated.add_to(rules).map_err(|why| stated.fault(why))?;
    let why =
        "this exam is already fixed to other slots; to allow any of them, list them in one cell";
    if rules[stated.exam].is_contradictory() {
        Err(Error::Line(stated.line, why.into()))
    } else {
        Ok(())
    }
}

/// A number of slots that is enough if any is: those that rules name, and then as many as first fit
/// takes for the exams that are not fixed.
fn enough_slots(constraints: &Constraints) -> Result<usize, Error> {
    let named = constraints.vertices().flat_map(|exam| constraints.rule(exam).named()).max();
    let seats = constraints.capacity(0);
    let needs_a_slot =
        |&exam: &usize| constraints.rule(exam).only.is_none() && constraints.size(exam) <= seats;
    let mut exams: Vec<usize> = constraints.vertices().filter(needs_a_slot).collect();
    exams.sort_by_key(|&exam| std::cmp::Reverse(constraints.degree(exam)));
    let (mut slot_of, mut seated) =
        (vec![UNCOLOURED; constraints.vertices().len()], Vec::<u64>::new());
    for exam in exams {
        let size = constraints.size(exam);
        let mut is_free: Vec<bool> = seated.iter().map(|taken| taken + size <= seats).collect();
        for other in constraints.neighbours(exam) {
            is_free.get_mut(slot_of[other]).into_iter().for_each(|it| *it = false);
        }
        slot_of[exam] = is_free.iter().position(|&it| it).unwrap_or(seated.len());
        seated.resize(seated.len().max(slot_of[exam] + 1), 0);
        seated[slot_of[exam]] += size;
        within(seated.len(), MOST_SLOTS, "slots")?;
    }
    Ok(named.map_or(0, |last| last + 1) + seated.len())
}

impl Session {
    pub fn exams(&self) -> std::ops::Range<usize> {
        0..self.sizes.len()
    }

    #[inline]
    pub fn rule(&self, exam: usize) -> &Rule {
        self.constraints.rule(exam)
    }

    #[inline]
    pub fn seats(&self, slot: usize) -> u64 {
        self.constraints.capacity(slot)
    }

    pub fn title(&self) -> String {
        self.title_in(self.slots)
    }

    pub fn title_in(&self, slots: Option<usize>) -> String {
        let slots = slots.map_or("the fewest slots".into(), |slots| counted(slots, "slot"));
        let (exams, students) =
            (counted(self.sizes.len(), "exam"), counted(self.enrolments.students.len(), "student"));
        format!("{exams} for {students}, in {slots}")
    }

    pub fn name(&self, exam: usize) -> String {
        lopper_model::escape::terminal(&self.enrolments.exams[exam])
    }

    pub fn named(&self, exams: &[usize]) -> String {
        listed(exams.iter().map(|&exam| self.name(exam)), 200)
    }
}
