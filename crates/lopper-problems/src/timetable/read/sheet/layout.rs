//! Where a sheet has its students and its exams.

use super::asked::{Asked, keys_of};
use super::grid::{Grid, Groups, Key};
use super::marks::{self, Marks};
use super::{exams, filter, students};
use crate::read::legible;
use crate::timetable::read::heading::Noun;
use lopper_view::Error;
use lopper_view::text::{counted, joined, listed, quoted};

pub enum Layout {
    /// Each student that a row names sits each exam that it names. With no key for them, each row is
    /// a student.
    Names { students: Vec<Key>, exams: Vec<Key> },
    /// A row for each student, and a column for each exam.
    ExamColumns { students: Vec<Key>, marks: Marks },
    /// A row for each exam, and a column for each student.
    StudentColumns { exams: Vec<Key>, marks: Marks },
    /// A column for each exam, with its students under its name.
    Rosters,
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
        (true, _) => "no heading says which column has the exams; name it with --exam-column",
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

/// Exams of different terms do not clash, and nothing says which term is wanted.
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

impl Layout {
    pub fn of(grid: &Grid, asked: &Asked) -> Result<Self, Error> {
        if asked.has_exams_above() {
            return Ok(Self::Rosters);
        }
        let asked_exams = asked_keys(grid, asked, "exam")?;
        let is_long = match (&asked_exams, exams::candidates(grid).first()) {
            (Some(keys), _) => keys.len() == 1 && !grid.is_plural(keys[0][0]),
            (None, Some(&at)) => {
                !grid.is_plural(at) && !exams::are_numbered(grid) && grid.noun(at) < Noun::Section
            }
            (None, None) => false,
        };
        let mut students = match asked_keys(grid, asked, "student")? {
            None if asked.has_no_students() => Vec::new(),
            None => students::find(grid, is_long)?,
            Some(keys) => keys,
        };
        if !asked.names_students() {
            students.retain(|key| !asked_exams.iter().flatten().any(|exam| exam == key));
        }
        // Of two columns, one is what the other is not.
        let other = |keys: &[Key]| match keys {
            [key] if grid.width == 2 && key.len() == 1 => vec![vec![1 - key[0]]],
            _ => Vec::new(),
        };
        if students.is_empty() && !asked.has_no_students() {
            students = asked_exams.as_deref().map(other).unwrap_or_default();
        }
        let (owner, marks) = (students.concat(), asked.marks.as_ref());
        let has_students = !students.is_empty() || asked.has_no_students();
        let groups =
            grid.groups(students.first().filter(|_| students.len() == 1).map_or(&[], |key| key));

        let listed = match &asked_exams {
            Some(keys) => keys.concat(),
            None => grid.headed(|it| it.noun.is_exam() && it.ordinal.is_some()),
        };
        if has_students
            && asked_exams.is_some()
            && (marks.is_some() || marks::fill(grid, &listed))
            && !marks::fill(grid, &owner)
        {
            return Ok(Self::ExamColumns { students, marks: Marks::of(grid, listed, marks)? });
        }
        let is_class = |at: &usize| grid.noun(*at) >= Noun::Section || grid.meanings[*at].is_loose;
        let may_have_marks = marks.is_some()
            || marks::fill(grid, &listed)
            || !groups.has_repeats() && exams::candidates(grid).iter().all(is_class)
            || exams::candidates(grid).is_empty();
        if has_students
            && asked_exams.is_none()
            && may_have_marks
            && !marks::fill(grid, &owner)
            && let Some(marks) = Marks::find(grid, &owner, marks, "exam")?
        {
            return Ok(Self::ExamColumns { students, marks });
        }

        let mut exams = asked_exams.clone().map_or_else(|| exams::find(grid, &groups), Ok)?;
        exams.retain(|key| !students.contains(key));
        if exams.is_empty() && asked.has_no_students() {
            exams = grid
                .headed(|it| it.noun != Noun::Unknown)
                .is_empty()
                .then(|| (0..grid.width).map(|at| vec![at]).collect())
                .unwrap_or_default();
        } else if exams.is_empty() && asked.names_students() {
            exams = other(&students);
        }
        if !exams.is_empty() && marks::fill(grid, &owner) {
            return Ok(Self::StudentColumns { exams, marks: Marks::of(grid, owner, marks)? });
        } else if !exams.is_empty()
            && !has_students
            && let Some(marks) = Marks::find(grid, &exams.concat(), marks, "student")?
        {
            return Ok(Self::StudentColumns { exams, marks });
        } else if exams.is_empty() || !has_students {
            return Err(lost(grid, has_students, !exams.is_empty()));
        } else if marks.is_some() {
            return Err(grid.fault("no column has the marks that --marks names"));
        }

        // With one exam each, every exam would share a slot, so the exams are likely elsewhere.
        let is_trivial = asked_exams.is_none()
            && exams.len() == 1
            && students.len() == 1
            && !groups.has_repeats();
        let at = exams[0][0];
        if is_trivial && !grid.is_plural(at) && !grid.is_plural(owner[0]) {
            let has_unknown = !grid.headed(|it| it.noun == Noun::Unknown).is_empty();
            if marks::count(grid, &owner) > 1
                || grid.noun(at) >= Noun::Section && has_unknown && grid.values(at).len() > 1
            {
                let cause = format!("{} gives each student only one exam", grid.label(at));
                return Err(grid.fault(format!(
                    "{cause}; list the exams' columns with --exam-column, as in {} or 4-9",
                    at + 1
                )));
            }
        }
        refuse_terms(grid, asked, &groups)?;
        Ok(Self::Names { students, exams })
    }

    /// In words that follow "from". It names no student.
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
            Self::Rosters => "a column of students for each exam".into(),
        }
    }
}
