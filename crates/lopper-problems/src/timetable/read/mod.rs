//! Who sits which exam, from any of the files that say so.

mod columns;
pub(super) mod rules;

use crate::within;
use lopper_view::Error;
use lopper_view::text::{Line, counted, quoted, uncommented};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

const MOST_EXAMS: usize = 10_000;
const MOST_STUDENTS: usize = 1_000_000;
const MOST_FOR_ONE_STUDENT: usize = 200;

/// Enrolments, as they are read.
#[derive(Debug, Default)]
pub(super) struct Roll {
    /// As first written.
    pub exams: Vec<String>,
    /// The exams of each.
    pub students: Vec<Vec<usize>>,
    exam_numbers: FxHashMap<String, usize>,
    student_numbers: FxHashMap<String, usize>,
    /// From a `.crs` file: each exam's enrolment.
    announced: Vec<(usize, usize)>,
}

/// What is left of a name when its case, its spacing and the ways to encode a letter are ignored.
pub(super) fn key(name: &str) -> String {
    let mut key = String::with_capacity(name.len());
    for word in name.split_whitespace() {
        key.extend((!key.is_empty()).then_some(' '));
        key.extend(word.nfkc().flat_map(char::to_lowercase));
    }
    key
}

/// One file may have a student's number as text, and another as a spreadsheet has rewritten it.
fn student_key(name: &str) -> String {
    let key = key(name);
    whole_number(&key).map_or(key, |number| number.to_string())
}

/// A column with an empty cell is often saved with a point after each number.
fn whole_number(text: &str) -> Option<u64> {
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

fn is_numeric(line: Line) -> bool {
    line.fields().all(|field| field.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The lines of a Toronto file, without any title.
fn toronto_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let has_numbers = uncommented(text).any(is_numeric);
    uncommented(text).skip_while(move |&line| has_numbers && !is_numeric(line))
}

/// A spreadsheet drops the zeros before a Toronto code.
fn toronto_key(code: &str) -> String {
    key(code.trim_start_matches('0'))
}

impl Roll {
    fn exam(&mut self, name: &str, key: String) -> Result<usize, Error> {
        let number = *self.exam_numbers.entry(key).or_insert(self.exams.len());
        self.exams.extend((number == self.exams.len()).then(|| name.into()));
        within(self.exams.len(), MOST_EXAMS, "exams").map(|_| number)
    }

    fn new_student(&mut self) -> Result<usize, Error> {
        self.students.push(Vec::new());
        within(self.students.len(), MOST_STUDENTS, "students").map(|count| count - 1)
    }

    fn enrol(&mut self, student: usize, exam: usize) -> Result<(), Error> {
        let exams = &mut self.students[student];
        if !exams.contains(&exam) {
            exams.push(exam);
        }
        within(exams.len(), MOST_FOR_ONE_STUDENT, "exams for one student").map(drop)
    }

    /// A Toronto `.crs` file: an exam and its enrolment to a line.
    pub fn read_courses(&mut self, text: &str) -> Result<(), Error> {
        for line in toronto_lines(text) {
            let mut fields = line.fields();
            let (Some(code), Some(Ok(size)), None) =
                (fields.next(), fields.next().map(str::parse), fields.next())
            else {
                return Err(line.fault("expected an exam's code and its number of students"));
            };
            let exam = self.exam(code, toronto_key(code)).map_err(|error| line.fault(error))?;
            self.announced.push((exam, size));
        }
        Ok(())
    }

    /// A Toronto `.stu` file: a student's exams to a line.
    pub fn read_students(&mut self, text: &str) -> Result<(), Error> {
        toronto_lines(text).try_for_each(|line| {
            let student = self.new_student().map_err(|error| line.fault(error))?;
            line.fields().try_for_each(|code| {
                if !self.announced.is_empty() && !self.exam_numbers.contains_key(&toronto_key(code))
                {
                    return Err(line.fault(format!("the .crs file has no exam {}", quoted(code))));
                }
                let exam = self.exam(code, toronto_key(code));
                exam.and_then(|exam| self.enrol(student, exam)).map_err(|error| line.fault(error))
            })
        })
    }

    /// For each exam.
    pub fn sizes(&self) -> Vec<u32> {
        let mut sizes = vec![0; self.exams.len()];
        self.students.iter().flatten().for_each(|&exam| sizes[exam] += 1);
        sizes
    }

    /// Where a `.crs` file and the students differ.
    pub fn warning(&self) -> Option<String> {
        let sizes = self.sizes();
        let &(exam, size) =
            self.announced.iter().find(|&&(exam, size)| sizes[exam] as usize != size)?;
        let (name, listed) = (quoted(&self.exams[exam]), counted(sizes[exam], "student"));
        Some(format!("it gives {size} for exam {name}, which has {listed}"))
    }

    /// Puts the exams in the order of their names, so that the order of the rows does not matter.
    pub fn sort(&mut self) {
        let mut order: Vec<usize> = (0..self.exams.len()).collect();
        order.sort_by_cached_key(|&exam| {
            let name = key(&self.exams[exam]);
            let stem = name.trim_end_matches(|it: char| it.is_ascii_digit()).to_string();
            let number = name[stem.len()..].parse::<u128>().ok();
            (stem, number, name)
        });
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &exam)| places[exam] = place);
        self.exams = order.iter().map(|&exam| std::mem::take(&mut self.exams[exam])).collect();
        let numbers = self.students.iter_mut().flatten().chain(self.exam_numbers.values_mut());
        numbers
            .chain(self.announced.iter_mut().map(|it| &mut it.0))
            .for_each(|exam| *exam = places[*exam]);
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.exam_numbers
            .get(&key(name))
            .or_else(|| self.exam_numbers.get(&toronto_key(name)))
            .copied()
    }
}
