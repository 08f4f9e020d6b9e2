//! Which columns name the exams.

use super::grid::{Grid, Groups, Key};
use super::marks;
use crate::read::table::words;
use crate::timetable::read::heading::{Facet, Noun};
use crate::timetable::read::roll::is_digits;
use lopper_view::Error;

/// Words that name a part of any subject's exam.
const PARTS: &str = "paper part unit component module exam test final finals midterm mid term mock \
                     written oral aural practical theory listening reading writing speaking higher \
                     foundation calculator non and one two three ii iii iv hl sl";

/// Whether a column's names, like `101` and `Paper 2`, mean nothing without a subject.
fn has_fragments(grid: &Grid, column: usize) -> bool {
    let is_part = |word: &String| {
        is_digits(word) || word.chars().count() == 1 || PARTS.split(' ').any(|part| part == word)
    };
    let values = grid.values(column);
    // `M1` is a course's whole code, but may be a paper of any subject.
    let is_code = |value: &str| {
        let (letter, digits) = value.split_at_checked(1).unwrap_or_default();
        !is_digits(letter) && is_digits(digits) && grid.noun(column) != Noun::Paper && letter != "P"
    };
    let fragments =
        values.iter().filter(|it| words(it).iter().all(is_part) && !is_code(it)).count();
    2 * fragments > values.len()
}

/// The columns whose headings may name the exams, the surest first.
pub fn candidates(grid: &Grid) -> Vec<usize> {
    let mut columns = grid.headed(|it| it.noun.is_exam());
    columns.sort_by_key(|&at| {
        let meaning = &grid.meanings[at];
        (meaning.noun >= Noun::Section, meaning.is_loose, meaning.noun, meaning.facet)
    });
    columns
}

/// Whether a row has several exams, in columns such as `Exam 1` and `Exam 2`.
pub fn are_numbered(grid: &Grid) -> bool {
    let columns = grid.headed(|it| it.noun.is_exam());
    let numbered = columns.iter().map(|&at| &grid.meanings[at]).filter(|it| it.ordinal.is_some());
    numbered.take(2).any(|own| {
        let others = columns.iter().map(|&at| &grid.meanings[at]);
        others
            .filter(|it| it.ordinal != own.ordinal)
            .any(|it| it.ordinal.is_some() || it.noun == own.noun)
    })
}

/// A key for each exam of a row.
fn numbered(grid: &Grid) -> Result<Vec<Key>, Error> {
    let meaning = |at: usize| &grid.meanings[at];
    let mut columns = grid.headed(|it| it.noun.is_exam());
    let mut nouns = Vec::from_iter(
        columns.iter().filter(|&&at| meaning(at).ordinal.is_some()).map(|&at| grid.noun(at)),
    );
    nouns.sort_unstable();
    nouns.dedup();
    columns.retain(|&at| grid.noun(at) < Noun::Section || nouns[0] >= Noun::Section);
    let doubt = |at: usize| {
        grid.fault(format!(
            "{} may or may not hold an exam, as the numbered columns do; list the exams' columns \
             with --exam-column, as in 2,4-6",
            grid.label(at)
        ))
    };
    let mut keys = Vec::<Key>::new();
    for &at in &columns {
        let own = meaning(at);
        let is_twin = |other: usize| meaning(other).ordinal == own.ordinal;
        let is_surer =
            |&other: &usize| grid.noun(other) == own.noun && meaning(other).facet < own.facet;
        if own.ordinal.is_none() && !nouns.contains(&own.noun) && own.noun != Noun::Elective {
            return Err(doubt(at));
        } else if columns.iter().any(|other| is_surer(other) && is_twin(*other)) {
            continue;
        }
        match keys.iter_mut().find(|key| is_twin(key[0])).filter(|_| has_fragments(grid, at)) {
            Some(key) => key.push(at),
            None => keys.push(vec![at]),
        }
    }
    let names: rustc_hash::FxHashSet<&str> =
        keys.iter().flat_map(|key| grid.values(key[0])).collect();
    let has_exam = |&at: &usize| grid.column(at).any(|it| !is_digits(it.1) && names.contains(it.1));
    grid.headed(|it| it.noun == Noun::Unknown)
        .into_iter()
        .find(has_exam)
        .map_or(Ok(keys), |at| Err(doubt(at)))
}

/// The search for the columns of a row's one exam.
struct Choice<'a> {
    grid: &'a Grid,
    students: &'a Groups,
    key: Key,
    groups: Groups,
    /// Whether all of the key's columns have fragments.
    is_fragment: bool,
}

impl<'a> Choice<'a> {
    fn of(grid: &'a Grid, students: &'a Groups, column: usize) -> Self {
        let (groups, is_fragment) = (grid.groups(&[column]), has_fragments(grid, column));
        Self { grid, students, key: vec![column], groups, is_fragment }
    }

    fn join(&mut self, other: &Self) {
        let place = if self.is_fragment && !(other.is_fragment && other.key > self.key) {
            0
        } else {
            self.key.len()
        };
        self.key.splice(place..place, other.key.iter().copied());
        self.groups = self.groups.with(&other.groups);
        self.is_fragment &= other.is_fragment;
    }

    fn doubt(&self, other: &Self, may_be_alone: bool) -> Error {
        let (grid, mut both) = (self.grid, [&self.key[..], &other.key].concat());
        both.sort_unstable();
        let (own, theirs) = (grid.label(self.key[0]), grid.label(other.key[0]));
        let cause =
            format!("rows with one {own} differ in {theirs}, and may be one exam or several");
        let readings: [&[usize]; 3] = [&both, &self.key, &other.key];
        grid.doubt(&cause, "exam", &readings[..2 + usize::from(may_be_alone)])
    }

    /// Takes account of another column that may name the exam.
    fn weigh(&mut self, other: Self) -> Result<(), Error> {
        let (own, theirs) = (&self.grid.meanings[self.key[0]], &self.grid.meanings[other.key[0]]);
        let is_enough = self.groups.determines(&other.groups);
        let is_coded = own.facet <= Facet::Id;
        let is_title = theirs.facet == Facet::Name && own.noun == theirs.noun;
        // A course's number goes with its subject, but beside a module it may be the student's year.
        let is_part = self.is_fragment
            && own.facet != Facet::Id
            && (own.noun != Noun::Course || theirs.noun != Noun::Module);
        let is_counter = is_coded && !self.groups.has_repeats() && other.groups.has_repeats();
        if is_counter && self.is_fragment && self.students.has_repeats() && own.facet == Facet::Id {
            return Err(self.grid.doubt(
                "the exam's ID differs on every row",
                "exam",
                &[&other.key, &self.key],
            ));
        } else if is_title {
            // A title may be typed in several ways, but a bare number may be several courses'.
            let is_vague = self.is_fragment && !is_enough && own.facet != Facet::Id;
            return if is_vague { Err(self.doubt(&other, true)) } else { Ok(()) };
        } else if is_part
            && !(is_enough && (is_coded || other.is_fragment || own.noun == Noun::Exam))
        {
            self.join(&other);
        } else if is_enough {
            // Papers are named only in the subjects that have several.
            if own.noun == Noun::Paper && self.groups.filled() < other.groups.filled() {
                return Err(self.doubt(&other, true));
            } else if theirs.is_loose && theirs.noun == own.noun && !self.students.has_repeats() {
                return Err(self.grid.doubt(
                    "either of two columns could be the exam",
                    "exam",
                    &[&self.key, &other.key],
                ));
            }
        } else if other.is_fragment && theirs.facet != Facet::Id && own.noun != Noun::Exam {
            self.join(&other);
        } else if self.students.has_property(&other.groups) {
        } else if self.students.has_property(&self.groups) {
            *self = other;
        } else if !(is_coded && own.noun == Noun::Exam || own.is_plural && !theirs.is_plural) {
            return Err(self.doubt(&other, true));
        }
        Ok(())
    }

    /// Takes account of a column that names no exam, but may tell two apart.
    fn qualify(&mut self, column: usize) -> Result<(), Error> {
        let (grid, noun) = (self.grid, self.grid.noun(column));
        let own = &grid.meanings[self.key[0]];
        let is_bare_subject = self.key.iter().all(|&at| grid.noun(at) == Noun::Subject);
        let is_part = self.is_fragment && (own.noun == Noun::Paper || own.facet == Facet::Number);
        let is_relevant = match noun {
            Noun::Department => self.is_fragment && own.facet != Facet::Id,
            Noun::Serial => is_bare_subject && self.key.last() == column.checked_sub(1).as_ref(),
            Noun::Section => is_bare_subject && own.facet != Facet::Name,
            Noun::Variant => true,
            Noun::Unknown => is_part,
            _ => false,
        };
        let Some(other) = is_relevant.then(|| Self::of(grid, self.students, column)) else {
            return Ok(());
        };
        let (is_enough, is_personal) =
            (self.groups.determines(&other.groups), self.students.has_property(&other.groups));
        let is_doubtful = match noun {
            Noun::Department if is_enough || !is_personal => {
                self.join(&other);
                false
            }
            Noun::Serial if other.is_fragment => {
                self.join(&other);
                false
            }
            _ if is_enough => false,
            Noun::Variant => {
                is_bare_subject && own.facet > Facet::Number
                    || !self.groups.with(self.students).determines(&other.groups)
            }
            // `1` and `2` may be a subject's sections, but longer numbers are its courses'.
            Noun::Section => grid.column(column).any(|(_, cell)| cell.len() > 3 && is_digits(cell)),
            Noun::Unknown => !is_personal,
            _ => true,
        };
        if is_doubtful { Err(self.doubt(&other, noun == Noun::Section)) } else { Ok(()) }
    }
}

/// The candidates that hold names: not a yes or a no, a number of credits, or the student's number.
fn with_names(grid: &Grid, students: &Groups) -> Vec<usize> {
    let mut columns = candidates(grid);
    let is_other = |&at: &usize| {
        let (meaning, values) = (&grid.meanings[at], grid.values(at));
        let is_answer =
            values.iter().all(|it| marks::is_mark(it) && it.contains(char::is_alphabetic));
        let is_count = meaning.is_plural
            && meaning.noun != Noun::Paper
            && values.iter().all(|it| it.len() < 5 && it.parse::<f32>().is_ok_and(|it| it < 100.0));
        let is_candidate = meaning.noun == Noun::Exam && meaning.facet <= Facet::Number && {
            let own = grid.groups(&[at]);
            students.has_property(&own) && own.determines(students)
        };
        is_answer || is_count || is_candidate
    };
    if columns.len() > 1 {
        let named = Vec::from_iter(columns.iter().copied().filter(|at| !is_other(at)));
        columns = if named.is_empty() { columns } else { named };
    }
    let sure = columns.iter().filter(|&&at| grid.noun(at) < Noun::Section).count();
    columns.truncate(if sure > 0 { sure } else { columns.len() });
    // `Class` is surer than `Section` only where there is nothing else, and a list than one name.
    columns.sort_by_key(|&at| {
        (grid.noun(at) == Noun::Section, !grid.is_plural(at) || students.has_repeats())
    });
    columns
}

/// A key for each exam of a row, or none if no heading tells.
pub fn find(grid: &Grid, students: &Groups) -> Result<Vec<Key>, Error> {
    if are_numbered(grid) {
        return numbered(grid);
    }
    let mut columns = with_names(grid, students);
    let has_number = |&at: &usize| grid.noun(at + 1) == Noun::Serial;
    let split = grid.headed(|it| it.noun == Noun::Department).into_iter().find(has_number);
    if let Some(at) = split.filter(|_| columns.iter().all(|&at| grid.noun(at) >= Noun::Section)) {
        return Ok(vec![vec![at, at + 1]]);
    } else if columns.is_empty() {
        return Ok(Vec::new());
    }
    let mut choice = Choice::of(grid, students, columns.remove(0));
    columns.retain(|&at| grid.noun(at) != Noun::Section);
    let (titles, others): (Key, Key) = columns.into_iter().partition(|&at| {
        grid.meanings[at].facet == Facet::Name && grid.noun(at) == grid.noun(choice.key[0])
    });
    others.into_iter().try_for_each(|at| choice.weigh(Choice::of(grid, students, at)))?;
    let mut qualifiers =
        Vec::from_iter((0..grid.meanings.len()).filter(|at| !choice.key.contains(at)));
    qualifiers.sort_by_key(|&at| grid.noun(at));
    qualifiers.into_iter().try_for_each(|at| choice.qualify(at))?;
    if choice.is_fragment {
        titles.into_iter().try_for_each(|at| choice.weigh(Choice::of(grid, students, at)))?;
    }
    Ok(vec![choice.key])
}
