//! A line with spaces or commas in it may be a phrase, a word with its clue, or several words.

use super::columns::Columns;
use super::{Layout, Needs, SAMPLE, Split, most, typed};
use lopper_model::Error;
use lopper_model::text::{Line, quoted};

/// Whether its first word is in another case than the rest, as in `SAP tree juice` or `sap Juice`.
fn is_clued(line: &Line) -> bool {
    let (word, rest) = line.text.split_once(' ').unwrap_or((line.text, ""));
    match (word.contains(char::is_uppercase), word.contains(char::is_lowercase)) {
        (true, false) => word.len() > 1 && rest.contains(char::is_lowercase),
        (false, true) => rest.trim_start().starts_with(char::is_uppercase),
        _ => false,
    }
}

/// The layout of a list that has no columns. Phrases are the usual reading, so they are in doubt
/// only where nearly every line is one, or where they alone could not fill the grid.
pub(super) fn layout(sample: &[Line], needs: &Needs) -> Result<Layout, Error> {
    let entries = sample
        .iter()
        .filter_map(|&line| Some(Line { text: typed::entry(line).ok()?.word, ..line }));
    let entries: Vec<Line> = entries.collect();
    let spaced: Vec<Line> = entries.iter().copied().filter(|it| it.fields().count() > 1).collect();
    if 4 * spaced.len() > sample.len()
        && most(&spaced, 0.8, is_clued)
        && (spaced.len() > 1 || sample.len() == 1)
    {
        let columns = Columns { word: 0, score: None, headings: None };
        return Ok(Layout::Columns(Split::Marker(" "), columns));
    }
    let as_phrases = needs.are_met_by(entries.iter().map(|line| line.text));
    let as_words = needs.are_met_by(entries.iter().flat_map(|line| line.fields()));
    let are_usual = 5 * spaced.len() > 4 * sample.len();
    let is_doubtful = are_usual || !as_phrases && sample.len() < SAMPLE;
    match &spaced[..] {
        _ if needs.is_empty() || !as_words || !is_doubtful => Ok(Layout::Typed),
        [_] if sample.len() == 1 && !as_phrases => Ok(Layout::Each(Split::Cells(b' '))),
        [] => Ok(Layout::Typed),
        [first, ..] => Err(first.fault(format!(
            "{} could be a phrase, several words, or a word and its clue; say which with \
             --word-column line, --word-column all or --word-column 1",
            quoted(first.text)
        ))),
    }
}
