//! Reads a grid of letters, and a list of words to find in it.

use crate::grid::Grid;
use crate::read::squares::{Alphabet, FirstLine, Strip};
use crate::read::table::Row;
use crate::read::{legible, table};
use lopper_model::text::{Line, counted, is_separator, quoted, raw_lines, uncommented};
use lopper_model::{Error, Reading, within};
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
    // One at a time, so that an accent in a square of its own stays there.
    let letters = rows.iter().flat_map(Strip::squares);
    let letters = letters.map(|it| capitals([it].into_iter()).next().unwrap_or(it)).collect();
    let size = format!("{} and {}", counted(grid.rows, "row"), counted(grid.columns, "column"));
    Ok(Reading { value: (grid, letters), how: format!("a grid of {size}, {how}"), warnings })
}

/// The first of some words that follow the only empty line among the rows.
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

/// The words of a list: one or more to a line, or a sheet's column headed "word". A space within a
/// word, as in `ICE CREAM`, does not part it.
///
/// # Errors
/// If there is none, one cannot be decoded, or spaces could part words as well as join them.
pub fn words(text: &str) -> Result<Reading<Vec<String>>, Error> {
    let (found, source): (Vec<(usize, String)>, _) = match table::headed(text, word_column) {
        Some((headings, column, rows)) => {
            let words = rows.map(|row| (row.line, row.get(column).to_string()));
            (words.collect(), format!("the column {}", quoted(headings.get(column))))
        }
        None => (list(text)?, "a list".into()),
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

/// The words of a list that has no columns, each with its line.
fn list(text: &str) -> Result<Vec<(usize, String)>, Error> {
    let lines = uncommented(text).map(|line| (line, typed(line.text)));
    let mut lines: Vec<_> = lines.filter(|(_, words)| !words.is_empty()).collect();
    let case = |it: &str| (it.starts_with(char::is_lowercase), it.contains(char::is_lowercase));
    if let [(first, _), rest @ ..] = &lines[..]
        && ["word", "words", "word list"].iter().any(|it| it.eq_ignore_ascii_case(first.text))
        && !rest.is_empty()
        && rest.iter().all(|(_, words)| case(&words[0]) != case(first.text))
    {
        lines.remove(0);
    }
    let is_phrase = |words: &[String]| matches!(words, [only] if only.contains(' '));
    let is_clued = |(line, words): &(Line, Vec<String>)| {
        let label = line.text.split_once([':', '=']).map(|it| it.0);
        words.len() == 1 && label.is_some_and(|it| !it.contains(char::is_numeric))
    };
    if lines.len() > 1 && lines.iter().all(is_clued) {
        let advice = "write a word alone, or as WORD - CLUE";
        return Err(lines[0]
            .0
            .fault(format!("this could be a label and a word, or a word and its clue; {advice}")));
    } else if !text.contains([',', ';', '\t', '|', '"'])
        && lines.iter().all(|(_, words)| words.len() > 1 || is_phrase(words))
        && let Some((line, words)) = lines.iter().find(|(_, words)| is_phrase(words))
    {
        let advice = "put a comma after each word or phrase";
        return Err(line
            .fault(format!("{} could be a phrase or several words; {advice}", quoted(&words[0]))));
    }
    Ok(lines
        .into_iter()
        .flat_map(|(line, words)| words.into_iter().map(move |it| (line.number, it)))
        .collect())
}

/// The words of a line, without any label before them or clue after, and without bullets, numbers
/// and brackets.
fn typed(line: &str) -> Vec<String> {
    let clue = [" - ", " – ", " — "].iter().filter_map(|dash| line.find(dash)).min();
    let unclued = clue.map(|at| &line[..at]).filter(|it| it.contains(char::is_alphabetic));
    let listed = unclued.unwrap_or(line).rsplit([':', '=']).next().unwrap_or_default();
    let word = |cell: &str| {
        let is_edge = |it: char| is_separator(it) || "[]{}'".contains(it);
        let cell = cell.trim_matches(is_edge);
        let is_bullet = |mark: &str| {
            let number = mark.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u32>().is_ok());
            number || ["-", "*", "•"].contains(&mark)
        };
        let unmarked = cell.split_once(' ').filter(|(mark, _)| is_bullet(mark));
        unmarked.map_or(cell, |(_, word)| word.trim()).to_string()
    };
    let cells = listed.split([',', ';', '\t', '|']).flat_map(|it| it.split("  "));
    let mut words: Vec<String> = cells.map(word).filter(|it| !it.is_empty()).collect();
    // Beside a word, a number is its score or its place.
    if listed.contains(char::is_alphabetic) {
        words.retain(|it| it.contains(char::is_alphabetic));
    }
    words
}
