//! Leaves out the rows that are no enrolments: comments, totals, and those that were dropped.

use super::asked::{self, Asked, Blank, Condition};
use super::grid::{Grid, Record};
use super::marks::{self, Mark};
use crate::read::table::{says, words};
use crate::read::{dropped, legible};
use crate::timetable::read::heading::Noun;
use crate::timetable::read::roll::{has_digit, is_digits, key};
use lopper_view::Error;
use lopper_view::text::{listed, quoted};
use rustc_hash::FxHashSet;

/// How the words of a status begin when the student sits the exam, and when not.
const SITS: &str = "enrol regist activ confirm enter current approv accept added student learner \
                    regular resit retak repeat full part";
const LEFT: &str = "drop withdr cancel delet remov inactiv unenrol deregist unregist reject \
                    exempt wait teacher editingteacher instructor observer designer grader";

/// What says in any column that a row may be no enrolment.
const ALARMS: [&str; 5] = ["dropped", "withdrawn", "withdrew", "cancelled", "canceled"];

/// Whether a student with this status sits the exam, if that can be told.
fn sits(status: &str) -> Option<bool> {
    let words = words(status);
    let begins =
        |stems: &str| words.iter().any(|word| stems.split(' ').any(|stem| word.starts_with(stem)));
    match marks::mark(status) {
        Mark::Yes => Some(true),
        Mark::No if !status.is_empty() => Some(false),
        _ if says(status, &["not", "non"]) => (!begins(LEFT)).then_some(false),
        _ if begins(LEFT) || says(status, &["ta"]) => Some(false),
        _ => (begins(SITS) || words == ["ok"]).then_some(true),
    }
}

/// Whether a row's first cell says that it is a total, or when and where the report was printed.
fn is_footer(cell: &str) -> bool {
    const TOTALS: [&str; 4] = ["total", "totals", "subtotal", "count"];
    const FILLERS: &str = "grand of number students candidates rows records entries enrolments";
    let has = |stem: &str| {
        cell.as_bytes().windows(stem.len()).any(|it| it.eq_ignore_ascii_case(stem.as_bytes()))
    };
    if !["total", "count", "ted ", "page "].into_iter().any(has) {
        return false;
    }
    let words = words(cell);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let is_filler = |word: &&str| is_digits(word) || FILLERS.split(' ').any(|it| it == *word);
    match words[..] {
        ["printed" | "generated" | "exported" | "created", "on" | "by" | "at", ..] => true,
        ["printed" | "generated" | "exported" | "page", next, ..] => is_digits(next),
        _ => words.iter().rfind(|word| !is_filler(word)).is_some_and(|it| TOTALS.contains(it)),
    }
}

/// Leaves out the rows that `is_out` picks, and returns their lines.
fn remove(grid: &mut Grid, is_out: impl Fn(&Grid, &Record) -> bool) -> Vec<usize> {
    let mut rows = std::mem::take(&mut grid.rows);
    let lines = rows.extract_if(.., |row| is_out(grid, row)).map(|row| row.line).collect();
    grid.rows = rows;
    lines
}

fn remove_comments(grid: &mut Grid) {
    let first = |grid: &Grid, row: &Record| grid.cell(row, 0).starts_with('#');
    // Where most rows begin so, it is part of their numbers.
    let is_prefix = 2 * grid.rows.iter().filter(|row| first(grid, row)).count() > grid.rows.len();
    remove(grid, |grid, row| {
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

/// The values of a column that say that the student does not sit the exam.
fn departures(grid: &Grid, column: usize) -> Result<FxHashSet<String>, Error> {
    let (noun, values) = (grid.noun(column), grid.values(column));
    let is_empty = |row: &Record| super::cell::name(grid.cell(row, column)).is_none();
    let has_ticks = values.iter().all(|value| marks::is_mark(value));
    let verdict = |value: &str| match (noun, marks::mark(value)) {
        (Noun::Status, _) => {
            sits(value).or((values.len() == 1 && !grid.rows.iter().any(is_empty)).then_some(true))
        }
        (Noun::Staying, mark) if has_ticks => Some(mark != Mark::No),
        (Noun::Leaving, Mark::No) => Some(true),
        (Noun::Leaving, Mark::Yes | Mark::Cross) => Some(false),
        // A date that every row has is a deadline.
        (Noun::Leaving, _) if has_digit(value) => grid.rows.iter().any(is_empty).then_some(false),
        (Noun::Leaving, _) => sits(value),
        _ => (!ALARMS.iter().any(|alarm| value.eq_ignore_ascii_case(alarm))).then_some(true),
    };
    let verdicts = Vec::from_iter(values.iter().map(|&value| (value, verdict(value))));
    let unknown = FxHashSet::from_iter(verdicts.iter().filter(|it| it.1.is_none()).map(|it| it.0));
    if let Some((row, value)) = grid.column(column).find(|(_, value)| unknown.contains(value)) {
        let (value, name) = (quoted(legible(value, row.line)?), grid.argument(&[column]));
        return Err(row.fault(format!(
            "a row whose {} is {value} may or may not be an enrolment; keep some rows with \
             --where {name}=VALUE,VALUE, leave some out with --where {name}'!'=VALUE, or keep all \
             with --where {name}='*'",
            grid.label(column)
        )));
    }
    let mut out = FxHashSet::from_iter(
        verdicts.iter().filter(|it| it.1 == Some(false)).map(|it| it.0.into()),
    );
    let says_no = !out.is_empty();
    out.extend(
        (noun == Noun::Staying && has_ticks && !says_no && !values.is_empty()).then(String::new),
    );
    Ok(out)
}

/// The column of a condition.
pub fn column_of(grid: &Grid, condition: &Condition) -> Result<usize, Error> {
    let lost =
        || grid.fault(format!("--where names {}, which is no column", quoted(condition.column)));
    Ok(asked::columns(condition.column, &grid.headings, grid.width).ok_or_else(lost)?[0])
}

pub fn apply(grid: &mut Grid, asked: &Asked, warnings: &mut Vec<String>) -> Result<(), Error> {
    remove_comments(grid);
    let footers = remove(grid, |grid, row| {
        (0..row.len()).map(|at| grid.cell(row, at)).find(|it| !it.is_empty()).is_some_and(is_footer)
    });
    warnings.extend(dropped(&footers, "a total or a footer is no enrolment"));
    if asked.blank == Some(Blank::Above) {
        grid.fill_down(&merged(grid, asked));
    }

    let mut settled = Vec::new();
    for condition in &asked.conditions {
        let column = column_of(grid, condition)?;
        let values: FxHashSet<String> = grid.values(column).into_iter().map(key).collect();
        if let Some(value) = condition.wanted().find(|value| !values.contains(*value)) {
            warnings.push(format!("no row's {} is {}", grid.label(column), quoted(value)));
        }
        let lines = remove(grid, |grid, row| !condition.holds(grid.cell(row, column)));
        warnings.extend(dropped(&lines, &format!("--where says of {}", grid.label(column))));
        settled.push(column);
    }
    let may_say = |&at: &usize| !grid.noun(at).is_person() && !grid.noun(at).is_exam();
    let columns = Vec::from_iter((0..grid.headings.len()).filter(may_say));
    // In a grid of marks, a word is about one exam and not about the row.
    let has_exams = asked.marks.is_none() && !grid.headed(|it| it.noun.is_exam()).is_empty();
    for column in columns.into_iter().filter(|column| !settled.contains(column)) {
        if !has_exams && grid.noun(column) == Noun::Unknown {
            continue;
        }
        let out = departures(grid, column)?;
        let lines = remove(grid, |grid, row| {
            out.contains(super::cell::name(grid.cell(row, column)).unwrap_or_default())
        });
        let mut values = Vec::from_iter(out.iter().map(|value| quoted(value)));
        values.sort();
        let why = format!("the column {} has {}", grid.label(column), listed(values, 4));
        warnings.extend(dropped(&lines, &why));
    }
    Ok(())
}
