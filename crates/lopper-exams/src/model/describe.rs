//! The search for a timetable, in words and pictures.

use super::{Placing, Refusal, State};
use crate::report::Report;
use lopper::Solution;
use lopper_model::scene::{Names, Scene, Spot};
use lopper_model::text::{counted, joined};
use lopper_model::{
    Answer, At, Board, Cell, Describe, Draw, Error, Export, Overview, Present, ReadAnswer, Script,
};
use serde_json::Value;

const MARK: &str = "●";

impl Placing {
    fn report(&self, state: &State) -> Report<'_> {
        Report::new(&self.session, self.timetable(state), None)
    }
}

impl Describe for Placing {
    fn overview(&self) -> Overview {
        let model = "A choice gives the next exam a period, in which all the exams must still have seats. \
                     Periods always count from 1.";
        Overview {
            title: self.session.title(),
            remarks: [model.into()].into_iter().chain(self.heuristics.remark()).collect(),
            script: Script {
                name: "schedule",
                level: "k",
                done: "every exam has a period",
                each: "period p",
                refused: "exam k clashes, breaks a rule or has no seats",
                choose: "put exam k in period p",
                undo: "take exam k out",
            },
            routines: ["Schedule", "Fits"],
            ..Overview::default()
        }
    }

    fn variable(&self, at: At<State>) -> String {
        at.state.next.map(|exam| self.session.name(exam)).unwrap_or_default()
    }

    fn value(&self, _: At<State>, period: usize) -> String {
        (period + 1).to_string()
    }

    fn attempt(&self, at: At<State>, period: usize) -> String {
        format!("{} for {}", self.session.when(period), self.variable(at))
    }

    fn refusal(&self, At { state, .. }: At<State>, period: usize, refusal: &Refusal) -> String {
        let (session, exam) = (&self.session, state.next.unwrap_or(0));
        match *refusal {
            Refusal::Clash(other) => {
                format!(
                    "it shares {} with {}",
                    counted(session.shared(exam, other), "student"),
                    session.name(other)
                )
            }
            Refusal::Rule(relation) => session.rule(relation),
            Refusal::Unsuited if session.exams[exam].is_barred[period] => {
                "a rule keeps it out".into()
            }
            Refusal::Unsuited if !session.is_long_enough(exam, period) => {
                format!("it needs {}", session.length(exam))
            }
            Refusal::Unsuited | Refusal::Seats => {
                let (size, left) = (
                    session.exams[exam].size(),
                    session.seats(period).saturating_sub(state.loads[period]),
                );
                match u64::from(size) > left {
                    true => format!("it needs {}, with {left} left", counted(size, "seat")),
                    false => "the rooms cannot be shared out among these exams".into(),
                }
            }
        }
    }
}

impl Draw for Placing {
    /// A row for each exam, and a column for each period.
    fn picture(&self, At { state, .. }: At<State>, refused: &[usize]) -> Option<Board> {
        let columns = state.members.len();
        let cell = |at: usize| match (at / columns, at % columns) {
            (exam, period) if state.periods[exam] == Some(period) => Cell::Chosen(MARK.into()),
            (exam, period) if state.next == Some(exam) && refused.contains(&period) => {
                Cell::Refused
            }
            _ if self.tables.suits[at] => Cell::Empty,
            _ => Cell::Blocked,
        };
        Some(Board {
            columns,
            cells: (0..self.tables.suits.len()).map(cell).collect(),
            boxes: None,
        })
    }

    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        let names = Names::Rows(self.session.exams.iter().map(|it| it.name.clone()).collect());
        Some(Scene { names, ..Scene::squares(self.picture(at, &[])?) })
    }

    fn spot(&self, At { state, .. }: At<State>, period: usize) -> Option<Spot> {
        Some(Spot {
            place: state.next? * state.members.len() + period,
            mark: Cell::Chosen(MARK.into()),
        })
    }

    fn conflict(&self, At { state, .. }: At<State>, _: usize, refusal: &Refusal) -> Option<usize> {
        let other = match *refusal {
            Refusal::Clash(other) => other,
            Refusal::Rule(relation) => {
                relation.exams.into_iter().find(|&it| Some(it) != state.next)?
            }
            _ => return None,
        };
        Some(other * state.members.len() + state.periods[other]?)
    }
}

impl Present for Placing {
    fn answer(&self, at: At<State>, _: &[&str]) -> Option<String> {
        let pair = |(exam, period): (usize, &Option<usize>)| {
            Some(format!("{}: {}", self.session.name(exam), (*period)? + 1))
        };
        Some(format!("({})", joined(at.state.periods.iter().enumerate().filter_map(pair), ", ")))
    }

    fn export(&self, solution: &Solution<Self>, extension: &str) -> Option<Result<Export, Error>> {
        Some(self.report(&solution.state).export(extension))
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        self.report(&solution.state).json()
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(self.report(&solution.state).lines().join("\n"))
    }
}

impl ReadAnswer for Placing {
    fn names(&self) -> &[String] {
        &self.session.enrolments.exams
    }
}
