//! One line of a list that has no columns: `WORD`, `WORD;SCORE`, or a Hunspell dictionary's stem.

use super::Entry;
use lopper_model::Error;
use lopper_model::text::{Line, quoted};

/// The score of a word that has none. Constructors' lists take it for the lowest that is good.
const USUAL_SCORE: f32 = 50.0;

/// Spelling lists are full of possessives, and `pass's` makes the poor entry PASSS.
const POSSESSIVE_SCORE: f32 = 25.0;

/// What may separate a word from its score. A comma is not here, as a phrase can contain one.
const SEPARATORS: [char; 3] = [';', '\t', '|'];

/// A word may be a phrase, with spaces and commas. Whatever follows its score is a remark.
pub fn entry(line: Line<'_>) -> Result<Entry<'_>, Error> {
    let text = line.text;

    if let Some((word, rest)) = text.split_once(SEPARATORS) {
        return scored(word, rest.split(SEPARATORS).next().unwrap_or_default(), line.number);
    }
    let after_comma = text.match_indices(',').find_map(|(at, _)| {
        Some(Entry {
            word: &text[..at],
            score: score(text[at + 1..].split(',').next()?)?,
            is_scored: true,
        })
    });
    let after = |mark: &str| {
        let (word, last) = text.rsplit_once(mark)?;
        Some(Entry { word, score: score(last)?, is_scored: true })
    };
    Ok(after_comma.or_else(|| after("::")).or_else(|| after(" ")).unwrap_or(unscored(text)))
}

/// A word with the score that a field gives, if that is not empty.
pub fn scored<'a>(word: &'a str, field: &str, line: usize) -> Result<Entry<'a>, Error> {
    if field.trim().is_empty() {
        return Ok(unscored(word));
    }
    let fault = || Error::Line(line, format!("{} is no score; expected a number", quoted(field)));
    Ok(Entry { word, score: score(field).ok_or_else(fault)?, is_scored: true })
}

pub fn score(field: &str) -> Option<f32> {
    // Most scores are small whole numbers, which are read far sooner.
    if let Ok(whole) = field.parse::<u16>() {
        return Some(whole.into());
    }
    let field = field.trim_matches(['"', ' ', '\u{a0}', '%']);
    field.ends_with(|it: char| it.is_ascii_digit()).then_some(())?;
    let number =
        field.parse().or_else(|_| field.replace(',', ".").replace('−', "-").parse::<f32>());
    number.ok().filter(|it| it.abs() < 1e30)
}

/// Whether a field is a score, or numbers its line as `3.` or `3)` does.
pub fn is_number(field: &str) -> bool {
    score(field.trim_end_matches(['.', ')'])).is_some()
}

pub fn unscored(word: &str) -> Entry<'_> {
    let is_possessive = word.strip_suffix(['s', 'S']).is_some_and(|it| it.ends_with(['\'', '’']));
    Entry {
        word,
        score: if is_possessive { POSSESSIVE_SCORE } else { USUAL_SCORE },
        is_scored: false,
    }
}

/// The stem on a line of a Hunspell dictionary, without its flags or fields such as `po:noun`.
pub fn stem(line: &str) -> &str {
    let ends = |&(at, next): &(usize, char)| match next {
        '/' => !line[..at].ends_with('\\'),
        ' ' => line.as_bytes().get(at + 3) == Some(&b':'),
        _ => next == '\t',
    };
    line.char_indices().find(ends).map_or(line, |(at, _)| &line[..at])
}
