//! The lines that come before a list with no columns, and only name it.

use super::{HEAD, Needs, is_title, most};
use crate::common::read::table::{says, words};
use crate::crossword::read::DELIMITERS;
use lopper_model::text::Line;

fn is_scored(line: &Line) -> bool {
    line.text.ends_with(|it: char| it.is_ascii_digit())
}

/// Whether a first line such as `Word` is unlike the words under it, by its case or its order.
fn is_heading(line: Line, rest: &[Line]) -> bool {
    let case =
        |it: &Line| (it.text.starts_with(char::is_lowercase), it.text.contains(char::is_lowercase));
    let key = |it: &Line| it.text.to_lowercase();
    let is_out_of_order =
        || rest.len() >= 5 && rest.is_sorted_by_key(key) && key(&line) > key(&rest[0]);
    ["word", "words", "entry", "answer"].iter().any(|it| it.eq_ignore_ascii_case(line.text))
        && (is_out_of_order() || rest.iter().all(|other| case(other) != case(&line)))
}

/// Headings that were typed above a scored list need not have its delimiter.
fn are_typed_headings(line: Line, rest: &[Line]) -> bool {
    line.text.matches(DELIMITERS).any(|own| !rest[0].text.contains(own))
        && !line.text.contains(char::is_numeric)
        && rest[0].text.contains(DELIMITERS)
        && most(rest, 0.9, is_scored)
}

/// A short phrase that fits a slot is an entry, as a theme's entries often stand first and apart.
fn is_prose(line: Line, rest: &[Line], needs: &Needs) -> bool {
    let stands_apart = rest[0].number > line.number + 1;
    let is_unlike =
        stands_apart || most(rest, 0.9, is_scored) || !rest.iter().any(|it| it.text.contains(' '));
    let could_be_an_entry =
        is_scored(&line) || words(line.text).len() <= 3 && needs.has_slot_for(line.text);
    line.text.contains(' ')
        && !line.text.contains(DELIMITERS)
        && (is_unlike && !could_be_an_entry
            || says(line.text, &["list", "wordlist", "words"]) && (is_unlike || !could_be_an_entry))
}

/// How many of the first lines are titles.
pub fn count(sample: &[Line], needs: &Needs) -> usize {
    let is_no_entry = |&at: &usize| {
        let (line, rest) = (sample[at], &sample[at + 1..]);
        let is_count = at == 0
            && line.text.parse::<usize>().is_ok()
            && !rest[0].text.starts_with(char::is_numeric);
        is_count
            || is_title(line.text)
            || is_heading(line, rest)
            || are_typed_headings(line, rest)
            || is_prose(line, rest, needs)
    };
    (0..sample.len().saturating_sub(1).min(HEAD)).take_while(is_no_entry).count()
}
