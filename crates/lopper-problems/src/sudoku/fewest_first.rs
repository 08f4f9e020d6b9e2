//! The model for solving: it fills the square with the fewest digits left, and offers only those.

use super::Sudoku;
use super::grid::EMPTY;
use crate::Model;
use lopper::{Problem, Solution};
use lopper_view::text::joined;
use lopper_view::{Board, Explain};
use serde_json::Value;
use std::convert::Infallible;

/// A Sudoku puzzle, searched in a dynamic order.
#[derive(Clone, Debug)]
pub struct FewestFirst {
    puzzle: Sudoku,
    houses: Vec<[usize; 3]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    digits: Vec<u8>,
    /// A bit for each digit in each row, column and box.
    used: [[u16; 9]; 3],
}

impl FewestFirst {
    /// The same puzzle.
    pub fn new(puzzle: Sudoku) -> Self {
        Self {
            houses: (0..puzzle.grid.digits.len())
                .map(|square| puzzle.grid.houses(square))
                .collect(),
            puzzle,
        }
    }

    /// Writes a digit in an empty square, or rubs it out again.
    fn toggle(&self, state: &mut State, (square, digit): (usize, u8)) {
        state.digits[square] ^= digit;
        state
            .used
            .iter_mut()
            .zip(self.houses[square])
            .for_each(|(used, house)| used[house] ^= 1 << digit);
    }
}

impl Problem for FewestFirst {
    type State = State;
    /// A square and a digit.
    type Choice = (usize, u8);
    type Candidates = Vec<(usize, u8)>;
    type Refusal = Infallible;
    type Undo = ();

    fn start(&self) -> State {
        let mut state = State { digits: vec![EMPTY; self.houses.len()], used: Default::default() };
        let givens = self
            .puzzle
            .grid
            .digits
            .iter()
            .copied()
            .enumerate()
            .filter(|&(_, digit)| digit != EMPTY);
        givens.for_each(|given| self.toggle(&mut state, given));
        state
    }

    fn candidates(&self, state: &State) -> Self::Candidates {
        let used = |square: usize| {
            (0..3).fold(0, |used, kind| used | state.used[kind][self.houses[square][kind]])
        };
        let empty = (0..self.houses.len())
            .filter(|&square| state.digits[square] == EMPTY && self.puzzle.clash.is_none());
        let Some(square) = empty.min_by_key(|&square| used(square).count_zeros()) else {
            return Vec::new();
        };
        let digits = 1..=self.puzzle.grid.side() as u8;
        digits.filter(|digit| used(square) >> digit & 1 == 0).map(|digit| (square, digit)).collect()
    }

    fn test(&self, _: &State, _: (usize, u8)) -> Result<(), Infallible> {
        Ok(())
    }

    fn choose(&self, state: &mut State, choice: (usize, u8)) {
        self.toggle(state, choice);
    }

    fn undo(&self, state: &mut State, choice: (usize, u8), (): ()) {
        self.toggle(state, choice);
    }

    fn is_solution(&self, state: &State) -> bool {
        !state.digits.contains(&EMPTY) && self.puzzle.clash.is_none()
    }
}

impl Explain for FewestFirst {
    fn title(&self) -> String {
        self.puzzle.title()
    }
}

impl Model for FewestFirst {
    fn json(&self, solution: &Solution<Self>) -> Value {
        joined(&solution.state.digits, "").into()
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        Some(self.puzzle.grid.picture(&solution.state.digits))
    }

    fn caption(&self, _: &Solution<Self>) -> Option<String> {
        None
    }

    fn obstacle(&self) -> Option<String> {
        self.puzzle.clash.clone()
    }
}
