//! Which column of a list has the words, and which their scores.

use super::length;
use super::typed::{is_number, score};
use crate::common::read::list::is_placeholder;
use crate::common::read::table::{Row, says, words};
use lopper_model::Error;
use lopper_model::text::{listed, quoted};
use rustc_hash::FxHashSet;

const WORD: [&str; 20] = [
    "word",
    "words",
    "entry",
    "entries",
    "answer",
    "answers",
    "solution",
    "fill",
    "term",
    "lemma",
    "mot",
    "wort",
    "palabra",
    "parola",
    "woord",
    "ord",
    "слово",
    "antwort",
    "réponse",
    "respuesta",
];
/// The headings of a column of scores. Those in the first list are preferred.
const SCORE: [&[&str]; 2] = [
    &["score", "scores", "rating", "quality", "points", "weight"],
    &["frequency", "freq", "count", "zipf"],
];
/// These are about a word, and are neither it nor its score.
const OTHER: [&str; 22] = [
    "id",
    "no",
    "number",
    "index",
    "rank",
    "length",
    "len",
    "letters",
    "size",
    "year",
    "date",
    "clue",
    "clues",
    "hint",
    "definition",
    "meaning",
    "notes",
    "comment",
    "type",
    "pos",
    "category",
    "source",
];

/// The columns that the user named, each by its heading or its number.
#[derive(Debug, Default)]
pub struct Choice {
    /// The column of the words, or `all` or `line`.
    pub word: Option<String>,
    /// The column of the scores, or `none`.
    pub score: Option<String>,
}

pub struct Columns {
    pub word: usize,
    pub score: Option<usize>,
    pub headings: Option<Row>,
}

pub fn is_known(heading: &str) -> bool {
    [&WORD[..], SCORE[0], SCORE[1], &OTHER].iter().any(|known| says(heading, known))
}

/// Whether a row names a column of words and some other that lists have, or one that was asked for.
pub fn are_headings(row: &Row, choice: &Choice) -> bool {
    let is_short = |cell: &str| score(cell).is_none() && words(cell).len() <= 3;
    let is_named = |name: &Option<String>| {
        name.as_ref().is_some_and(|name| row.filled().any(|it| it.eq_ignore_ascii_case(name)))
    };
    let is_word = |cell: &&str| says(cell, &WORD);
    let is_usual =
        row.filled().any(|it| is_word(&it)) && row.filled().any(|it| !is_word(&it) && is_known(it));
    row.filled().all(is_short)
        && row.filled().count() > 1
        && (is_usual || is_named(&choice.word) || is_named(&choice.score))
}

fn cells(rows: &[Row], column: usize) -> impl Iterator<Item = &str> + Clone {
    rows.iter().map(move |row| row.get(column)).filter(|cell| !cell.is_empty())
}

/// Whether at least half of a column's cells pass.
fn mostly(rows: &[Row], column: usize, test: impl Fn(&str) -> bool) -> bool {
    let passed = cells(rows, column).filter(|cell| test(cell)).count();
    passed > 0 && 2 * passed >= cells(rows, column).count()
}

fn is_numeric(rows: &[Row], column: usize) -> bool {
    mostly(rows, column, is_number)
}

/// A first row that has text where the others have numbers, or that names its word column.
pub fn are_odd_headings(first: &Row, rest: &[Row]) -> bool {
    let is_over_numbers = |column| !first.get(column).is_empty() && is_numeric(rest, column);
    let is_value = |cell: &str| {
        cell.contains(char::is_numeric) || is_placeholder(cell) || cell.parse::<f32>().is_ok()
    };
    let has_number = first.filled().any(is_value);
    let names_words = first.filled().any(|cell| {
        says(cell, &WORD) && !says(cell, &["fill", "term", "solution"]) && words(cell).len() == 1
    }) && first.filled().all(|cell| words(cell).len() <= 2);
    !has_number && (names_words || (0..first.cells.len()).any(is_over_numbers))
}

fn named(name: &str, headings: Option<&Row>, width: usize) -> Result<usize, Error> {
    let by_name =
        headings.and_then(|row| row.cells.iter().position(|it| it.eq_ignore_ascii_case(name)));
    let by_number =
        || name.parse::<usize>().ok().filter(|it| (1..=width).contains(it)).map(|it| it - 1);
    by_name.or_else(by_number).ok_or_else(|| {
        let known =
            headings.map_or(format!("1 to {width}"), |row| listed(row.filled().map(quoted), 12));
        Error::Input(format!("it has no column {}; its columns are {known}", quoted(name)))
    })
}

/// Of the columns with text, those that could have the words.
fn word_columns(rows: &[Row], texts: Vec<usize>) -> Vec<usize> {
    let is_lower =
        |column: usize| cells(rows, column).any(|cell| cell.contains(char::is_lowercase));
    let is_prose = |column: usize| mostly(rows, column, |cell| cell.contains(' '));
    let is_category = |column: usize| {
        rows.len() >= 4 && 2 * FxHashSet::from_iter(cells(rows, column)).len() <= rows.len()
    };
    let is_code =
        |column: usize| !mostly(rows, column, |cell| cell.starts_with(char::is_alphabetic));
    let tests: [&dyn Fn(usize) -> bool; 4] = [&is_code, &is_category, &is_prose, &is_lower];
    tests.into_iter().fold(texts, |left, is_other| {
        let fewer: Vec<usize> = left.iter().copied().filter(|&column| !is_other(column)).collect();
        if fewer.is_empty() { left } else { fewer }
    })
}

impl Columns {
    /// Chooses the columns. `rows` are the first few rows after any headings.
    pub fn of(headings: Option<Row>, rows: &[Row], choice: &Choice) -> Result<Self, Error> {
        let width = rows.iter().chain(&headings).map(|row| row.cells.len()).max().unwrap_or(0);
        let heading = |column: usize| headings.as_ref().map_or("", |row| row.get(column));
        let (numbers, mut texts): (Vec<usize>, Vec<usize>) = (0..width)
            .filter(|&column| cells(rows, column).next().is_some())
            .partition(|&column| is_numeric(rows, column));

        let is_about =
            |column| [&OTHER[..], SCORE[0], SCORE[1]].iter().any(|it| says(heading(column), it));
        let headed: Vec<usize> =
            (0..width).filter(|&it| says(heading(it), &WORD) && !is_about(it)).collect();
        if texts.iter().any(|&column| !is_about(column)) {
            texts.retain(|&column| !is_about(column));
        }
        let candidates = match () {
            () if !headed.is_empty() => headed,
            () if texts.is_empty() || texts[0] == 0 && numbers.first() == Some(&1) => vec![0],
            () => word_columns(rows, texts),
        };
        let word = match (&choice.word, &candidates[..]) {
            (Some(name), _) => named(name, headings.as_ref(), width)?,
            (None, &[only]) => only,
            (None, _) => {
                let [one, other] = [0, 1].map(|at| candidates[at] + 1);
                let advice = format!(
                    "say which with --word-column {one}, --word-column {other} or --word-column all"
                );
                let line = rows.iter().chain(&headings).next().map_or(1, |row| row.line);
                return Err(Error::Line(
                    line,
                    format!("the words could be in column {one} or {other}; {advice}"),
                ));
            }
        };

        let is_length = |column: usize| {
            rows.iter().all(|row| score(row.get(column)) == Some(length(row.get(word)) as f32))
        };
        let is_ordinal = |column: usize| {
            let numbers = cells(rows, column).map(|cell| score(cell.trim_end_matches(['.', ')'])));
            column < word && numbers.is_sorted_by(|a, b| a < b)
        };
        let could_score =
            |&it: &usize| it != word && !is_about(it) && !is_length(it) && !is_ordinal(it);
        let unheaded = numbers.into_iter().filter(could_score).min_by_key(|&column| column < word);
        let headed = SCORE
            .iter()
            .find_map(|known| (0..width).find(|&it| it != word && says(heading(it), known)));
        let score = match choice.score.as_deref() {
            Some("none") => None,
            Some(name) => Some(named(name, headings.as_ref(), width)?),
            None => headed.or(unheaded),
        };
        Ok(Self { word, score, headings })
    }

    /// A warning, if its headings could also be a word with a faulty score.
    pub fn doubt(&self) -> Option<String> {
        let guessed = self.headings.as_ref().filter(|row| !row.filled().any(is_known))?;
        Some(format!("line {}: this is taken for headings", guessed.line))
    }

    pub fn how(&self) -> String {
        let name = |column: usize| match self.headings.as_ref().map(|row| row.get(column)) {
            Some("") | None => format!("column {}", column + 1),
            Some(heading) => format!("the column {heading}"),
        };
        let scores =
            self.score.map_or(String::new(), |it| format!(" with scores from {}", name(it)));
        format!("from {}{scores}", name(self.word))
    }
}
