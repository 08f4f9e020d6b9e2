//! The model for empty and small boards. It keeps the attacked squares as bit masks, and offers
//! only the safe ones.

use super::puzzle::Puzzle;
use lopper::Problem;
use lopper_model::Model;
use std::convert::Infallible;

/// Queens on a board of up to 64 rows.
#[derive(Clone, Debug)]
pub struct Masks {
    pub(super) puzzle: Puzzle,
    rows: u8,
    /// For each row, the columns that are neither blocked nor attacked by a given queen. Rows past
    /// the last have none. There are 256 rows so that indexing by a `u8` needs no bounds check.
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
