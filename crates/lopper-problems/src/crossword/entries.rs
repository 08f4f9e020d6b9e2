//! The lines of a word list: titles, headings, and a word with its score.

use super::DELIMITERS;
use lopper_view::Error;
use lopper_view::text::{Line, quoted};

/// The rows that may come before the headings.
const MOST_TITLES: usize = 4;

/// The score of a word that has none. Constructors' lists take it for the lowest that is good.
const USUAL_SCORE: f32 = 50.0;

/// Spelling lists are full of possessives, and `pass's` makes the poor entry PASSS.
const POSSESSIVE_SCORE: f32 = 25.0;

/// A comma is not among them, as a phrase can have one.
const SEPARATORS: [char; 3] = [';', '\t', '|'];

/// The row of headings. Only under a title must it say "score".
pub fn headings<'a>(rows: impl Iterator<Item = Line<'a>>) -> Option<Line<'a>> {
    let mut found = None;
    for (place, row) in rows.take(MOST_TITLES + 1).enumerate() {
        let Some((_, rest)) = row.text.split_once(DELIMITERS) else { continue };
        if rest.contains(char::is_numeric) {
            break;
        } else if says_score(rest) || place == 0 && entry(row, false).is_err() {
            found = Some(row);
        }
    }
    found
}

pub fn says_score(text: &str) -> bool {
    text.to_lowercase().contains("score")
}

/// A word may be a phrase, with spaces and commas. Whatever follows its score is a remark.
pub fn entry(line: Line<'_>, is_table: bool) -> Result<(&str, f32), Error> {
    let text = line.text;
    let (word, field) = if let Some((word, rest)) = text.split_once(SEPARATORS) {
        (word, rest.split(SEPARATORS).next().unwrap_or_default())
    } else if let Some(entry) = after_comma(text) {
        return Ok(entry);
    } else if let Some(cells) =
        text.rsplit_once(',').filter(|(first, _)| is_table || score(first).is_some())
    {
        cells
    } else {
        let after_space = text.rsplit_once(' ').and_then(|(word, last)| Some((word, score(last)?)));
        return Ok(after_space.unwrap_or(unscored(text)));
    };
    if field.trim().is_empty() {
        return Ok(unscored(word));
    }
    let fault = || line.fault(format!("{} is no score; expected WORD;SCORE", quoted(field)));
    Ok((word, score(field).ok_or_else(fault)?))
}

fn after_comma(text: &str) -> Option<(&str, f32)> {
    let mut commas = text.match_indices(',');
    commas.find_map(|(at, _)| Some((&text[..at], score(text[at + 1..].split(',').next()?)?)))
}

fn score(field: &str) -> Option<f32> {
    let field = field.trim_matches(['"', ' ']);
    let is_numeric = field.ends_with(|it: char| it.is_ascii_digit());
    is_numeric.then(|| field.replace(',', ".").parse::<f32>().ok())?.filter(|it| it.abs() < 1e30)
}

fn unscored(word: &str) -> (&str, f32) {
    let is_possessive = word.strip_suffix(['s', 'S']).is_some_and(|it| it.ends_with(['\'', '’']));
    (word, if is_possessive { POSSESSIVE_SCORE } else { USUAL_SCORE })
}
