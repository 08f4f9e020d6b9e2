//! A timetable for people, for spreadsheets and for programs.

use super::session::{PROXIMITY, Session};
use lopper_model::agenda::{Agenda, Day, Entry};
use lopper_model::escape::spreadsheet;
use lopper_model::scene::{Names, Scene};
use lopper_model::text::{counted, joined};
use lopper_model::{Board, Cell, Contents, Export, SCENE};
use serde_json::Value;

pub(super) const MARK: &str = "●";

impl Session {
    /// For each distance in slots up to 5, the pairs of a student's exams that are so far apart.
    fn near_pairs(&self, slot_of: &[usize]) -> [i64; PROXIMITY.len()] {
        let mut pairs = [0; PROXIMITY.len()];
        for (exam, clashes) in self.clashes.iter().enumerate() {
            for &(other, shared) in clashes.iter().filter(|clash| clash.0 < exam) {
                let apart = slot_of[exam].abs_diff(slot_of[other]);
                pairs.get_mut(apart).into_iter().for_each(|pairs| *pairs += i64::from(shared));
            }
        }
        pairs
    }

    /// Carter's cost, summed over the students.
    pub(super) fn total_cost(&self, slot_of: &[usize]) -> i64 {
        self.near_pairs(slot_of).iter().zip(PROXIMITY).map(|(pairs, each)| pairs * each).sum()
    }

    /// A row for each exam, and a column for each slot.
    pub(super) fn board(&self, slots: usize, slot_of: impl Fn(usize) -> Option<usize>) -> Board {
        let cell = |exam: usize, slot| match slot_of(exam) {
            Some(own) if own == slot => Cell::Chosen(MARK.into()),
            _ if self.rule(exam).allows(slot) => Cell::Empty,
            _ => Cell::Blocked,
        };
        let cells = self.exams().flat_map(|exam| (0..slots).map(move |slot| cell(exam, slot)));
        Board { columns: slots, cells: cells.collect(), boxes: None }
    }

    pub(super) fn scene(&self, board: Board) -> Scene {
        Scene { names: Names::Rows(self.enrolments.exams.clone()), ..Scene::squares(board) }
    }
}

/// A timetable with no clash.
pub struct Report<'a> {
    session: &'a Session,
    /// For each exam, from 0.
    slot_of: Vec<usize>,
}

impl<'a> Report<'a> {
    pub(super) fn new(session: &'a Session, slot_of: Vec<usize>) -> Self {
        Self { session, slot_of }
    }

    /// The last slot with an exam.
    pub fn slots(&self) -> usize {
        self.slot_of.iter().max().map_or(0, |last| last + 1)
    }

    /// Carter's cost for each student: 16, 8, 4, 2 or 1 for two exams that are 1 to 5 slots apart.
    pub fn proximity(&self) -> f64 {
        self.session.total_cost(&self.slot_of) as f64
            / self.session.enrolments.students.len() as f64
    }

    /// How well it is spread, in a sentence.
    pub fn spread(&self) -> String {
        let cost = self.proximity();
        let next = counted(self.session.near_pairs(&self.slot_of)[1], "time");
        format!(
            "The proximity cost is {cost:.3} a student. Students have back-to-back exams {next}."
        )
    }

    /// For each slot: its exams, and their students.
    fn by_slot(&self) -> impl Iterator<Item = (usize, Vec<usize>, u64)> {
        let mut slots = vec![Vec::new(); self.session.slots.unwrap_or(self.slots())];
        self.session.exams().for_each(|exam| slots[self.slot_of[exam]].push(exam));
        slots.into_iter().enumerate().map(|(slot, exams)| {
            let students = exams.iter().map(|&exam| u64::from(self.session.sizes[exam])).sum();
            (slot + 1, exams, students)
        })
    }

    /// Each exam's name, with its slot.
    pub fn json(&self) -> Value {
        self.session
            .enrolments
            .exams
            .iter()
            .zip(&self.slot_of)
            .map(|(name, slot)| (name, slot + 1))
            .collect()
    }

    /// A line for each slot.
    pub fn lines(&self) -> Vec<String> {
        let line = |(slot, exams, students): (usize, Vec<usize>, u64)| match exams.is_empty() {
            true => format!("Slot {slot} is free"),
            false => {
                let names = joined(exams.iter().map(|&exam| self.session.name(exam)), ", ");
                format!("Slot {slot} ({}): {names}", counted(students, "student"))
            }
        };
        self.by_slot().map(line).collect()
    }

    /// A file with this extension: a table, a page or a chart. The lesson shows the board of its search.
    pub fn export(&self, extension: &str) -> Export {
        let (session, slot_of) = (self.session, |exam: usize| Some(self.slot_of[exam]));
        match extension {
            "csv" => Export::bytes(self.csv()),
            "html" => Export::bytes(super::page(&self.agenda())),
            SCENE => {
                let slots = self.by_slot().count();
                Export::picture(
                    session.scene(session.board(slots, slot_of)),
                    session.title_in(Some(slots)),
                )
            }
            _ => Export::of(Contents::Agenda(self.agenda())),
        }
    }

    fn agenda(&self) -> Agenda {
        let entry = |exam: usize| Entry {
            name: self.session.enrolments.exams[exam].clone(),
            ..Entry::default()
        };
        let day = |(slot, exams, _): (usize, Vec<usize>, _)| Day {
            heading: format!("Slot {slot}"),
            entries: exams.into_iter().map(entry).collect(),
        };
        Agenda { days: self.by_slot().filter(|it| !it.1.is_empty()).map(day).collect() }
    }

    /// A row for each exam, by slot. No cell of it is a formula.
    pub fn csv(&self) -> String {
        let row = |exam: usize| {
            let name = spreadsheet(&self.session.enrolments.exams[exam]);
            vec![name, (self.slot_of[exam] + 1).to_string(), self.session.sizes[exam].to_string()]
        };
        let rows = self.by_slot().flat_map(|(_, exams, _)| exams).map(row);
        let headings = ["exam", "slot", "students"].map(String::from).into();
        super::anonymous::csv([headings].into_iter().chain(rows))
    }
}
