//! A picture of a state: a grid of squares.

use crate::escape;

use unicode_width::UnicodeWidthStr;

/// What stands on a square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Nothing.
    Empty,
    /// It may not be used.
    Blocked,
    /// It was just tried and refused.
    Refused,
    /// A queen.
    Queen,
    /// Something that was there before the search.
    Given(String),
    /// Something that the search chose.
    Chosen(String),
}

/// A grid of squares, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The squares in a row.
    pub columns: usize,
    /// The squares.
    pub cells: Vec<Cell>,
    /// The rows and columns of each box to rule off, as in Sudoku.
    pub boxes: Option<(usize, usize)>,
}

impl Cell {
    /// The columns that it takes in a terminal.
    pub fn width(&self) -> usize {
        match self {
            Self::Given(text) | Self::Chosen(text) => text.width(),
            _ => 1,
        }
    }

    /// How it is written in plain text.
    pub fn text(&self) -> &str {
        match self {
            Self::Empty => ".",
            Self::Blocked => "*",
            Self::Refused => "×",
            Self::Queen => "Q",
            Self::Given(text) | Self::Chosen(text) => text,
        }
    }
}

impl Board {
    /// A board of empty squares.
    pub fn empty(rows: usize, columns: usize) -> Self {
        Self { columns, cells: vec![Cell::Empty; rows * columns], boxes: None }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns.max(1)
    }

    /// The board as text, with lines of equal width.
    pub fn lines(&self) -> Vec<String> {
        let width = self.cells.iter().map(Cell::width).max().unwrap_or(0);
        let (down, across) = self.boxes.unwrap_or((usize::MAX, usize::MAX));
        let starts_box = |index: usize, side: usize| index > 0 && index.is_multiple_of(side);
        let mut lines = Vec::new();
        for (row, cells) in self.cells.chunks(self.columns.max(1)).enumerate() {
            let mut line = String::with_capacity(2 * (width + 1) * cells.len());
            for (column, cell) in cells.iter().enumerate() {
                line += if starts_box(column, across) { " |" } else { "" };
                line.extend(std::iter::repeat_n(
                    ' ',
                    width - cell.width() + usize::from(column > 0),
                ));
                match cell {
                    Cell::Given(text) | Cell::Chosen(text) => line += &escape::terminal(text),
                    mark => line += mark.text(),
                }
            }
            if starts_box(row, down) {
                lines
                    .push(line.chars().map(|above| if above == '|' { '+' } else { '-' }).collect());
            }
            lines.push(line);
        }
        lines
    }
}
