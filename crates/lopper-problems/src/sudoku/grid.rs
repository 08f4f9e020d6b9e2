//! A Sudoku grid.

use lopper_view::text::joined;
use lopper_view::{Board, Cell};

pub(super) const EMPTY: u8 = 0;
pub(super) const HOUSES: [&str; 3] = ["row", "column", "box"];

/// How a puzzle writes its digits. Its answer is written in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbols {
    /// One character each, from the first of these.
    Run(&'static [u8]),
    /// Numbers, with spaces between.
    Numbers,
}

impl Symbols {
    pub const FROM_ZERO: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    pub const FROM_ONE: &[u8] = Self::FROM_ZERO.split_at(1).1;
    pub const FROM_A: &[u8] = Self::FROM_ZERO.split_at(10).1;
}

/// A puzzle as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The side of a box: 2 to 5.
    pub(super) order: usize,
    /// Row by row.
    pub(super) digits: Vec<u8>,
    pub(super) symbols: Symbols,
    /// The line that it begins on.
    pub(super) line: usize,
}

impl Grid {
    pub(super) fn side(&self) -> usize {
        self.order * self.order
    }

    pub(super) fn symbol(&self, digit: u8) -> String {
        match self.symbols {
            Symbols::Run(run) => char::from(run[usize::from(digit) - 1]).into(),
            Symbols::Numbers => digit.to_string(),
        }
    }

    /// A full grid, as one string.
    pub(super) fn write(&self, digits: &[u8]) -> String {
        match self.symbols {
            Symbols::Run(run) => {
                let bytes = digits.iter().map(|&digit| run[usize::from(digit) - 1]).collect();
                String::from_utf8(bytes).expect("symbols are ASCII")
            }
            Symbols::Numbers => joined(digits, " "),
        }
    }

    /// A square's row, column and box.
    pub(super) fn houses(&self, square: usize) -> [usize; 3] {
        let (row, column) = (square / self.side(), square % self.side());
        [row, column, row / self.order * self.order + column / self.order]
    }

    /// The squares of a row, a column or a box.
    pub(super) fn squares(&self, kind: usize, house: usize) -> impl Iterator<Item = usize> + use<> {
        let (order, side) = (self.order, self.side());
        (0..side).map(move |place| match kind {
            0 => house * side + place,
            1 => place * side + house,
            _ => {
                (house / order * order + place / order) * side
                    + house % order * order
                    + place % order
            }
        })
    }

    /// Another square with this digit in one of its houses, and which kind of house that is.
    pub(super) fn rival(&self, digits: &[u8], square: usize, digit: u8) -> Option<(usize, usize)> {
        self.houses(square).into_iter().enumerate().find_map(|(kind, house)| {
            let mut others = self.squares(kind, house).filter(|&other| other != square);
            others.find(|&other| digits[other] == digit).map(|other| (other, kind))
        })
    }

    pub(super) fn name(&self, square: usize, base: usize) -> String {
        format!("row {}, column {}", square / self.side() + base, square % self.side() + base)
    }

    /// Names two givens that clash.
    pub(super) fn clash(&self) -> Option<String> {
        let mut givens = self.digits.iter().enumerate().filter(|(_, digit)| **digit != EMPTY);
        givens.find_map(|(square, &digit)| {
            let (other, kind) = self.rival(&self.digits, square, digit)?;
            let (digit, first, second) =
                (self.symbol(digit), self.name(square, 1), self.name(other, 1));
            Some(format!(
                "The given {digit} at {first} and that at {second} share a {}.",
                HOUSES[kind]
            ))
        })
    }

    pub(super) fn title(&self) -> String {
        format!(
            "Sudoku with {} givens",
            self.digits.iter().filter(|&&digit| digit != EMPTY).count()
        )
    }

    pub(super) fn picture(&self, digits: &[u8]) -> Board {
        let cell = |(&given, &digit): (&u8, &u8)| match (given, digit) {
            (_, EMPTY) => Cell::Empty,
            (EMPTY, _) => Cell::Chosen(self.symbol(digit)),
            _ => Cell::Given(self.symbol(digit)),
        };
        let cells = self.digits.iter().zip(digits).map(cell).collect();
        Board { columns: self.side(), cells, boxes: Some(self.order) }
    }
}
