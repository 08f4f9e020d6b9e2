//! A sheet with a column for each exam, or for each student, and a mark in each cell.

use super::cell;
use super::grid::{Grid, Record};
use crate::read::legible;
use crate::timetable::read::heading::Noun;
use crate::timetable::read::roll::{has_digit, key};
use lopper_view::Error;
use lopper_view::text::quoted;

const TICKS: [char; 5] = ['✓', '✔', '☑', '✅', '√'];
const YES: &str = "1 1.0 y yes true on checked enrolled registered ja oui * • ● +";
const NO: &str = "0 0.0 n no false off unchecked nein non dropped withdrawn ☐ ❌";
const CROSSES: &str = "x × ✗ ✘ ☒";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Yes,
    /// Yes, except beside ticks.
    Cross,
    No,
    Other,
}

pub fn mark(cell: &str) -> Mark {
    let Some(cell) = cell::name(cell.trim_end_matches('\u{fe0f}')) else { return Mark::No };
    let is_in = |marks: &str| marks.split(' ').any(|mark| cell.eq_ignore_ascii_case(mark));
    match () {
        () if is_in(YES) || cell.strip_prefix(TICKS) == Some("") => Mark::Yes,
        () if is_in(NO) => Mark::No,
        () if is_in(CROSSES) => Mark::Cross,
        () => Mark::Other,
    }
}

pub fn is_mark(cell: &str) -> bool {
    mark(cell) != Mark::Other
}

/// The columns of marks, and how to read them.
pub struct Marks {
    pub columns: Vec<usize>,
    /// The keys of those that say yes, if they were asked for.
    asked: Option<Vec<String>>,
}

/// A form's tool repeats the heading in the cell.
fn mark_under(grid: &Grid, column: usize, cell: &str) -> Mark {
    if grid.headings.get(column).is_some_and(|heading| heading == cell) {
        Mark::Yes
    } else {
        mark(cell)
    }
}

/// Whether a column has some marks, and whether it has anything else.
fn contents(grid: &Grid, column: usize) -> (bool, bool) {
    let marks =
        Vec::from_iter(grid.values(column).into_iter().map(|it| mark_under(grid, column, it)));
    (marks.iter().any(|&it| it != Mark::Other), marks.contains(&Mark::Other))
}

/// Whether there are several of these columns, and they hold marks and nothing else.
pub fn fill(grid: &Grid, columns: &[usize]) -> bool {
    let is_clean =
        |&at: &usize| grid.column(at).all(|(_, cell)| mark_under(grid, at, cell) != Mark::Other);
    columns.len() > 1
        && !grid.headings.is_empty()
        && columns.iter().all(is_clean)
        && columns.iter().any(|&at| grid.column(at).next().is_some())
}

/// The columns whose headings could be names.
fn unexplained(grid: &Grid, owner: &[usize]) -> Vec<usize> {
    let is_free = |at: &usize| !owner.contains(at) && !grid.headings[*at].is_empty();
    let is_name = |it: &crate::timetable::read::heading::Heading| {
        it.noun == Noun::Unknown || it.noun < Noun::Section && (it.is_loose || it.ordinal.is_some())
    };
    grid.headed(is_name).into_iter().filter(is_free).collect()
}

/// The number of columns besides the owner's that have only marks.
pub fn count(grid: &Grid, owner: &[usize]) -> usize {
    unexplained(grid, owner).into_iter().filter(|&at| contents(grid, at) == (true, false)).count()
}

impl Marks {
    /// In these columns.
    pub fn of(
        grid: &Grid,
        columns: Vec<usize>,
        asked: Option<&Vec<String>>,
    ) -> Result<Self, Error> {
        for &at in &columns {
            legible(grid.headings.get(at).map_or("", String::as_str), grid.line)?;
        }
        let cells = || {
            grid.rows
                .iter()
                .flat_map(|row| columns.iter().map(move |&at| (row, at, grid.cell(row, at))))
        };
        let find =
            |wanted: Mark| cells().find(|&(_, at, cell)| mark_under(grid, at, cell) == wanted);
        let doubt = |(row, at, cell): (&Record, usize, &str)| {
            Err(row.fault(format!(
                "{} under {} could mean yes or no; list the marks that mean yes with --marks, \
                 or take any with --marks '*'",
                quoted(legible(cell, row.line)?),
                quoted(&grid.label(at))
            )))
        };
        if asked.is_none() {
            find(Mark::Other).map_or(Ok(()), doubt)?;
            let is_beside_yes = || {
                cells().any(|it| it.2.starts_with(TICKS))
                    || find(Mark::Yes).is_some() && find(Mark::No).is_none()
            };
            find(Mark::Cross).filter(|_| is_beside_yes()).map_or(Ok(()), doubt)?;
        }
        Ok(Self { columns, asked: asked.cloned() })
    }

    /// In the columns whose headings are names. `flag` lists them where that is in doubt.
    pub fn find(
        grid: &Grid,
        owner: &[usize],
        asked: Option<&Vec<String>>,
        flag: &str,
    ) -> Result<Option<Self>, Error> {
        let free = unexplained(grid, owner);
        let is_wanted =
            |at| asked.is_some_and(|asked| grid.column(at).any(|it| says_yes(asked, it.1)));
        let has_marks =
            Vec::from_iter(free.iter().map(|&at| contents(grid, at).0 || is_wanted(at)));
        let (Some(first), Some(last)) =
            (has_marks.iter().position(|&it| it), has_marks.iter().rposition(|&it| it))
        else {
            return Ok(None);
        };
        let is_code = |&at: &usize| has_digit(&grid.headings[at]);
        let has_codes =
            2 * free[first..=last].iter().filter(|at| is_code(at)).count() > last - first + 1;
        // Text to the left or the right is about the row, unless its heading is like the others.
        let is_inside = |&(place, at): &(usize, &usize)| {
            (first..=last).contains(&place)
                || has_codes && is_code(at)
                || place > last && !contents(grid, *at).1
        };
        let columns = Vec::from_iter(free.iter().enumerate().filter(is_inside).map(|(_, &at)| at));
        let is_odd = |at: &usize| has_codes && !is_code(at) && grid.column(*at).next().is_some();
        // A column of marks amid the others is one of them, whatever its heading usually means.
        let is_amid = |&at: &usize| !free.contains(&at) && contents(grid, at) == (true, false);
        let odd = columns
            .iter()
            .copied()
            .find(is_odd)
            .or_else(|| (free[first]..free[last]).find(is_amid));
        if let Some(at) = odd {
            return Err(grid.fault(format!(
                "the marks under {} may or may not be enrolments; list the columns that are with \
                 --{flag}-column, as in {}-{}",
                quoted(&grid.label(at)),
                columns[0] + 1,
                columns[columns.len() - 1] + 1
            )));
        }
        (columns.len() > 1 || asked.is_some()).then(|| Self::of(grid, columns, asked)).transpose()
    }

    pub fn is_set(&self, grid: &Grid, row: &Record, column: usize) -> bool {
        let cell = grid.cell(row, column);
        match &self.asked {
            _ if cell.is_empty() => false,
            Some(asked) => says_yes(asked, cell),
            None => mark_under(grid, column, cell) != Mark::No,
        }
    }
}

fn says_yes(asked: &[String], cell: &str) -> bool {
    asked.contains(&key(cell)) || asked == ["*"] && mark(cell) != Mark::No
}
