//! Reads a list of words, however it is laid out.

mod columns;
mod layout;
mod phrases;
mod titles;
mod typed;

pub use columns::Choice;

use super::DELIMITERS;
use crate::common::read::table::Row;
use crate::common::read::{brackets, dropped, legible, table};
use crate::crossword::letters::spell;
use columns::Columns;
use lopper_model::text::{Line, is_separator, joined, lines, raw_lines};
use lopper_model::{Error, Reading};

/// The lines that show how a list is laid out, and those among them that may be titles or headings.
const SAMPLE: usize = 2000;
const HEAD: usize = 10;

/// For each length, how many slots of it are to be filled.
#[derive(Default)]
pub struct Needs(pub Vec<usize>);

impl Needs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, length: usize) -> bool {
        self.0.get(length).is_some_and(|&slots| slots > 0)
    }

    fn has_slot_for(&self, word: &str) -> bool {
        self.has(length(word))
    }

    fn are_met_by<'a>(&self, words: impl Iterator<Item = &'a str>) -> bool {
        let mut left = self.0.clone();
        for word in words {
            left.get_mut(length(word)).into_iter().for_each(|it| *it = it.saturating_sub(1));
        }
        left.iter().all(|&slots| slots == 0)
    }
}

fn length(word: &str) -> usize {
    let mut letters = Vec::new();
    spell(word, &[], &mut letters);
    letters.len()
}

/// Whether more than this share of some things pass.
fn most<T>(things: &[T], share: f64, test: impl Fn(&T) -> bool) -> bool {
    things.iter().filter(|it| test(it)).count() as f64 > share * things.len() as f64
}

pub struct Entry<'a> {
    /// As it is written.
    pub word: &'a str,
    pub score: f32,
    /// Whether the list gives that score.
    pub is_scored: bool,
}

/// How a line is split into cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Split {
    Cells(u8),
    /// At every kind of delimiter.
    Delimiters,
    /// In two, at the first occurrence of this marker.
    Marker(&'static str),
    /// On either side of each number, as in `12 ice cream 50`.
    Numbers,
    Brackets,
}

fn is_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

/// A heading within a list, such as `Animals:`.
fn is_title(text: &str) -> bool {
    text.ends_with(':') && !text.contains(DELIMITERS)
}

/// The lines that have something on them, without any bullet or `3.` before it or comment after it.
fn written(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).filter(|line| !is_comment(line.text)).map(|Line { number, text }| {
        let text =
            text.strip_prefix(['-', '*', '•']).and_then(|it| it.strip_prefix(' ')).unwrap_or(text);
        let unnumbered = text.trim_start_matches(|it: char| it.is_ascii_digit());
        let word =
            unnumbered.strip_prefix(['.', ')']).filter(|it| it.starts_with(char::is_alphabetic));
        let text = word.unwrap_or(text);
        Line { number, text: uncommented(text) }
    })
}

/// A comment begins after a space, or straight after a score.
fn uncommented(text: &str) -> &str {
    let begins = |&at: &usize| {
        matches!(text.as_bytes()[at], b'#' | b'/')
            && is_comment(&text[at..])
            && text[..at].ends_with(|it: char| matches!(it, ' ' | '\t' | '0'..='9'))
    };
    (0..text.len()).find(begins).map_or(text, |at| text[..at].trim_end())
}

/// A `#` within a row may be a clue's, so a comment follows a score or is in the last cell.
fn without_comment(mut row: Row) -> Row {
    let count = row.cells.len();
    let comment = row.cells.iter().enumerate().find_map(|(at, cell)| {
        let bare = uncommented(cell);
        let is_comment = bare.len() < cell.len() && (at + 1 == count || typed::is_number(bare));
        is_comment.then_some((at, bare.len()))
    });
    if let Some((at, length)) = comment {
        row.cells.truncate(at + 1);
        row.cells[at].truncate(length);
    }
    row
}

/// Whether a row comes after the line `last`, and is no title or repeat of the headings.
fn is_body(row: &Row, last: usize, headings: Option<&Row>) -> bool {
    // In JSON, the keys that make the headings are on the line of the first word.
    let is_after = row.line > last || headings.is_some_and(|it| it.line == row.line);
    is_after
        && headings.is_none_or(|it| it.cells != row.cells)
        && !matches!(&row.cells[..], [only] if is_title(only))
}

impl Split {
    fn cells(self, line: &str) -> Vec<String> {
        let tidy = |cell: &str| cell.trim_matches(is_separator).to_string();

        let mut cells: Vec<String> = match self {
            Self::Marker(marker) => line.trim().splitn(2, marker).map(tidy).collect(),
            Self::Cells(b' ') => {
                Line { number: 0, text: line }.fields().map(String::from).collect()
            }
            Self::Cells(b'|') => line.trim().trim_start_matches('|').split('|').map(tidy).collect(),
            Self::Cells(separator) => line.split(char::from(separator)).map(tidy).collect(),
            Self::Numbers => Vec::from_iter(line.split_whitespace())
                .chunk_by(|a, b| !typed::is_number(a) && !typed::is_number(b))
                .map(|run| run.join(" "))
                .collect(),
            _ => {
                let pieces = line.trim_matches(is_separator).split(DELIMITERS);
                let mut cells: Vec<String> =
                    pieces.flat_map(|it| it.split_inclusive(": ")).map(tidy).collect();
                // Among single words, the last "and" only ends the sentence.
                let are_single = cells.iter().rev().skip(1).all(|it| !it.contains(' '));
                let last = cells.pop_if(|last| are_single && format!(" {last}").contains(" and "));
                let words = last.iter().flat_map(|it| it.split(' ')).filter(|&word| word != "and");
                cells.extend(words.map(String::from));
                cells
            }
        };
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        cells
    }

    fn rows(self, text: &str) -> Result<Box<dyn Iterator<Item = Row> + '_>, Error> {
        let bare =
            |raw| if is_comment(str::trim_start_matches(raw, is_separator)) { "" } else { raw };
        Ok(match self {
            Self::Brackets => {
                Box::new(brackets::rows(&joined(raw_lines(text).map(bare), "\n"))?.into_iter())
            }
            Self::Cells(separator @ (b',' | b';')) if text.contains('"') => Box::new(
                table::rows(text, separator)
                    .filter(|row| !is_comment(row.get(0).trim_start()) || row.get(0) == "#")
                    .map(without_comment),
            ),
            _ => {
                let rows = raw_lines(text).zip(1..).map(move |(raw, line)| {
                    let is_headings =
                        raw.strip_prefix('#').is_some_and(|it| it.starts_with(DELIMITERS));
                    Row { line, cells: self.cells(if is_headings { raw } else { bare(raw) }) }
                });
                let is_written = |cell: &str| {
                    !cell.starts_with("```") && cell.contains(|it| !"-:=+".contains(it))
                };
                Box::new(rows.filter(move |row| row.filled().any(is_written)).map(without_comment))
            }
        })
    }
}

impl Choice {
    /// The columns are for those lists that have them. A plain list may stand beside such a table.
    pub fn for_one_of_several(&self, text: &str, needs: &Needs) -> &Self {
        const NONE: &Choice = &Choice { word: None, score: None };
        let text = text.trim_start_matches('\u{feff}');
        let is_plain = matches!(layout::layout(text, NONE, needs), Ok((Layout::Typed, _)));
        if is_plain && self.word.as_deref() != Some("line") { NONE } else { self }
    }
}

/// Hands each entry to `take`, which says whether it has any letter.
pub fn read(
    text: &str,
    choice: &Choice,
    needs: &Needs,
    take: &mut dyn FnMut(Entry) -> Result<bool, Error>,
) -> Result<Reading<()>, Error> {
    let text = text.trim_start_matches('\u{feff}');
    let (layout, last) = layout::layout(text, choice, needs)?;
    if choice.score.is_some() && !matches!(layout, Layout::Columns(..)) {
        return Err(Error::Input("--score-column needs a list that is read by its columns".into()));
    }
    let (mut wordless, is_damaged) = (Vec::new(), text.contains(char::REPLACEMENT_CHARACTER));
    let mut take = |entry: Entry, line: usize| {
        let is_rule = !entry.word.is_empty() && entry.word.chars().all(|it| "-=*_".contains(it));
        if is_damaged {
            legible(entry.word, line)?;
        }
        take(entry).map(|has_letters| wordless.extend((!has_letters && !is_rule).then_some(line)))
    };
    let how = match &layout {
        Layout::Typed => {
            for line in written(text).filter(|line| line.number > last && !is_title(line.text)) {
                take(typed::entry(line)?, line.number)?;
            }
            "one to a line".into()
        }
        Layout::Hunspell => {
            let is_remark = |raw: &str| raw.is_empty() || raw.starts_with(['\t', ' ', '/', '#']);
            for (raw, line) in raw_lines(text).zip(1..).skip(last).filter(|it| !is_remark(it.0)) {
                take(typed::unscored(typed::stem(raw)), line)?;
            }
            "the stems of a Hunspell dictionary without their affixes".into()
        }
        Layout::Each(split) => {
            for row in split.rows(text)?.filter(|row| row.line > last) {
                let mut cells = row.filled().peekable();
                while let Some(word) = cells.next() {
                    match cells.next_if(|next| typed::score(next).is_some()) {
                        Some(score) => take(typed::scored(word, score, row.line)?, row.line)?,
                        None if is_title(word) => {}
                        None => {
                            take(typed::entry(Line { number: row.line, text: word })?, row.line)?
                        }
                    }
                }
            }
            "several to a line".into()
        }
        Layout::Columns(split, columns) => {
            let has_open_quote = text.matches('"').count() % 2 == 1;
            for row in split.rows(text)?.filter(|row| is_body(row, last, columns.headings.as_ref()))
            {
                if has_open_quote && row.cells.iter().any(|cell| cell.contains(['\n', '\r'])) {
                    return Err(row.fault("a quote is never closed"));
                }
                let score = columns.score.map_or("", |column| row.get(column));
                take(typed::scored(row.get(columns.word), score, row.line)?, row.line)?;
            }
            columns.how()
        }
    };
    let is_titled = last > 0 && matches!(layout, Layout::Typed | Layout::Each(_));
    let how = if is_titled { format!("{how} after the title on line {last}") } else { how };
    wordless.dedup();
    let doubt = if let Layout::Columns(_, columns) = &layout { columns.doubt() } else { None };
    let warnings = doubt.into_iter().chain(dropped(&wordless, "there is no word there"));
    Ok(Reading { value: (), how, warnings: warnings.collect() })
}

enum Layout {
    /// A word or a phrase to a line, perhaps with a score.
    Typed,
    Hunspell,
    /// Any number of words to a line.
    Each(Split),
    Columns(Split, Columns),
}
