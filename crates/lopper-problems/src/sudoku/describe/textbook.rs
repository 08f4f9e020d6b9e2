//! The words and pictures of the textbook's model.

use crate::sudoku::grid::HOUSES;
use crate::sudoku::textbook::{State, Sudoku};
use lopper::Solution;
use lopper_model::scene::Spot;
use lopper_model::{
    At, Board, Cell, Describe, Diagnose, Draw, Obstacle, Overview, Present, Script,
};
use serde_json::Value;

impl Describe for Sudoku {
    fn overview(&self) -> Overview {
        let own = "The empty squares are filled in reading order.";
        Overview {
            title: self.grid.title(),
            remarks: [own.into()]
                .into_iter()
                .chain(self.clash.clone().map(|clash| clash.reason))
                .collect(),
            script: Script {
                name: "fill",
                level: "k",
                done: "no square is empty",
                each: "digit d",
                refused: "d is in its row, column or box",
                choose: "write d in empty square k",
                undo: "rub d out",
            },
            routines: ["Solve", "Safe"],
            ..Overview::default()
        }
    }

    fn variable(&self, at: At<State>) -> String {
        let [row, column] = self.row_and_column(at);
        format!("r{row}c{column}")
    }

    fn value(&self, _: At<State>, digit: u8) -> String {
        self.grid.symbol(digit)
    }

    fn attempt(&self, at: At<State>, digit: u8) -> String {
        format!("{} at {}", self.grid.symbol(digit), self.grid.name(self.empty[at.depth], at.base))
    }

    fn refusal(&self, at: At<State>, _: u8, &(square, kind): &(usize, usize)) -> String {
        format!("its {} has one, at {}", HOUSES[kind], self.grid.name(square, at.base))
    }
}

impl Draw for Sudoku {
    fn picture(&self, at: At<State>, refused: &[u8]) -> Option<Board> {
        let mut board = self.grid.picture(&at.state.digits);
        if !refused.is_empty() {
            board.cells[self.empty[at.depth]] = Cell::Refused;
        }
        Some(board)
    }

    fn spot(&self, at: At<State>, digit: u8) -> Option<Spot> {
        Some(Spot { place: self.empty[at.depth], mark: Cell::Chosen(self.grid.symbol(digit)) })
    }

    fn conflict(&self, _: At<State>, _: u8, &(square, _): &(usize, usize)) -> Option<usize> {
        Some(square)
    }
}

impl Present for Sudoku {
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

impl Diagnose for Sudoku {
    fn obstacle(&self) -> Option<Obstacle> {
        self.clash.clone()
    }
}

impl Sudoku {
    pub(crate) fn row_and_column(&self, at: At<State>) -> [usize; 2] {
        let [row, column, _] = self.grid.houses(self.empty[at.depth]);
        [row + at.base, column + at.base]
    }
}
