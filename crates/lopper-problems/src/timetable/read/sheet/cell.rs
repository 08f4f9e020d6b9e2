//! The name that a cell holds, if it holds one.

use crate::common::read::legible;
use crate::common::read::list::is_placeholder;
use crate::timetable::read::normalise::{has_digit, is_digits};
use lopper_model::Error;
use lopper_model::text::quoted;
use std::borrow::Cow;

/// What registrars put for no exam, besides what any sheet has for nothing.
const NOTHING: [&str; 16] = [
    "na",
    "n.a.",
    "n.a",
    "n/a.",
    "nil",
    "tba",
    "tbc",
    "tbd",
    "no exam",
    "not applicable",
    "not taken",
    "free",
    "free period",
    "(blank)",
    "(none)",
    "\\n",
];

/// What a spreadsheet puts in a cell whose formula failed.
const ERRORS: [&str; 5] = ["#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"];

/// Real names that look like placeholders.
const NAMES: [&str; 3] = ["Nan", "Na", "Nil"];

fn is_nothing(cell: &str) -> bool {
    let is_word = is_placeholder(cell) || NOTHING.iter().any(|it| cell.eq_ignore_ascii_case(it));
    is_word && !NAMES.contains(&cell) || cell.chars().all(|it| "-–—_.?/\"〃 ".contains(it))
}

/// A cell without any trailing comment, and without quotes that the CSV reader has left in it.
fn bare(cell: &str) -> Option<&str> {
    // Most cells of a large sheet are codes.
    if cell.bytes().all(|it| it.is_ascii_alphanumeric()) && has_digit(cell) {
        return Some(cell);
    }
    let is_comment = |&(at, _): &(usize, &str)| {
        cell[..at].ends_with(' ')
            && cell[at + 1..]
                .strip_prefix(' ')
                .is_some_and(|it| it.starts_with(char::is_alphabetic))
    };
    let cell = cell.match_indices('#').find(is_comment).map_or(cell, |(at, _)| &cell[..at]).trim();
    let inside = cell.trim_matches('"');
    Some(if inside.contains('"') { cell } else { inside.trim() }).filter(|name| !is_nothing(name))
}

/// Whether a name is only read as it is with a `'` before it, as in a spreadsheet.
fn needs_apostrophe(name: &str) -> bool {
    let name = name.trim_start_matches('\'');
    bare(name) != Some(name)
}

/// A cell's name, or `None` if it is empty or a placeholder.
pub fn name(cell: &str) -> Option<&str> {
    let escaped = cell.strip_prefix('\'').filter(|rest| !rest.is_empty() && needs_apostrophe(rest));
    escaped.or_else(|| bare(cell))
}

/// The cell that holds exactly this name.
pub fn holding(name: &str) -> Cow<'_, str> {
    if needs_apostrophe(name) { format!("'{name}").into() } else { name.into() }
}

/// Returns a name on one line. It fails if the name was damaged in decoding or by a spreadsheet.
pub fn intact(name: &str, line: usize) -> Result<Cow<'_, str>, Error> {
    // A long number may have been rounded to `1.23457E+11`.
    let is_rounded = name.starts_with(char::is_numeric)
        && name.split_once("E+").is_some_and(|it| it.0.contains(['.', ',']) && is_digits(it.1));
    if is_rounded || ERRORS.contains(&name) {
        let cause =
            format!("a spreadsheet has put {} in place of a name or a number", quoted(name));
        return Err(Error::Line(line, format!("{cause}; export the column as text")));
    }
    legible(name, line).map(on_one_line)
}

/// Joins the lines of a name that was wrapped in its cell.
pub fn on_one_line(name: &str) -> Cow<'_, str> {
    match name.contains(['\n', '\r']) {
        true => name.split_whitespace().collect::<Vec<_>>().join(" ").into(),
        false => name.into(),
    }
}
