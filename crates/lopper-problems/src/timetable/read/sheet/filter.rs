//! Leaves out the rows that are no enrolments: comments, totals, and those that were dropped.

use super::asked::{self, Asked, Blank, Condition};
use super::grid::{Grid, Record};
use super::status;
use crate::common::read::dropped;
use crate::common::read::table::words;
use crate::timetable::read::normalise::{is_digits, key};
use crate::timetable::read::vocabulary::Noun;
use lopper_model::Error;
use lopper_model::text::quoted;
use rustc_hash::FxHashSet;

/// Whether a row's first cell says that it is a total or a length, or who made the report and when.
fn is_footer(cell: &str) -> bool {
    const TOTALS: [&str; 3] = ["total", "totals", "subtotal"];
    const FILLERS: &str = "grand of number students candidates rows records entries enrolments \
                           sitting taking enrolled entered pupils in h hrs hours min mins minutes";
    let has = |stem: &str| {
        cell.as_bytes().windows(stem.len()).any(|it| it.eq_ignore_ascii_case(stem.as_bytes()))
    };
    if !["total", "count", "ed ", "page ", "number ", "no", "duration", "length"]
        .into_iter()
        .any(has)
    {
        return false;
    }
    let words = words(cell);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let is_filler = |word: &&str| is_digits(word) || FILLERS.split(' ').any(|it| it == *word);
    match words[..] {
        ["printed" | "generated" | "exported" | "created", "on" | "by" | "at", ..] => true,
        ["printed" | "generated" | "exported" | "page", next, ..] => is_digits(next),
        ["prepared" | "checked" | "approved" | "signed" | "compiled" | "verified", "by", ..] => {
            true
        }
        ["number" | "no", ref rest @ ..] if rest.iter().all(|it| is_digits(it)) => false,
        ["count" | "headcount" | "number" | "no" | "duration" | "length", ref rest @ ..]
        | ["exam", "duration" | "length", ref rest @ ..] => rest.iter().all(is_filler),
        _ => words.iter().rfind(|word| !is_filler(word)).is_some_and(|it| TOTALS.contains(it)),
    }
}

fn remove_comments(grid: &mut Grid) {
    let first = |grid: &Grid, row: &Record| grid.cell(row, 0).starts_with('#');
    // Where most rows begin so, it is part of their numbers.
    let is_prefix = 2 * grid.rows.iter().filter(|row| first(grid, row)).count() > grid.rows.len();
    grid.remove(|grid, row| {
        let cell = grid.cell(row, 0);
        let is_error = cell.ends_with(['!', '?']) && !cell.contains(' ') || cell == "#N/A";
        let is_number = cell.starts_with('#') && is_digits(&cell[1..]);
        cell.starts_with("# ") || first(grid, row) && !is_prefix && !is_error && !is_number
    });
}

/// The columns whose cells may be merged: those that name something, and have an empty cell.
fn merged(grid: &Grid, asked: &Asked) -> Vec<usize> {
    let keys = asked.columns().filter_map(|it| asked::keys_of(it.1, &grid.headings, grid.width));
    let named: FxHashSet<usize> = keys.flatten().flatten().collect();
    let is_name = |at: &usize| named.contains(at) || grid.noun(*at) <= Noun::Centre;
    let has_gap = |&at: &usize| grid.rows.iter().any(|row| grid.cell(row, at).is_empty());
    let is_listed = |&at: &usize| grid.meanings.get(at).is_some_and(|it| it.ordinal.is_some());
    (0..grid.width).filter(is_name).filter(|at| has_gap(at) && !is_listed(at)).collect()
}

/// The column of a condition.
pub fn column_of(grid: &Grid, condition: &Condition) -> Result<usize, Error> {
    let lost =
        || grid.fault(format!("--where names {}, which is no column", quoted(condition.column)));
    Ok(asked::columns(condition.column, &grid.headings, grid.width).ok_or_else(lost)?[0])
}

pub fn apply(grid: &mut Grid, asked: &Asked, warnings: &mut Vec<String>) -> Result<(), Error> {
    remove_comments(grid);
    let footers = grid.remove(|grid, row| {
        (0..row.len()).map(|at| grid.cell(row, at)).find(|it| !it.is_empty()).is_some_and(is_footer)
    });
    warnings.extend(dropped(&footers, "a total or a footer is no enrolment"));
    if asked.blank == Some(Blank::Above) {
        grid.fill_down(&merged(grid, asked));
    }

    for section in grid.headed(|it| it.noun == Noun::Section && asked.exams.is_empty()) {
        for course in grid.headed(|it| (Noun::Course..=Noun::Unit).contains(&it.noun)) {
            grid.cut_sections(course, section);
        }
    }

    let mut settled = Vec::new();
    for condition in &asked.conditions {
        let column = column_of(grid, condition)?;
        let values: FxHashSet<String> = grid.values(column).into_iter().map(key).collect();
        if let Some(value) = condition.wanted().find(|value| !values.contains(*value)) {
            warnings.push(format!("no row's {} is {}", grid.label(column), quoted(value)));
        }
        let lines = grid.remove(|grid, row| !condition.holds(grid.cell(row, column)));
        warnings
            .extend(dropped(&lines, &format!("--where asks for another {}", grid.label(column))));
        settled.push(column);
    }
    status::apply(grid, asked, &settled, warnings)
}
