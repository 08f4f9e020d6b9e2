//! Tells from a list's first lines how it is laid out.

use super::columns::{Choice, Columns, are_headings, are_odd_headings, is_known};
use super::typed::{self, score};
use super::{HEAD, Layout, Needs, SAMPLE, Split, is_body, most, phrases, titles, written};
use crate::common::read::brackets::begins_a_list;
use crate::common::read::table::Row;
use crate::crossword::read::DELIMITERS;
use lopper_model::Error;
use lopper_model::text::Line;

/// What may stand between a word and its clue in a list that was typed.
const MARKERS: [&str; 6] = [" - ", " – ", " — ", "=", "::", ":"];

/// Whether a list is a Hunspell dictionary. Such a file begins with its size, and its first few
/// thousand words may be names with no flags.
fn is_hunspell(text: &str, sample: &[Line]) -> bool {
    let is_count = |line: &Line| {
        line.text.split('\t').next().is_some_and(|it| it.trim().parse::<usize>().is_ok())
    };
    let has_flags = |line: &Line| {
        let flags = line.text[typed::stem(line.text).len()..].strip_prefix('/');
        flags.is_some_and(|flags| {
            !flags.contains(';') && !typed::stem(line.text).contains(DELIMITERS)
        })
    };
    let is_counted = sample.first().is_some_and(is_count) && !sample[0].text.contains(DELIMITERS);
    is_counted && written(text).any(|line| has_flags(&line))
        || sample.len() > 1 && most(sample, 0.5, has_flags)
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

/// The layout that a row of known headings gives, and its line.
fn headed(text: &str, split: Split, choice: &Choice) -> Result<Option<(Layout, usize)>, Error> {
    let rows: Vec<Row> = split.rows(text)?.take(HEAD + 1).collect();
    let is_it = |&at: &usize| {
        let (row, is_typed) = (&rows[at], split == Split::Cells(b' '));
        are_headings(row, choice)
            && rows[..at].iter().all(|title| {
                title.filled().count() < row.filled().count()
                    || is_typed
                    || title.get(0).contains([' ', ':'])
            })
            && (row.filled().all(is_known) || !is_typed && at + 1 < rows.len())
    };
    let Some(at) = (0..rows.len().min(HEAD)).find(is_it) else { return Ok(None) };
    let (last, headings) = (rows[at].line, Some(rows[at].clone()));
    if rows.get(at + 1).is_some_and(|row| row.cells.len() == 1 && row.get(0).contains(DELIMITERS)) {
        return Ok(Some((Layout::Typed, last)));
    }
    let split = if split == Split::Cells(b' ') { Split::Numbers } else { split };
    table(text, split, last, headings, choice).map(Some)
}

/// What separates the cells of most lines, if anything but spaces does.
fn split(sample: &[Line]) -> Option<Split> {
    let has = |mark: &str, share| most(sample, share, |line| line.text.contains(mark));
    let place = |mark: &str| sample.iter().find_map(|line| line.text.find(mark));
    let is_titled_line =
        |mark: &str| matches!(sample, [_, only] if only.text.matches(mark).count() > 1);
    let delimiter = ["\t", ";", "|", ","].into_iter().find(|it| has(it, 0.5) || is_titled_line(it));
    let marker = MARKERS.into_iter().find(|it| has(it, 0.8));
    let has_number =
        |line: &Line| line.text.contains(' ') && line.text.split(' ').any(typed::is_number);
    match (delimiter, marker) {
        (Some(own), _) if sample.len() == 1 || marker.is_none_or(|it| place(own) < place(it)) => {
            Some(Split::Cells(own.as_bytes()[0]))
        }
        (_, Some(marker)) => Some(Split::Marker(marker)),
        _ => most(sample, 0.8, has_number).then_some(Split::Numbers),
    }
}

/// The layout, and the last line of whatever comes before the words.
pub(super) fn layout(text: &str, choice: &Choice, needs: &Needs) -> Result<(Layout, usize), Error> {
    let sample: Vec<Line> = written(text).take(SAMPLE).collect();
    let is_free = choice.word.is_none() && choice.score.is_none();
    if choice.word.as_deref() == Some("line") {
        return Ok((Layout::Typed, 0));
    } else if most(&sample, 0.5, |line| line.text.starts_with('<')) || text.starts_with("{\\rtf") {
        return Err(Error::Input(
            "it is markup, not a list of words; save it as plain text or CSV".into(),
        ));
    } else if is_free && is_hunspell(text, &sample) {
        let is_counted = sample[0].text.starts_with(|first: char| first.is_ascii_digit());
        return Ok((Layout::Hunspell, if is_counted { sample[0].number } else { 0 }));
    } else if sample
        .iter()
        .take(3)
        .any(|line| begins_a_list(line.text) && !line.text.starts_with('('))
    {
        let plain = || table(text, Split::Brackets, 0, None, choice);
        return headed(text, Split::Brackets, choice)?.map_or_else(plain, Ok);
    }
    for &separator in b",;\t| " {
        if let Some(found) = headed(text, Split::Cells(separator), choice)? {
            return Ok(found);
        }
    }
    let (titles, sample) = sample.split_at(titles::count(&sample, needs));
    let last = titles.last().map_or(0, |line| line.number);
    match split(sample).or((!is_free).then_some(Split::Cells(b' '))) {
        Some(split) => table(text, split, last, None, choice),
        None => Ok((phrases::layout(sample, needs)?, last)),
    }
}

/// The layout of a list that has columns after the line `last`. The columns may turn out to be only
/// more words.
fn table(
    text: &str,
    split: Split,
    mut last: usize,
    mut headings: Option<Row>,
    choice: &Choice,
) -> Result<(Layout, usize), Error> {
    let sample = |split: Split| -> Result<Vec<Row>, Error> {
        let rows = split.rows(text)?.filter(|row| is_body(row, last, headings.as_ref()));
        Ok(rows.take(SAMPLE).collect())
    };
    let each = match split {
        Split::Cells(b' ') | Split::Numbers | Split::Brackets => split,
        _ => Split::Delimiters,
    };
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
