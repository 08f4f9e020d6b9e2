//! Where a sheet has its students and its exams.

use super::asked::{Asked, keys_of};
use super::grid::{Grid, Groups, Key};
use super::marks::{self, Marks};
use super::{exams, filter, students};
use crate::common::read::legible;
use crate::timetable::read::vocabulary::Noun;
use lopper_model::Error;
use lopper_model::text::{counted, joined, listed, quoted};

pub enum Layout {
    /// Each student that a row names sits each exam that it names. With no key for them, each row is
    /// a student.
    Names { students: Vec<Key>, exams: Vec<Key> },
    /// A row for each student, and a column for each exam.
    ExamColumns { students: Vec<Key>, marks: Marks },
    /// A row for each exam, and a column for each student.
    StudentColumns { exams: Vec<Key>, marks: Marks },
}

fn asked_keys(grid: &Grid, asked: &Asked, side: &str) -> Result<Option<Vec<Key>>, Error> {
    let lost = |text| {
        let headings = listed(grid.headings.iter().map(|heading| quoted(heading)), 12);
        let found = if headings.is_empty() { counted(grid.width, "column") } else { headings };
        grid.fault(format!("--{side}-column names {}, but the sheet has {found}", quoted(text)))
    };
    let keys = |(_, text)| keys_of(text, &grid.headings, grid.width).ok_or_else(|| lost(text));
    asked.columns().find(|it| it.0 == side).map(keys).transpose()
}

/// The error for a sheet whose headings do not say where the students are, or the exams.
fn lost(grid: &Grid, has_students: bool, has_exams: bool) -> Error {
    let advice = match (has_students, has_exams) {
        (true, _) => {
            "no heading says which column has the exams; name it with --exam-column, or give \
             --marks '*' if each exam has a column and any mark in it counts"
        }
        (_, true) => {
            "no heading says which column has the students; name it with --student-column, or \
             give --student-column none if each row is one student"
        }
        _ => {
            "expected headings such as student and exam; name or number the columns with \
             --student-column and --exam-column, or give --exam-column headings if each column \
             lists an exam's students"
        }
    };
    let mut headings = grid.headings.iter();
    headings.find_map(|it| legible(it, grid.line).err()).unwrap_or_else(|| grid.fault(advice))
}

/// Refuses a sheet that mixes terms. Exams of different terms do not clash, and nothing says which
/// term is wanted.
fn refuse_terms(grid: &Grid, asked: &Asked, students: &Groups) -> Result<(), Error> {
    let is_settled = |at: &usize| {
        asked.conditions.iter().any(|it| filter::column_of(grid, it).ok() == Some(*at))
    };
    let terms = grid.headed(|it| it.noun == Noun::Term);
    for &at in terms.iter().filter(|_| !terms.iter().any(is_settled)) {
        if let Some((first, second)) = students.parted_by(&grid.groups(&[at]), |_, _| true) {
            let [one, other] = [first, second].map(|row| quoted(grid.cell(&grid.rows[row], at)));
            let (label, name) = (grid.label(at), grid.argument(&[at]));
            return Err(grid.rows[second].fault(format!(
                "a student has exams with the {label} {one} and with {other}; take one with \
                 --where {name}=VALUE, or all with --where {name}='*'"
            )));
        }
    }
    Ok(())
}

/// In a sheet of two columns, the column that these keys do not use.
fn the_other(grid: &Grid, keys: &[Key]) -> Vec<Key> {
    match keys {
        [key] if grid.width == 2 && key.len() == 1 => vec![vec![1 - key[0]]],
        _ => Vec::new(),
    }
}

/// A key for each student of a row, or none if nothing tells.
fn student_keys(
    grid: &Grid,
    asked: &Asked,
    asked_exams: Option<&[Key]>,
) -> Result<Vec<Key>, Error> {
    if asked.has_no_students() || asked.names_students() {
        return Ok(asked_keys(grid, asked, "student")?.unwrap_or_default());
    }
    let is_long = match (asked_exams, exams::candidates(grid).first()) {
        (Some(keys), _) => keys.len() == 1 && !grid.is_plural(keys[0][0]),
        (None, Some(&at)) => {
            grid.noun(at) < Noun::Section && !grid.is_plural(at) && !exams::are_numbered(grid)
        }
        (None, None) => false,
    };
    let (mut keys, asked_exams) = (students::find(grid, is_long)?, asked_exams.unwrap_or_default());
    keys.retain(|key| !asked_exams.contains(key));
    Ok(if keys.is_empty() { the_other(grid, asked_exams) } else { keys })
}

/// The columns that each stand for an exam, if that is the layout. `owner` has the students.
fn exam_marks(
    grid: &Grid,
    asked: &Asked,
    asked_exams: Option<&[Key]>,
    owner: &[usize],
    students: &Groups,
) -> Result<Option<Marks>, Error> {
    let wanted = asked.marks.as_deref();
    if marks::fill(grid, owner) {
        return Ok(None);
    } else if let Some(columns) = asked_exams.map(<[Key]>::concat) {
        let has_marks = wanted.is_some() || marks::fill(grid, &columns);
        return has_marks.then(|| Marks::of(grid, columns, wanted)).transpose();
    }
    let is_vague = |&at: &usize| grid.noun(at) >= Noun::Section || grid.meanings[at].is_loose;
    let named = exams::candidates(grid);
    let may_have_marks = wanted.is_some()
        || named.is_empty()
        || !students.has_repeats() && named.iter().all(is_vague)
        || marks::fill(grid, &grid.headed(|it| it.noun.is_exam() && it.ordinal.is_some()));
    if may_have_marks { Marks::find(grid, owner, wanted, "exam") } else { Ok(None) }
}

/// A key for each exam of a row, where none was asked for, or none if nothing tells.
fn exam_keys(
    grid: &Grid,
    asked: &Asked,
    students: &[Key],
    groups: &Groups,
) -> Result<Vec<Key>, Error> {
    let mut keys = exams::find(grid, groups)?;
    keys.retain(|key| !students.contains(key));
    if !keys.is_empty() && !students.is_empty() {
        exams::refuse_others(grid, &keys, &students.concat(), groups)?;
    }
    match (&keys[..], students) {
        ([], [])
            if asked.has_no_students() && grid.headed(|it| it.noun != Noun::Unknown).is_empty() =>
        {
            Ok((0..grid.width).map(|at| vec![at]).collect())
        }
        ([], _) if asked.names_students() => Ok(the_other(grid, students)),
        // With one exam each, every exam could share a slot, so the exams are likely elsewhere.
        ([exam], [student])
            if !groups.has_repeats() && !grid.is_plural(exam[0]) && !grid.is_plural(student[0]) =>
        {
            let is_form = grid.noun(exam[0]) >= Noun::Section
                && grid.values(exam[0]).len() > 1
                && !grid.headed(|it| it.noun == Noun::Unknown).is_empty();
            if is_form || marks::count(grid, student) > 1 {
                return Err(grid.fault(format!(
                    "{} gives each student only one exam; list the exams' columns with \
                     --exam-column, as in {} or 4-9",
                    grid.label(exam[0]),
                    exam[0] + 1
                )));
            }
            Ok(keys)
        }
        _ => Ok(keys),
    }
}

impl Layout {
    pub fn of(grid: &Grid, asked: &Asked) -> Result<Self, Error> {
        let asked_exams = asked_keys(grid, asked, "exam")?;
        let students = student_keys(grid, asked, asked_exams.as_deref())?;
        let (owner, wanted) = (students.concat(), asked.marks.as_deref());
        let has_students = !students.is_empty() || asked.has_no_students();
        let groups = grid.groups(if students.len() == 1 { &owner } else { &[] });
        if has_students
            && let Some(marks) = exam_marks(grid, asked, asked_exams.as_deref(), &owner, &groups)?
        {
            return Ok(Self::ExamColumns { students, marks });
        }
        let exams = asked_exams.map_or_else(|| exam_keys(grid, asked, &students, &groups), Ok)?;
        if exams.is_empty() {
            Err(lost(grid, has_students, false))
        } else if !has_students {
            let marks = Marks::find(grid, &exams.concat(), wanted, "student")?;
            Ok(Self::StudentColumns { exams, marks: marks.ok_or_else(|| lost(grid, false, true))? })
        } else if marks::fill(grid, &owner) {
            Ok(Self::StudentColumns { exams, marks: Marks::of(grid, owner, wanted)? })
        } else if wanted.is_some() {
            Err(grid.fault("no column has the marks that --marks names"))
        } else if exams.iter().any(|key| students.contains(key)) {
            Err(grid.fault("--student-column and --exam-column name the same column"))
        } else {
            refuse_terms(grid, asked, &groups)?;
            Ok(Self::Names { students, exams })
        }
    }

    /// Describes the layout in words that follow "from". It names no student.
    pub fn describe(&self, grid: &Grid) -> String {
        let named = |keys: &[Key]| {
            let key = |key: &Key| joined(key.iter().map(|&at| grid.label(at)), " + ");
            match keys {
                [first, _, .., last] => format!("{} to {}", key(first), key(last)),
                _ => joined(keys.iter().map(key), ", "),
            }
        };
        let side = |keys: &[Key]| match keys.concat().len() {
            0 => "a row for each student".into(),
            1 => format!("the column {}", named(keys)),
            _ => format!("the columns {}", named(keys)),
        };
        match self {
            Self::Names { students, exams } if students.is_empty() => {
                format!("{} and {}", side(students), side(exams))
            }
            Self::Names { students, exams } => {
                format!("the columns {} and {}", named(students), named(exams))
            }
            Self::ExamColumns { students, marks } => {
                let exams = Vec::from_iter(marks.columns.iter().map(|&at| vec![at]));
                format!("{} and the marks under {}", side(students), named(&exams))
            }
            Self::StudentColumns { exams, .. } => {
                format!("{} and a column of marks for each student", side(exams))
            }
        }
    }
}
