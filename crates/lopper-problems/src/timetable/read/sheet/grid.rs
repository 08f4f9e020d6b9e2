//! The cells under a sheet's headings, and how its columns depend on each other.

use super::cell;
use crate::common::read::table::Row;
use crate::timetable::read::heading::Heading;
use crate::timetable::read::normalise::{has_digit, student_key};
use crate::timetable::read::vocabulary::Noun;
use lopper_model::escape::terminal;
use lopper_model::text::joined;
use lopper_model::{Error, within};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::ops::Range;

/// The most columns, which is as many as a spreadsheet can have.
const MOST_COLUMNS: usize = 16_384;
/// The most cells, counting the empty ones.
const MOST_CELLS: usize = 200_000_000;

/// The columns that together hold one name, such as a subject and its paper.
pub type Key = Vec<usize>;

/// A row of a [`Grid`].
#[derive(Clone)]
pub struct Record {
    pub line: usize,
    cells: Range<usize>,
}

#[derive(Default)]
pub struct Grid {
    /// The headings as they are written. There may be none.
    pub headings: Vec<String>,
    /// What each heading means.
    pub meanings: Vec<Heading>,
    /// The line of the headings, or else that of the first row.
    pub line: usize,
    /// The rows above the headings.
    pub titles: Vec<Row>,
    pub rows: Vec<Record>,
    /// The number of cells in the widest row.
    pub width: usize,
    /// Every cell's text, one after another, and where each is.
    text: String,
    cells: Vec<Range<u32>>,
}

/// Groups the rows by a name. Rows that have the same name get the same number, and a row with no
/// name gets 0.
pub struct Groups(pub Vec<u32>);

impl Record {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn fault(&self, cause: impl ToString) -> Error {
        Error::Line(self.line, cause.to_string())
    }
}

impl Grid {
    /// A grid with no rows yet. A heading that appears twice counts as numbered.
    pub fn new(headings: Vec<String>, line: usize, titles: Vec<Row>) -> Result<Self, Error> {
        let width = within(headings.len(), MOST_COLUMNS, "columns")?;
        let mut meanings: Vec<Heading> = headings.iter().map(|it| Heading::of(it)).collect();
        let mut places = FxHashMap::<&str, Vec<usize>>::default();
        headings.iter().enumerate().for_each(|(at, it)| places.entry(it).or_default().push(at));
        for namesakes in places.values().filter(|namesakes| namesakes.len() > 1) {
            for (count, &at) in namesakes.iter().enumerate() {
                meanings[at].ordinal = Some((count + 1).to_string());
            }
        }
        Ok(Self { headings, meanings, line, titles, width, ..Self::default() })
    }

    pub fn push(&mut self, row: &Row) -> Result<(), Error> {
        let first = self.cells.len();
        for cell in &row.cells {
            let start = self.text.len() as u32;
            self.text.push_str(cell);
            self.cells.push(start..self.text.len() as u32);
        }
        self.rows.push(Record { line: row.line, cells: first..self.cells.len() });
        self.width = self.width.max(row.cells.len());
        within(self.width, MOST_COLUMNS, "columns")
            .and_then(|width| within(width.saturating_mul(self.rows.len()), MOST_CELLS, "cells"))
            .and_then(|_| within(self.text.len(), u32::MAX as usize / 2, "bytes"))
            .map_or_else(|error| Err(row.fault(error)), |_| Ok(()))
    }

    /// A cell, which is empty past the end of its row.
    pub fn cell(&self, row: &Record, column: usize) -> &str {
        let span = self.cells[row.cells.clone()].get(column);
        span.map_or("", |span| &self.text[span.start as usize..span.end as usize])
    }

    /// The cells of a column that are not empty or placeholders, each with its row.
    pub fn column(&self, column: usize) -> impl Iterator<Item = (&Record, &str)> {
        self.rows.iter().filter_map(move |row| Some((row, cell::name(self.cell(row, column))?)))
    }

    /// The distinct values of a column, without empty cells and placeholders.
    pub fn values(&self, column: usize) -> FxHashSet<&str> {
        let cells: FxHashSet<&str> =
            self.rows.iter().fold(FxHashSet::default(), |mut cells, row| {
                cells.insert(self.cell(row, column));
                cells
            });
        cells.into_iter().filter_map(cell::name).collect()
    }

    /// The heading of a column, as the name of what a row has there.
    pub fn name_above(&self, row: &Record, column: usize) -> Result<Cow<'_, str>, Error> {
        let heading = self.headings.get(column).filter(|heading| !heading.is_empty());
        let lost = || row.fault(format!("column {} has no heading", column + 1));
        cell::intact(heading.ok_or_else(lost)?, self.line)
    }

    /// Leaves out the rows that `is_out` picks, and returns their lines.
    pub fn remove(&mut self, is_out: impl Fn(&Self, &Record) -> bool) -> Vec<usize> {
        let mut rows = std::mem::take(&mut self.rows);
        let lines = rows.extract_if(.., |row| is_out(self, row)).map(|row| row.line).collect();
        self.rows = rows;
        lines
    }

    /// Gives a row's empty cells in these columns, up to its first that is not empty, the text of
    /// the cell above.
    pub fn fill_down(&mut self, columns: &[usize]) {
        let mut above = vec![0..0; columns.len()];
        for row in &self.rows {
            let mut is_leading = true;
            for (&column, above) in columns.iter().zip(&mut above) {
                let Some(cell) = self.cells[row.cells.clone()].get_mut(column) else { break };
                is_leading &= cell.start == cell.end;
                if is_leading { cell.clone_from(above) } else { above.clone_from(cell) }
            }
        }
    }

    /// Makes `MATH101-01` into `MATH101`, if every course ends so with its row's section.
    pub fn cut_sections(&mut self, course: usize, section: usize) {
        let stem = |(row, _): (&Record, &str)| {
            let (stem, end) = self.cell(row, course).rsplit_once(['-', '_', '.', '/', ' '])?;
            let is_section = student_key(end) == student_key(self.cell(row, section));
            (is_section && has_digit(stem)).then_some((row.cells.start + course, stem.len() as u32))
        };
        let stems: Option<Vec<_>> = self.column(course).map(stem).collect();
        for (at, length) in stems.unwrap_or_default() {
            self.cells[at].end = self.cells[at].start + length;
        }
    }

    /// The columns whose headings are like this.
    pub fn headed(&self, is_like: impl Fn(&Heading) -> bool) -> Vec<usize> {
        (0..self.meanings.len()).filter(|&at| is_like(&self.meanings[at])).collect()
    }

    pub fn noun(&self, column: usize) -> Noun {
        self.meanings.get(column).map_or(Noun::Unknown, |meaning| meaning.noun)
    }

    pub fn is_plural(&self, column: usize) -> bool {
        self.meanings.get(column).is_some_and(|meaning| meaning.is_plural)
    }

    /// A column's heading, or its number if it has none.
    pub fn label(&self, column: usize) -> String {
        match self.headings.get(column).filter(|heading| !heading.is_empty()) {
            Some(heading) => terminal(&cell::on_one_line(heading)),
            None => (column + 1).to_string(),
        }
    }

    /// A key written as the value of a flag, and quoted for a shell.
    pub fn argument(&self, key: &[usize]) -> String {
        let name = |&column: &usize| {
            let (label, is_plain) =
                (self.label(column), |it: char| it.is_alphanumeric() || " _.".contains(it));
            let is_alone = self.headings.iter().filter(|it| **it == label).count() == 1;
            let is_safe =
                is_alone && label.chars().all(is_plain) && label.parse::<usize>().is_err();
            if is_safe { label } else { (column + 1).to_string() }
        };
        let text = joined(key.iter().map(name), "+");
        if text.contains(' ') { format!("'{text}'") } else { text }
    }

    /// An error that offers these readings, each as a value of `--student-column` or `--exam-column`.
    pub fn doubt(&self, cause: &str, side: &str, readings: &[&[usize]]) -> Error {
        let flags = readings.iter().map(|key| format!("--{side}-column {}", self.argument(key)));
        self.fault(format!("{cause}; choose with {}", joined(flags, " or ")))
    }

    /// An error that names the line of the headings.
    pub fn fault(&self, cause: impl ToString) -> Error {
        Error::Line(self.line, cause.to_string())
    }

    pub fn groups(&self, key: &[usize]) -> Groups {
        let each = key.iter().map(|&column| {
            let (mut by_text, mut by_key) = (FxHashMap::default(), FxHashMap::default());
            let mut group = |text| {
                let next = by_key.len() as u32 + 1;
                cell::name(text).map_or(0, |it| *by_key.entry(student_key(it)).or_insert(next))
            };
            let cells = self.rows.iter().map(|row| self.cell(row, column));
            Groups(cells.map(|text| *by_text.entry(text).or_insert_with(|| group(text))).collect())
        });
        each.reduce(|all, next| all.with(&next))
            .unwrap_or_else(|| Groups((1..=self.rows.len() as u32).collect()))
    }
}

impl Groups {
    /// Groups together the rows that are together in both groupings.
    pub fn with(&self, other: &Self) -> Self {
        let mut numbers = FxHashMap::from_iter([((0, 0), 0)]);
        let number = |(&own, &other)| {
            let next = numbers.len() as u32;
            *numbers.entry((own, other)).or_insert(next)
        };
        Self(self.0.iter().zip(&other.0).map(number).collect())
    }

    pub fn count(&self) -> usize {
        self.0.iter().max().map_or(0, |&last| last as usize)
    }

    /// The number of rows that have a name.
    pub fn filled(&self) -> usize {
        self.0.iter().filter(|&&group| group != 0).count()
    }

    pub fn has_repeats(&self) -> bool {
        self.count() < self.filled()
    }

    /// The first two rows that are the same here and differ in `other`, where neither is empty and
    /// `differ` agrees.
    pub fn parted_by(
        &self,
        other: &Self,
        differ: impl Fn(usize, usize) -> bool,
    ) -> Option<(usize, usize)> {
        let mut firsts = vec![None; self.count() + 1];
        (0..self.0.len()).filter(|&row| self.0[row] != 0 && other.0[row] != 0).find_map(|row| {
            let first = *firsts[self.0[row] as usize].get_or_insert(row);
            (other.0[first] != other.0[row] && differ(first, row)).then_some((first, row))
        })
    }

    /// Whether `other` is functionally dependent on this: rows that are together here are together
    /// there.
    pub fn determines(&self, other: &Self) -> bool {
        self.parted_by(other, |_, _| true).is_none()
    }

    /// Whether `other` is what a student is or does, such as a form or a degree, where these are the
    /// students.
    pub fn has_property(&self, other: &Self) -> bool {
        self.has_repeats() && self.determines(other)
    }
}
