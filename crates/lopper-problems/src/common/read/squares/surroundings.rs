//! Tells the rows of a grid from the titles, notes and labels around it.

use super::{Alphabet, Strip, is_rule, is_word};
use crate::common::read::number;
use lopper_model::Error;
use lopper_model::text::quoted;

impl Alphabet {
    /// Whether a line has words, where a row has single squares or one run of them.
    pub(super) fn is_prose(self, row: &Strip) -> bool {
        let is_long = |field: &&str| field.chars().nth(1).is_some();

        let (count, long) = (row.fields().count(), row.fields().filter(is_long).count());
        if row.has(|it| it.is_alphabetic() && !self.0(it)) {
            return row.fields().any(is_word);
        }
        let is_labelled_run = count == 2 && row.fields().next().and_then(label).is_some();
        let is_heading = row.fields().any(|field| field.ends_with(':') && is_word(field));
        let has_letters = row.fields().filter(is_long).any(|it| it.contains(char::is_alphabetic));
        is_heading
            || self.is_of_letters()
                && has_letters
                && count > 1
                && 3 * long > count
                && !is_labelled_run
    }

    /// How many of the lines come before the grid.
    pub(super) fn titles(self, rows: &[Strip]) -> Result<usize, Error> {
        let mut count = 0;
        while let [own, rest @ ..] = &rows[count..] {
            let is_underline = |row: &Strip| is_rule(&row.cells.concat());
            let body: Vec<&Strip> = rest
                .iter()
                .filter(|row| !self.is_prose(row) && !is_underline(row))
                .take(2)
                .collect();
            let Some(next) = body.first() else {
                return Ok(count + usize::from(self.is_prose(own)));
            };
            let is_as_wide = own.width() == next.width();
            let is_apart =
                next.line > own.line + 1 && body.get(1).is_none_or(|it| it.line == next.line + 1);
            let differs_in_case = own.is_capitalised()
                && body
                    .iter()
                    .all(|row| row.has(char::is_uppercase) && !row.has(char::is_lowercase));
            let differs_in_style =
                differs_in_case || !own.is_spaced() && body.iter().all(|row| row.is_spaced());
            let is_a_word = own.width() > 2 && own.is_one_word();
            // A row may lack a space or two, or all of them.
            let singles = own.fields().filter(|field| field.chars().nth(1).is_none()).count();
            let is_row_like = !own.is_spaced() || 2 * singles >= own.fields().count();
            let could_be_a_row = self.is_of_letters()
                && is_as_wide
                && is_row_like
                && !(is_apart || differs_in_case || own.has(|it| !it.is_alphabetic()));
            let is_title = match () {
                () if is_underline(own) => {
                    !is_as_wide || !self.0('-') || count > 0 && self.is_of_letters()
                }
                () if self.is_prose(own) => true,
                () => {
                    self.is_of_letters()
                        && is_a_word
                        && (differs_in_style || is_apart && !is_as_wide)
                }
            };
            if !is_title {
                break;
            } else if could_be_a_row {
                let shown = quoted(&Vec::from_iter(own.fields()).join(" "));
                let advice = "say which with --first-line title or --first-line row";
                return Err(own.fault(format!("{shown} could be a title or a row; {advice}")));
            }
            count += 1;
        }
        Ok(count)
    }

    /// Where any notes after the grid begin. A line that may be a mistyped row is no note.
    pub(super) fn end(self, rows: &[Strip]) -> usize {
        let is_note = |place: usize| {
            let (own, last) = (&rows[place], &rows[place - 1]);
            let is_apart =
                place > 1 && own.line > last.line + 1 && last.line == rows[place - 2].line + 1;

            let rows_follow = || {
                let alike = rows[place..].iter().filter(|row| row.width() == last.width());
                2 * alike.filter(|row| !self.is_prose(row)).count() >= rows.len() - place
            };
            match self.is_prose(own) {
                true if own.has(|it| it == ':') => true,
                true => (is_apart || own.width().abs_diff(last.width()) > 1) && !rows_follow(),
                false => {
                    let begins_a_list = || {
                        self.is_of_letters()
                            && rows[..place].iter().all(Strip::is_spaced)
                            && !rows[place..].iter().any(Strip::is_spaced)
                    };
                    is_apart
                        && own.is_one_word()
                        && (own.width() != last.width() && !rows_follow() || begins_a_list())
                }
            }
        };
        (1..rows.len()).find(|&place| is_note(place)).unwrap_or(rows.len())
    }

    /// Takes away the numbers or letters of the rows and columns, and tells whether there were any.
    pub(super) fn strip_labels(self, rows: &mut Vec<Strip>) -> bool {
        // In a grid of digits, only what cannot be a square is surely a label.
        let has_digits = |row: &Strip| row.fields().skip(1).any(|it| it.contains(char::is_numeric));
        let is_of_digits = 2 * rows.iter().filter(|row| has_digits(row)).count() > rows.len();
        let are_numbers = |labels: Vec<&str>| {
            let numbers: Option<Vec<usize>> = labels.iter().map(|it| label(it)).collect();
            let is_plain = !is_of_digits || labels.concat().contains(|it| !self.0(it));
            numbers.is_some_and(count_up_or_down) && is_plain
        };
        let are_labelled = |rows: &[Strip]| {
            rows.iter().all(Strip::is_spaced)
                && are_numbers(rows.iter().filter_map(|row| row.fields().next()).collect())
        };
        let is_heading = |own: &Strip, others: &[Strip]| {
            let letter = |(field, due): (&str, char)| field.to_lowercase() == due.to_string();
            let are_letters = own.is_spaced() && own.fields().zip('a'..).all(letter);
            !others.is_empty()
                && (are_numbers(own.fields().collect())
                    || are_letters && (!self.is_of_letters() || are_labelled(others)))
        };
        let before = rows.len();
        if rows.split_first().is_some_and(|(first, others)| is_heading(first, others)) {
            rows.remove(0);
        }
        if rows.split_last().is_some_and(|(last, others)| is_heading(last, others)) {
            rows.pop();
        }
        let has_labels = are_labelled(rows);
        for row in rows.iter_mut().filter(|_| has_labels) {
            row.cells.drain(..=row.cells.iter().take_while(|cell| cell.is_empty()).count());
        }
        has_labels || rows.len() < before
    }
}

fn label(field: &str) -> Option<usize> {
    field.trim_end_matches(['.', ':', ')']).parse().ok()
}

/// Whether they count up from 0 or 1, or down to it as a chessboard's ranks do.
fn count_up_or_down(mut numbers: Vec<usize>) -> bool {
    if numbers.first() > numbers.last() {
        numbers.reverse();
    }
    numbers.len() > 1 && number::count_up_from(&[0, 1], numbers.into_iter().map(Some))
}

/// Whether the first line is like `8`, `3 4` or `3x4`, and has the number of the lines after it.
pub(super) fn begins_with_its_size(rows: &[Strip]) -> bool {
    let [first, next, ..] = rows else { return false };
    let parts = first.fields().flat_map(|it| it.split(['x', 'X', '×'])).filter(|it| !it.is_empty());
    let sizes: Option<Vec<usize>> = parts.map(number::whole).collect();
    let could_be_a_row = first.width() == next.width() && next.has(char::is_numeric);
    sizes.is_some_and(|sizes| sizes.len() <= 2 && sizes.contains(&(rows.len() - 1)))
        && !could_be_a_row
}
