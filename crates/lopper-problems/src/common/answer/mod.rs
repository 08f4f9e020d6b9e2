//! Shared code for reading a learner's solution, in which things are named or numbered and may be
//! given values.

pub(crate) mod assignment;
mod things;

pub(crate) use things::Things;

use crate::common::read::table::{Row, says};
use lopper_model::Error;
use lopper_model::answer::{Kind, Token};
use std::ops::RangeInclusive;

/// The column that has one of these headings, in a row that has no number.
pub(crate) fn column(row: &Row, known: &[&str]) -> Option<usize> {
    let are_headings = !row.cells.iter().any(|cell| cell.contains(char::is_numeric));
    row.cells.iter().position(|cell| says(cell, known)).filter(|_| are_headings)
}

/// Fails if there are more values than a solution has, as some of them must then mean something
/// else. Several whole solutions pass.
pub(crate) fn require_no_more(
    values: &[Token],
    lengths: RangeInclusive<usize>,
) -> Result<(), Error> {
    let (given, most) = (values.len(), *lengths.end());
    match values.get(most).filter(|_| !groups(values).all(|it| lengths.contains(&it.len()))) {
        Some(extra) => Err(extra.fault(format!(
            "there are {given} values, but a solution has at most {most}; leave the others out"
        ))),
        None => Ok(()),
    }
}

/// The runs of values between brackets and the ends of lines.
pub(crate) fn groups<'v, 'a>(values: &'v [Token<'a>]) -> impl Iterator<Item = &'v [Token<'a>]> {
    values.chunk_by(|_, next| !next.gap.is_edge())
}

/// Pairs the values up, if each first one is assigned the second, as in `1: 2` or `x1 = 2`.
pub(crate) fn bound_pairs<'v, 'a>(values: &'v [Token<'a>]) -> Option<&'v [[Token<'a>; 2]]> {
    match values.as_chunks() {
        (pairs @ [_, ..], []) if pairs.iter().all(|[_, value]| value.gap.binds) => Some(pairs),
        _ => None,
    }
}

/// Whether a word stands for 1 or for 0.
pub(crate) fn is_truth(word: &str) -> bool {
    ["true", "false", "yes", "no"].iter().any(|truth| truth.eq_ignore_ascii_case(word))
}

/// A 1 or a 0, however it is written.
pub(crate) fn bit(value: &Token) -> Option<bool> {
    match value.number() {
        Some(bit @ (0 | 1)) => Some(bit == 1),
        None if value.kind == Kind::Word && is_truth(value.text) => {
            Some(value.is_one_of(&["true", "yes"]))
        }
        _ => None,
    }
}

/// The rows of a grid, a line for each, if a program printed it as a list of strings or of lists.
pub(crate) fn listed_rows(text: &str) -> Option<String> {
    let body = &text[text.find(['[', '('])?..];
    let is_cell = |cell: &str| cell.trim().chars().count() <= 2;
    let strings: Vec<&str> = body.split(['"', '\'']).skip(1).step_by(2).collect();
    let is_nested = body[1..].contains(['[', '(']);
    let are_cells = is_nested && strings.iter().all(|it| is_cell(it));
    if !strings.is_empty() && !are_cells {
        return Some(strings.join("\n"));
    }
    let row = |list: &str| {
        let cells = list.rsplit(['[', '(']).next().unwrap_or_default().split([',', ' ', '\n']);
        let cells =
            cells.map(|cell| cell.trim_matches(['"', '\''])).filter(|cell| !cell.is_empty());
        Some(Vec::from_iter(cells).join(" ")).filter(|_| list.contains(['[', '(']))
    };
    is_nested.then(|| Vec::from_iter(body.split([']', ')']).filter_map(row)).join("\n"))
}
