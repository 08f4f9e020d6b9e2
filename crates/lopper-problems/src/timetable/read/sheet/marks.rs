//! A sheet with a column for each exam, or for each student, and a mark in each cell.

use super::cell;
use super::grid::{Grid, Record};
use crate::common::read::legible;
use crate::common::read::number::whole;
use crate::timetable::read::heading::Heading;
use crate::timetable::read::normalise::key;
use crate::timetable::read::vocabulary::Noun;
use lopper_model::Error;
use lopper_model::text::quoted;
use rustc_hash::FxHashMap;

const TICKS: [char; 5] = ['✓', '✔', '☑', '✅', '√'];
const YES: &str = "1 y yes true on checked enrolled registered ja oui * • ● +";
const NO: &str = "0 n no false off unchecked nein non dropped withdrawn ☐ ❌";
const CROSSES: &str = "x × ✗ ✘ ☒";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Yes,
    /// A cross means yes, unless the sheet also has ticks.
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
        // As a spreadsheet formats them: `1.00`, but not the code `01`.
        () if cell.contains('.') && whole(cell) == Some(1) => Mark::Yes,
        () if cell.contains('.') && whole(cell) == Some(0) => Mark::No,
        () => Mark::Other,
    }
}

pub fn is_mark(cell: &str) -> bool {
    mark(cell) != Mark::Other
}

/// The columns of marks, and how to read them.
pub struct Marks {
    pub columns: Vec<usize>,
    /// The marks that mean yes, normalised, if the user has named them.
    asked: Option<Vec<String>>,
}

/// The mark in a cell. Online forms tick a box by repeating its heading in the cell.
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
    let is_name = |it: &Heading| {
        it.noun == Noun::Unknown || it.noun < Noun::Section && (it.is_loose || it.ordinal.is_some())
    };
    grid.headed(is_name).into_iter().filter(is_free).collect()
}

/// The number of columns besides the owner's that have only marks.
pub fn count(grid: &Grid, owner: &[usize]) -> usize {
    unexplained(grid, owner).into_iter().filter(|&at| contents(grid, at) == (true, false)).count()
}

/// Whether a heading is like `MA101`.
fn is_code(grid: &Grid, column: usize) -> bool {
    grid.headings[column].as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit))
}

fn are_codes(grid: &Grid, columns: &[usize]) -> bool {
    2 * columns.iter().filter(|&&at| is_code(grid, at)).count() > columns.len()
}

/// Finds a column of marks that may have been wrongly included or left out. `Boarder` may be
/// included, although its heading or its marks differ from the rest. `Form design` may be left out,
/// because it has a word that other headings use.
fn odd_one(grid: &Grid, columns: &[usize], owner: &[usize]) -> Option<usize> {
    let style = |at: usize| {
        let is_yes = |&(_, cell): &(_, &str)| matches!(mark(cell), Mark::Yes | Mark::Cross);
        grid.column(at).find(is_yes).map(|(_, cell)| key(cell))
    };
    let mut styles = FxHashMap::<String, usize>::default();
    columns.iter().filter_map(|&at| style(at)).for_each(|it| *styles.entry(it).or_default() += 1);
    let (has_codes, has_style) =
        (are_codes(grid, columns), styles.values().any(|&count| count > 2));
    let is_unlike = |&at: &usize| {
        style(at)
            .is_some_and(|own| has_codes && !is_code(grid, at) || has_style && styles[&own] == 1)
    };
    let is_missed = |at: &usize| {
        let is_amid = (columns[0]..columns[columns.len() - 1]).contains(at);
        columns.binary_search(at).is_err()
            && !owner.contains(at)
            && (is_amid || grid.meanings[*at].is_loose && !has_codes)
            && contents(grid, *at) == (true, false)
    };
    columns.iter().copied().find(is_unlike).or_else(|| (0..grid.headings.len()).find(is_missed))
}

impl Marks {
    /// The marks in these columns.
    pub fn of(grid: &Grid, columns: Vec<usize>, asked: Option<&[String]>) -> Result<Self, Error> {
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
        Ok(Self { columns, asked: asked.map(Vec::from) })
    }

    /// The marks in the columns whose headings are names. If those are in doubt, the error suggests
    /// `flag`.
    pub fn find(
        grid: &Grid,
        owner: &[usize],
        asked: Option<&[String]>,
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
        let has_codes = are_codes(grid, &free[first..=last]);
        // Text to the left or the right is about the row, unless it is like the marks.
        let is_inside = |&(place, &at): &(usize, &usize)| {
            let is_tally = grid.column(at).all(|(_, cell)| whole(cell).is_some_and(|it| it < 4));
            let is_sparse = grid.column(at).count() < grid.rows.len();
            let is_short = || grid.column(at).all(|(_, cell)| cell.chars().count() <= 2);
            let is_filled = grid.column(at).next().is_some();
            (first..=last).contains(&place)
                || has_codes && is_code(grid, at)
                || !has_codes
                    && (is_tally || is_sparse && is_short())
                    && (is_filled || place > last)
        };
        let columns = Vec::from_iter(free.iter().enumerate().filter(is_inside).map(|(_, &at)| at));
        if let Some(at) = odd_one(grid, &columns, owner).filter(|_| asked.is_none()) {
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
