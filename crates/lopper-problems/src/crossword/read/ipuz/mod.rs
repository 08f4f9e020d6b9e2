//! The ipuz format, version 2. ipuz is a trademark of Puzzazz, Inc.
//!
//! A file is kept whole, and only what a fill changes is written into it again.

pub mod clues;
mod write;

use crate::crossword::grid::{Grid, Square};
use lopper_model::Error;
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A number or a string, as text.
pub fn plain(value: &Value) -> Option<String> {
    value.as_str().map(String::from).or(value.as_number().map(ToString::to_string))
}

/// A cell is a value, or an object that has the value under a key.
pub fn inner<'a>(cell: &'a Value, key: &str) -> &'a Value {
    if cell.is_object() { &cell[key] } else { cell }
}

pub fn style<'a>(file: &'a Value, cell: &'a Value) -> &'a Value {
    cell["style"].as_str().map_or(&cell["style"], |name| &file["styles"][name])
}

/// A field's HTML as plain text, and whether any formatting went.
pub fn without_html(html: &Value) -> (String, bool) {
    let html = plain(html).unwrap_or_default();
    let (mut rest, mut text, mut is_formatted) = (&html[..], String::new(), false);
    let mut closing = "";
    while let Some((before, after)) = rest.split_once('<') {
        text += before;
        let tag =
            after.split_once(['>', '<']).filter(|(tag, _)| after[tag.len()..].starts_with('>'));
        let name = |tag: &str| {
            tag.trim_start_matches('/').split([' ', '/']).next().map(str::to_ascii_lowercase)
        };
        let is_name = |name: &String| {
            name.starts_with(char::is_alphabetic)
                && name.chars().all(|it| it.is_ascii_alphanumeric())
        };
        let (stands_for, after) =
            match tag.and_then(|(tag, after)| Some((name(tag).filter(is_name)?, tag, after))) {
                Some((name, tag, after)) if name == "br" || name == "p" && tag.starts_with('/') => {
                    ("\n", after)
                }
                Some((name, tag, after)) if name == "sup" => {
                    is_formatted = true;
                    let raised = after.split('<').next().unwrap_or_default();
                    // Without a mark, an exponent would read as one more digit.
                    let mark = match raised {
                        _ if tag.starts_with('/') => std::mem::take(&mut closing),
                        "st" | "nd" | "rd" | "th" | "TM" | "®" => "",
                        _ if raised.chars().all(char::is_alphanumeric) => "^",
                        _ => {
                            closing = ")";
                            "^("
                        }
                    };
                    (mark, after)
                }
                Some((.., after)) => {
                    is_formatted = true;
                    ("", after)
                }
                None => ("<", after),
            };
        (text, rest) = (text + stands_for, after);
    }
    (html_escape::decode_html_entities(&(text + rest)).into(), is_formatted)
}

/// Plain text as a field's HTML.
pub fn as_html(text: &str) -> Value {
    html_escape::encode_text(text).replace("\r\n", "<br>").replace('\n', "<br>").into()
}

/// A clue's or a square's number, as a JSON number if it is one.
pub fn number(text: &str) -> Value {
    text.parse::<u32>().map_or(text.into(), Value::from)
}

impl Grid {
    /// Whether a text is an ipuz file. It may be wrapped in `ipuz(…)`.
    pub(crate) fn is_ipuz(text: &str) -> bool {
        let text = text.trim_start_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
        text.starts_with('{') || text.starts_with("ipuz(")
    }

    /// Reads an ipuz file. The letters come from its solution, or else from its puzzle.
    pub(crate) fn of_ipuz(text: &str) -> Result<Self, Error> {
        let start = text.find('{').unwrap_or(0);
        let bare = "\n".repeat(text[..start].matches('\n').count())
            + text[start..].trim_end().trim_end_matches([')', ';']);
        let file: Value = serde_json::from_str(&bare).map_err(|error| {
            Error::Input(format!("this is not the JSON of an ipuz file: {error}"))
        })?;
        let is_crossword =
            |kind: &Value| kind.as_str().is_some_and(|kind| kind.contains("crossword"));
        let rows = file["puzzle"].as_array().or(file["solution"].as_array());
        let (Some(rows), true) =
            (rows, file["kind"].as_array().is_none_or(|it| it.iter().any(is_crossword)))
        else {
            return Err(Error::Input("this ipuz file has no crossword in it".into()));
        };
        let columns = rows.first().and_then(Value::as_array).map_or(0, Vec::len);
        for key in ["puzzle", "solution"].into_iter().filter(|&key| !file[key].is_null()) {
            let is_ragged = |&row: &usize| {
                row >= rows.len() || file[key][row].as_array().map(Vec::len) != Some(columns)
            };
            let height = rows.len().max(file[key].as_array().map_or(0, Vec::len));
            if let Some(row) = (0..height).find(is_ragged) {
                let size = format!("{} × {columns}", rows.len());
                return Err(Error::Input(format!(
                    "row {} of its {key} does not suit a grid of {size}",
                    row + 1
                )));
            }
        }
        let mut grid = Self::new(rows.len(), columns, vec![Square::Empty; rows.len() * columns])?;
        let mut numbers = BTreeMap::new();
        for (place, cell) in rows.iter().filter_map(Value::as_array).flatten().enumerate() {
            let read = square(&file, cell, &file["solution"][place / columns][place % columns]);
            let (square, number) =
                read.map_err(|why| Error::Input(format!("{}: {why}", grid.name(place))))?;
            grid.squares[place] = square;
            numbers.extend(number.filter(|_| file["puzzle"].is_array()).map(|it| (place, it)));
            grid.circled.extend((style(&file, cell)["shapebg"] == "circle").then_some(place));
            let (sides, size) =
                (style(&file, cell)["barred"].as_str().unwrap_or_default(), grid.squares.len());
            let bar = |side: char| match side.to_ascii_uppercase() {
                'T' => (place >= columns).then_some((place, true)),
                'B' => (place + columns < size).then_some((place + columns, true)),
                'L' => (place % columns > 0).then_some((place, false)),
                'R' => ((place + 1) % columns > 0).then_some((place + 1, false)),
                _ => None,
            };
            grid.bars.extend(sides.chars().filter_map(bar));
        }
        let numbers = if numbers.is_empty() { grid.usual_numbers() } else { numbers };
        Ok(Self { numbers: Arc::new(numbers), file: Arc::new(file), ..grid })
    }
}

/// What a cell of the puzzle and its cell of the solution say: the square, and any number in it.
fn square(
    file: &Value,
    cell: &Value,
    solved: &Value,
) -> Result<(Square, Option<String>), &'static str> {
    const ONE_LETTER: &str = "a square may hold only one letter";
    let block = plain(&file["block"]).unwrap_or("#".into());
    let empty = plain(&file["empty"]).unwrap_or("0".into());
    if inner(solved, "value").is_array()
        || ["Across", "Down"].iter().any(|it| solved.get(it).is_some())
    {
        return Err(ONE_LETTER);
    }
    let written =
        |value: &Value| plain(value).filter(|it| *it != empty && !it.is_empty() && *value != 0);
    let number = written(inner(cell, "cell"));
    let letter = written(inner(solved, "value")).or(written(&cell["value"]));
    let is_omitted =
        cell.is_null() || cell.get("cell").is_some_and(Value::is_null) && letter.is_none();
    if is_omitted || [&number, &letter].contains(&&Some(block)) {
        return Ok((Square::Block, None));
    } else if letter.as_ref().is_some_and(|it| it.contains(char::REPLACEMENT_CHARACTER)) {
        return Err("this letter cannot be decoded; name the file's encoding with --encoding NAME");
    }
    Ok((Square::read(&letter.unwrap_or_default()).ok_or(ONE_LETTER)?, number))
}
