//! Reads a learner's completed grid.

use super::grid::EMPTY;
use super::propagation::{self, Propagation};
use super::read::only_grid;
use super::textbook::{self, Sudoku};
use crate::common::answer::listed_rows;
use lopper_model::answer::{Entry, Written};
use lopper_model::{At, Error, ReadAnswer};

impl ReadAnswer for Sudoku {
    fn coordinates(&self, at: At<textbook::State>, digit: u8) -> Vec<String> {
        self.row_and_column(at)
            .into_iter()
            .chain([digit.into()])
            .map(|number| number.to_string())
            .collect()
    }

    /// An entry is a square of the whole grid, in reading order.
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        let (rows, base) = (listed_rows(answer.text), answer.base);
        let text = rows.as_deref().unwrap_or(answer.text);
        let answer = only_grid(text, self.grid.options())?.value;
        let entry = |(square, (&given, &digit)): (usize, (&u8, &u8))| {
            let value = match (given, digit) {
                (EMPTY, EMPTY) => Err(format!("{} is empty", self.grid.name(square, base))),
                (EMPTY, _) => Ok(self.grid.symbol(digit)),
                _ if given != digit => Err(format!(
                    "{} was given as {}",
                    self.grid.name(square, base),
                    self.grid.symbol(given)
                )),
                _ => return None,
            };
            Some(Entry { position: square + 1, value })
        };
        Ok(self.grid.digits.iter().zip(&answer.digits).enumerate().filter_map(entry).collect())
    }
}

impl ReadAnswer for Propagation {
    fn coordinates(&self, at: At<propagation::State>, (square, digit): (usize, u8)) -> Vec<String> {
        let [row, column, _] = self.grid.houses(square);
        [row + at.base, column + at.base, digit.into()].map(|it| it.to_string()).into()
    }
}
