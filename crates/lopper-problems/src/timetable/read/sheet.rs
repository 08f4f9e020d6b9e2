//! A CSV file whose separator, and whose row of headings, have to be found.

use lopper_view::Error;

/// The headings are among this many rows.
const TITLES: usize = 50;

const SEPARATORS: &[u8] = b",;\t| ";

/// A row with something in it.
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn fault(&self, cause: impl ToString) -> Error {
        Error::Line(self.line, cause.to_string())
    }
}

/// Cells are trimmed, and empty ones at the end of a row are dropped.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let (mut line, mut counted) = (1, 0);
    let row = move |record: csv::StringRecord| {
        // The reader's own count of lines leaves out empty ones, and those that end in CR alone.
        let from = record.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[from..].trim_start_matches(['\r', '\n']).len();
        line += lopper_view::text::raw_lines(&text[counted..start]).count() - 1;
        counted = start;
        let is_blank = |it: char| it.is_whitespace() || matches!(it, '"' | '\u{feff}' | '\u{200b}');
        let cells = record.iter().map(|cell| cell.trim_matches(is_blank));
        let mut cells: Vec<String> =
            cells.filter(|cell| separator != b' ' || !cell.is_empty()).map(String::from).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let is_remark =
            matches!(&cells[..], [only] if only.starts_with('#') || only.starts_with("```"));
        let is_rule = cells.iter().all(|cell| cell.chars().all(|it| "-:=+".contains(it)));
        (!is_remark && !is_rule).then_some(Row { line, cells })
    };
    reader.into_records().flatten().filter_map(row)
}

/// The first row that `understand` makes sense of, with that sense, and the rows after it.
pub fn headed<'a, T, F: Fn(&Row) -> Option<T>>(
    text: &'a str,
    understand: F,
) -> Option<(Row, T, impl Iterator<Item = Row> + use<'a, T, F>)> {
    SEPARATORS.iter().find_map(|&separator| {
        let mut rows = rows(text, separator);
        let (sense, headings) =
            rows.by_ref().take(TITLES).find_map(|row| Some((understand(&row)?, row)))?;
        Some((headings, sense, rows))
    })
}
