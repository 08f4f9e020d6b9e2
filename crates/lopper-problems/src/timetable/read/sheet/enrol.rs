//! Puts a sheet's rows into the enrolments, once its layout is known.

use super::asked::{Asked, Blank};
use super::grid::{Grid, Record};
use super::layout::Layout;
use super::remarks::Remarks;
use super::sources::Source;
use super::{cell, join};
use crate::common::read::dropped;
use crate::common::read::table::Row;
use crate::timetable::read::enrolments::Enrolments;
use crate::timetable::read::heading::Heading;
use crate::timetable::read::vocabulary::Noun;
use lopper_model::Error;
use lopper_model::text::{listed, quoted};
use std::borrow::Cow;

type Names<'a> = Vec<Cow<'a, str>>;

/// What a row turns out to be.
enum Entry<'a> {
    /// These students sit these exams. With no names, it is one student.
    Sittings(Names<'a>, Names<'a>),
    NoExam,
    NoStudent,
}

struct Reader<'a> {
    grid: &'a Grid,
    students: Source<'a>,
    exams: Source<'a>,
    blank: Option<Blank>,
    /// The most cells that a row may have.
    width: usize,
    /// The students' first column, if the exams have one before it.
    after_exams: Option<usize>,
    /// The exams' first column, if its cells seem to have been merged.
    merged: Option<usize>,
}

/// Whether a column looks merged, because no name appears in two consecutive rows.
fn seems_merged(grid: &Grid, column: usize) -> bool {
    !grid.rows.windows(2).any(|rows| {
        let [first, second] = [0, 1].map(|at| grid.cell(&rows[at], column));
        !first.is_empty() && first == second
    })
}

fn is_address(name: &str) -> bool {
    name.split_once('@').is_some_and(|(_, host)| host.contains('.') && !host.contains(' '))
}

fn blank(row: &Record, cause: &str) -> Error {
    row.fault(format!(
        "{cause}; take it from the row above with --blank above, or leave the row out with \
         --blank skip"
    ))
}

impl<'a> Reader<'a> {
    fn new(grid: &'a Grid, layout: &'a Layout, asked: &Asked) -> Result<Self, Error> {
        let [students, exams] = Source::both(grid, layout, asked)?;
        let first = |source: &Source| source.keys().iter().flatten().copied().min();
        let after_exams = match &students {
            Source::Marks(_) => Some(usize::MAX),
            students => first(students).filter(|&at| first(&exams).is_some_and(|it| it < at)),
        };
        let may_be_merged = after_exams.is_some() && exams.keys().len() == 1;
        let merged = first(&exams).filter(|&at| may_be_merged && seems_merged(grid, at));
        // With no headings, columns that were not asked for are only known by being on every row.
        let is_even = grid.headings.is_empty() && grid.rows.iter().all(|it| it.len() == grid.width);
        let used = students.keys().iter().chain(exams.keys()).flatten().map(|at| at + 1);
        let least = if is_even { grid.width } else { grid.headings.len() };
        let width = used.fold(least, usize::max);
        Ok(Self { grid, students, exams, blank: asked.blank, width, after_exams, merged })
    }

    /// Refuses enrolments above the headings, where they can end up when a sheet is sorted.
    fn refuse_rows_above(&self) -> Result<(), Error> {
        let grid = self.grid;
        let ([students, ..], [exams, ..]) = (self.students.keys(), self.exams.keys()) else {
            return Ok(());
        };
        let is_enrolment = |title: &&Row| {
            let (first, meaning) = (title.get(0), Heading::of(title.get(0)));
            let is_label = first.ends_with(':')
                || first.starts_with('#')
                || meaning.noun != Noun::Unknown && meaning.ordinal.is_none();
            let recurs = |&at: &usize| grid.column(at).any(|(_, name)| name == title.get(at));
            let columns = [students[0], exams[0]];
            !is_label
                && columns.iter().all(|&at| !title.get(at).is_empty())
                && columns.iter().any(recurs)
        };
        grid.titles.iter().find(is_enrolment).map_or(Ok(()), |title| {
            Err(title.fault(format!(
                "this seems to be an enrolment, but it is above the headings; move them to the \
                 top, or leave out what is above them with --headings {}",
                grid.line
            )))
        })
    }

    fn entry(&self, row: &Record) -> Result<Entry<'a>, Error> {
        let grid = self.grid;
        if row.len() > self.width {
            return Err(row.fault(match grid.headings.is_empty() {
                true => "this row has more cells than were asked for; --exam-column 2- takes all from the second on",
                false => "this row has more cells than there are headings; put quotes round a value \
                          that has a separator in it, or give --split , if the row has a list",
            }));
        }
        let (sitters, sat) = (self.students.names(grid, row)?, self.exams.names(grid, row)?);
        let lacks_subject = !sat.is_empty()
            && matches!(self.exams.keys(), [key] if cell::name(grid.cell(row, key[0])).is_none());
        let is_gap =
            !sitters.is_empty() && self.merged.is_some_and(|at| grid.cell(row, at).is_empty());
        let is_roster =
            self.after_exams.is_some_and(|at| row.len() <= at || self.students.is_plural());
        if (lacks_subject || is_gap) && self.blank.is_none() {
            Err(blank(row, "the exam's cell is empty"))
        } else if sat.is_empty() || lacks_subject {
            Ok(Entry::NoExam)
        } else if !sitters.is_empty() || self.students.is_nameless() {
            Ok(Entry::Sittings(sitters, sat))
        } else if is_roster || self.blank == Some(Blank::Skip) {
            Ok(Entry::NoStudent)
        } else {
            let cell = self.students.keys().first().map_or("", |key| grid.cell(row, key[0]));
            let mut cause = format!("no student is given for {}", quoted(&sat[0]));
            if cell.contains(char::is_alphabetic) {
                cause += &format!(" (if {} is a name, put ' before it)", quoted(cell));
            }
            Err(blank(row, &cause))
        }
    }
}

/// Enrols these students in these exams, and returns the least of the students' indices.
fn add(
    enrolments: &mut Enrolments,
    sitters: &[Cow<str>],
    sat: &[Cow<str>],
) -> Result<usize, Error> {
    let exams: Vec<usize> =
        sat.iter().map(|name| enrolments.exam(name)).collect::<Result<_, _>>()?;
    let mut least = usize::MAX;
    for place in 0..sitters.len().max(1) {
        let student = match sitters.get(place) {
            Some(name) => enrolments.student(name)?,
            None => enrolments.nameless_student()?,
        };
        exams.iter().try_for_each(|&exam| enrolments.enrol(student, exam))?;
        least = least.min(student);
    }
    Ok(least)
}

/// A warning of the columns whose exams nobody sits.
fn unsat(grid: &Grid, columns: impl Iterator<Item = usize>) -> Option<String> {
    let names = listed(columns.map(|at| quoted(&grid.label(at))), 8);
    (!names.is_empty()).then(|| format!("nobody sits {names}, so no slot is given"))
}

/// Reads a sheet that has a column for each exam, with the students under its name.
pub fn rosters(
    enrolments: &mut Enrolments,
    grid: &Grid,
    warnings: &mut Vec<String>,
) -> Result<(), Error> {
    for at in 0..grid.width {
        for (row, name) in grid.column(at) {
            let (student, exam) = (cell::intact(name, row.line)?, grid.name_above(row, at)?);
            add(enrolments, &[student], &[exam]).map_err(|error| row.fault(error))?;
        }
    }
    let is_empty = |&at: &usize| !grid.headings[at].is_empty() && grid.column(at).next().is_none();
    warnings.extend(unsat(grid, (0..grid.headings.len()).filter(is_empty)));
    Ok(())
}

/// Reads a sheet in which each row says that some students sit some exams.
pub fn rows(
    enrolments: &mut Enrolments,
    grid: &Grid,
    layout: &Layout,
    asked: &Asked,
    warnings: &mut Vec<String>,
) -> Result<(), Error> {
    let is_unparted = |row: &&Record| {
        row.len() == 1 && grid.cell(row, 0).replace(", ", "").contains([',', ';', '\t'])
    };
    if let Some(row) = grid.rows.iter().find(is_unparted).filter(|_| !asked.has_no_students()) {
        return Err(row.fault("expected a student and an exam, parted as the headings are"));
    }
    let reader = Reader::new(grid, layout, asked)?;
    if asked.headings.is_none() {
        reader.refuse_rows_above()?;
    }
    let (earlier, mut least) = (enrolments.students.len(), None::<usize>);
    let mut remarks = Remarks::new(grid, [&reader.students, &reader.exams]);
    let (mut no_exam, mut no_student) = (Vec::new(), Vec::new());
    for row in &grid.rows {
        match reader.entry(row)? {
            Entry::NoExam => no_exam.push(row.line),
            Entry::NoStudent => no_student.push(row.line),
            Entry::Sittings(sitters, sat) => {
                if let Some(name) = sat.iter().find(|it| asked.exams.is_empty() && is_address(it)) {
                    let column =
                        reader.exams.keys().first().map_or("2-".into(), |it| grid.argument(it));
                    return Err(row.fault(format!(
                        "{} is an e-mail address, and would be published as an exam; remove it, or \
         keep it with --exam-column {column}",
                        quoted(name)
                    )));
                }
                let own = add(enrolments, &sitters, &sat).map_err(|error| row.fault(error))?;
                let exam = enrolments.exam(&sat[0]).ok().filter(|_| sat.len() == 1);
                remarks.take(grid, row, [exam, (sitters.len() <= 1).then_some(own)], enrolments);
                least = Some(least.map_or(own, |least| least.min(own)));
            }
        }
    }
    warnings.extend(dropped(&no_exam, "no exam is named there"));
    warnings.extend(dropped(&no_student, "no student is named there"));
    if let Source::Marks(marks) = reader.exams {
        let is_empty = |&at: &usize| !grid.rows.iter().any(|row| marks.is_set(grid, row, at));
        warnings.extend(unsat(grid, marks.columns.iter().copied().filter(is_empty)));
    }
    let Some(least) = least else {
        warnings.push("there is no enrolment in it".into());
        return Ok(());
    };
    match reader.students.keys().first().and_then(|key| key.last()) {
        Some(&at) if asked.joins_sheets() && !asked.names_students() => {
            join::check(enrolments, grid, at, least >= earlier)
        }
        _ => Ok(()),
    }
}
