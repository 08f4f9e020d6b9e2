//! Puts a sheet's rows on the roll, once its layout is known.

use super::asked::{Asked, Blank};
use super::cell;
use super::grid::{Grid, Key, Record};
use super::layout::Layout;
use super::lists::{self, Side};
use super::marks::Marks;
use crate::read::{dropped, legible};
use crate::timetable::read::heading::{Heading, Noun};
use crate::timetable::read::roll::{Roll, is_digits};
use lopper_view::Error;
use lopper_view::text::{listed, quoted};
use std::borrow::Cow;

const ERRORS: [&str; 5] = ["#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"];

/// The students of a row, or its exams.
enum Source<'a> {
    /// In its cells.
    Cells(Cells),
    /// In the headings above its marks.
    Marks(&'a Marks),
}

struct Cells {
    keys: Vec<Key>,
    /// What parts the lists in each column of a key.
    separators: Vec<Vec<String>>,
    /// Whether 0 stands for none.
    has_zeros: bool,
}

/// Refuses a name that was lost in decoding, or by a spreadsheet.
fn sound(name: &str, line: usize) -> Result<Cow<'_, str>, Error> {
    let is_rounded = name.split_once("E+").is_some_and(|(digits, power)| {
        is_digits(power) && digits.starts_with(char::is_numeric) && digits.contains(['.', ','])
    });
    if is_rounded || ERRORS.contains(&name) {
        let cause =
            format!("a spreadsheet has put {} in place of a name or a number", quoted(name));
        return Err(Error::Line(line, format!("{cause}; export the column as text")));
    }
    legible(name, line).map(cell::on_one_line)
}

impl Cells {
    /// `others` are the keys of the other side.
    fn new(
        grid: &Grid,
        keys: &[Key],
        others: &[Key],
        are_students: bool,
        asked: &Asked,
    ) -> (Self, Result<(), Error>) {
        let mut keys = keys.to_vec();
        let (last, is_plural) = (
            grid.headings.len().wrapping_sub(1),
            keys.iter().flatten().any(|&at| grid.is_plural(at)),
        );
        // A list that was typed with no quotes runs on into further cells.
        let may_run_on = is_plural || asked.separators.as_ref().is_some_and(|it| !it.is_empty());
        let runs_on = may_run_on && keys == [[last]] && grid.width > last + 1;
        keys.extend((last.wrapping_add(1)..grid.width).filter(|_| runs_on).map(|at| vec![at]));
        let has_room = keys.len() > 1 || {
            let groups = grid.groups(others.first().map_or(&[], |key| key));
            5 * (groups.filled() - groups.count()) >= groups.filled()
        };
        let depth = keys.iter().map(Vec::len).max().unwrap_or(0);
        let mut doubt = Ok(());
        let separators = (0..depth).map(|place| {
            let columns = Vec::from_iter(keys.iter().filter_map(|key| key.get(place).copied()));
            // Only the last column of a name is likely to list several.
            let has_room = has_room || place + 1 < depth;
            let side = Side {
                columns: &columns,
                are_students,
                is_plural: is_plural && place + 1 == depth,
                has_room,
                runs_on,
            };
            side.separators(grid).unwrap_or_else(|error| {
                doubt = Err(error);
                Vec::new()
            })
        });
        let separators = separators.collect();
        let is_word = |(_, name): (_, &str)| !is_digits(name);
        let has_zeros =
            keys.len() > 1 && !runs_on && keys.iter().any(|key| grid.column(key[0]).any(is_word));
        (Self { keys, separators, has_zeros }, doubt)
    }

    fn names<'a>(&self, grid: &'a Grid, row: &Record) -> Result<Vec<Cow<'a, str>>, Error> {
        let mut all = Vec::new();
        for key in self.keys.iter().filter(|key| key.iter().any(|&at| at < row.len())) {
            let mut names = Vec::<Cow<str>>::new();
            for (&at, separators) in key.iter().zip(&self.separators) {
                let text = grid.cell(row, at);
                let parts = lists::names(text, separators)
                    .into_iter()
                    .filter(|&it| !(self.has_zeros && it == "0"));
                let parts: Vec<_> =
                    parts.map(|part| sound(part, row.line)).collect::<Result<_, _>>()?;
                if names.is_empty() {
                    names = parts;
                } else if !parts.is_empty() {
                    crate::within(names.len() * parts.len(), 10_000, "names in a row")
                        .map_err(|it| row.fault(it))?;
                    let longer =
                        |name| parts.iter().map(move |part| format!("{name} {part}").into());
                    names = names.iter().flat_map(longer).collect();
                }
            }
            all.append(&mut names);
        }
        Ok(all)
    }
}

impl Source<'_> {
    fn names<'a>(&self, grid: &'a Grid, row: &Record) -> Result<Vec<Cow<'a, str>>, Error> {
        match self {
            Self::Cells(cells) => cells.names(grid, row),
            Self::Marks(marks) => {
                let set = marks.columns.iter().filter(|&&at| marks.is_set(grid, row, at));
                let lost = |at| row.fault(format!("column {} has a mark, but no heading", at + 1));
                set.map(|&at| {
                    grid.headings
                        .get(at)
                        .filter(|it| !it.is_empty())
                        .map(|it| cell::on_one_line(it))
                        .ok_or_else(|| lost(at))
                })
                .collect()
            }
        }
    }

    fn keys(&self) -> &[Key] {
        if let Self::Cells(cells) = self { &cells.keys } else { &[] }
    }
}

/// The sources of a row's students and of its exams.
fn sources<'a>(grid: &Grid, layout: &'a Layout, asked: &Asked) -> Result<[Source<'a>; 2], Error> {
    let (students, exams, marks): (&[Key], &[Key], _) = match layout {
        Layout::Names { students, exams } => (students, exams, None),
        Layout::ExamColumns { students, marks } => (students, &[], Some((1, marks))),
        Layout::StudentColumns { exams, marks } => (&[], exams, Some((0, marks))),
        Layout::Rosters => (&[], &[], None),
    };
    let (mut students_side, mut students_doubt) = Cells::new(grid, students, exams, true, asked);
    let (mut exams_side, mut exams_doubt) = Cells::new(grid, exams, students, false, asked);
    let ask = |side: &mut Cells, separators: &[String]| {
        side.separators.fill(Vec::new());
        side.separators.last_mut().into_iter().for_each(|last| *last = separators.into());
        Ok(())
    };
    if marks.is_some() && asked.separators.is_none() {
        (students_doubt, exams_doubt) = (ask(&mut students_side, &[]), ask(&mut exams_side, &[]));
    } else if let Some(separators) = &asked.separators {
        // `--split ,` is about a roster's students, and not about the comma of `Lee, Ada`.
        let has_lists = |side: &Cells| side.separators.iter().any(|it| !it.is_empty());
        let exams_are_plain = exams_doubt.is_ok() && !has_lists(&exams_side);
        let is_roster = exams_are_plain
            && (students_doubt.is_err()
                || students.iter().flatten().any(|&at| grid.is_plural(at))
                || has_lists(&students_side));
        students_doubt = ask(&mut students_side, if is_roster { separators } else { &[] });
        exams_doubt = ask(&mut exams_side, if is_roster { &[] } else { separators });
    }
    students_doubt.and(exams_doubt)?;
    let mut sources = [Source::Cells(students_side), Source::Cells(exams_side)];
    if let Some((side, marks)) = marks {
        sources[side] = Source::Marks(marks);
    }
    Ok(sources)
}

/// Sorting a sheet can move its headings down.
fn refuse_rows_above(grid: &Grid, sources: &[Source; 2]) -> Result<(), Error> {
    let columns =
        Vec::from_iter(sources.iter().filter_map(|source| Some(source.keys().first()?[0])));
    let is_enrolment = |title: &&crate::read::table::Row| {
        let recurs = |&at: &usize| grid.column(at).any(|(_, name)| name == title.get(at));
        let is_label = |cell: &str| {
            cell.ends_with(':')
                || cell.starts_with('#')
                || Heading::of(cell).noun != Noun::Unknown && Heading::of(cell).ordinal.is_none()
        };
        columns.len() == 2
            && columns.iter().all(|&at| !title.get(at).is_empty())
            && !is_label(title.get(0))
            && columns.iter().any(recurs)
    };
    grid.titles.iter().find(is_enrolment).map_or(Ok(()), |title| {
        let advice =
            format!("move them to the top, or give --headings {} to leave it out", grid.line);
        Err(title.fault(format!(
            "this seems to be an enrolment, but it is above the headings; {advice}"
        )))
    })
}

/// Whether a column looks as if its cells were merged: no name is there twice in a row.
fn seems_merged(grid: &Grid, column: usize) -> bool {
    let is_repeat = |rows: &[Record]| {
        let [first, second] = [0, 1].map(|at| grid.cell(&rows[at], column));
        !first.is_empty() && first == second
    };
    !grid.rows.windows(2).any(is_repeat)
}

fn blank(row: &Record, what: &str) -> Error {
    row.fault(format!("{what}; take it from the row above with --blank above, or leave the row out with --blank skip"))
}

/// Reads a sheet whose rows each say that some students sit some exams. Returns whether any was
/// known already.
fn enrol_rows(
    roll: &mut Roll,
    grid: &Grid,
    [students, exams]: &[Source; 2],
    asked: &Asked,
    warnings: &mut Vec<String>,
) -> Result<bool, Error> {
    let first = |source: &Source| source.keys().iter().flatten().copied().min();
    let is_nameless = matches!(students, Source::Cells(cells) if cells.keys.is_empty());
    let exam_leads =
        first(exams).filter(|&at| first(students).is_none_or(|it| at < it) && !is_nameless);
    let merged = exam_leads.filter(|&at| exams.keys().len() == 1 && seems_merged(grid, at));
    let used = students.keys().iter().chain(exams.keys()).flatten().map(|at| at + 1).max();
    let are_numbers =
        asked.columns().count() == 2 && asked.columns().all(|it| it.1.parse::<usize>().is_ok());
    let width = if grid.headings.is_empty() && grid.width > 2 && are_numbers {
        grid.width
    } else {
        grid.headings.len().max(used.unwrap_or(0))
    };
    let (known, mut has_known) = (roll.students.len(), false);
    let (mut no_exam, mut no_student) = (Vec::new(), Vec::new());
    for row in &grid.rows {
        if row.len() > width {
            return Err(row.fault(
                "this row has more cells than there are headings; put quotes round a value that has \
                 a separator in it, or give --split , if the row lists several exams",
            ));
        } else if row.len() == 1
            && grid.cell(row, 0).contains([',', ';', '\t'])
            && !is_nameless
            && !grid.headings.is_empty()
            && width == 2
            && students.keys().len() == 1
            && !grid.cell(row, 0).contains(", ")
        {
            return Err(row.fault("expected a student and an exam, parted as the headings are"));
        }
        let (sitters, sat) = (students.names(grid, row)?, exams.names(grid, row)?);
        let lacks_subject = matches!(exams.keys(), [key] if key.len() > 1 && !sat.is_empty() && cell::name(grid.cell(row, key[0])).is_none());
        let is_gap = merged.is_some_and(|at| grid.cell(row, at).is_empty()) && !sitters.is_empty();
        if sat.is_empty() || lacks_subject {
            if (lacks_subject || is_gap) && asked.blank.is_none() {
                return Err(blank(row, "the exam's cell is empty"));
            }
            no_exam.push(row.line);
            continue;
        } else if sitters.is_empty() && !is_nameless {
            let is_roster = exam_leads.is_some()
                && (row.len() <= first(students).unwrap_or(usize::MAX)
                    || students.keys().iter().flatten().any(|&at| grid.is_plural(at)));
            if !is_roster && asked.blank != Some(Blank::Skip) {
                return Err(blank(row, &format!("no student is given for {}", quoted(&sat[0]))));
            }
            no_student.push(row.line);
            continue;
        }
        let mut enrol = || {
            let sat: Vec<usize> =
                sat.iter().map(|name| roll.exam(name)).collect::<Result<_, _>>()?;
            for place in 0..sitters.len().max(1) {
                let student = match sitters.get(place) {
                    Some(name) => roll.student(name)?,
                    None => roll.nameless_student()?,
                };
                has_known |= student < known;
                sat.iter().try_for_each(|&exam| roll.enrol(student, exam))?;
            }
            Ok::<_, Error>(())
        };
        enrol().map_err(|error| row.fault(error))?;
    }
    if grid.rows.len() == no_exam.len() + no_student.len() {
        warnings.push("there is no enrolment in it".into());
    }
    warnings.extend(dropped(&no_exam, "no exam is named there"));
    warnings.extend(dropped(&no_student, "no student is named there"));
    Ok(has_known)
}

fn enrol_rosters(roll: &mut Roll, grid: &Grid) -> Result<(), Error> {
    for at in 0..grid.width {
        for (row, name) in grid.column(at) {
            let heading = grid.headings.get(at).filter(|heading| !heading.is_empty());
            let heading =
                heading.ok_or_else(|| row.fault(format!("column {} has no heading", at + 1)))?;
            let (exam, student) = (sound(heading, grid.line)?, sound(name, row.line)?);
            let mut enrol = || {
                let (student, exam) = (roll.student(&student)?, roll.exam(&exam)?);
                roll.enrol(student, exam)
            };
            enrol().map_err(|error| row.fault(error))?;
        }
    }
    Ok(())
}

pub fn enrol(
    roll: &mut Roll,
    grid: &Grid,
    layout: &Layout,
    asked: &Asked,
    warnings: &mut Vec<String>,
) -> Result<(), Error> {
    let mut unsat = |columns: &[usize], is_sat: &dyn Fn(usize) -> bool| {
        let names =
            listed(columns.iter().filter(|&&at| !is_sat(at)).map(|&at| quoted(&grid.label(at))), 8);
        warnings.extend(
            (!names.is_empty()).then(|| format!("nobody sits {names}, so no slot is given")),
        );
    };
    match layout {
        Layout::Rosters => {
            unsat(&grid.headed(|_| true), &|at| grid.column(at).next().is_some());
            return enrol_rosters(roll, grid);
        }
        Layout::ExamColumns { marks, .. } => {
            unsat(&marks.columns, &|at| grid.rows.iter().any(|row| marks.is_set(grid, row, at)));
        }
        _ => {}
    }
    let sources = sources(grid, layout, asked)?;
    if asked.headings.is_none() {
        refuse_rows_above(grid, &sources)?;
    }
    let has_known = enrol_rows(roll, grid, &sources, asked, warnings)?;

    let known_by = sources[0].keys().first().and_then(|key| match grid.noun(key[key.len() - 1]) {
        Noun::Email => Some("e-mail address"),
        Noun::Name | Noun::Forename | Noun::Surname => Some("name"),
        _ => grid
            .meanings
            .get(key[key.len() - 1])
            .filter(|it| it.facet < crate::timetable::read::heading::Facet::Plain)
            .map(|_| "number"),
    });
    match (std::mem::replace(&mut roll.known_by, known_by), known_by) {
        (Some(earlier), Some(own)) if earlier != own && !has_known && !asked.names_students() => {
            Err(grid.fault(format!(
                "this sheet knows the students by {own} and an earlier one by {earlier}, so clashes \
                 between them would be missed; name a column for both with --student-column 'A|B'"
            )))
        }
        _ => Ok(()),
    }
}
