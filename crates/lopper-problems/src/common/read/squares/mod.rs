//! A grid with one character to a square, as it is typed, drawn, saved from a sheet or written in code.
//!
//! This finds the rows among titles, rules, labels and notes. What a square means is its caller's job.

mod surroundings;

use super::{brackets, dropped};
use lopper_model::text::{Line, is_separator, lines, raw_lines};
use lopper_model::{Error, Reading, within};
use surroundings::begins_with_its_size;

/// A file with more characters than this holds no grid that is within the limits.
const MOST_CHARACTERS: usize = 5_000_000;

const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// One row of a grid.
#[derive(Clone, Debug)]
pub(crate) struct Strip {
    pub line: usize,
    /// What stands between its separators. A sheet's empty cells are kept.
    pub cells: Vec<String>,
}

impl Strip {
    /// Splits a line into cells. With `is_barred`, vertical bars separate the cells and frame the
    /// row.
    pub fn new(line: usize, text: &str, is_barred: bool) -> Self {
        let parts: Vec<&str> = if is_barred {
            let text = text.trim_matches(is_separator);
            let text = text.strip_prefix(BARS).unwrap_or(text);
            text.strip_suffix(BARS).unwrap_or(text).split(BARS).collect()
        } else {
            text.split([',', ';', '\t']).collect()
        };
        let mut cells = Vec::new();
        for part in parts {
            let before = cells.len();
            cells.extend(part.split(is_separator).filter(|it| !it.is_empty()).map(String::from));
            cells.extend((cells.len() == before).then(String::new));
        }
        Self { line, cells }
    }

    fn fields(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn squares(&self) -> impl Iterator<Item = char> {
        self.fields().flat_map(str::chars)
    }

    pub fn width(&self) -> usize {
        self.squares().count()
    }

    pub fn fault(&self, cause: impl ToString) -> Error {
        Error::Line(self.line, cause.to_string())
    }

    fn is_spaced(&self) -> bool {
        self.fields().nth(1).is_some()
    }

    pub fn is_one_word(&self) -> bool {
        !self.is_spaced() && self.fields().any(is_word)
    }

    fn is_capitalised(&self) -> bool {
        self.has(char::is_lowercase)
            && self.squares().enumerate().all(|(place, it)| it.is_uppercase() == (place == 0))
    }

    fn has(&self, test: impl Fn(char) -> bool) -> bool {
        self.squares().any(test)
    }
}

/// Whether a line is a border or an underline, if it is not a row.
pub(crate) fn is_rule(text: &str) -> bool {
    let is_stroke = |it: char| "-=+:|_~".contains(it) || is_drawn(it) || is_separator(it);
    text.chars().all(is_stroke)
        && (text.contains("--") || text.contains("==") || text.contains("+-") || text.contains('─'))
}

fn is_word(field: &str) -> bool {
    Line { number: 0, text: field }.has_word()
}

fn is_drawn(character: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&character)
}

/// Whether bars part the squares: most lines have some, and the same number.
pub(crate) fn is_barred(text: &str) -> bool {
    let bars =
        lines(text).filter(|line| !is_rule(line.text)).map(|it| it.text.matches(BARS).count());
    let bars: Vec<usize> = bars.collect();
    let most = bars.iter().max().filter(|&&most| most * bars.len() > 1);
    2 * bars.iter().filter(|&own| Some(own) == most).count() > bars.len()
}

/// What the first line of a grid's file is, where it could be either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstLine {
    /// No part of the grid.
    Title,
    /// Its first row.
    Row,
}

impl FirstLine {
    /// The values of `--first-line`.
    pub const NAMED: [(&str, Self); 2] = [("title", Self::Title), ("row", Self::Row)];
}

/// What a kind of grid can hold.
#[derive(Clone, Copy)]
pub(crate) struct Alphabet(pub fn(char) -> bool);

impl Alphabet {
    /// Reads the rows, which may differ in width. `text` must have no comments. The reading's `how`
    /// says which lines were used.
    pub fn read(
        self,
        text: &str,
        first_line: Option<FirstLine>,
    ) -> Result<Reading<Vec<Strip>>, Error> {
        let size = text.chars().filter(|&it| it != ' ' && it != '"').count();
        within(size, MOST_CHARACTERS, "characters in a grid")?;
        if let Some(rows) = self.listed(text)? {
            return Ok(Reading::new(rows, "from a list of rows"));
        }
        let is_barred = is_barred(text);
        let is_kept = |&(text, _): &(&str, usize)| {
            let is_frame = is_rule(text) && (is_barred || text.contains(is_drawn));
            // Excel's first line may name the separator.
            lines(text).next().is_some_and(|line| line.text != "sep=") && !is_frame
        };
        let strip = |(text, line)| Strip::new(line, text, is_barred);
        let mut rows: Vec<Strip> = raw_lines(text).zip(1..).filter(is_kept).map(strip).collect();
        rows.retain(|row| row.width() > 0);

        let titles = match first_line {
            Some(FirstLine::Row) => 0,
            Some(FirstLine::Title) if !rows.is_empty() => 1 + self.titles(&rows[1..])?,
            _ => self.titles(&rows)?,
        };
        rows.drain(..titles);
        let notes = rows.split_off(self.end(&rows));
        rows.drain(..usize::from(begins_with_its_size(&rows)));
        let labels = if self.strip_labels(&mut rows) { ", without their labels" } else { "" };
        let how = match &rows[..] {
            [first, .., last] => format!("from lines {} to {}{labels}", first.line, last.line),
            _ => format!("from line {}", rows.first().map_or(1, |row| row.line)),
        };
        let notes: Vec<usize> = notes.iter().map(|note| note.line).collect();
        let warnings = dropped(&notes, "the grid ends before it").into_iter().collect();
        Ok(Reading { value: rows, how, warnings })
    }

    /// Whether a row can look like a word.
    fn is_of_letters(self) -> bool {
        self.0('e')
    }

    /// The rows of a list as JSON, Python or C writes it, if that is what follows any titles.
    fn listed(self, text: &str) -> Result<Option<Vec<Strip>>, Error> {
        let begins = |line: &Line| {
            let value = line.text.split_once('=').map_or(line.text, |(_, value)| value).trim();
            brackets::begins_a_list(line.text)
                || line.text.starts_with("[\"")
                || value.starts_with(['[', '{'])
        };
        let mut rest = lines(text)
            .skip_while(|it| !begins(it) && self.is_prose(&Strip::new(it.number, it.text, false)));
        let Some(first) =
            rest.next().filter(|it| begins(it) && text.contains(['"', '\'', ',', ' ']))
        else {
            return Ok(None);
        };
        let mut list = "\n".repeat(first.number - 1);
        for (line, number) in raw_lines(text).zip(1..).skip(first.number - 1) {
            // A declaration such as `char grid[3][4] =` has brackets of its own.
            let declared = line.split_once('=').filter(|(name, _)| !name.contains(['"', '\'']));
            list += declared.filter(|_| number == first.number).map_or(line, |(_, value)| value);
            list.push('\n');
        }
        let [opening, closing] = if list.contains('[') { ['[', ']'] } else { ['{', '}'] };
        let Some(start) = list.find(opening) else { return Ok(None) };
        let end = list.rfind(closing).filter(|&end| end > start).map_or(list.len(), |end| end + 1);
        let is_nested = list[start + 1..].trim_start().starts_with(opening);
        let before = list[..start].replace(|it| it != '\n', "");
        let mut rows = Vec::new();
        for row in brackets::rows(&(before + &list[start..end]))? {
            let texts = if is_nested { vec![row.cells.join(" ")] } else { row.cells };
            rows.extend(texts.iter().map(|text| Strip::new(row.line, text, false)));
        }
        Ok(Some(rows))
    }
}
