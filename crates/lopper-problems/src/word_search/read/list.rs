//! Reads a list of the words to find.

use crate::common::read::table::Row;
use crate::common::read::{legible, table};
use lopper_model::text::{Line, counted, is_separator, quoted, uncommented};
use lopper_model::{Error, Reading};

/// Reads a list that has one or more words on each line, or a sheet with a column headed "word". A
/// phrase such as `ICE CREAM` counts as one word.
///
/// # Errors
/// If there is no word, a word cannot be decoded, or it is unclear whether spaces separate words.
pub fn words(text: &str) -> Result<Reading<Vec<String>>, Error> {
    let (found, source): (Vec<(usize, String)>, _) = match table::headed(text, word_column) {
        Some((headings, column, rows)) => {
            let words = rows.map(|row| (row.line, row.get(column).to_string()));
            (words.collect(), format!("the column {}", quoted(headings.get(column))))
        }
        None => (list(text)?, "a list".into()),
    };
    let words = found.into_iter().filter(|(_, word)| !word.is_empty());
    let words = words.map(|(line, word)| legible(&word, line).map(String::from));
    let words: Vec<String> = words.collect::<Result<_, _>>()?;
    if words.is_empty() {
        return Err(Error::Input("the list has no word in it".into()));
    }
    let how = format!("{}, from {source}", counted(words.len(), "word"));
    Ok(Reading::new(words, how))
}

/// "Word" may be a word to find, so it is a heading only beside another.
fn word_column(row: &Row) -> Option<usize> {
    const OTHERS: [&str; 12] = [
        "clue",
        "hint",
        "definition",
        "meaning",
        "length",
        "score",
        "points",
        "id",
        "no",
        "number",
        "category",
        "frequency",
    ];
    let is = |cell: &str, names: &[&str]| names.iter().any(|name| cell.eq_ignore_ascii_case(name));
    let column = row.cells.iter().position(|cell| is(cell, &["word", "words", "answer"]))?;
    row.filled().any(|cell| is(cell, &OTHERS)).then_some(column)
}

/// The words of a list that has no columns, each with its line.
fn list(text: &str) -> Result<Vec<(usize, String)>, Error> {
    let lines = uncommented(text).map(|line| (line, typed(line.text)));
    let mut lines: Vec<_> = lines.filter(|(_, words)| !words.is_empty()).collect();
    let case = |it: &str| (it.starts_with(char::is_lowercase), it.contains(char::is_lowercase));
    if let [(first, _), rest @ ..] = &lines[..]
        && ["word", "words", "word list"].iter().any(|it| it.eq_ignore_ascii_case(first.text))
        && !rest.is_empty()
        && rest.iter().all(|(_, words)| case(&words[0]) != case(first.text))
    {
        lines.remove(0);
    }
    let is_phrase = |words: &[String]| matches!(words, [only] if only.contains(' '));
    let is_clued = |(line, words): &(Line, Vec<String>)| {
        let label = line.text.split_once([':', '=']).map(|it| it.0);
        words.len() == 1 && label.is_some_and(|it| !it.contains(char::is_numeric))
    };
    if lines.len() > 1 && lines.iter().all(is_clued) {
        let advice = "write a word alone, or as WORD - CLUE";
        return Err(lines[0]
            .0
            .fault(format!("this could be a label and a word, or a word and its clue; {advice}")));
    } else if !text.contains([',', ';', '\t', '|', '"'])
        && lines.iter().all(|(_, words)| words.len() > 1 || is_phrase(words))
        && let Some((line, words)) = lines.iter().find(|(_, words)| is_phrase(words))
    {
        let advice = "put a comma after each word or phrase";
        return Err(line
            .fault(format!("{} could be a phrase or several words; {advice}", quoted(&words[0]))));
    }
    Ok(lines
        .into_iter()
        .flat_map(|(line, words)| words.into_iter().map(move |it| (line.number, it)))
        .collect())
}

/// The words of a line, without any label before them or clue after, and without bullets, numbers
/// and brackets.
fn typed(line: &str) -> Vec<String> {
    let clue = [" - ", " – ", " — "].iter().filter_map(|dash| line.find(dash)).min();
    let unclued = clue.map(|at| &line[..at]).filter(|it| it.contains(char::is_alphabetic));
    let listed = unclued.unwrap_or(line).rsplit([':', '=']).next().unwrap_or_default();
    let word = |cell: &str| {
        let is_edge = |it: char| is_separator(it) || "[]{}'".contains(it);
        let cell = cell.trim_matches(is_edge);
        let is_bullet = |mark: &str| {
            let number = mark.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u32>().is_ok());
            number || ["-", "*", "•"].contains(&mark)
        };
        let unmarked = cell.split_once(' ').filter(|(mark, _)| is_bullet(mark));
        unmarked.map_or(cell, |(_, word)| word.trim()).to_string()
    };
    let cells = listed.split([',', ';', '\t', '|']).flat_map(|it| it.split("  "));
    let mut words: Vec<String> = cells.map(word).filter(|it| !it.is_empty()).collect();
    // Beside a word, a number is its score or its place.
    if listed.contains(char::is_alphabetic) {
        words.retain(|it| it.contains(char::is_alphabetic));
    }
    words
}
