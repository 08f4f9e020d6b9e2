//! The students and exams that have been read so far, and when two names are the same.

use super::normalise::{key, student_key, without_point};
use lopper_model::text::{counted, quoted};
use lopper_model::{Error, within};
use rustc_hash::{FxHashMap, FxHashSet};

const MOST_EXAMS: usize = 10_000;
const MOST_STUDENTS: usize = 1_000_000;
const MOST_FOR_ONE_STUDENT: usize = 200;

/// Enrolments, as they are read.
#[derive(Debug, Default)]
pub struct Enrolments {
    /// The name of each exam, as it was first written.
    pub exams: Vec<String>,
    /// For each student, the exams that they sit.
    pub students: Vec<Vec<usize>>,
    /// From a `.crs` file: each exam's enrolment.
    pub announced: Vec<(usize, usize)>,
    /// Whether zeros before an exam's code are ignored. A spreadsheet drops those of Toronto's.
    pub is_toronto: bool,
    /// The kind of identifier that the last sheet used for its students.
    pub known_by: Option<&'static str>,
    /// Each way in which earlier sheets identify a student: its headings, and the keys of its
    /// names.
    pub aliases: Vec<(String, FxHashSet<String>)>,
    exam_numbers: FxHashMap<String, usize>,
    student_numbers: FxHashMap<String, usize>,
    /// Maps each spelling of an exam to its index.
    spellings: FxHashMap<String, usize>,
}

impl Enrolments {
    /// An exam's name normalised for comparison. `MATH 101` matches `MATH101`, but `Paper 1 1` does
    /// not match `Paper 11`.
    fn exam_key(&self, name: &str) -> String {
        let (spaced, mut joined) = (key(name), String::with_capacity(name.len()));
        for word in without_point(&spaced).split(' ') {
            let is_gap =
                joined.ends_with(char::is_alphabetic) && word.starts_with(char::is_numeric);
            joined.extend((!is_gap && !joined.is_empty()).then_some(' '));
            joined.push_str(word);
        }
        if self.is_toronto { joined.trim_start_matches('0').into() } else { joined }
    }

    /// The number of an exam, which may be new.
    pub fn exam(&mut self, name: &str) -> Result<usize, Error> {
        if let Some(&number) = self.spellings.get(name) {
            return Ok(number);
        }
        let key = self.exam_key(name);
        let number = *self.exam_numbers.entry(key).or_insert(self.exams.len());
        self.exams.extend((number == self.exams.len()).then(|| name.into()));
        self.spellings.insert(name.into(), number);
        within(self.exams.len(), MOST_EXAMS, "exams").map(|_| number)
    }

    /// The number of a student, who may be new.
    pub fn student(&mut self, name: &str) -> Result<usize, Error> {
        let number = *self.student_numbers.entry(student_key(name)).or_insert(self.students.len());
        if number == self.students.len() { self.nameless_student() } else { Ok(number) }
    }

    pub fn nameless_student(&mut self) -> Result<usize, Error> {
        self.students.push(Vec::new());
        within(self.students.len(), MOST_STUDENTS, "students").map(|count| count - 1)
    }

    pub fn enrol(&mut self, student: usize, exam: usize) -> Result<(), Error> {
        let exams = &mut self.students[student];
        if !exams.contains(&exam) {
            exams.push(exam);
        }
        within(exams.len(), MOST_FOR_ONE_STUDENT, "exams for one student").map(drop)
    }

    /// The number of students in each exam.
    pub fn sizes(&self) -> Vec<u32> {
        let mut sizes = vec![0; self.exams.len()];
        self.students.iter().flatten().for_each(|&exam| sizes[exam] += 1);
        sizes
    }

    /// A warning of names that differ only in their case or their spacing.
    pub(super) fn respelling(&self) -> Option<String> {
        let is_other = |(name, exam): &(&String, &usize)| {
            **name != self.exams[**exam] && name.contains(char::is_alphabetic)
        };
        let (other, exam) = self.spellings.iter().filter(is_other).min()?;
        let more = match self.spellings.iter().filter(is_other).count() - 1 {
            0 => String::new(),
            more => format!("; the same goes for {}", counted(more, "other spelling")),
        };
        Some(format!("{} is read as the exam {}{more}", quoted(other), quoted(&self.exams[*exam])))
    }

    /// Puts the exams in the order of their names, so that the order of the rows does not matter,
    /// and forgets the students' names.
    pub(super) fn sort(&mut self) {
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
        numbers.for_each(|exam| *exam = places[*exam]);
        (self.announced, self.student_numbers, self.spellings, self.aliases) = Default::default();
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let key = self.exam_key(name);
        let without_zeros = || self.exam_numbers.get(key.trim_start_matches('0'));
        self.exam_numbers.get(&key).or_else(without_zeros).copied().filter(|_| !name.is_empty())
    }
}
