//! Reads a grid of letters, and a list of words to find in it.

use crate::grid::Grid;
use crate::read::squares::{Alphabet, FirstLine, Strip};
use crate::read::table::{self, Row};
use crate::read::{Reading, legible};
use crate::within;
use lopper_view::Error;
use lopper_view::text::{Line, counted, is_separator, quoted, raw_lines, uncommented};
use unicode_normalization::UnicodeNormalization;

/// Any character can be a letter of the grid.
const LETTERS: Alphabet = Alphabet(|_| true);

/// One capital for each letter, so that ß stays one square, and so does a letter with its accent.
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
    // One at a time, so that an accent in a square of its own stays there.
    let letters = rows.iter().flat_map(Strip::squares);
    let letters = letters.map(|it| capitals([it].into_iter()).next().unwrap_or(it)).collect();
    let size = format!("{} and {}", counted(grid.rows, "row"), counted(grid.columns, "column"));
    Ok(Reading { value: (grid, letters), how: format!("a grid of {size}, {how}"), warnings })
}

fn is_of_single_letters(row: &Strip) -> bool {
    row.cells.iter().all(|cell| cell.chars().nth(1).is_none())
}

/// The empty cells that come before its last letter.
fn gaps(row: &Strip) -> Vec<usize> {
    let end = row.cells.iter().rposition(|cell| !cell.is_empty()).unwrap_or(0);
    (0..end).filter(|&column| row.cells[column].is_empty()).collect()
}

/// The words of a list: one or more to a line, or a sheet's column headed "word". A space within a
/// word, as in `ICE CREAM`, does not part it.
///
/// # Errors
/// If there is none, or one cannot be decoded.
pub fn words(text: &str) -> Result<Reading<Vec<String>>, Error> {
    let (found, source): (Vec<(usize, String)>, _) = match table::headed(text, word_column) {
        Some((headings, column, rows)) => {
            let words = rows.map(|row| (row.line, row.get(column).to_string()));
            (words.collect(), format!("the column {}", quoted(headings.get(column))))
        }
        None => (uncommented(text).flat_map(typed).collect(), "a list".into()),
    };
    let words = found.into_iter().filter(|(_, word)| !word.is_empty());
    let words = words.map(|(line, word)| legible(&word, line).map(String::from));
    let words: Vec<String> = words.collect::<Result<_, _>>()?;
    if words.is_empty() {
        return Err(Error::Input("the list has no word in it".into()));
    }
    let how = format!("{}, from {source}", counted(words.len(), "word"));
    Ok(Reading::new(words, how))
}

/// "Word" may be a word to find, so it is a heading only beside another.
fn word_column(row: &Row) -> Option<usize> {
    const OTHERS: [&str; 12] = [
        "clue",
        "hint",
        "definition",
        "meaning",
        "length",
        "score",
        "points",
        "id",
        "no",
        "number",
        "category",
        "frequency",
    ];
    let is = |cell: &str, names: &[&str]| names.iter().any(|name| cell.eq_ignore_ascii_case(name));
    let column = row.cells.iter().position(|cell| is(cell, &["word", "words", "answer"]))?;
    row.filled().any(|cell| is(cell, &OTHERS)).then_some(column)
}

/// The words of a line, without any label before them, and without bullets, numbers and brackets.
fn typed(line: Line<'_>) -> impl Iterator<Item = (usize, String)> {
    let listed = line.text.rsplit([':', '=']).next().unwrap_or_default();
    let word = move |cell: &str| {
        let is_edge = |it: char| is_separator(it) || "[]{}'".contains(it);
        let cell = cell.trim_matches(is_edge);
        let is_bullet = |mark: &str| {
            let number = mark.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u32>().is_ok());
            number || ["-", "*", "•"].contains(&mark)
        };
        let unmarked = cell.split_once(' ').filter(|(mark, _)| is_bullet(mark));
        (line.number, unmarked.map_or(cell, |(_, word)| word.trim()).to_string())
    };
    listed.split([',', ';', '\t', '|']).map(word)
}
