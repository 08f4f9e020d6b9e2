//! A Sudoku grid, and its text.

use lopper_view::text::{Line, counted, is_separator, quoted, uncommented};
use lopper_view::{Board, Cell, Error};

pub(super) const EMPTY: u8 = 0;
pub(super) const HOUSES: [&str; 3] = ["row", "column", "box"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    /// The side of a box: 2 or 3.
    pub order: usize,
    /// Row by row.
    pub digits: Vec<u8>,
}

fn squares(line: Line) -> Result<Vec<u8>, Error> {
    let marks = line.text.chars().filter(|&mark| !is_separator(mark) && !"|+-=!─│┼".contains(mark));
    let square = |mark: char| match mark {
        '0'..='9' => Ok(mark as u8 - b'0'),
        '.' | '_' | '*' => Ok(EMPTY),
        _ => Err(line.fault(format!(
            "{} is neither a digit nor a blank (. 0 _ *)",
            quoted(&mark.to_string())
        ))),
    };
    marks.map(square).collect()
}

impl Grid {
    /// Reads one puzzle of 4 × 4 or 9 × 9: all on a line, or a row to a line with any rules between.
    pub fn read(text: &str) -> Result<Self, Error> {
        let lines = uncommented(text).skip_while(|line| line.has_word());
        let mut rows =
            lines.map(|line| Ok((line, squares(line)?))).collect::<Result<Vec<_>, Error>>()?;
        // A rule has no digit, though it may have stars at its corners.
        rows.retain(|(line, row)| {
            !(row.is_empty()
                || line.text.contains("---") && row.iter().all(|&square| square == EMPTY))
        });
        let (first, width) = rows
            .first()
            .map(|(line, row)| (*line, row.len()))
            .ok_or_else(|| Error::Input("there is no puzzle in it".into()))?;
        let (order, height) = match width {
            4 => (2, 4),
            9 => (3, 9),
            16 if rows.len() < 16 => (2, 1),
            81 => (3, 1),
            _ => {
                return Err(first.fault(format!(
                    "it has {}, but a row has 4 or 9, and a whole puzzle 16 or 81",
                    counted(width, "square")
                )));
            }
        };
        for (index, (line, row)) in rows.iter().enumerate() {
            if index == height {
                return Err(line.fault("a second puzzle begins here, and a file may hold only one"));
            } else if row.len() != width {
                return Err(line.fault(format!(
                    "this row has {}, but the first has {width}",
                    counted(row.len(), "square")
                )));
            } else if let Some(digit) =
                row.iter().find(|&&digit| usize::from(digit) > order * order)
            {
                return Err(line.fault(format!("{digit} is too large for a 4 × 4 puzzle")));
            }
        }
        if rows.len() < height {
            return Err(rows[rows.len() - 1].0.fault(format!(
                "the puzzle ends after {} of {height}",
                counted(rows.len(), "row")
            )));
        }
        Ok(Self { order, digits: rows.into_iter().flat_map(|(_, row)| row).collect() })
    }

    pub fn side(&self) -> usize {
        self.order * self.order
    }

    /// A square's row, column and box.
    pub fn houses(&self, square: usize) -> [usize; 3] {
        let (row, column) = (square / self.side(), square % self.side());
        [row, column, row / self.order * self.order + column / self.order]
    }

    /// Another square with this digit in one of its houses, and which kind of house that is.
    pub fn rival(&self, digits: &[u8], square: usize, digit: u8) -> Option<(usize, usize)> {
        let own = self.houses(square);
        let others =
            || (0..digits.len()).filter(|&other| other != square && digits[other] == digit);
        (0..3).find_map(|kind| {
            others().find(|&other| self.houses(other)[kind] == own[kind]).map(|other| (other, kind))
        })
    }

    pub fn name(&self, square: usize, base: usize) -> String {
        format!("row {}, column {}", square / self.side() + base, square % self.side() + base)
    }

    /// Names two givens that clash.
    pub fn clash(&self) -> Option<String> {
        self.digits.iter().enumerate().filter(|(_, digit)| **digit != EMPTY).find_map(
            |(square, &digit)| {
                let (other, kind) = self.rival(&self.digits, square, digit)?;
                let (first, second) = (self.name(square, 1), self.name(other, 1));
                Some(format!(
                    "The given {digit} at {first} and that at {second} share a {}.",
                    HOUSES[kind]
                ))
            },
        )
    }

    pub fn picture(&self, digits: &[u8]) -> Board {
        let cell = |(&given, &digit): (&u8, &u8)| match (given, digit) {
            (_, EMPTY) => Cell::Empty,
            (EMPTY, _) => Cell::Chosen(digit.to_string()),
            _ => Cell::Given(digit.to_string()),
        };
        Board {
            columns: self.side(),
            cells: self.digits.iter().zip(digits).map(cell).collect(),
            boxes: Some(self.order),
        }
    }
}
