//! One row of cells, with the line that it came from.

use super::number::is_number;
use lopper_model::Error;

/// A row with something in it. Its cells are trimmed, and empty ones at its end are dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Where it begins, counting from 1.
    pub line: usize,
    /// Its cells.
    pub cells: Vec<String>,
}

impl Row {
    /// A cell, which is empty past the end of the row.
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// How many of its cells are numbers.
    pub fn numbers(&self) -> usize {
        self.filled().filter(|cell| is_number(cell)).count()
    }

    /// Its cells, with spaces between them.
    pub fn text(&self) -> String {
        lopper_model::text::joined(self.filled(), " ")
    }

    /// An error that names its line.
    pub fn fault(&self, cause: impl ToString) -> Error {
        Error::Line(self.line, cause.to_string())
    }
}
