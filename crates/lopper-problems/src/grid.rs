//! The geometry of a rectangle of squares, numbered row by row.

use lopper_view::check::numbers;
use lopper_view::{Board, Cell, Error};
use serde_json::{Value, json};

/// Up, down, left, right.
pub(crate) const SIDES: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub rows: usize,
    pub columns: usize,
}

impl Grid {
    pub fn squares(self) -> usize {
        self.rows * self.columns
    }

    /// The square that a move leads to, if it is on the grid.
    pub fn step(self, square: usize, (down, right): (isize, isize)) -> Option<usize> {
        let row =
            (square / self.columns).checked_add_signed(down).filter(|&row| row < self.rows)?;
        let column = (square % self.columns)
            .checked_add_signed(right)
            .filter(|&column| column < self.columns)?;
        Some(row * self.columns + column)
    }

    /// `(row,column)`.
    pub fn name(self, square: usize, base: usize) -> String {
        format!("({},{})", square / self.columns + base, square % self.columns + base)
    }

    pub fn json<'a>(self, path: impl Iterator<Item = &'a usize>) -> Value {
        path.map(|square| json!([square / self.columns + 1, square % self.columns + 1])).collect()
    }

    /// The path's squares numbered, and those refused crossed where they are not on it.
    pub fn picture(
        self,
        path: &[usize],
        base: usize,
        refused: impl Iterator<Item = usize>,
    ) -> Board {
        let mut board = Board::empty(self.rows, self.columns);
        refused.for_each(|square| board.cells[square] = Cell::Refused);
        for (&square, step) in path.iter().zip(base..) {
            board.cells[square] = Cell::Chosen(step.to_string());
        }
        board
    }
}

/// The squares of a learner's path, named as [`Grid::name`] does.
pub(crate) fn read_path(text: &str) -> Result<Vec<String>, Error> {
    match numbers(text)?.as_chunks() {
        (pairs, []) => Ok(pairs.iter().map(|[row, column]| format!("({row},{column})")).collect()),
        _ => Err(Error::Input(
            "expected a row and a column for each square, but one number is left over".into(),
        )),
    }
}
