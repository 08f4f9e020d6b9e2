//! A Sudoku grid.

use lopper_model::text::joined;
use lopper_model::{Board, Cell, Obstacle};

/// The longest side that a box can have.
pub(super) const WIDEST_BOX: usize = 8;

pub(super) const EMPTY: u8 = 0;
pub(super) const HOUSES: [&str; 3] = ["row", "column", "box"];

/// How a puzzle writes its digits. Its answer is written in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbols {
    /// Each digit is one character of this string, counted from its start.
    Run(&'static [u8]),
    /// Numbers from 0 or 1, with spaces between.
    Numbers { first: u8 },
}

impl Symbols {
    pub const FROM_ZERO: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    pub const FROM_ONE: &[u8] = Self::FROM_ZERO.split_at(1).1;
    pub const FROM_A: &[u8] = Self::FROM_ZERO.split_at(10).1;
}

/// A puzzle as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The rows and columns of a box.
    pub(super) boxes: (usize, usize),
    /// The digits row by row, with `EMPTY` for a blank.
    pub(super) digits: Vec<u8>,
    pub(super) symbols: Symbols,
    /// The line that it begins on.
    pub(super) line: usize,
}

impl Grid {
    pub(super) fn side(&self) -> usize {
        self.boxes.0 * self.boxes.1
    }

    pub(super) fn givens(&self) -> usize {
        self.digits.iter().filter(|&&digit| digit != EMPTY).count()
    }

    /// A row to a line, with `.` for a blank.
    pub(super) fn text(&self) -> String {
        let between = if let Symbols::Numbers { .. } = self.symbols { " " } else { "" };
        let square = |&digit: &u8| if digit == EMPTY { ".".into() } else { self.symbol(digit) };
        joined(
            self.digits.chunks(self.side()).map(|row| joined(row.iter().map(square), between)),
            "\n",
        )
    }

    pub(super) fn symbol(&self, digit: u8) -> String {
        match self.symbols {
            Symbols::Run(run) => char::from(run[usize::from(digit) - 1]).into(),
            Symbols::Numbers { first } => (first + digit - 1).to_string(),
        }
    }

    /// A full grid, as one string.
    pub(super) fn write(&self, digits: &[u8]) -> String {
        match self.symbols {
            Symbols::Run(run) => {
                let bytes = digits.iter().map(|&digit| run[usize::from(digit) - 1]).collect();
                String::from_utf8(bytes).expect("symbols are ASCII")
            }
            Symbols::Numbers { first } => joined(digits.iter().map(|digit| first + digit - 1), " "),
        }
    }

    /// A square's row, column and box.
    pub(super) fn houses(&self, square: usize) -> [usize; 3] {
        let (row, column) = (square / self.side(), square % self.side());
        let (height, width) = self.boxes;
        [row, column, row / height * height + column / width]
    }

    /// The squares of a row, a column or a box.
    pub(super) fn squares(&self, kind: usize, house: usize) -> impl Iterator<Item = usize> + use<> {
        let ((height, width), side) = (self.boxes, self.side());
        (0..side).map(move |place| match kind {
            0 => house * side + place,
            1 => place * side + house,
            _ => {
                (house / height * height + place / width) * side
                    + house % height * width
                    + place % width
            }
        })
    }

    /// Another square with this digit in one of its houses, and which kind of house that is.
    pub(super) fn conflicting_peer(
        &self,
        digits: &[u8],
        square: usize,
        digit: u8,
    ) -> Option<(usize, usize)> {
        self.houses(square).into_iter().enumerate().find_map(|(kind, house)| {
            let mut others = self.squares(kind, house).filter(|&other| other != square);
            others.find(|&other| digits[other] == digit).map(|other| (other, kind))
        })
    }

    pub(super) fn name(&self, square: usize, base: usize) -> String {
        format!("row {}, column {}", square / self.side() + base, square % self.side() + base)
    }

    /// Names two givens that clash.
    pub(super) fn clash(&self) -> Option<Obstacle> {
        let mut givens = self.digits.iter().enumerate().filter(|(_, digit)| **digit != EMPTY);
        givens.find_map(|(square, &digit)| {
            let (other, kind) = self.conflicting_peer(&self.digits, square, digit)?;
            let (digit, first, second) =
                (self.symbol(digit), self.name(square, 1), self.name(other, 1));
            let house = HOUSES[kind];
            let why = format!("The given {digit} at {first} and that at {second} share a {house}.");
            Some(Obstacle::at([square, other], why))
        })
    }

    pub(super) fn title(&self) -> String {
        format!("Sudoku with {} givens", self.givens())
    }

    pub(super) fn picture(&self, digits: &[u8]) -> Board {
        let cell = |(&given, &digit): (&u8, &u8)| match (given, digit) {
            (_, EMPTY) => Cell::Empty,
            (EMPTY, _) => Cell::Chosen(self.symbol(digit)),
            _ => Cell::Given(self.symbol(digit)),
        };
        let cells = self.digits.iter().zip(digits).map(cell).collect();
        Board { columns: self.side(), cells, boxes: Some(self.boxes) }
    }
}
