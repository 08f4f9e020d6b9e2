//! Reads a learner's fill: a grid in any form that lopper writes, or its rows as a program lists them.

use super::Puzzle;
use super::grid::Grid;
use crate::answer::listed_rows;
use lopper_view::check::Written;

use lopper_view::{Entry, Error};

impl Puzzle {
    /// An entry is a slot's word.
    pub(super) fn read_fill(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        let (own, answer) = (&self.grid, grid_of(answer.text)?);
        if (answer.columns, answer.squares.len()) != (own.columns, own.squares.len()) {
            return Err(Error::Input("the answer is not of the grid's size".into()));
        }
        let is_changed = |&square: &usize| {
            own.squares[square].sign() != '.' && own.squares[square] != answer.squares[square]
        };
        if let Some(square) = (0..own.squares.len()).find(is_changed) {
            let (row, column) = (square / own.columns + 1, square % own.columns + 1);
            let sign = own.squares[square].sign();
            return Ok(vec![Entry::fault(1, format!("row {row}, column {column} must be {sign}"))]);
        }
        Ok(Entry::each(self.slots.iter().map(|slot| answer.entry(slot))))
    }
}

fn grid_of(text: &str) -> Result<Grid, Error> {
    if Grid::is_ipuz(text) {
        return Grid::of_ipuz(text);
    }
    Ok(Grid::of_text(listed_rows(text).as_deref().unwrap_or(text))?.0)
}
