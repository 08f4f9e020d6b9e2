//! What a column's heading says that it holds.

use super::normalise::is_digits;
use super::vocabulary::{Facet, Noun, Word, look_up};
use crate::common::read::table;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Debug)]
pub struct Heading {
    pub noun: Noun,
    pub facet: Facet,
    /// What distinguishes it from other headings of its kind, such as the `2` of `Exam 2`, or
    /// `optional`.
    pub ordinal: Option<String>,
    pub is_plural: bool,
    /// Whether it has a word that is not known, and so may be about something else.
    pub is_loose: bool,
}

/// The longest heading. Any longer text is a note.
const LONGEST: usize = 200;

/// The words of a heading, without accents or anything in brackets. `studentid` counts as two
/// words.
fn words(text: &str) -> Vec<String> {
    let text = text.replace("(s)", "s").replace(['#', '№'], " no ");
    let outside = text.split(['(', ')']).step_by(2).collect::<Vec<_>>().join(" ");
    let plain: String = outside.nfd().filter(|&it| !is_combining_mark(it)).collect();
    let parted = |word: String| {
        let is_joint = |&at: &usize| {
            let (first, second) = word.split_at(at);
            at > 2
                && matches!(look_up(first), Some((Word::Noun(_), _)))
                && matches!(look_up(second), Some((Word::Facet(_), _)))
                && second.len() > 1
        };
        let mut places = word.char_indices().map(|(at, _)| at);
        match places.find(is_joint).filter(|_| look_up(&word).is_none()) {
            Some(at) => vec![word[..at].into(), word[at..].into()],
            None => vec![word],
        }
    };
    table::words(&plain).into_iter().flat_map(parted).collect()
}

/// The words of a heading, sorted by what they are.
#[derive(Default)]
struct Parsed {
    nouns: Vec<(Noun, bool)>,
    facet: Option<(Facet, bool)>,
    ordinal: Option<String>,
    has_unknown: bool,
    /// Whether the last word is unknown, as in `Course coordinator`.
    ends_in_unknown: bool,
}

impl Parsed {
    fn of(words: &[String]) -> Self {
        let (mut parsed, mut is_aside) = (Self::default(), false);
        for word in words {
            let is_small = is_digits(word) && word.len() <= 2;
            let is_letter = word.len() == 1 && !parsed.nouns.is_empty();
            // The noun of `Students in course` is the first.
            is_aside |= !parsed.nouns.is_empty() && ["in", "of", "for"].contains(&word.as_str());
            match look_up(word) {
                Some((Word::Noun(noun), is_plural)) => {
                    let place = if is_aside { 0 } else { parsed.nouns.len() };
                    parsed.nouns.insert(place, (noun, is_plural));
                    parsed.ends_in_unknown = false;
                }
                Some((Word::Facet(facet), is_plural)) => {
                    parsed.facet = Some(parsed.facet.unwrap_or((facet, is_plural)));
                }
                Some((Word::Ordinal, _)) => parsed.ordinal = Some(word.clone()),
                None if word == "s" || word == "e" && !is_letter => {}
                None if is_small || is_letter => parsed.ordinal = Some(word.clone()),
                // A year dates a heading, but another number makes it a course's code.
                None if !(is_digits(word) && word.len() == 4 && word.starts_with("20")) => {
                    (parsed.has_unknown, parsed.ends_in_unknown) = (true, true)
                }
                Some((Word::Filler, _)) | None => {}
            }
        }
        parsed
    }

    fn has(&self, noun: Noun) -> bool {
        self.nouns.iter().any(|own| own.0 == noun)
    }
}

impl Heading {
    pub fn of(text: &str) -> Self {
        let words = if text.len() > LONGEST { Vec::new() } else { words(text) };
        let says = |known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
        let (parsed, is_question) = (Parsed::of(&words), text.contains('?') || words.len() > 4);
        let (facet, has_many) = parsed.facet.unwrap_or((Facet::Plain, false));
        let mut nouns = parsed.nouns.iter().copied();
        let main = match is_question {
            true => nouns.find(|it| it.0.is_person() || it.0.is_exam()),
            false => nouns.rfind(|it| it.0 != Noun::Staying),
        };
        let (noun, is_plural) = main.unwrap_or((Noun::Unknown, false));
        let is_count = says(&["many"]) || facet == Facet::Number && is_plural && !has_many;
        let is_about_entry = !parsed.has_unknown && !parsed.has(Noun::Attribute);
        let is_name = facet == Facet::Name && !says(&["title", "description", "descr", "desc"]);
        let is_personal = is_name && (noun.is_person() || noun == Noun::Unknown);
        let noun = match noun {
            _ if is_count => Noun::Attribute,
            _ if parsed.has(Noun::Leaving) && !parsed.has_unknown => Noun::Leaving,
            _ if parsed.has(Noun::Status) && is_about_entry || says(&["rsts"]) => Noun::Status,
            _ if words == ["state"] || words == ["enrollment", "state"] => Noun::Status,
            _ if is_question && main.is_some() => noun,
            _ if parsed.has(Noun::Status) || parsed.has(Noun::Attribute) => Noun::Attribute,
            _ if is_personal && says(&["first", "given"]) => Noun::Forename,
            _ if is_personal && says(&["last", "family"]) => Noun::Surname,
            Noun::Student | Noun::Candidate if is_name => Noun::Name,
            Noun::Candidate if words == ["index"] => Noun::Attribute,
            Noun::Unknown if is_name => Noun::Name,
            Noun::Unknown if facet == Facet::Id => Noun::Account,
            _ if parsed.ends_in_unknown => Noun::Unknown,
            Noun::Unknown if facet <= Facet::Number => Noun::Serial,
            Noun::Unknown if parsed.has(Noun::Staying) => Noun::Staying,
            Noun::Term | Noun::Centre if parsed.has_unknown => Noun::Attribute,
            _ => noun,
        };
        let ordinal = parsed.ordinal.filter(|_| noun != Noun::Forename);
        Self {
            noun,
            facet,
            ordinal,
            is_plural: is_plural || has_many,
            is_loose: parsed.has_unknown,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_say_what_a_column_holds() {
        for (noun, headings) in [
            (
                Noun::Student,
                &["STUDENTID", "student_no", "Matrikelnummer", "Students in course"][..],
            ),
            (Noun::Account, &["ID", "Banner ID", "SIS User ID", "Reg. No."]),
            (Noun::Name, &["Name", "Student's name", "Name of candidate"]),
            (Noun::Forename, &["First name", "Student given name"]),
            (Noun::Exam, &["Exam #", "Prüfung", "Which exams will you sit this year?"]),
            (Noun::Course, &["Course code (required)", "Catalog Nbr", "Courses taken"]),
            (Noun::Status, &["Status", "Enrolment status", "role"]),
            (Noun::Leaving, &["Drop date", "Withdrawn?"]),
            (Noun::Attribute, &["Exam date", "No. of students", "Teacher name", "Fee status"]),
            (Noun::Unknown, &["Course coordinator", "CSE1101", "Art"]),
        ] {
            headings.iter().for_each(|text| assert_eq!(Heading::of(text).noun, noun, "{text}"));
        }
    }
}
