//! The words and pictures of the model that propagates constraints.

use crate::sudoku::propagation::{Propagation, State};
use lopper::Solution;
use lopper_model::scene::Spot;
use lopper_model::{
    At, Board, Cell, Describe, Diagnose, Draw, Obstacle, Overview, Present, Script,
};
use serde_json::Value;

impl Describe for Propagation {
    fn overview(&self) -> Overview {
        let own =
            "Only digits that fit are tried. A tuple has the guesses, and not what they force."
                .into();
        let remarks = [own]
            .into_iter()
            .chain(self.heuristics.remark())
            .chain(self.grid.clash().map(|clash| clash.reason))
            .collect();
        Overview {
            title: self.grid.title(),
            remarks,
            script: Script {
                name: "fill",
                level: "k",
                done: "no square is empty",
                each: "digit d for the next square",
                refused: "d has been struck from it",
                choose: "write d, and all that it forces",
                undo: "rub those out",
            },
            ..Overview::default()
        }
    }

    fn variable(&self, at: At<State>) -> String {
        let [row, column, _] = self.grid.houses(self.next_square(at.state).unwrap_or(0));
        format!("r{}c{}", row + at.base, column + at.base)
    }

    fn value(&self, _: At<State>, (_, digit): (usize, u8)) -> String {
        self.grid.symbol(digit)
    }

    fn attempt(&self, at: At<State>, (square, digit): (usize, u8)) -> String {
        format!("{} at {}", self.grid.symbol(digit), self.grid.name(square, at.base))
    }
}

impl Draw for Propagation {
    fn picture(&self, at: At<State>, _: &[(usize, u8)]) -> Option<Board> {
        Some(self.grid.picture(&at.state.digits))
    }

    fn spot(&self, _: At<State>, (square, digit): (usize, u8)) -> Option<Spot> {
        Some(Spot { place: square, mark: Cell::Chosen(self.grid.symbol(digit)) })
    }
}

impl Present for Propagation {
    /// The whole grid, as the guesses leave out what they force.
    fn answer(&self, at: At<State>, _: &[&str]) -> Option<String> {
        Some(self.grid.write(&at.state.digits))
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        self.grid.write(&solution.state.digits).into()
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        Some(self.grid.picture(&solution.state.digits))
    }

    fn caption(&self, _: &Solution<Self>) -> Option<String> {
        None
    }
}

impl Diagnose for Propagation {
    fn obstacle(&self) -> Option<Obstacle> {
        self.grid.clash()
    }
}
