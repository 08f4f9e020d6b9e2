//! Which columns together name a row's one exam, where several could.
//!
//! It begins with the column whose heading is the surest. Each other column then either adds
//! nothing, is part of the name, takes its place, or leaves a doubt.

use super::grid::{Grid, Groups, Key};
use crate::common::read::table::words;
use crate::timetable::read::heading::Heading;
use crate::timetable::read::normalise::is_digits;
use crate::timetable::read::vocabulary::{Facet, Noun};
use lopper_model::Error;

/// Words that name a part of any subject's exam.
const PARTS: &str = "paper part unit component module exam test final finals midterm mid term mock \
                     written oral aural practical theory listening reading writing speaking higher \
                     foundation calculator non and one two three ii iii iv hl sl";

/// Whether a column's names, like `101` and `Paper 2`, mean nothing without a subject.
pub fn has_fragments(grid: &Grid, column: usize) -> bool {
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

/// What another column does to a name.
enum Verdict {
    AddsNothing,
    Joins,
    Replaces,
    Doubtful,
}

pub struct Naming<'a> {
    grid: &'a Grid,
    students: &'a Groups,
    pub key: Key,
    groups: Groups,
    /// Whether all of the key's columns have fragments.
    pub is_fragment: bool,
}

impl<'a> Naming<'a> {
    pub fn of(grid: &'a Grid, students: &'a Groups, column: usize) -> Self {
        let (groups, is_fragment) = (grid.groups(&[column]), has_fragments(grid, column));
        Self { grid, students, key: vec![column], groups, is_fragment }
    }

    fn heading(&self) -> &Heading {
        &self.grid.meanings[self.key[0]]
    }

    /// Whether one student has this name on two rows that differ in `other`.
    fn is_sat_twice(&self, other: &Self) -> bool {
        !self.groups.with(self.students).determines(&other.groups)
    }

    fn apply(&mut self, verdict: Verdict, other: Self) -> Result<(), Error> {
        match verdict {
            Verdict::AddsNothing => {}
            Verdict::Replaces => *self = other,
            Verdict::Joins => {
                // A subject stands before its paper, and fragments keep the order of the sheet.
                let is_part = self.is_fragment || self.heading().noun <= Noun::Paper;
                let goes_first = is_part && !(other.is_fragment && other.key > self.key);
                let place = if goes_first { 0 } else { self.key.len() };
                self.key.splice(place..place, other.key);
                self.groups = self.groups.with(&other.groups);
                self.is_fragment &= other.is_fragment;
            }
            Verdict::Doubtful => {
                let (grid, mut both) = (self.grid, [&self.key[..], &other.key].concat());
                both.sort_unstable();
                let (own, theirs) = (grid.label(self.key[0]), grid.label(other.key[0]));
                let cause = format!("an exam could be named by {own}, by {theirs} or by both");
                return Err(grid.doubt(&cause, "exam", &[&self.key, &other.key, &both]));
            }
        }
        Ok(())
    }

    /// Takes account of another column whose heading says that it names the exam.
    pub fn weigh(&mut self, column: usize) -> Result<(), Error> {
        let other = Self::of(self.grid, self.students, column);
        self.apply(self.rival(&other), other)
    }

    fn rival(&self, other: &Self) -> Verdict {
        let (own, theirs, students) = (self.heading(), other.heading(), self.students);
        let (is_enough, is_coded) = (self.groups.determines(&other.groups), own.facet <= Facet::Id);
        // A course's number goes with its subject, but beside a module it may be the student's year.
        let is_part = self.is_fragment
            && own.facet != Facet::Id
            && (own.noun, theirs.noun) != (Noun::Course, Noun::Module);
        let is_whole = is_enough && (is_coded || other.is_fragment || own.noun == Noun::Exam);
        let counts_rows = own.facet == Facet::Id
            && self.is_fragment
            && !self.groups.has_repeats()
            && other.groups.has_repeats()
            && students.has_repeats();
        // A title may be typed in several ways, but a bare number may be several courses'.
        let is_title = theirs.facet == Facet::Name && own.noun == theirs.noun;
        // Papers may be named only in the subjects that have several.
        let has_gaps = own.noun == Noun::Paper && self.groups.filled() < other.groups.filled();
        // With a row for each student, `Language subject` and `Science subject` are two exams.
        let is_second = theirs.is_loose && theirs.noun == own.noun && !students.has_repeats();
        let is_lecture = || {
            self.grid
                .column(self.key[0])
                .any(|it| words(it.1).iter().any(|it| it == "lec" || it == "lecture"))
        };
        match () {
            () if counts_rows || is_title && is_part && !is_enough => Verdict::Doubtful,
            () if is_title => Verdict::AddsNothing,
            () if is_part && !is_whole => Verdict::Joins,
            () if is_enough && (has_gaps || is_second) => Verdict::Doubtful,
            () if is_enough => Verdict::AddsNothing,
            () if other.is_fragment && theirs.facet != Facet::Id && own.noun != Noun::Exam => {
                Verdict::Joins
            }
            () if students.has_property(&other.groups) => Verdict::AddsNothing,
            () if students.has_property(&self.groups) => Verdict::Replaces,
            // Two courses may share one exam.
            () if is_coded && own.noun == Noun::Exam => Verdict::AddsNothing,
            () if own.is_plural && !theirs.is_plural => Verdict::AddsNothing,
            () if own.noun <= Noun::Paper && self.is_sat_twice(other) && !is_lecture() => {
                Verdict::Joins
            }
            () => Verdict::Doubtful,
        }
    }

    /// Takes account of a column that names no exam by its heading, but may tell two apart.
    pub fn qualify(&mut self, column: usize) -> Result<(), Error> {
        let (grid, noun, own) = (self.grid, self.grid.noun(column), self.heading());
        let is_bare_subject = self.key.iter().all(|&at| grid.noun(at) == Noun::Subject);
        let is_relevant = match noun {
            Noun::Department => self.is_fragment && own.facet != Facet::Id,
            Noun::Serial => is_bare_subject && self.key.last() == column.checked_sub(1).as_ref(),
            Noun::Section => is_bare_subject && own.facet != Facet::Name,
            Noun::Variant => true,
            Noun::Unknown => self.is_fragment || self.students.has_property(&self.groups),
            Noun::Attribute => self.is_fragment && own.facet == Facet::Number,
            _ => false,
        };
        if !is_relevant {
            return Ok(());
        }
        let other = Self::of(grid, self.students, column);
        self.apply(self.qualifier(&other, is_bare_subject), other)
    }

    fn qualifier(&self, other: &Self, is_bare_subject: bool) -> Verdict {
        let (own, is_enough) = (self.heading(), self.groups.determines(&other.groups));
        let is_personal = self.students.has_property(&other.groups);
        let is_doubtful = match other.heading().noun {
            Noun::Department if is_enough || !is_personal => return Verdict::Joins,
            Noun::Serial if other.is_fragment => return Verdict::Joins,
            _ if is_enough => false,
            Noun::Serial if other.groups.determines(&self.groups) => return Verdict::Replaces,
            Noun::Variant if is_bare_subject && own.facet > Facet::Number => true,
            // `1` and `2` may be a subject's sections, but longer numbers are its courses'.
            Noun::Section => {
                self.grid.column(other.key[0]).any(|it| it.1.len() > 3 && is_digits(it.1))
            }
            Noun::Unknown
                if self.is_fragment && (own.noun == Noun::Paper || own.facet == Facet::Number) =>
            {
                !is_personal
            }
            Noun::Variant | Noun::Unknown | Noun::Attribute => self.is_sat_twice(other),
            _ => true,
        };
        if is_doubtful { Verdict::Doubtful } else { Verdict::AddsNothing }
    }
}
