//! The files of Carter, Laporte and Lee's benchmark.

use super::enrolments::Enrolments;
use super::normalise::{has_digit, is_digits};
use crate::common::read::{dropped, legible};
use lopper_model::text::{Line, counted, quoted, uncommented};
use lopper_model::{Error, Reading};
use rustc_hash::FxHashSet;

pub fn is_numeric(line: Line) -> bool {
    line.fields().all(is_digits)
}

fn has_word(line: Line) -> bool {
    !line.fields().all(has_digit)
}

/// Whether at least half of the lines have nothing but numbers.
fn has_numeric_codes(lines: &[Line]) -> bool {
    2 * lines.iter().filter(|&&line| is_numeric(line)).count() >= lines.len()
}

/// Reads a `.crs` file, in which each line has an exam and its enrolment.
pub fn read_courses(enrolments: &mut Enrolments, text: &str) -> Result<Reading<()>, Error> {
    fn course(line: Line<'_>) -> Option<(&str, usize)> {
        let mut fields = line.fields();
        let (code, size) = (fields.next()?, fields.next()?.parse().ok()?);
        fields.next().is_none().then_some((code, size))
    }
    let lines: Vec<Line> = uncommented(text).collect();
    let is_numbered = has_numeric_codes(&lines);
    let is_title = |line| has_word(line) && (is_numbered || course(line).is_none());
    let titles = lines.iter().position(|&line| !is_title(line)).unwrap_or(0);
    enrolments.is_toronto = true;
    for &line in &lines[titles..] {
        let (code, size) = course(line)
            .ok_or_else(|| line.fault("expected an exam's code and its number of students"))?;
        let exam =
            enrolments.exam(legible(code, line.number)?).map_err(|error| line.fault(error))?;
        enrolments.announced.push((exam, size));
    }
    Ok(Reading::new((), "a Toronto list of exams"))
}

/// Whether each line seems to begin with its student: the first codes occur nowhere else, and do not
/// look like the others, or no two are the same.
fn names_students(lines: &[Line]) -> bool {
    let firsts: FxHashSet<&str> = lines.iter().filter_map(|line| line.fields().next()).collect();
    let others: FxHashSet<&str> = lines.iter().flat_map(|line| line.fields().skip(1)).collect();
    let shape = |code: &&str| (code.len(), is_digits(code));
    let shapes = |codes: &FxHashSet<&str>| codes.iter().map(shape).collect::<FxHashSet<_>>();
    lines.len() > 1
        && lines.iter().all(|line| line.fields().nth(1).is_some())
        && firsts.is_disjoint(&others)
        && firsts.iter().all(|code| has_digit(code))
        && (shapes(&firsts).is_disjoint(&shapes(&others)) || firsts.len() == lines.len().max(3))
}

/// The number of lines at the top of a `.stu` file that are no student's.
fn titles(enrolments: &Enrolments, lines: &[Line]) -> usize {
    let is_known = |line: &Line| line.fields().all(|code| enrolments.find(code).is_some());
    let count = lines.iter().position(|line| !has_word(*line) || is_known(line)).unwrap_or(0);
    let rest = &lines[count..];
    // Where exams go by words, a title cannot be told from a student.
    let is_sure = !enrolments.announced.is_empty()
        || has_numeric_codes(rest)
        || !rest.iter().any(|&line| has_word(line));
    if is_sure { count } else { 0 }
}

/// Reads a `.stu` file, in which each line has one student's exams.
pub fn read_students(
    enrolments: &mut Enrolments,
    text: &str,
    has_no_students: bool,
) -> Result<Reading<()>, Error> {
    let (lines, has_list) = (Vec::from_iter(uncommented(text)), !enrolments.announced.is_empty());
    enrolments.is_toronto |= enrolments.exams.is_empty();
    let (titles, lines) = lines.split_at(titles(enrolments, &lines));
    if !has_list && !has_no_students && names_students(lines) {
        return Err(lines[0].fault(
            "each line could begin with a student or with an exam; say which with \
             --student-column 1 --exam-column 2- or with --student-column none",
        ));
    }
    let is_numbered = lines.len() > 2 && has_numeric_codes(lines);
    for &line in lines {
        let student = enrolments.nameless_student().map_err(|error| line.fault(error))?;
        for code in line.fields() {
            legible(code, line.number)?;
            if has_list && enrolments.find(code).is_none() {
                return Err(line.fault(format!("the .crs file has no exam {}", quoted(code))));
            } else if !has_list && is_numbered && !has_digit(code) {
                return Err(line.fault(format!("expected an exam's number, not {}", quoted(code))));
            }
            let exam = enrolments.exam(code);
            exam.and_then(|exam| enrolments.enrol(student, exam))
                .map_err(|error| line.fault(error))?;
        }
    }
    let doubtful =
        titles.iter().filter(|line| line.fields().any(|it| enrolments.find(it).is_some()));
    let doubtful: Vec<usize> = doubtful.map(|line| line.number).collect();
    let warnings = Vec::from_iter(dropped(&doubtful, "it seems to be a title"));
    Ok(Reading { warnings, ..Reading::new((), "a line of exams for each student") })
}

/// Describes any disagreement between a `.crs` file and the students, which suggests that a file
/// was cut short.
pub fn mismatch(enrolments: &Enrolments) -> Option<String> {
    let sizes = enrolments.sizes();
    let mut differing =
        enrolments.announced.iter().filter(|&&(exam, size)| sizes[exam] as usize != size);
    let &(exam, size) = differing.next()?;
    let (name, listed) = (quoted(&enrolments.exams[exam]), counted(sizes[exam], "student"));
    let more = match differing.count() {
        0 => String::new(),
        more => format!(", and it differs for {} too", counted(more, "other exam")),
    };
    Some(format!("it gives {size} for exam {name}, which has {listed}{more}"))
}
