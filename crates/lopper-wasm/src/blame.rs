//! Finds the places in what a user typed that an error or an obstacle is about.

use lopper_lesson::Illustration;
use lopper_model::input::{Input, TEXT};
use lopper_model::scene::{Ground, Names, Scene};
use lopper_model::text::raw_lines;
use lopper_model::{Error, Obstacle};
use lopper_view::picture::Palette;
use lopper_view::scene;
use serde::Serialize;
use std::ops::Range;

/// More marks than this would only slow the page down.
const MOST_SPANS: usize = 2000;

/// The start and the end of a part of a text, counted as JavaScript counts them.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Span(usize, usize);

/// Ranges of bytes as spans, in order. One that overlaps an earlier one is left out.
fn spans(text: &str, mut ranges: Vec<Range<usize>>) -> Vec<Span> {
    ranges.sort_by_key(|range| (range.start, usize::MAX - range.end));
    let (mut spans, mut byte, mut unit) = (Vec::new(), 0, 0);
    for Range { start, end } in ranges.into_iter().take(MOST_SPANS) {
        if let Some(before) = text.get(byte..start) {
            let first = unit + before.encode_utf16().count();
            (byte, unit) = (end, first + text[start..end].encode_utf16().count());
            spans.push(Span(first, unit));
        }
    }
    spans
}

/// Where a line stands in the text that it was cut from.
fn range_of(line: &str, text: &str) -> Range<usize> {
    let start = line.as_ptr().addr() - text.as_ptr().addr();
    start..start + line.len()
}

/// Where a name stands in a text as a whole word.
fn occurrences<'a>(text: &'a str, name: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let is_whole = |Range { start, end }: &Range<usize>| {
        !text[..*start].ends_with(char::is_alphanumeric)
            && !text[*end..].starts_with(char::is_alphanumeric)
    };
    text.match_indices(name).map(|(start, found)| start..start + found.len()).filter(is_whole)
}

/// The place of an error in a text: its column, or else what it quotes, or else its line.
pub fn place_of(error: &Error, text: &str) -> Vec<Span> {
    let quoted = |within: &str, message: &str| {
        let quote = message.split('"').nth(1).filter(|it| !it.is_empty())?;
        let anywhere = || within.find(quote).map(|start| start..start + quote.len());
        occurrences(within, quote).next().or_else(anywhere)
    };
    let range = match error {
        Error::Line(number, message) => raw_lines(text).nth(number.saturating_sub(1)).map(|line| {
            let start = range_of(line, text).start;
            let own = quoted(line, message).unwrap_or(0..line.len());
            start + own.start..start + own.end
        }),
        Error::Column(number, _) => {
            let character = text.char_indices().take(*number).last();
            character.map(|(start, character)| start..start + character.len_utf8())
        }
        Error::File(1, error) => return place_of(error, text),
        Error::Input(message) => quoted(text, message),
        _ => None,
    };
    spans(text, range.into_iter().collect())
}

/// Marks an obstacle in the picture of the instance, and in its text. `scene` is that picture.
pub fn blame(
    obstacle: &Obstacle,
    mut scene: Scene,
    search: &Input,
) -> (Option<Illustration>, Vec<Span>) {
    let (Obstacle { places, rows, lines, .. }, text) = (obstacle, search.get(TEXT));
    if places.is_empty() && rows.is_empty() && lines.is_empty() {
        return (None, Vec::new());
    }
    let ranges = match (&scene.names, &scene.ground) {
        _ if !lines.is_empty() => {
            let blamed = raw_lines(text).zip(1..).filter(|(_, number)| lines.contains(number));
            blamed.map(|(line, _)| range_of(line, text)).collect()
        }
        (Names::Rows(names), _) => {
            // A number could as well be a count, a weight or a student.
            let names = places.iter().chain(rows).filter_map(|&it| names.get(it));
            let names = names.filter(|name| name.contains(char::is_alphabetic));
            names.flat_map(|name| occurrences(text, name)).collect()
        }
        (_, Ground::Squares { board, .. }) => {
            let squares = squares_in(text, board.cells.len());
            places.iter().filter_map(|&place| squares.get(place).cloned()).collect()
        }
        _ => Vec::new(),
    };
    (scene.faulty, scene.ringed, scene.caption) = (places.clone(), Vec::new(), String::new());
    if let Ground::Squares { board, .. } = &scene.ground {
        scene
            .faulty
            .extend(rows.iter().flat_map(|row| row * board.columns..(row + 1) * board.columns));
    }
    let draw = || scene::still(&scene, 1, &Palette::THEMED);
    let description = "The input, with the parts that are at fault marked";
    (
        scene::is_drawable(&scene).then(|| Illustration::new(draw(), description)),
        spans(text, ranges),
    )
}

/// The character of each square, if the text has just one for each, besides any rules and separators.
fn squares_in(text: &str, count: usize) -> Vec<Range<usize>> {
    let without = |signs: &str| {
        let squares =
            text.char_indices().filter(|&(_, it)| !it.is_whitespace() && !signs.contains(it));
        Vec::from_iter(squares.map(|(start, it)| start..start + it.len_utf8()))
    };
    ["", ",;|", ",;|+-"].into_iter().map(without).find(|it| it.len() == count).unwrap_or_default()
}
