//! The flags that say how to read a puzzle, where its file is ambiguous.

use super::marks::{SIDES, Zero};
use crate::sudoku::grid::{Grid, WIDEST_BOX};
use lopper_model::Error;
use lopper_model::input::{Fault, Input, dimensions};

/// The settings that a file does not always make clear.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The rows and columns of a box.
    pub boxes: Option<(usize, usize)>,
    /// What 0 stands for.
    pub zero: Option<Zero>,
    /// Whether the player's digits in an `.sdk` file count as givens.
    pub state: bool,
}

impl Options {
    /// Reads the fields `boxes`, `zero` and `state`.
    ///
    /// # Errors
    /// If one cannot be read.
    pub(crate) fn of(input: &Input) -> Result<Self, Fault> {
        let boxes = input.optional("boxes", |text| {
            let (rows, columns) = dimensions(text)?;
            let are_sides = [rows, columns].iter().all(|side| (2..=WIDEST_BOX).contains(side));
            (are_sides && SIDES.contains(&(rows * columns))).then_some((rows, columns)).ok_or_else(
                || {
                    Error::Input(format!(
                        "no puzzle has boxes of {rows} × {columns}; 6 × 6 has 2x3 or 3x2"
                    ))
                },
            )
        })?;
        let state = input.switch("state")? == Some(true);
        Ok(Self { boxes, zero: input.one_of("zero", &Zero::NAMED)?, state })
    }
}

impl Grid {
    /// The options that read it, or an answer to it, in the same way again.
    pub(crate) fn options(&self) -> Options {
        let zero = if self.symbol(1) == "0" { Zero::Digit } else { Zero::Blank };
        Options { boxes: Some(self.boxes), zero: Some(zero), state: false }
    }
}
