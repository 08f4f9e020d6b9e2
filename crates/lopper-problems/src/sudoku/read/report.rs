//! Records what has been read and what has been left out, for the message and the warnings about a
//! file.

use super::marks::{Row, SIDES, VOID, ordinal};
use crate::common::read::dropped;
use crate::sudoku::grid::{EMPTY, Grid, Symbols};
use lopper_model::text::{counted, grouped, joined};

#[derive(Default)]
pub struct Report {
    /// The number of puzzles, a bit for each of their sizes, and whether any has an empty square.
    pub count: usize,
    sides: u32,
    pub has_blanks: bool,
    first: Option<Grid>,
    pub last_line: usize,
    /// The line of a number that stands first, and that number.
    announced: Option<(usize, usize)>,
    /// The solutions that stood beside puzzles.
    pub solutions: usize,
    /// The lines that were left out.
    pub states: Vec<usize>,
    pub unread: Vec<usize>,
    strays: Vec<usize>,
}

impl Report {
    pub fn add(&mut self, grid: &Grid, last_line: usize) {
        self.has_blanks = self.has_blanks || grid.digits.contains(&EMPTY);
        self.sides |= 1 << grid.side();
        (self.count, self.last_line) = (self.count + 1, last_line);
        self.first.get_or_insert_with(|| grid.clone());
    }

    /// Skips a short row, which may be the number of puzzles, the number of the next one, or a
    /// title.
    pub fn pass_over(&mut self, lead: &Row) {
        let digits =
            lead.marks.iter().filter(|&&mark| mark != VOID).map_while(|&mark| ordinal(mark));
        let number =
            digits.fold(0usize, |number, digit| number.saturating_mul(10).saturating_add(digit));
        if self.count == 0 && lead.marks.iter().all(u8::is_ascii_digit) && !lead.is_spaced {
            self.announced = Some((lead.line, number));
        } else if number != self.count + 1 && lead.marks.iter().all(|&mark| mark < b'A') {
            self.strays.push(lead.line);
        }
    }

    /// How the lines so far were understood.
    pub fn how(&self) -> String {
        let Some(first) = &self.first else { return "no puzzle".into() };
        let sides = SIDES.iter().filter(|&side| self.sides >> side & 1 == 1);
        let sizes = joined(sides.map(|side| format!("{side} × {side}")), " and ");
        let mut how = match self.count {
            1 => format!("a puzzle of {sizes} with {}", counted(first.givens(), "given")),
            count => format!("{} puzzles of {sizes}", grouped(count)),
        };
        let (height, width) = first.boxes;
        if self.count == 1 && height != width {
            how += &format!(", in boxes of {height} rows and {width} columns");
        }
        if self.count == 1 && first.symbols != Symbols::Run(Symbols::FROM_ONE) {
            how += &format!(
                ", with the digits {} to {}",
                first.symbol(1),
                first.symbol(first.side() as u8)
            );
        }
        how += &match (grouped(first.line), grouped(self.last_line)) {
            (first, last) if first == last => format!(", from line {first}"),
            (first, last) => format!(", from lines {first} to {last}"),
        };
        how + if self.solutions > 0 { ", without the solutions that the file gives" } else { "" }
    }

    /// Warnings about the lines that were left out or look wrong.
    pub fn warnings(&self) -> Vec<String> {
        let is_size = |number: usize| {
            self.first
                .as_ref()
                .is_some_and(|first| [1, first.side(), first.boxes.0].contains(&number))
        };
        let miscount =
            self.announced.filter(|&(_, number)| number != self.count && !is_size(number));
        let warnings = [
            miscount.map(|(line, number)| {
                format!(
                    "line {line} says {number}, but the file has {}",
                    counted(self.count, "puzzle")
                )
            }),
            dropped(&self.strays, "it is no row of the puzzle after it"),
            dropped(&self.states, "a player's digits may be wrong; --state takes them for givens"),
            dropped(&self.unread, "pencil marks and colours are no part of a puzzle"),
        ];
        warnings.into_iter().flatten().collect()
    }
}
