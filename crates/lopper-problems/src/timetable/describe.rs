//! The search for a timetable, in words and pictures.

use super::Heuristic;
use super::model::Slotting;
use super::report::{MARK, Report};
use crate::common::answer::assignment::Classes;
use crate::common::answer::{Things, assignment};
use crate::common::colouring::{Refusal, State};
use lopper::Solution;
use lopper_model::answer::{Entry, Written};
use lopper_model::scene::{Ground, Names, Scene, Spot};
use lopper_model::text::{counted, joined};
use lopper_model::{
    At, Board, Cell, Describe, Diagnose, Draw, Error, Export, Obstacle, Overview, Present,
    ReadAnswer, Script,
};
use serde_json::Value;

impl Slotting {
    fn report(&self, state: &State) -> Report<'_> {
        Report::new(&self.about.session, state.colouring().into())
    }

    /// Of the exams in this slot that clash with the next exam, the first to be put there.
    fn clashing_exam(&self, state: &State, slot: usize) -> Option<usize> {
        self.search.clashes(state, slot).min_by_key(|&exam| state.depth_of(exam))
    }
}

impl Describe for Slotting {
    fn overview(&self) -> Overview {
        let model = "A choice gives the next exam a slot. Slots always count from 1.";
        let heuristics = match self.breaks_symmetry() {
            true => self.about.heuristics,
            false => self.about.heuristics.but(Heuristic::Symmetry),
        };
        let remarks = [model.into()].into_iter().chain(heuristics.remark()).collect();
        Overview {
            title: self.about.session.title(),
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
            value_name: "number of slots",
            ..Overview::default()
        }
    }

    fn variable(&self, at: At<State>) -> String {
        at.state.next().map(|exam| self.about.session.name(exam)).unwrap_or_default()
    }

    fn value(&self, _: At<State>, slot: usize) -> String {
        (slot + 1).to_string()
    }

    fn attempt(&self, at: At<State>, slot: usize) -> String {
        format!("slot {} for {}", slot + 1, self.variable(at))
    }

    fn refusal(&self, At { state, .. }: At<State>, slot: usize, refusal: &Refusal) -> String {
        let (session, exam) = (&self.about.session, state.next().unwrap_or(0));
        let clashing_exam = self.clashing_exam(state, slot);
        match (refusal, session.clashes[exam].iter().find(|clash| Some(clash.0) == clashing_exam)) {
            (Refusal::Clash, Some(&(clashing_exam, shared))) => {
                format!(
                    "it shares {} with {}",
                    counted(shared, "student"),
                    session.name(clashing_exam)
                )
            }
            _ if !session.rule(exam).allows(slot) => "a rule keeps it out of that slot".into(),
            _ => {
                let left = session.seats(slot).saturating_sub(state.load(slot));
                format!("it needs {}, with {left} left", counted(session.sizes[exam], "seat"))
            }
        }
    }
}

impl Draw for Slotting {
    /// The graph of the clashes.
    fn instance_scene(&self, _: At<State>) -> Option<Scene> {
        let session = &self.about.session;
        let pairs = session
            .exams()
            .flat_map(|exam| session.clashes[exam].iter().map(move |it| (exam, it.0)));
        let edges = pairs.filter(|(exam, other)| exam < other).map(|(a, b)| (a, b, String::new()));
        let colours = vec![None; session.sizes.len()];
        let ground = Ground::Graph { places: Vec::new(), colours, edges: edges.collect() };
        let slots =
            session.slots.map_or(String::new(), |slots| format!(" There are {slots} slots."));
        let caption = format!("An edge joins two exams that share a student.{slots}");
        Some(Scene {
            caption,
            names: Names::Rows(session.enrolments.exams.clone()),
            ..Scene::of(ground)
        })
    }

    fn picture(&self, At { state, .. }: At<State>, refused: &[usize]) -> Option<Board> {
        let slots = self.search.colours();
        let mut board = self.about.session.board(slots, |exam| state.colour(exam));
        let place = |exam: usize| refused.iter().map(move |slot| exam * slots + slot);
        let places = state.next().into_iter().flat_map(place);
        places.for_each(|place| board.cells[place] = Cell::Refused);
        Some(board)
    }

    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        Some(self.about.session.scene(self.picture(at, &[])?))
    }

    fn spot(&self, at: At<State>, slot: usize) -> Option<Spot> {
        Some(Spot {
            place: at.state.next()? * self.search.colours() + slot,
            mark: Cell::Chosen(MARK.into()),
        })
    }

    fn conflict(&self, at: At<State>, slot: usize, _: &Refusal) -> Option<usize> {
        Some(self.clashing_exam(at.state, slot)? * self.search.colours() + slot)
    }
}

impl Present for Slotting {
    /// Each exam with its slot, as the order in which they were placed would not say which is which.
    fn answer(&self, at: At<State>, _: &[&str]) -> Option<String> {
        let pair = |(exam, slot)| format!("{}: {}", self.about.session.name(exam), slot + 1);
        Some(format!("({})", joined(at.state.colouring().iter().enumerate().map(pair), ", ")))
    }

    fn export(&self, solution: &Solution<Self>, extension: &str) -> Option<Result<Export, Error>> {
        Some(Ok(self.report(&solution.state).export(extension)))
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        self.report(&solution.state).json()
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(self.report(&solution.state).lines().join("\n"))
    }
}

impl Diagnose for Slotting {
    fn obstacle(&self) -> Option<Obstacle> {
        self.about
            .bound
            .as_ref()
            .filter(|bound| bound.slots > self.search.colours())
            .map(|bound| Obstacle::in_rows(bound.exams.clone(), bound.reason.clone()))
    }
}

impl ReadAnswer for Slotting {
    fn names(&self) -> &[String] {
        &self.about.session.enrolments.exams
    }

    /// Exams with their slots, slots with their exams, or only the slots in the exams' order.
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        let names = &self.about.session.enrolments.exams;
        let exams = Things { noun: "exam", count: names.len(), names };
        let are_alike = self.about.session.constraints.are_colours_interchangeable();
        let mut entries = assignment::read(
            answer,
            exams,
            Classes { noun: "slot", are_colours: false, are_alike },
        )?;
        // A search for the fewest slots has only those that it could need.
        let most = self.search.colours();
        let is_too_late = |slot: &String| slot.parse().is_ok_and(|slot: usize| slot > most);
        for entry in entries.iter_mut().filter(|_| self.minimises) {
            if entry.value.as_ref().is_ok_and(is_too_late) {
                entry.value =
                    Err(format!("the best timetable has at most {}", counted(most, "slot")));
            }
        }
        Ok(entries)
    }

    fn other_readings(&self, answer: &Written) -> Vec<(&'static str, Vec<Entry>)> {
        let entries = self.read(answer).map(assignment::counted_from_zero);
        Vec::from_iter(entries.map(|it| ("slots counted from 0, but they count from 1", it)))
    }
}
