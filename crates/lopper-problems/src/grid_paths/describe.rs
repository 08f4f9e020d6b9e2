//! How a search for a grid path is worded and drawn.

use super::model::{Refusal, State};
use super::{GridPaths, LETTERS};
use lopper::Solution;
use lopper_model::scene::{Scene, Spot};
use lopper_model::{At, Board, Describe, Diagnose, Draw, Overview, Present, Script};
use serde_json::Value;

impl Describe for GridPaths {
    fn overview(&self) -> Overview {
        let own =
            "xk is step k. The moves that the pattern allows are tried up, down, left, then right.";
        let remarks = [own.into()].into_iter().chain(self.heuristics.remark()).collect();
        Overview {
            title: format!("Paths through a {0} × {0} grid", self.grid.rows),
            remarks,
            script: Script {
                name: "walk",
                level: "k",
                done: "every square is visited",
                each: "move m that step k allows",
                refused: "m revisits, ends early or splits",
                choose: "make the move m",
                undo: "take the move back",
            },
            routines: ["Walk", "Open"],
            ..Overview::default()
        }
    }

    fn value(&self, _: At<State>, side: usize) -> String {
        LETTERS[side].into()
    }

    fn attempt(&self, at: At<State>, side: usize) -> String {
        let way = ["up", "down", "left", "right"][side];
        format!("going {way} to {}", self.grid.name(self.target(at.state, side), at.base))
    }

    fn refusal(&self, at: At<State>, side: usize, (): &()) -> String {
        match self.why_not(at.state, side) {
            Refusal::Strands(other) => {
                return format!("it leaves {} as a dead end", self.grid.name(other, at.base));
            }
            Refusal::Visited => "it is on the path already",
            Refusal::EndsEarly => "that is the end, and squares are left",
            Refusal::Splits => "it cuts the squares left in two",
        }
        .into()
    }
}

impl Draw for GridPaths {
    fn picture(&self, at: At<State>, refused: &[usize]) -> Option<Board> {
        Some(self.grid.picture(
            &at.state.trail.path,
            at.base,
            refused.iter().map(|&side| self.target(at.state, side)),
        ))
    }

    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        let grid = Scene::squares(self.picture(at, &[])?);
        Some(Scene { path: at.state.trail.path.clone(), ringed: vec![self.end()], ..grid })
    }

    fn spot(&self, at: At<State>, side: usize) -> Option<Spot> {
        Some(Spot::at(self.target(at.state, side)))
    }

    fn conflict(&self, at: At<State>, side: usize, (): &()) -> Option<usize> {
        if let Refusal::Strands(other) = self.why_not(at.state, side) { Some(other) } else { None }
    }
}

impl Present for GridPaths {
    fn json(&self, solution: &Solution<Self>) -> Value {
        solution.choices.iter().map(|&side| LETTERS[side]).collect::<String>().into()
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        Some(self.grid.picture(&solution.state.trail.path, 1, std::iter::empty()))
    }
}

impl Diagnose for GridPaths {}
