//! The textbook's model: it fills the empty squares in reading order, and tries every digit in each.

use super::grid::{EMPTY, Grid};
use lopper::Problem;
use lopper_model::{Model, Obstacle};
use std::ops::Range;

/// A Sudoku puzzle.
#[derive(Clone, Debug)]
pub struct Sudoku {
    pub(super) grid: Grid,
    pub(super) empty: Vec<usize>,
    pub(super) clash: Option<Obstacle>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    filled: usize,
    pub(super) digits: Vec<u8>,
}

impl Sudoku {
    /// The model of a puzzle.
    pub fn new(grid: Grid) -> Self {
        let empty = (0..grid.digits.len()).filter(|&square| grid.digits[square] == EMPTY).collect();
        Self { clash: grid.clash(), grid, empty }
    }
}

impl Problem for Sudoku {
    type State = State;
    type Choice = u8;
    type Candidates = Range<u8>;
    /// A square that has the digit, and the kind of house that they share.
    type Refusal = (usize, usize);
    type Undo = ();

    fn start(&self) -> State {
        State { filled: 0, digits: self.grid.digits.clone() }
    }

    fn candidates(&self, state: &State) -> Range<u8> {
        if state.filled == self.empty.len() || self.clash.is_some() {
            0..0
        } else {
            1..self.grid.side() as u8 + 1
        }
    }

    fn test(&self, state: &State, digit: u8) -> Result<(), (usize, usize)> {
        self.grid
            .conflicting_peer(&state.digits, self.empty[state.filled], digit)
            .map_or(Ok(()), Err)
    }

    fn choose(&self, state: &mut State, digit: u8) {
        state.digits[self.empty[state.filled]] = digit;
        state.filled += 1;
    }

    fn undo(&self, state: &mut State, _: u8, (): ()) {
        state.filled -= 1;
        state.digits[self.empty[state.filled]] = EMPTY;
    }

    fn is_solution(&self, state: &State) -> bool {
        state.filled == self.empty.len() && self.clash.is_none()
    }
}

impl Model for Sudoku {
    fn shape(&self, state: &State) -> Option<u64> {
        Some(state.filled as u64)
    }
}
