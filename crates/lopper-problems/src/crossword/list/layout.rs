//! Tells from a list's first lines how it is laid out.

use super::super::DELIMITERS;
use super::super::letters::spell;
use super::columns::{Choice, Columns, are_headings, are_odd_headings, is_known};
use super::typed::{self, score};
use super::{Split, is_title, written};
use crate::read::brackets::begins_a_list;
use crate::read::table::{Row, says, words};
use lopper_view::Error;
use lopper_view::text::{Line, quoted};

/// The lines that are looked at, and those among them that may be titles or headings.
const SAMPLE: usize = 2000;
const HEAD: usize = 10;

/// What may stand between a word and its clue in a list that was typed.
const MARKERS: [&str; 5] = [" - ", " – ", " — ", "=", ":"];

pub enum Layout {
    /// A word or a phrase to a line, perhaps with a score.
    Typed,
    Hunspell,
    /// Any number of words to a line.
    Each(Split),
    Columns(Split, Columns),
}

/// Whether more than this share of some things pass.
fn most<T>(things: &[T], share: f64, test: impl Fn(&T) -> bool) -> bool {
    things.iter().filter(|it| test(it)).count() as f64 > share * things.len() as f64
}

fn is_hunspell(sample: &[Line]) -> bool {
    let is_count = |line: &Line| {
        line.text.split_whitespace().next().is_some_and(|it| it.parse::<usize>().is_ok())
    };
    let has_flags = |line: &Line| {
        let flags = line.text[typed::stem(line.text).len()..].strip_prefix('/');
        flags.is_some_and(|flags| {
            !flags.contains(';') && !typed::stem(line.text).contains(DELIMITERS)
        })
    };
    let is_counted = sample.first().is_some_and(is_count) && !sample[0].text.contains(DELIMITERS);
    is_counted && sample.iter().any(has_flags) || sample.len() > 1 && most(sample, 0.5, has_flags)
}

/// Whether rows are only a long list that was broken into lines, and not a table.
fn are_run_on(rows: &[Row]) -> bool {
    let is_text = |cell: &&str| score(cell).is_none() && !cell.ends_with(':');
    let counts: Vec<usize> = rows.iter().map(|row| row.filled().filter(is_text).count()).collect();
    let texts: Vec<&str> = rows.iter().flat_map(Row::filled).filter(is_text).collect();
    let widest = counts.iter().copied().max().unwrap_or(0);
    let has_scores = rows.iter().any(|row| score(row.get(1)).is_some());
    match rows {
        [only] => widest > 2 || widest == 2 && (!has_scores || only.cells.len() > 3),
        _ => {
            let is_ragged = counts.iter().any(|&count| count != widest);
            let is_wide = 2 * counts.iter().filter(|&&count| count > 2).count() >= rows.len();
            let has_gaps = rows.iter().any(|row| row.filled().count() < row.cells.len());
            is_ragged
                && is_wide
                && !has_scores
                && !has_gaps
                && most(&texts, 0.7, |it| !it.contains(' '))
        }
    }
}

/// The lines that come before a list of single words or phrases, and only name it.
fn titles(sample: &[Line]) -> usize {
    let is_single = |line: &Line| !line.text.contains(' ');
    let is_scored = |line: &Line| line.text.ends_with(|it: char| it.is_ascii_digit());
    let is_named = |at: usize| {
        let (line, rest) = (sample[at], &sample[at + 1..]);
        let stands_apart = rest[0].number > line.number + 1
            && rest.get(1).is_none_or(|it| it.number == rest[0].number + 1);
        let is_prose = !is_single(&line) && !is_scored(&line) && !line.text.contains(DELIMITERS);
        let is_unlike = stands_apart
            || most(rest, 0.9, is_scored)
            || says(line.text, &["list", "words", "wordlist"]);
        let is_heading = || {
            let case = |line: &Line| {
                (line.text.starts_with(char::is_lowercase), line.text.contains(char::is_lowercase))
            };
            let key = |line: &Line| line.text.to_lowercase();
            let is_out_of_order =
                rest.len() >= 5 && rest.is_sorted_by_key(key) && key(&line) > key(&rest[0]);
            is_out_of_order || rest.iter().all(|other| case(other) != case(&line))
        };
        let is_count =
            at == 0 && line.text.parse::<usize>().is_ok() && !rest.iter().take(3).all(is_scored);
        // Headings that were typed above a list need not have its delimiter.
        let is_typed_above = line.text.matches(DELIMITERS).any(|own| !rest[0].text.contains(own))
            && !line.text.contains(char::is_numeric)
            && rest[0].text.contains(DELIMITERS)
            && most(rest, 0.9, is_scored);
        is_title(line.text)
            || is_typed_above
            || is_count
            || is_prose && (is_unlike || words(line.text).len() > 3 && rest.iter().all(is_single))
            || ["word", "words", "entry", "answer"]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(line.text))
                && is_heading()
    };
    (0..sample.len().saturating_sub(1).min(HEAD)).take_while(|&at| is_named(at)).count()
}

/// The layout, and the last line of whatever comes before the words. `lengths` says which lengths
/// of word the grid needs.
pub fn layout(text: &str, choice: &Choice, lengths: &[bool]) -> Result<(Layout, usize), Error> {
    let sample: Vec<Line> = written(text).take(SAMPLE).collect();
    let is_free = choice.word.is_none() && choice.score.is_none();
    if choice.word.as_deref() == Some("line") {
        return Ok((Layout::Typed, 0));
    } else if is_free && is_hunspell(&sample) {
        let is_counted = sample[0].text.starts_with(|first: char| first.is_ascii_digit());
        return Ok((Layout::Hunspell, if is_counted { sample[0].number } else { 0 }));
    }
    let is_list =
        sample.iter().take(3).any(|line| begins_a_list(line.text) && !line.text.starts_with('('));
    let headed = if is_list { vec![Split::Brackets] } else { b",;\t| ".map(Split::Cells).into() };
    for split in headed {
        let is_plain = |row: &Row| split != Split::Cells(b' ') || row.filled().all(is_known);
        let mut rows = split.rows(text)?;
        if let Some(headings) =
            rows.by_ref().take(HEAD).find(|row| are_headings(row, choice) && is_plain(row))
        {
            if rows
                .next()
                .is_some_and(|row| row.cells.len() == 1 && row.get(0).contains(DELIMITERS))
            {
                return Ok((Layout::Typed, headings.line));
            }
            let split = if split == Split::Cells(b' ') { Split::Numbers } else { split };
            return table(text, split, headings.line, Some(headings), choice);
        }
    }

    let skipped = if is_list { 0 } else { titles(&sample) };
    let (last, sample) =
        (sample[..skipped].last().map_or(0, |line| line.number), &sample[skipped..]);
    let has = |mark: &str| most(sample, 0.5, |line| line.text.contains(mark));
    let is_on_lines = |line: &Line| line.text.split(DELIMITERS).count() > 2;
    let has_number = |line: &Line| {
        line.text.contains(' ')
            && line.text.split(' ').any(|it| score(it.trim_end_matches(['.', ')'])).is_some())
    };
    let marker =
        MARKERS.into_iter().find(|marker| most(sample, 0.8, |line| line.text.contains(marker)));
    let first =
        |mark: &str| sample.first().and_then(|line| line.text.find(mark)).unwrap_or(usize::MAX);
    let delimiter = ["\t", ";", "|", ","].into_iter().find(|it| {
        has(it) || sample.len() == 2 && is_on_lines(&sample[1]) && sample[1].text.contains(it)
    });
    let split = match (delimiter, marker) {
        _ if is_list => Split::Brackets,
        (Some(delimiter), _) if marker.is_none_or(|it| first(delimiter) < first(it)) => {
            Split::Cells(delimiter.as_bytes()[0])
        }
        (_, Some(marker)) => Split::Marker(marker),
        _ if most(sample, 0.8, has_number) => Split::Numbers,
        _ if !is_free => Split::Cells(b' '),
        _ if most(sample, 0.8, |line| line.text.contains(' ')) => {
            return Ok((spaced(sample, lengths)?, last));
        }
        _ => return Ok((Layout::Typed, last)),
    };
    table(text, split, last, None, choice)
}

/// A list that is in columns after the line `last`, unless those turn out to be only more words.
fn table(
    text: &str,
    split: Split,
    mut last: usize,
    mut headings: Option<Row>,
    choice: &Choice,
) -> Result<(Layout, usize), Error> {
    let sample = |split: Split| -> Result<Vec<Row>, Error> {
        let rows = split.rows(text)?.filter(|row| super::is_body(row, last, headings.as_ref()));
        Ok(rows.take(SAMPLE).collect())
    };
    let each =
        if matches!(split, Split::Cells(it) if it != b' ') { Split::Delimiters } else { split };
    let could_run_on =
        choice.word.is_none() && headings.is_none() && !matches!(split, Split::Marker(_));
    if choice.word.as_deref() == Some("all") || could_run_on && are_run_on(&sample(each)?) {
        return Ok((Layout::Each(each), last));
    }
    let mut rows = sample(split)?;
    // A title may be padded with delimiters, like the rows.
    let titles = rows.iter().take(HEAD).position(|row| row.filled().count() > 1).unwrap_or(0);
    if headings.is_none()
        && rows.len() > titles + 1
        && are_odd_headings(&rows[titles], &rows[titles + 1..])
    {
        headings = rows.drain(..=titles).next_back();
        last = headings.as_ref().map_or(last, |row| row.line);
    }
    let columns = Columns::of(headings, &rows, choice)?;
    let is_typed = (columns.word, columns.score) == (0, Some(1))
        && columns.headings.is_none()
        && matches!(split, Split::Cells(it) if it != b' ')
        && choice.score.is_none();
    Ok((if is_typed { Layout::Typed } else { Layout::Columns(split, columns) }, last))
}

/// Lines with spaces, and nothing else to part them, could be phrases, words with their clues, or
/// several words each.
fn spaced(sample: &[Line], lengths: &[bool]) -> Result<Layout, Error> {
    let is_clued = |line: &Line| {
        let (word, rest) = line.text.split_once(' ').unwrap_or((line.text, ""));
        let is_capitals = word.len() > 1
            && word.contains(char::is_uppercase)
            && !word.contains(char::is_lowercase);
        let is_lower = word.contains(char::is_lowercase) && !word.contains(char::is_uppercase);
        is_capitals && rest.contains(char::is_lowercase)
            || is_lower && rest.trim_start().starts_with(char::is_uppercase)
    };
    if most(sample, 0.8, is_clued) {
        return Ok(Layout::Columns(
            Split::Marker(" "),
            Columns { word: 0, score: None, headings: None },
        ));
    }
    let fill_the_grid = |words: &mut dyn Iterator<Item = &str>| {
        let (mut missing, mut letters) = (lengths.to_vec(), Vec::new());
        for word in words {
            letters.clear();
            spell(word, &mut letters);
            missing.get_mut(letters.len()).into_iter().for_each(|it| *it = false);
        }
        !missing.contains(&true)
    };
    let as_phrases = fill_the_grid(&mut sample.iter().map(|line| line.text));
    let as_words = fill_the_grid(&mut sample.iter().flat_map(|line| line.text.split(' ')));
    match sample {
        _ if !lengths.contains(&true) || !as_words && (as_phrases || sample.len() > 1) => {
            Ok(Layout::Typed)
        }
        [_] if !as_phrases => Ok(Layout::Each(Split::Cells(b' '))),
        _ => Err(sample[0].fault(format!(
            "{} could be a phrase, several words, or a word and its clue; say which with \
             --word-column line, --word-column all or --word-column 1",
            quoted(sample[0].text)
        ))),
    }
}
