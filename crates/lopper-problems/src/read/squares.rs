//! A grid with one character to a square, as it is typed, drawn, saved from a sheet or written in code.
//!
//! This finds the rows among titles, rules, labels and notes. What a square means is its caller's job.

use super::{brackets, dropped, number};
use lopper_model::Reading;
use lopper_model::text::{Line, is_separator, lines, quoted, raw_lines};
use lopper_model::{Error, within};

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
    /// With `is_barred`, bars part its cells and frame it.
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
    /// Each, as `--first-line` names it.
    pub const NAMED: [(&str, Self); 2] = [("title", Self::Title), ("row", Self::Row)];
}

/// What a kind of grid can hold.
#[derive(Clone, Copy)]
pub(crate) struct Alphabet(pub fn(char) -> bool);

impl Alphabet {
    /// The rows, which may differ in width. `text` has no comments. `how` follows what was read.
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

    /// Whether a line has words, where a row has single squares or one run of them.
    fn is_prose(self, row: &Strip) -> bool {
        let is_long = |field: &&str| field.chars().nth(1).is_some();

        let (count, long) = (row.fields().count(), row.fields().filter(is_long).count());
        if row.has(|it| it.is_alphabetic() && !self.0(it)) {
            return row.fields().any(is_word);
        }
        let is_labelled_run = count == 2 && row.fields().next().and_then(label).is_some();
        let is_heading = row.fields().any(|field| field.ends_with(':') && is_word(field));
        let has_letters = row.fields().filter(is_long).any(|it| it.contains(char::is_alphabetic));
        is_heading
            || self.is_of_letters()
                && has_letters
                && count > 1
                && 3 * long > count
                && !is_labelled_run
    }

    /// How many of the lines come before the grid.
    fn titles(self, rows: &[Strip]) -> Result<usize, Error> {
        let mut count = 0;
        while let [own, rest @ ..] = &rows[count..] {
            let is_underline = |row: &Strip| is_rule(&row.cells.concat());
            let body: Vec<&Strip> = rest
                .iter()
                .filter(|row| !self.is_prose(row) && !is_underline(row))
                .take(2)
                .collect();
            let Some(next) = body.first() else {
                return Ok(count + usize::from(self.is_prose(own)));
            };
            let is_as_wide = own.width() == next.width();
            let is_apart =
                next.line > own.line + 1 && body.get(1).is_none_or(|it| it.line == next.line + 1);
            let differs_in_case = own.is_capitalised()
                && body
                    .iter()
                    .all(|row| row.has(char::is_uppercase) && !row.has(char::is_lowercase));
            let differs_in_style =
                differs_in_case || !own.is_spaced() && body.iter().all(|row| row.is_spaced());
            let is_a_word = own.width() > 2 && own.is_one_word();
            // A row may lack a space or two, or all of them.
            let singles = own.fields().filter(|field| field.chars().nth(1).is_none()).count();
            let is_row_like = !own.is_spaced() || 2 * singles >= own.fields().count();
            let could_be_a_row = self.is_of_letters()
                && is_as_wide
                && is_row_like
                && !(is_apart || differs_in_case || own.has(|it| !it.is_alphabetic()));
            let is_title = match () {
                () if is_underline(own) => {
                    !is_as_wide || !self.0('-') || count > 0 && self.is_of_letters()
                }
                () if self.is_prose(own) => true,
                () => {
                    self.is_of_letters()
                        && is_a_word
                        && (differs_in_style || is_apart && !is_as_wide)
                }
            };
            if !is_title {
                break;
            } else if could_be_a_row {
                let shown = quoted(&Vec::from_iter(own.fields()).join(" "));
                let advice = "say which with --first-line title or --first-line row";
                return Err(own.fault(format!("{shown} could be a title or a row; {advice}")));
            }
            count += 1;
        }
        Ok(count)
    }

    /// Where any notes after the grid begin. A line that may be a mistyped row is no note.
    fn end(self, rows: &[Strip]) -> usize {
        let is_note = |place: usize| {
            let (own, last) = (&rows[place], &rows[place - 1]);
            let is_apart =
                place > 1 && own.line > last.line + 1 && last.line == rows[place - 2].line + 1;

            let rows_follow = || {
                let alike = rows[place..].iter().filter(|row| row.width() == last.width());
                2 * alike.filter(|row| !self.is_prose(row)).count() >= rows.len() - place
            };
            match self.is_prose(own) {
                true if own.has(|it| it == ':') => true,
                true => (is_apart || own.width().abs_diff(last.width()) > 1) && !rows_follow(),
                false => {
                    let begins_a_list = || {
                        self.is_of_letters()
                            && rows[..place].iter().all(Strip::is_spaced)
                            && !rows[place..].iter().any(Strip::is_spaced)
                    };
                    is_apart
                        && own.is_one_word()
                        && (own.width() != last.width() && !rows_follow() || begins_a_list())
                }
            }
        };
        (1..rows.len()).find(|&place| is_note(place)).unwrap_or(rows.len())
    }

    /// Takes away the numbers or letters of the rows and columns, and tells whether there were any.
    fn strip_labels(self, rows: &mut Vec<Strip>) -> bool {
        // In a grid of digits, only what cannot be a square is surely a label.
        let has_digits = |row: &Strip| row.fields().skip(1).any(|it| it.contains(char::is_numeric));
        let is_of_digits = 2 * rows.iter().filter(|row| has_digits(row)).count() > rows.len();
        let are_numbers = |labels: Vec<&str>| {
            let numbers: Option<Vec<usize>> = labels.iter().map(|it| label(it)).collect();
            let is_plain = !is_of_digits || labels.concat().contains(|it| !self.0(it));
            numbers.is_some_and(counts_off) && is_plain
        };
        let are_labelled = |rows: &[Strip]| {
            rows.iter().all(Strip::is_spaced)
                && are_numbers(rows.iter().filter_map(|row| row.fields().next()).collect())
        };
        let is_heading = |own: &Strip, others: &[Strip]| {
            let letter = |(field, due): (&str, char)| field.to_lowercase() == due.to_string();
            let are_letters = own.is_spaced() && own.fields().zip('a'..).all(letter);
            !others.is_empty()
                && (are_numbers(own.fields().collect())
                    || are_letters && (!self.is_of_letters() || are_labelled(others)))
        };
        let before = rows.len();
        if rows.split_first().is_some_and(|(first, others)| is_heading(first, others)) {
            rows.remove(0);
        }
        if rows.split_last().is_some_and(|(last, others)| is_heading(last, others)) {
            rows.pop();
        }
        let has_labels = are_labelled(rows);
        for row in rows.iter_mut().filter(|_| has_labels) {
            row.cells.drain(..=row.cells.iter().take_while(|cell| cell.is_empty()).count());
        }
        has_labels || rows.len() < before
    }
}

fn label(field: &str) -> Option<usize> {
    field.trim_end_matches(['.', ':', ')']).parse().ok()
}

/// Whether they count up from 0 or 1, or down to it as a chessboard's ranks do.
fn counts_off(mut numbers: Vec<usize>) -> bool {
    if numbers.first() > numbers.last() {
        numbers.reverse();
    }
    let first = numbers.first().copied().filter(|&first| first <= 1 && numbers.len() > 1);
    first.is_some_and(|first| numbers.iter().copied().eq(first..first + numbers.len()))
}

/// Whether the first line is like `8`, `3 4` or `3x4`, and has the number of the lines after it.
fn begins_with_its_size(rows: &[Strip]) -> bool {
    let [first, next, ..] = rows else { return false };
    let parts = first.fields().flat_map(|it| it.split(['x', 'X', '×'])).filter(|it| !it.is_empty());
    let sizes: Option<Vec<usize>> = parts.map(number::whole).collect();
    let could_be_a_row = first.width() == next.width() && next.has(char::is_numeric);
    sizes.is_some_and(|sizes| sizes.len() <= 2 && sizes.contains(&(rows.len() - 1)))
        && !could_be_a_row
}
