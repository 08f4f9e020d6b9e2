//! The students and exams that have been read so far, and when two names are the same.

use super::normalise::{key, student_key, without_point};
use lopper_model::text::{counted, quoted};
use lopper_model::{Error, within};
use rustc_hash::{FxHashMap, FxHashSet};

const MOST_EXAMS: usize = 10_000;
const MOST_STUDENTS: usize = 1_000_000;
const MOST_FOR_ONE_STUDENT: usize = 200;

/// What another column of a sheet of enrolments can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// An exam's longer name.
    Title,
    /// How long an exam takes.
    Duration,
    /// A student's full name.
    Name,
    /// A student's extra time.
    ExtraTime,
}

impl Detail {
    pub(super) fn is_of_an_exam(self) -> bool {
        matches!(self, Self::Title | Self::Duration)
    }
}

/// One such cell.
#[derive(Debug)]
pub struct Remark {
    /// What it holds.
    pub detail: Detail,
    /// The exam or the student.
    pub about: usize,
    /// Its line.
    pub line: usize,
    /// The heading of its column.
    pub heading: String,
    /// Its text.
    pub cell: String,
}

/// Enrolments, as they are read.
#[derive(Debug, Default)]
pub struct Enrolments {
    /// The name of each exam, as it was first written.
    pub exams: Vec<String>,
    /// For each student, the exams that they sit.
    pub students: Vec<Vec<usize>>,
    /// The name or number of each student, as it was first written. Only private files may show these.
    pub student_names: Vec<String>,
    /// What the sheets say of the exams and the students, each thing once.
    pub remarks: Vec<Remark>,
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
        if number == self.students.len() { self.add_student(name.into()) } else { Ok(number) }
    }

    /// Adds a student who is known only by their place among the students.
    pub fn nameless_student(&mut self) -> Result<usize, Error> {
        self.add_student(format!("student {}", self.students.len() + 1))
    }

    fn add_student(&mut self, name: String) -> Result<usize, Error> {
        self.student_names.push(name);
        self.students.push(Vec::new());
        within(self.students.len(), MOST_STUDENTS, "students").map(|count| count - 1)
    }

    /// Has a student sit an exam.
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

    /// Puts the exams in the order of their names, so that the order of the rows does not matter.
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
        let remarks = self.remarks.iter_mut().filter(|it| it.detail.is_of_an_exam());
        remarks.for_each(|remark| remark.about = places[remark.about]);
        (self.announced, self.spellings, self.aliases) = Default::default();
    }

    /// For each exam: those that share students with it, ascending, and how many they share.
    pub fn clashes(&self) -> Vec<Vec<(usize, u32)>> {
        let mut sitters = vec![Vec::new(); self.exams.len()];
        for exams in &self.students {
            exams.iter().for_each(|&exam| sitters[exam].push(exams));
        }
        let clashes = |(exam, sitters): (usize, Vec<&Vec<usize>>)| {
            let mut shared = vec![0; self.exams.len()];
            sitters.into_iter().flatten().for_each(|&other| shared[other] += 1);
            shared
                .into_iter()
                .enumerate()
                .filter(|&(other, shared)| shared > 0 && other != exam)
                .collect()
        };
        sitters.into_iter().enumerate().map(clashes).collect()
    }

    /// The student that another sheet names so.
    pub fn find_student(&self, name: &str) -> Option<usize> {
        self.student_numbers.get(&student_key(name)).copied()
    }

    /// The exam that another sheet names so.
    pub fn exam_called(&self, name: &str) -> Result<usize, Error> {
        // A timetable that was written for a spreadsheet has a ' before a name like a formula.
        let exam = self.find(name).or_else(|| self.find(name.strip_prefix('\'')?));
        exam.ok_or_else(|| Error::Input(format!("there is no exam called {}", quoted(name))))
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        let key = self.exam_key(name);
        let without_zeros = || self.exam_numbers.get(key.trim_start_matches('0'));
        self.exam_numbers.get(&key).or_else(without_zeros).copied().filter(|_| !name.is_empty())
    }
}
