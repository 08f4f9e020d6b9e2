//! The search for a timetable, in words and pictures.

use super::model::{Refusal, Slotting, State};
use super::report::{MARK, Report};
use crate::answer::assignment::Classes;
use crate::answer::{Things, assignment};
use crate::timetable::Heuristic;
use lopper::Solution;
use lopper_model::answer::{Entry, Written};
use lopper_model::scene::{Scene, Spot};
use lopper_model::text::{counted, joined};
use lopper_model::{
    At, Board, Cell, Costs, Describe, Diagnose, Draw, Error, Export, Model, Overview, Present,
    ReadAnswer, Script, Techniques,
};
use serde_json::Value;

impl State {
    /// Of a solution.
    pub(super) fn slots(&self) -> Vec<usize> {
        self.placed.iter().map(|placed| placed.map_or(0, |(slot, _)| slot)).collect()
    }
}

impl Slotting {
    fn report(&self, state: &State) -> Report<'_> {
        Report::new(&self.session, state.slots())
    }
}

impl Model for Slotting {
    fn techniques(&self) -> Techniques<Self> {
        Techniques {
            costs: self.session.slots.is_none().then(Costs::default),
            ..Techniques::default()
        }
    }

    fn shape(&self, state: &State) -> Option<u64> {
        (!self.heuristics.has(Heuristic::Symmetry))
            .then(|| state.placed.iter().flatten().count() as u64)
    }

    fn with_every_solution(&self) -> Option<Self> {
        let mut every = self.heuristics.has(Heuristic::Symmetry).then(|| self.clone())?;
        every.heuristics = self.heuristics.but(Heuristic::Symmetry);
        Some(every)
    }
}

impl Describe for Slotting {
    fn overview(&self) -> Overview {
        let model = "A choice gives the next exam a slot. Slots always count from 1.";
        let remarks = [model.into()].into_iter().chain(self.heuristics.remark()).collect();
        Overview {
            title: self.session.title(),
            remarks,
            script: Script {
                name: "schedule",
                level: "k",
                done: "every exam has a slot",
                each: "slot s",
                refused: "exam k clashes, or may not go there",
                choose: "put exam k in slot s",
                undo: "take exam k out",
            },
            routines: ["Schedule", "Fits"],
            ..Overview::default()
        }
    }

    fn variable(&self, at: At<State>) -> String {
        at.state.next.map(|exam| self.session.name(exam)).unwrap_or_default()
    }

    fn value(&self, _: At<State>, slot: usize) -> String {
        (slot + 1).to_string()
    }

    fn attempt(&self, at: At<State>, slot: usize) -> String {
        format!("slot {} for {}", slot + 1, self.variable(at))
    }

    fn refusal(&self, At { state, .. }: At<State>, slot: usize, refusal: &Refusal) -> String {
        let (session, exam) = (&self.session, state.next.unwrap_or(0));
        let rival = self.rival(state, slot);
        match (refusal, session.clashes[exam].iter().find(|clash| Some(clash.0) == rival)) {
            (Refusal::Clash, Some(&(rival, shared))) => {
                format!("it shares {} with {}", counted(shared, "student"), session.name(rival))
            }
            _ if !session.rules[exam].allows(slot) => "a rule keeps it out of that slot".into(),
            _ => {
                let left = session.seats(slot).saturating_sub(state.loads[slot].1);
                format!("it needs {}, with {left} left", counted(session.sizes[exam], "seat"))
            }
        }
    }
}

impl Draw for Slotting {
    fn picture(&self, At { state, .. }: At<State>, refused: &[usize]) -> Option<Board> {
        let mut board = self.session.board(self.slots, |exam| Some(state.placed[exam]?.0));
        let places = state
            .next
            .iter()
            .flat_map(|exam| refused.iter().map(move |slot| exam * self.slots + slot));
        places.for_each(|place| board.cells[place] = Cell::Refused);
        Some(board)
    }

    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        Some(self.session.scene(self.picture(at, &[])?))
    }

    fn spot(&self, at: At<State>, slot: usize) -> Option<Spot> {
        Some(Spot { place: at.state.next? * self.slots + slot, mark: Cell::Chosen(MARK.into()) })
    }

    fn conflict(&self, at: At<State>, slot: usize, _: &Refusal) -> Option<usize> {
        Some(self.rival(at.state, slot)? * self.slots + slot)
    }
}

impl Present for Slotting {
    /// Each exam with its slot, as the order in which they were placed would not say which is which.
    fn answer(&self, at: At<State>, _: &[&str]) -> Option<String> {
        let pair = |(exam, slot)| format!("{}: {}", self.session.name(exam), slot + 1);
        Some(format!("({})", joined(at.state.slots().into_iter().enumerate().map(pair), ", ")))
    }

    fn export(&self, solution: &Solution<Self>, extension: &str) -> Option<Result<Export, Error>> {
        let report = self.report(&solution.state);
        Some(Ok(report.export(extension, &[report.spread()])))
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        self.report(&solution.state).json()
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(self.report(&solution.state).lines().join("\n"))
    }
}

impl Diagnose for Slotting {
    fn obstacle(&self) -> Option<String> {
        self.bound
            .as_ref()
            .filter(|bound| bound.slots > self.slots)
            .map(|bound| bound.reason.clone())
    }
}

impl ReadAnswer for Slotting {
    fn names(&self) -> &[String] {
        &self.session.roll.exams
    }

    /// Exams with their slots, slots with their exams, or only the slots in the exams' order.
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        let names = &self.session.roll.exams;
        let exams = Things { noun: "exam", count: names.len(), names };
        let are_alike = self.session.seats.len() <= 1
            && self.session.rules.iter().all(|rule| rule.only.is_none() && rule.barred.is_empty());
        let mut entries = assignment::read(
            answer,
            exams,
            Classes { noun: "slot", are_colours: false, are_alike },
        )?;
        // A search for the fewest slots has only those that it could need.
        for entry in entries.iter_mut().filter(|_| self.session.slots.is_none()) {
            if entry
                .value
                .as_ref()
                .is_ok_and(|slot| slot.parse().is_ok_and(|it: usize| it > self.slots))
            {
                entry.value =
                    Err(format!("the best timetable has at most {}", counted(self.slots, "slot")));
            }
        }
        Ok(entries)
    }

    fn other_readings(&self, answer: &Written) -> Vec<(&'static str, Vec<Entry>)> {
        let entries = self.read(answer).map(assignment::counted_from_zero);
        Vec::from_iter(entries.map(|it| ("slots counted from 0, but they count from 1", it)))
    }
}
