//! The model for empty and small boards: it keeps the attacked squares as bit masks, and offers only safe ones.

use super::Puzzle;
use lopper::{Problem, Solution};
use lopper_model::scene::Scene;
use lopper_model::{At, Board, Describe, Diagnose, Draw, Model, Overview, Present};
use serde_json::Value;
use std::convert::Infallible;

/// Queens on a board of up to 64 rows.
#[derive(Clone, Debug)]
pub struct Masks {
    puzzle: Puzzle,
    rows: u8,
    /// For each row, the columns that are neither blocked nor attacked by a given queen. Past the
    /// last row there are none, and any `u8` is in range.
    allowed: [u64; 256],
}

/// The columns of the next row that queens attack: from above, and along each diagonal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    row: u8,
    columns: u64,
    rightwards: u64,
    leftwards: u64,
}

/// Each bit of a mask, from the lowest.
pub struct Bits(pub(super) u64);

impl Iterator for Bits {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        if self.0 == 0 {
            return None;
        }
        let bit = self.0 & self.0.wrapping_neg();
        self.0 ^= bit;
        Some(bit)
    }
}

impl Masks {
    /// `None` if the board is too large for it.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let size = Some(puzzle.size()).filter(|&size| size <= 64)?;
        let mut allowed = [0; 256];
        for (place, is_usable) in puzzle.usable().into_iter().enumerate() {
            allowed[place / size] |= u64::from(is_usable) << (place % size);
        }
        Some(Self { puzzle: puzzle.clone(), rows: size as u8, allowed })
    }
}

impl Problem for Masks {
    type State = State;
    type Choice = u64;
    type Candidates = Bits;
    type Refusal = Infallible;
    type Undo = [u64; 2];

    fn start(&self) -> State {
        State::default()
    }

    #[inline]
    fn candidates(&self, state: &State) -> Bits {
        Bits(
            self.allowed[usize::from(state.row)]
                & !(state.columns | state.rightwards | state.leftwards),
        )
    }

    #[inline]
    fn test(&self, _: &State, _: u64) -> Result<(), Infallible> {
        Ok(())
    }

    #[inline]
    fn choose(&self, state: &mut State, bit: u64) -> [u64; 2] {
        let State { row, columns, rightwards, leftwards } = *state;
        *state = State {
            row: row + 1,
            columns: columns | bit,
            rightwards: (rightwards | bit) << 1,
            leftwards: (leftwards | bit) >> 1,
        };
        [rightwards, leftwards]
    }

    #[inline]
    fn undo(&self, state: &mut State, bit: u64, [rightwards, leftwards]: [u64; 2]) {
        *state = State { row: state.row - 1, columns: state.columns ^ bit, rightwards, leftwards };
    }

    #[inline]
    fn is_solution(&self, state: &State) -> bool {
        state.row == self.rows
    }
}

impl Model for Masks {}

impl Describe for Masks {
    fn overview(&self) -> Overview {
        Overview { title: self.puzzle.title(), ..Overview::default() }
    }
}

impl Draw for Masks {
    fn scene(&self, _: At<State>, bits: &[u64]) -> Option<Scene> {
        Some(self.puzzle.scene(columns(bits).enumerate()))
    }
}

impl Present for Masks {
    fn json(&self, solution: &Solution<Self>) -> Value {
        columns(&solution.choices).map(|column| column + 1).collect()
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        self.puzzle.drawing(columns(&solution.choices).enumerate())
    }
}

impl Diagnose for Masks {
    fn obstacle(&self) -> Option<String> {
        self.puzzle.clash()
    }
}

fn columns(bits: &[u64]) -> impl Iterator<Item = usize> + Clone {
    bits.iter().map(|bit| bit.trailing_zeros() as usize)
}
