//! Rows of cells, from a sheet saved as text, from columns that were typed, or from a program's lists.

pub use super::quotes::check_quotes;
pub use super::row::Row;

use super::brackets;
use super::number::{Mark, is_number};
use lopper_model::Error;
use lopper_model::text::{is_separator, lines, raw_lines};

/// The headings are among this many rows.
const TITLES: usize = 50;
/// The possible separators of cells. If a line has two of them, the earlier in this list is taken.
const SEPARATORS: [u8; 5] = *b"\t;|, ";

/// All the rows of a file.
#[derive(Debug)]
pub struct Table {
    /// The rows, without comments, rules or empty rows, and without any empty columns on the left.
    pub rows: Vec<Row>,
    /// Each comment, as one cell. Programs often write their headings so.
    pub comments: Vec<Row>,
    /// The separator of its cells.
    pub separator: u8,
    /// Whether it was a program's lists, whose cells are exactly as they were quoted.
    pub is_bracketed: bool,
}

/// The words of a heading, in lower case: `unitPrice ($)` and `UNIT_PRICE` have the same.
pub fn words(heading: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for next in heading.chars() {
        if last.is_lowercase() && next.is_uppercase() || last.is_numeric() != next.is_numeric() {
            spaced.push(' ');
        }
        spaced.push(if next.is_alphanumeric() { next } else { ' ' });
        last = next;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// Whether a heading has one of these words, which are in lower case.
pub fn says(heading: &str, known: &[&str]) -> bool {
    words(heading).iter().any(|word| known.contains(&word.as_str()))
}

/// The separator that most lines use. A title has spaces too, so spaces count for less.
pub fn separator(text: &str) -> u8 {
    let mut votes = [0usize; SEPARATORS.len()];
    for line in raw_lines(text).filter(|line| !line.trim_start().starts_with('#')).take(500) {
        let bare: String = line.split('"').step_by(2).collect::<Vec<_>>().join("q");
        let bare = bare.split(" #").next().unwrap_or_default().trim_matches(' ');
        let pieces = || bare.split(' ').filter(|piece| !piece.is_empty());
        let has_decimal_commas = pieces().filter(|piece| is_number(piece)).count() > 1
            && pieces()
                .all(|piece| !piece.contains(',') || is_number(piece) && !piece.ends_with(','));
        let parts = |&own: &u8| {
            bare.trim_matches(is_separator).contains(char::from(own))
                && !(own == b',' && has_decimal_commas)
        };
        if let Some(place) = SEPARATORS.iter().position(parts) {
            votes[place] += if SEPARATORS[place] == b' ' { 1 } else { 2 };
        }
    }
    let most = votes.iter().max().filter(|&&most| most > 0);
    votes.iter().position(|own| Some(own) == most).map_or(b' ', |place| SEPARATORS[place])
}

/// The rows of a file of any size, one at a time, without remarks and rules.
pub fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let (mut line, mut counted) = (1, 0);
    let row = move |record: csv::StringRecord| {
        // The reader's own count of lines leaves out empty ones, and those that end in CR alone.
        let from = record.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[from..].trim_start_matches(['\r', '\n']).len();
        line += raw_lines(&text[counted..start]).count() - 1;
        counted = start;

        let cells = record.iter().map(trimmed).filter(|cell| separator != b' ' || !cell.is_empty());
        let mut cells: Vec<String> = cells.map(String::from).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let is_remark =
            matches!(&cells[..], [only] if only.starts_with('#') || only.starts_with("```"));
        let is_rule = cells.iter().all(|cell| cell.chars().all(|it| "-:=+".contains(it)))
            && cells.iter().all(|cell| cell != "-");
        (!is_remark && !is_rule).then_some(Row { line, cells })
    };
    reader.into_records().flatten().filter_map(row)
}

/// After a separator and a space, a quote no longer counts as one, so it is still there.
fn trimmed(cell: &str) -> &str {
    let cell = cell.trim_matches(|it: char| it.is_whitespace() || "\u{feff}\u{200b}".contains(it));
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
}

/// Finds the first row that `understand` accepts as headings. Returns that row, what `understand`
/// made of it, and the rows after it.
pub fn headed<'a, T, F: Fn(&Row) -> Option<T>>(
    text: &'a str,
    understand: F,
) -> Option<(Row, T, impl Iterator<Item = Row> + use<'a, T, F>)> {
    b",;\t| ".iter().find_map(|&separator| {
        let mut rows = rows(text, separator);
        let (sense, headings) =
            rows.by_ref().take(TITLES).find_map(|row| Some((understand(&row)?, row)))?;
        Some((headings, sense, rows))
    })
}

/// Where a line's comment begins. `C#`, `Item #3` and a column headed `#` have none.
fn comment(line: &str, separator: u8) -> Option<usize> {
    let (mut is_quoted, mut has_letter) = (false, false);
    let begins = |&(place, character): &(usize, char)| {
        (is_quoted, has_letter) =
            (is_quoted ^ (character == '"'), has_letter || character.is_alphabetic());
        if character != '#' || is_quoted {
            return false;
        }
        let (before, after) = (&line[..place], &line[place + 1..]);
        let is_cell =
            separator != b' ' && after.trim_start_matches(' ').starts_with(char::from(separator));
        let is_apart =
            before.ends_with(char::is_whitespace) && (separator == b' ' || after.starts_with(' '));
        let follows_a_number =
            !has_letter && before.trim_end().ends_with(|it: char| it.is_ascii_digit());
        !is_cell && (before.trim_matches(is_separator).is_empty() || is_apart || follows_a_number)
    };
    line.char_indices().find(begins).map(|(place, _)| place)
}

impl Table {
    /// Detects the separator, and reads all the cells.
    ///
    /// # Errors
    /// If a quote or a bracket is never closed.
    pub fn read(text: &str) -> Result<Self, Error> {
        Self::read_with(text, brackets::rows)
    }

    /// Like [`read`](Self::read), with another way to turn a program's lists into rows.
    pub(crate) fn read_with(
        text: &str,
        lists: fn(&str) -> Result<Vec<Row>, Error>,
    ) -> Result<Self, Error> {
        let (separator, mut comments) = (separator(text), Vec::new());
        let is_numbered = |line: &str| {
            line.strip_prefix('#').is_some_and(|it| it.starts_with(|it: char| it.is_ascii_digit()))
                && line.contains(char::from(separator))
        };
        let are_numbered = lines(text).filter(|line| !is_numbered(line.text)).count() <= 2;
        // A sheet may have an item called "#2 pencil", or call them all #1, #2 and so on.
        let is_named = |line: &str| {
            let name = line.split(char::from(separator)).next().unwrap_or_default();
            separator != b' '
                && is_numbered(line)
                && (are_numbered && lines(text).next().is_some_and(|it| it.has_word())
                    || name.contains(char::is_alphabetic))
        };
        let (mut bare, mut open_quote) = (String::with_capacity(text.len()), None);
        for (raw, line) in raw_lines(text).zip(1..) {
            let cut = comment(raw, separator).filter(|_| open_quote.is_none() && !is_named(raw));
            let (mut kept, remark) = raw.split_at(cut.unwrap_or(raw.len()));
            comments.extend(cut.map(|_| Row { line, cells: vec![remark[1..].trim().into()] }));
            if kept.trim_matches(is_separator).is_empty() && cut.is_some() {
                kept = "";
            }
            let is_space = |it: char| separator == b' ' && it.is_whitespace();
            bare.extend(kept.chars().map(|it| if is_space(it) { ' ' } else { it }).chain(['\n']));
            // An inch's mark within a cell opens nothing.
            let opens = kept.split(char::from(separator)).any(|cell| cell.starts_with('"'));
            if kept.matches('"').count() % 2 == 1 {
                open_quote = open_quote.xor(Some(line).filter(|_| opens || open_quote.is_some()));
            }
        }
        if lines(&bare).any(|line| brackets::begins_a_list(line.text)) {
            return Ok(Self { rows: lists(&bare)?, comments, separator: b',', is_bracketed: true });
        } else if let Some(line) = open_quote {
            return Err(Error::Line(line, "a quote is never closed".into()));
        }
        let mut rows: Vec<Row> =
            rows(&bare, separator).map(|row| retyped(row, separator)).collect();
        rows.retain(|row| row.filled().next().is_some());
        let indent = |row: &Row| row.cells.iter().take_while(|cell| cell.is_empty()).count();
        let margin = rows.iter().map(indent).min().unwrap_or(0);
        rows.iter_mut().for_each(|row| _ = row.cells.drain(..margin));
        Ok(Self { rows, comments, separator, is_bracketed: false })
    }

    /// The last comment before a line, as a row of headings: NumPy writes them so.
    pub fn commented_headings(&self, line: usize) -> Option<Row> {
        let comment = self.comments.iter().rfind(|comment| comment.line < line)?;
        let cells = comment.get(0).split(is_separator).filter(|cell| !cell.is_empty());
        Some(Row { line: comment.line, cells: cells.map(String::from).collect() })
    }

    /// The decimal mark of its numbers, unless one was asked for.
    ///
    /// # Errors
    /// If it could be either.
    pub fn mark(&self, asked: Option<Mark>) -> Result<Mark, Error> {
        let cells = self.rows.iter().flat_map(|row| row.filled().map(|cell| (row.line, cell)));
        asked.map_or_else(|| Mark::of(cells, self.separator), Ok)
    }
}

/// Typed files mix their separators, so a cell may still hold several numbers.
fn retyped(Row { line, cells }: Row, separator: u8) -> Row {
    let (is_alone, mut parted) = (cells.len() == 1, Vec::with_capacity(cells.len()));
    for cell in cells {
        let pieces = || cell.split(is_separator).filter(|piece| !piece.is_empty());
        let is_one = is_number(&cell) && !(is_alone && cell.contains(' '));
        if !cell.contains(is_separator) || is_one && !cell.ends_with(',') {
            parted.push(cell);
        } else if pieces().all(is_number) && (is_alone || separator.is_ascii_whitespace()) {
            parted.extend(pieces().map(String::from));
        } else {
            parted.push(cell.trim_end_matches(|it| separator == b' ' && ",;".contains(it)).into());
        }
    }
    Row { line, cells: parted }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str) -> Vec<Vec<String>> {
        Table::read(text).unwrap().rows.into_iter().map(|row| row.cells).collect()
    }

    #[test]
    fn a_table_is_the_same_however_it_was_saved() {
        for text in [
            "New York,1,2\nC#,3,4\n",
            "\u{feff}# made by \"hand\r\n;New York;1;2;\r\n;;;\r\n;C#;3;4 # last\r\n",
            "\"New York\"  1\u{a0}2\rC# 3 4\r",
            "| New York | 1 | 2 |\n|---|--:|--:|\n| C# | 3 | 4 |",
            "[[\"New York\", 1, 2],\n ['C#', 3, 4]]",
        ] {
            assert_eq!(cells(text), [["New York", "1", "2"], ["C#", "3", "4"]], "{text:?}");
        }
    }

    #[test]
    fn typed_numbers_may_mix_their_separators() {
        assert_eq!(cells("4 150\n10,2\n7, 3"), [["4", "150"], ["10", "2"], ["7", "3"]]);
        assert_eq!(cells("2 7,5\n3,5 4"), [["2", "7,5"], ["3,5", "4"]]);
    }

    #[test]
    fn an_open_quote_does_not_swallow_the_rows_after_it() {
        let error = Table::read("a,1\nb,\"2\nc,3\n").unwrap_err();
        assert_eq!(error.to_string(), "line 2: a quote is never closed");
        assert_eq!(cells("12\" pipe,1\nb,2")[0], ["12\" pipe", "1"]);
    }
}
