//! The flags that say how to read a sheet.

use super::grid::Key;
use crate::timetable::read::normalise::key;
use lopper_model::Error;
use lopper_model::input::{Fault, Input, NEXT_FILE, TEXT, size};
use lopper_model::text::quoted;

/// The flags that apply only to a sheet.
const FLAGS: [&str; 6] = ["exam-column", "headings", "where", "split", "marks", "blank"];

/// What an empty cell means where a student or an exam should be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blank {
    /// The same as the cell above, as in a sheet with merged cells.
    Above,
    Skip,
}

/// One condition of `--where`.
pub struct Condition<'a> {
    pub column: &'a str,
    /// The values, normalised for comparison. `*` matches any value.
    values: Vec<String>,
    is_negated: bool,
}

impl Condition<'_> {
    pub fn holds(&self, cell: &str) -> bool {
        let cell = key(cell);
        self.values.iter().any(|value| value == "*" || *value == cell) != self.is_negated
    }

    /// The values that a row may have, unless it names those that it may not.
    pub fn wanted(&self) -> impl Iterator<Item = &String> {
        self.values.iter().filter(|value| !self.is_negated && !["*", ""].contains(&value.as_str()))
    }
}

pub struct Asked<'a> {
    input: &'a Input,
    /// The columns as the user typed them, or an empty string.
    pub students: &'a str,
    pub exams: &'a str,
    /// The line of the headings, or `Some(None)` if the user says that there are none.
    pub headings: Option<Option<usize>>,
    pub conditions: Vec<Condition<'a>>,
    /// The separators between the names in one cell.
    pub separators: Option<Vec<String>>,
    /// The keys of the marks that say that a student sits an exam.
    pub marks: Option<Vec<String>>,
    pub blank: Option<Blank>,
}

fn keys(list: &str) -> Vec<String> {
    list.split(',').map(key).collect()
}

fn condition(text: &str) -> Result<Condition<'_>, Error> {
    let lost = || Error::Input(format!("expected --where COLUMN=VALUE, not {}", quoted(text)));
    let (column, values) = text.split_once('=').ok_or_else(lost)?;
    let is_negated = column.ends_with('!');
    Ok(Condition { column: column.trim_end_matches('!').trim(), values: keys(values), is_negated })
}

fn separators(text: &str) -> Vec<String> {
    let each = |word: &str| match word {
        "none" => Vec::new(),
        "space" => vec![" ".into()],
        "newline" => vec!["\n".into()],
        _ if word.chars().all(char::is_alphabetic) => vec![format!(" {word} ")],
        _ => word.chars().map(String::from).collect(),
    };
    text.split_whitespace().flat_map(each).collect()
}

impl<'a> Asked<'a> {
    pub fn read(input: &'a Input) -> Result<Self, Fault> {
        let line = |text: &str| (text.trim() != "none").then(|| size(text)).transpose();
        let conditions = input.get("where").split(';').filter(|text| !text.trim().is_empty());
        let conditions: Result<_, _> = conditions.map(condition).collect();
        Ok(Self {
            input,
            students: input.get("student-column").trim(),
            exams: input.get("exam-column").trim(),
            headings: input.optional("headings", line)?,
            conditions: conditions.map_err(|error| Fault { field: "where", error })?,
            separators: input.optional("split", |text| Ok(separators(text)))?,
            marks: input.optional("marks", |text| Ok(keys(text)))?,
            blank: input.one_of("blank", &[("above", Blank::Above), ("skip", Blank::Skip)])?,
        })
    }

    /// The first flag that was given but does not apply to a Toronto file.
    pub fn first_flag(&self) -> Option<&'static str> {
        FLAGS.into_iter().find(|flag| !self.input.get(flag).trim().is_empty())
    }

    /// Whether there are several sheets.
    pub fn joins_sheets(&self) -> bool {
        self.input.get(TEXT).contains(NEXT_FILE)
    }

    /// Whether each row is a student with no name.
    pub fn has_no_students(&self) -> bool {
        self.students == "none"
    }

    pub fn names_students(&self) -> bool {
        !self.students.is_empty() && !self.has_no_students()
    }

    /// Whether each column is headed by an exam, and lists its students.
    pub fn has_exams_above(&self) -> bool {
        self.exams == "headings"
    }

    /// The flags that name columns, each with what it names.
    pub fn columns(&self) -> impl Iterator<Item = (&'static str, &'a str)> {
        let students = self.names_students().then_some(("student", self.students));
        let names_exams = !self.exams.is_empty() && !self.has_exams_above();
        students.into_iter().chain(names_exams.then_some(("exam", self.exams)))
    }
}

/// The columns that a heading, a number or a range of numbers stands for.
pub fn columns(name: &str, headings: &[String], width: usize) -> Option<Vec<usize>> {
    let number = |text: &str| text.trim().parse().ok().filter(|it| (1..=width).contains(it));
    let wanted = key(name);
    let headed =
        (0..headings.len()).filter(|&at| !wanted.is_empty() && key(&headings[at]) == wanted);
    let range = || match name.trim().split_once('-')? {
        (first, "") => Some(number(first)? - 1..width),
        (first, last) => Some(number(first)? - 1..number(last)?),
    };
    let found: Vec<usize> = number(name).map_or_else(|| headed.collect(), |it| vec![it - 1]);
    let found = if found.is_empty() { range()?.collect() } else { found };
    (!found.is_empty()).then_some(found)
}

/// The columns that a flag names: `A+B` is one name in two columns, `A,B` is a name in each, and
/// `A|B` is whichever the sheet has.
pub fn keys_of(text: &str, headings: &[String], width: usize) -> Option<Vec<Key>> {
    let each = |name: &str| Some(columns(name, headings, width)?.into_iter().map(|it| vec![it]));
    let joined = |item: &str| {
        let key = item.split('+').map(|name| Some(columns(name, headings, width)?[0]));
        Some(vec![key.collect::<Option<Key>>()?])
    };
    let item = |item: &str| each(item).map(Vec::from_iter).or_else(|| joined(item));
    let list = |list: &str| Some(list.split(',').map(item).collect::<Option<Vec<_>>>()?.concat());
    item(text).or_else(|| text.split('|').find_map(list))
}
