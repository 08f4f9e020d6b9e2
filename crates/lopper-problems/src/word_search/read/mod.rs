//! Reads a grid of letters.

mod list;

pub use list::words;

use super::WordSearch;
use crate::common::grid::Grid;
use crate::common::read::legible;
use crate::common::read::squares::{Alphabet, FirstLine, Strip};
use lopper_model::text::{Line, counted, is_separator, joined, raw_lines};
use lopper_model::{Error, Reading, within};
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

/// Any character can be a letter of the grid.
const LETTERS: Alphabet = Alphabet(|_| true);

/// Turns each letter into exactly one capital, so that ß and an accented letter each fill one
/// square.
pub(super) fn capitals(text: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    let capital = |letter: char| {
        let mut upper = letter.to_uppercase();
        if upper.len() == 1 { upper.next().unwrap_or(letter) } else { letter }
    };
    text.filter(|&letter| !is_separator(letter)).nfc().map(capital)
}

/// A line without its comment. `#` is also a letter, so a comment has a space and a word after it.
fn without_comment(line: &str) -> &str {
    let begins = |&(at, _): &(usize, &str)| {
        line[..at].chars().next_back().is_none_or(is_separator)
            && Line { number: 0, text: &line[at..] }.has_word()
    };
    let is_last = |(at, _): &(usize, &str)| !line[at + 2..].starts_with("# ");
    line.match_indices("# ")
        .filter(is_last)
        .take(8)
        .find(begins)
        .map_or(line, |(at, _)| &line[..at])
}

/// The grid, and its letters in capitals, row by row.
pub(super) fn grid(
    text: &str,
    first_line: Option<FirstLine>,
) -> Result<Reading<(Grid, Vec<char>)>, Error> {
    let bare = raw_lines(text).flat_map(|line| without_comment(line).chars().chain(['\n']));
    let Reading { value: rows, how, warnings } =
        LETTERS.read(&String::from_iter(bare.nfc()), first_line)?;
    let first =
        rows.first().ok_or_else(|| Error::Input("there is no grid of letters in it".into()))?;
    if let Some(row) = doubtful_list(text, &rows).filter(|_| first_line != Some(FirstLine::Row)) {
        return Err(row.fault(
            "this could be a row or the start of a list of words; move a list to a file for \
             --words, or take every line for a row with --first-line row",
        ));
    }
    let grid = Grid { rows: rows.len(), columns: first.width() };
    for row in &rows {
        row.cells.iter().try_for_each(|cell| legible(cell, row.line).map(drop))?;
        if row.squares().any(char::is_control) {
            let advice = "if the file is UTF-16, add --encoding utf-16le";
            return Err(row.fault(format!("this row has a control character; {advice}")));
        } else if row.width() != grid.columns {
            let letters = counted(row.width(), "letter");
            let (line, columns) = (first.line, grid.columns);
            return Err(row.fault(format!("this row has {letters}, but line {line} has {columns}")));
        } else if is_of_single_letters(row)
            && is_of_single_letters(first)
            && gaps(row) != gaps(first)
        {
            let cause = format!("this row's empty cells are not those of line {}", first.line);
            return Err(row.fault(format!("{cause}; put . in a square with no letter")));
        }
    }
    if within(grid.squares(), 1_000_000, "squares")? == 0 {
        return Err(first.fault("this row has no letters"));
    }
    // Each square is converted alone, so that an accent in its own square does not join a
    // neighbour.
    let letters = rows.iter().flat_map(Strip::squares);
    let letters = letters.map(|it| capitals([it].into_iter()).next().unwrap_or(it)).collect();
    let size = format!("{} and {}", counted(grid.rows, "row"), counted(grid.columns, "column"));
    Ok(Reading { value: (grid, letters), how: format!("a grid of {size}, {how}"), warnings })
}

/// The row at which a list of words may begin: it follows the only empty line, and every row from
/// there is one word.
fn doubtful_list<'a>(text: &str, rows: &'a [Strip]) -> Option<&'a Strip> {
    let mut gaps = (1..rows.len()).filter(|&at| rows[at].line > rows[at - 1].line + 1);
    let at = gaps.next().filter(|&at| at > 1 && gaps.next().is_none())?;
    let mut between = raw_lines(text).take(rows[at].line - 1).skip(rows[at - 1].line);
    let is_empty = between.any(|line| line.chars().all(is_separator));
    let fits = |row: &Strip| row.is_one_word() && row.width() == rows[0].width();
    (is_empty && rows[at..].iter().all(fits)).then_some(&rows[at])
}

fn is_of_single_letters(row: &Strip) -> bool {
    row.cells.iter().all(|cell| cell.chars().nth(1).is_none())
}

/// The empty cells that come before its last letter.
fn gaps(row: &Strip) -> Vec<usize> {
    let end = row.cells.iter().rposition(|cell| !cell.is_empty()).unwrap_or(0);
    (0..end).filter(|&column| row.cells[column].is_empty()).collect()
}

impl WordSearch {
    /// Reads a row of letters to a line, spaced or not, or a list of rows. Case is ignored.
    ///
    /// # Errors
    /// If the rows differ in length, the grid or the word is empty, or `first_line` is needed and not
    /// given.
    pub fn read(
        text: &str,
        word: &str,
        first_line: Option<FirstLine>,
    ) -> Result<Reading<Self>, Error> {
        let word = Self::read_word(word)?.chars().collect();
        Ok(grid(text, first_line)?.map(|(grid, letters)| Self::new(grid, letters.into(), word)))
    }

    /// The plainest text that [`read`](Self::read) takes for its grid.
    pub(super) fn written(&self) -> String {
        let rows = self.letters.chunks(self.grid.columns).map(String::from_iter);
        match self.letters.iter().all(|letter| letter.is_alphabetic()) {
            true => joined(rows, "\n"),
            false => Value::from_iter(rows).to_string(),
        }
    }

    /// The word in capitals.
    pub(super) fn read_word(word: &str) -> Result<String, Error> {
        let word = Vec::from_iter(capitals(word.chars()));
        if within(word.len(), 10_000, "letters in the word")? == 0 {
            return Err(Error::Input("the word is empty".into()));
        }
        Ok(word.into_iter().collect())
    }
}
