//! A grid, its numbered slots, and its text format.

use super::DELIMITERS;
use super::words::spell;
use crate::within;
use lopper_view::scene::{Names, Scene};
use lopper_view::text::{Line, counted, is_separator, quoted, raw_lines};
use lopper_view::{Board, Cell, Error};
use std::collections::BTreeMap;
use std::fmt;

const LONGEST_SIDE: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Square {
    Block,
    Empty,
    Letter(char),
}

impl Square {
    /// One letter, or a sign for none.
    pub fn read(text: &str) -> Option<Self> {
        let mut letters = Vec::new();
        spell(text, &mut letters);
        match (text.trim(), &letters[..]) {
            ("" | "." | "_" | "-" | "?" | "·" | "□", _) => Some(Self::Empty),
            ("#" | "*" | "■" | "█", _) => Some(Self::Block),
            (_, &[letter]) => Some(Self::Letter(letter)),
            _ => None,
        }
    }

    pub fn sign(self) -> char {
        match self {
            Self::Block => '#',
            Self::Empty => '.',
            Self::Letter(letter) => letter,
        }
    }
}

/// What a slot is called, as in "12 across".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label {
    pub number: usize,
    pub is_down: bool,
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.number, if self.is_down { "down" } else { "across" })
    }
}

/// A run of two squares or more.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub label: Label,
    pub squares: Vec<usize>,
}

/// A grid, with all else that its file says of the puzzle.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub(super) columns: usize,
    pub(super) squares: Vec<Square>,
    /// Its title, author, copyright and notes.
    pub(super) about: [String; 4],
    pub(super) clues: BTreeMap<Label, String>,
    pub(super) circled: Vec<usize>,
}

impl Grid {
    pub(super) fn new(rows: usize, columns: usize, squares: Vec<Square>) -> Result<Self, Error> {
        within(rows, LONGEST_SIDE, "rows")?;
        within(columns, LONGEST_SIDE, "columns")?;
        if squares.is_empty() {
            return Err(Error::Input(
                "there is no grid in it: . is empty, # is a block, and a letter is given".into(),
            ));
        }
        Ok(Self { columns, squares, ..Self::default() })
    }

    /// Reads a row to a line. Returns any warnings too.
    pub(super) fn of_text(text: &str) -> Result<(Self, Vec<String>), Error> {
        // Where no square is marked as empty, a spreadsheet's empty cells are.
        let is_marked = text.contains(['.', '_', '?', '·', '□']);
        let lines = raw_lines(text).zip(1..).map(|(text, number)| Line { number, text });
        let is_rule = |line: &Line| line.text.starts_with("```") || line.text.starts_with("+-");
        let rows =
            lines.filter(|line| !is_rule(line)).map(|line| (line, cells(line.text, is_marked)));
        let mut rows: Vec<(Line, Vec<String>)> =
            rows.filter(|(_, cells)| !cells.is_empty()).collect();

        let columns = rows.last().map_or(0, |(_, cells)| cells.len());
        let is_title = |(line, cells): &&(Line, Vec<String>)| {
            let is_prose = line.text.trim_matches(is_separator).contains(' ');
            let is_bare = !line.text.contains(['.', '#']) && cells.len() != columns;
            line.has_word()
                && (is_prose || is_bare || cells.iter().any(|cell| cell.chars().count() > 2))
        };
        let titles: Vec<Line> = rows.iter().take_while(is_title).map(|(line, _)| *line).collect();
        let rows = rows.split_off(titles.len());
        let mut squares = Vec::new();
        for (line, cells) in &rows {
            let (own, first) = (counted(cells.len(), "square"), rows[0].1.len());
            if cells.len() != first {
                return Err(line.fault(format!("this row has {own}, but the first has {first}")));
            }
            for cell in cells {
                let fault =
                    || line.fault(format!("{} is not one letter, a . or a #", quoted(cell)));
                squares.push(Square::read(cell).ok_or_else(fault)?);
            }
        }
        let mut grid = Self::new(rows.len(), columns, squares)?;
        let title = titles.first().map_or("", |line| line.text);
        grid.about[0] = title.trim_matches(|it| is_separator(it) || it == '#').into();
        let may_be_a_row = |line: &&Line| line.fields().count() == 1;
        let warning =
            |line: &Line| format!("line {}: this is taken for a title, not a row", line.number);
        Ok((grid, titles.iter().filter(may_be_a_row).map(warning).collect()))
    }

    /// Its rows, with `.` for an empty square and `#` for a block.
    pub fn rows(&self) -> Vec<String> {
        self.squares
            .chunks(self.columns)
            .map(|row| row.iter().map(|it| it.sign()).collect())
            .collect()
    }

    /// By number, and across before down.
    pub(super) fn slots(&self) -> Vec<Slot> {
        let (mut slots, mut number) = (Vec::new(), 1);
        let is_open = |square: &usize| self.squares[*square] != Square::Block;
        for first in 0..self.squares.len() {
            let (before, column) = (slots.len(), first % self.columns);
            let lines = [
                (false, 1, column > 0, first - column + self.columns),
                (true, self.columns, first >= self.columns, self.squares.len()),
            ];
            for (is_down, step, has_neighbour, end) in lines {
                if !(has_neighbour && is_open(&(first - step))) {
                    let squares: Vec<usize> =
                        (first..end).step_by(step).take_while(is_open).collect();
                    let label = Label { number, is_down };
                    slots.extend((squares.len() > 1).then_some(Slot { label, squares }));
                }
            }
            number += usize::from(slots.len() > before);
        }
        slots
    }

    /// A slot's letters, with `.` for an empty square.
    pub(super) fn entry(&self, slot: &Slot) -> String {
        slot.squares.iter().map(|&square| self.squares[square].sign()).collect()
    }

    /// With these letters in its empty squares.
    pub(super) fn board(&self, chosen: impl Fn(usize) -> Option<char>) -> Board {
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

    /// That board, numbered.
    pub(super) fn scene(&self, board: Board) -> Scene {
        let mut numbered: Vec<usize> = self.slots().iter().map(|slot| slot.squares[0]).collect();
        numbered.dedup();
        Scene {
            names: Names::Corners(numbered),
            ringed: self.circled.clone(),
            ..Scene::squares(board)
        }
    }
}

fn cells(line: &str, is_marked: bool) -> Vec<String> {
    let has_letter = |cell: &&str| !cell.trim_matches(is_separator).is_empty();
    let fields: Vec<&str> = line.split(DELIMITERS).collect();
    let written: Vec<&str> = fields.iter().copied().filter(has_letter).collect();
    let tidy = |cell: &str| cell.trim_matches(is_separator).to_string();
    match written[..] {
        [row] if is_marked || fields.len() == 1 || tidy(row).chars().count() > 1 => {
            let composed = unicode_normalization::UnicodeNormalization::nfc(row);
            composed.filter(|&it| !is_separator(it)).map(String::from).collect()
        }
        _ if is_marked || fields.len() == 1 => written.into_iter().map(tidy).collect(),
        _ => fields.into_iter().map(tidy).collect(),
    }
}
