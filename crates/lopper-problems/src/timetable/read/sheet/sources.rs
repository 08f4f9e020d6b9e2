//! The students that a row names, and its exams.

use super::asked::Asked;
use super::cell;
use super::grid::{Grid, Key, Record};
use super::layout::Layout;
use super::lists::{self, Side};
use super::marks::Marks;
use crate::timetable::read::normalise::{is_digits, without_point};
use lopper_model::{Error, within};
use std::borrow::Cow;

/// The most names in one row. If a name spans two columns that both hold lists, their lengths
/// multiply.
const MOST_NAMES: usize = 10_000;

/// Where a row has its students, or its exams.
pub enum Source<'a> {
    Cells(Cells),
    /// In the headings above its marks.
    Marks(&'a Marks),
}

pub struct Cells {
    keys: Vec<Key>,
    /// The separators of the lists in each column of a key.
    separators: Vec<Vec<String>>,
    is_plural: bool,
    /// Whether they go on past the last heading, as a list does that was typed with no quotes.
    runs_on: bool,
    /// Whether 0 stands for none.
    has_zeros: bool,
}

impl Cells {
    fn new(grid: &Grid, keys: &[Key], asked: &Asked) -> Self {
        let is_plural = keys.iter().flatten().any(|&at| grid.is_plural(at));
        let is_listed = is_plural || asked.separators.as_ref().is_some_and(|it| !it.is_empty());
        let beyond = grid.headings.len()..grid.width;
        let runs_on = is_listed
            && !beyond.is_empty()
            && matches!(keys, [key] if key[..] == [beyond.start.wrapping_sub(1)]);
        let has_words = |key: &Key| grid.column(key[0]).any(|(_, name)| !is_digits(name));
        let has_zeros = keys.len() > 1 && keys.iter().any(has_words);
        let separators = vec![Vec::new(); keys.iter().map(Vec::len).max().unwrap_or(0)];
        let keys =
            keys.iter().cloned().chain(beyond.filter(|_| runs_on).map(|at| vec![at])).collect();
        Self { keys, separators, is_plural, runs_on, has_zeros }
    }

    /// Finds the separators of its lists. `others` are the keys of the other side.
    fn find_lists(&mut self, grid: &Grid, others: &[Key], are_students: bool) -> Result<(), Error> {
        let has_room = self.keys.len() > 1 || {
            let groups = grid.groups(others.first().map_or(&[], |key| key));
            5 * (groups.filled() - groups.count()) >= groups.filled()
        };
        let depth = self.separators.len();
        for (place, separators) in self.separators.iter_mut().enumerate() {
            let columns = Vec::from_iter(self.keys.iter().filter_map(|it| it.get(place).copied()));
            // Only the last column of a name is likely to list several.
            let (is_last, runs_on) = (place + 1 == depth, self.runs_on);
            let (is_plural, has_room) = (self.is_plural && is_last, has_room || !is_last);
            *separators = Side { columns: &columns, are_students, is_plural, has_room, runs_on }
                .separators(grid)?;
        }
        Ok(())
    }

    fn has_lists(&self) -> bool {
        self.separators.iter().any(|separators| !separators.is_empty())
    }

    fn split_at(&mut self, separators: &[String]) {
        self.separators.fill(Vec::new());
        self.separators.last_mut().into_iter().for_each(|last| *last = separators.into());
    }

    fn names<'a>(&self, grid: &'a Grid, row: &Record) -> Result<Vec<Cow<'a, str>>, Error> {
        let mut all = Vec::new();
        for key in self.keys.iter().filter(|key| key.iter().any(|&at| at < row.len())) {
            let mut names = Vec::<Cow<str>>::new();
            for (&at, separators) in key.iter().zip(&self.separators) {
                let mut parts = lists::names(grid.cell(row, at), separators);
                parts.retain(|&part| !(self.has_zeros && part == "0"));
                let parts = parts.into_iter().map(|part| cell::intact(part, row.line));
                let parts: Vec<_> = parts.collect::<Result<_, _>>()?;
                if names.is_empty() {
                    names = parts;
                } else if !parts.is_empty() {
                    let count = names.len().saturating_mul(parts.len());
                    within(count, MOST_NAMES, "names in a row").map_err(|it| row.fault(it))?;
                    let longer = |name| {
                        parts.iter().map(move |it| format!("{name} {}", without_point(it)).into())
                    };
                    names = names.iter().flat_map(longer).collect();
                }
            }
            all.append(&mut names);
        }
        Ok(all)
    }
}

impl<'a> Source<'a> {
    /// The sources of the students and of the exams.
    pub fn both(grid: &Grid, layout: &'a Layout, asked: &Asked) -> Result<[Self; 2], Error> {
        let cells = |keys| Cells::new(grid, keys, asked);
        let owner = |keys| {
            let mut cells = cells(keys);
            cells.split_at(asked.separators.as_deref().unwrap_or_default());
            Self::Cells(cells)
        };
        let (student_keys, exam_keys) = match layout {
            Layout::Names { students, exams } => (students, exams),
            Layout::ExamColumns { students, marks } => {
                return Ok([owner(students), Self::Marks(marks)]);
            }
            Layout::StudentColumns { exams, marks } => {
                return Ok([Self::Marks(marks), owner(exams)]);
            }
        };
        let (mut students, mut exams) = (cells(student_keys), cells(exam_keys));
        let found = [
            students.find_lists(grid, exam_keys, true),
            exams.find_lists(grid, student_keys, false),
        ];
        if let Some(separators) = &asked.separators {
            // `--split ,` may be about a roster's students, but not about the comma of `Lee, Ada`.
            let exams_are_plain = found[1].is_ok() && !exams.has_lists();
            let may_list =
                found[0].is_err() || students.is_plural || students.has_lists() || students.runs_on;
            let is_roster = exams_are_plain && may_list;
            students.split_at(if is_roster { separators } else { &[] });
            exams.split_at(if is_roster { &[] } else { separators });
        } else {
            found.into_iter().collect::<Result<(), _>>()?;
        }
        Ok([Self::Cells(students), Self::Cells(exams)])
    }

    pub fn names<'g>(&self, grid: &'g Grid, row: &Record) -> Result<Vec<Cow<'g, str>>, Error> {
        match self {
            Self::Cells(cells) => cells.names(grid, row),
            Self::Marks(marks) => {
                let set = marks.columns.iter().filter(|&&at| marks.is_set(grid, row, at));
                set.map(|&at| grid.name_above(row, at)).collect()
            }
        }
    }

    /// Its keys. There are none if its names come from marks.
    pub fn keys(&self) -> &[Key] {
        if let Self::Cells(cells) = self { &cells.keys } else { &[] }
    }

    /// Whether no column has it, so that each row is one of its own.
    pub fn is_nameless(&self) -> bool {
        matches!(self, Self::Cells(cells) if cells.keys.is_empty())
    }

    pub fn is_plural(&self) -> bool {
        matches!(self, Self::Cells(cells) if cells.is_plural)
    }
}
