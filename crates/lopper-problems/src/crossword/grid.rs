//! A grid, and its numbered slots.

use super::letters::{capital, folded};
use lopper_model::scene::{Names, Scene};
use lopper_model::{Board, Cell, Error, within};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

const LONGEST_SIDE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Square {
    Block,
    Empty,
    Letter(char),
}

impl Square {
    /// Reads a square: one letter, which is put in upper case, or a sign for an empty square or a
    /// block.
    pub fn read(text: &str) -> Option<Self> {
        let mut signs = text.trim().nfc();
        Some(match (signs.next(), signs.next()) {
            (None, _) | (Some('.' | '_' | '-' | '?' | '·' | '□' | '⬜'), None) => Self::Empty,
            (Some('#' | '■' | '█' | '⬛'), None) => Self::Block,
            (Some(sign), None) if !sign.is_control() => Self::Letter(capital(sign, &[])),
            _ => return None,
        })
    }

    pub fn letter(self) -> Option<char> {
        if let Self::Letter(letter) = self { Some(letter) } else { None }
    }

    /// The square with its letter spelt as in the word list, without any accent.
    pub fn folded(self, own: &[char]) -> Self {
        self.letter().map_or(self, |letter| Self::Letter(folded(letter, own)))
    }

    pub fn sign(self) -> char {
        self.letter().unwrap_or(if self == Self::Block { '#' } else { '.' })
    }
}

/// What a slot is called, as in "12 across".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label {
    pub number: String,
    pub is_down: bool,
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let number = lopper_model::escape::terminal(&self.number);
        write!(formatter, "{number} {}", if self.is_down { "down" } else { "across" })
    }
}

/// A run of two squares or more.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub label: Label,
    pub squares: Vec<usize>,
}

/// The square that follows a bar, and whether it does so downwards.
pub(super) type Bar = (usize, bool);

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    pub columns: usize,
    pub squares: Vec<Square>,
    /// What is written in the corners of squares.
    pub numbers: Arc<BTreeMap<usize, String>>,
    pub circled: Vec<usize>,
    pub bars: BTreeSet<Bar>,
    /// The letters that its language keeps apart from A to Z.
    pub own_letters: Vec<char>,
    /// Everything that its file says of the puzzle, in ipuz form.
    pub file: Arc<Value>,
}

impl Grid {
    /// A grid that is numbered in the usual way.
    pub fn new(rows: usize, columns: usize, squares: Vec<Square>) -> Result<Self, Error> {
        within(rows, LONGEST_SIDE, "rows")?;
        within(columns, LONGEST_SIDE, "columns")?;
        if squares.is_empty() {
            return Err(Error::Input(
                "there is no grid in it: . is empty, # is a block, and a letter is given".into(),
            ));
        }
        let grid = Self { columns, squares, ..Self::default() };
        Ok(Self { numbers: Arc::new(grid.usual_numbers()), ..grid })
    }

    pub fn usual_numbers(&self) -> BTreeMap<usize, String> {
        let mut firsts: Vec<usize> = self.slots().iter().map(|slot| slot.squares[0]).collect();
        firsts.dedup();
        firsts.into_iter().zip(1..).map(|(square, number)| (square, number.to_string())).collect()
    }

    pub fn height(&self) -> usize {
        self.squares.len() / self.columns
    }

    pub fn name(&self, square: usize) -> String {
        format!("row {}, column {}", square / self.columns + 1, square % self.columns + 1)
    }

    /// Its rows, with `.` for an empty square and `#` for a block.
    pub fn rows(&self) -> Vec<String> {
        self.squares
            .chunks(self.columns)
            .map(|row| row.iter().map(|it| it.sign()).collect())
            .collect()
    }

    /// The slots in reading order, with across before down. A slot that has no number is named by
    /// its row and column.
    pub fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        let is_open = |square: &usize| self.squares[*square] != Square::Block;
        for first in 0..self.squares.len() {
            let (row, column) = (first / self.columns, first % self.columns);
            let lines = [
                (false, 1, column > 0, first - column + self.columns),
                (true, self.columns, row > 0, self.squares.len()),
            ];
            for (is_down, step, has_neighbour, end) in lines {
                let is_joined = |square: usize| !self.bars.contains(&(square, is_down));
                let goes_on =
                    |square: &usize| is_open(square) && (*square == first || is_joined(*square));
                let run = || (first..end).step_by(step).take_while(goes_on);
                if !(has_neighbour && is_open(&(first - step)) && is_joined(first))
                    && run().nth(1).is_some()
                {
                    let number = self.numbers.get(&first).cloned();
                    let number = number.unwrap_or_else(|| format!("r{}c{}", row + 1, column + 1));
                    slots.push(Slot { label: Label { number, is_down }, squares: run().collect() });
                }
            }
        }
        slots
    }

    /// A slot's letters, with `.` for an empty square.
    pub fn entry(&self, slot: &Slot) -> String {
        slot.squares.iter().map(|&square| self.squares[square].sign()).collect()
    }

    /// A slot's letters, spelt as in the word list.
    pub fn word(&self, slot: &Slot) -> String {
        self.entry(slot).chars().map(|it| folded(it, &self.own_letters)).collect()
    }

    /// A square's letter, spelt in the same way.
    pub fn letter(&self, square: usize) -> Option<char> {
        self.squares[square].folded(&self.own_letters).letter()
    }

    pub fn is_whole(&self, slot: &Slot) -> bool {
        slot.squares.iter().all(|&square| self.squares[square] != Square::Empty)
    }

    /// Its lines as a text file has them.
    pub fn typed(&self) -> Vec<String> {
        if self.bars.is_empty() { self.rows() } else { self.drawn_with_bars() }
    }

    /// A copy in which these squares are empty.
    pub fn cleared(&self, squares: impl IntoIterator<Item = usize>) -> Self {
        let mut grid = self.clone();
        for square in squares.into_iter().filter(|&it| self.squares[it] != Square::Block) {
            grid.squares[square] = Square::Empty;
        }
        grid
    }

    /// The board with these letters in its empty squares.
    pub fn board(&self, chosen: impl Fn(usize) -> Option<char>) -> Board {
        let cell = |(place, square): (usize, &Square)| match square {
            Square::Block => Cell::Blocked,
            Square::Empty => {
                chosen(place).map_or(Cell::Empty, |letter| Cell::Chosen(letter.into()))
            }
            &Square::Letter(letter) => Cell::Given(letter.into()),
        };
        Board {
            columns: self.columns,
            cells: self.squares.iter().enumerate().map(cell).collect(),
            boxes: None,
        }
    }

    /// A scene of that board, with the numbers of its slots.
    pub fn scene(&self, board: Board) -> Scene {
        let numbers = self.numbers.iter().map(|(&square, number)| (square, number.clone()));
        Scene {
            names: Names::Corners(numbers.collect()),
            ringed: self.circled.clone(),
            bars: self
                .bars
                .iter()
                .map(|&(it, is_down)| [it - if is_down { self.columns } else { 1 }, it])
                .collect(),
            ..Scene::squares(board)
        }
    }
}
