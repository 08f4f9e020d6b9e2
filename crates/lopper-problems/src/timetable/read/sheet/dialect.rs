//! The ways to split a sheet's text into cells.

use crate::common::read::table;
use crate::common::read::table::Row;
use lopper_model::text::{joined, raw_lines, uncommented};
use std::borrow::Cow;

/// This many rows show what the columns are like.
const SAMPLE: usize = 300;

/// Removes the spaces between a separator and a quote, as the CSV reader would not see such a
/// quote.
fn with_tight_quotes(text: Cow<'_, str>, separator: u8) -> Cow<'_, str> {
    let spaced = format!("{} \"", char::from(separator));
    if separator == b' ' || !text.contains(&spaced) {
        return text;
    }
    let mut pieces = text.split(&spaced);
    let mut tight = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        // A doubled quote is inside a cell.
        tight += &if piece.starts_with('"') { spaced.clone() } else { spaced.replace(' ', "") };
        tight += piece;
    }
    tight.into()
}

/// One way to split a text into cells, with the first rows that it gives.
pub struct Dialect<'a> {
    pub text: Cow<'a, str>,
    pub separator: u8,
    pub sample: Vec<Row>,
}

impl<'a> Dialect<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>, separator: u8) -> Self {
        let text = with_tight_quotes(text.into(), separator);
        let sample = table::rows(&text, separator).take(SAMPLE).collect();
        Self { text, separator, sample }
    }

    /// The dialect of a text whose lines are split by the function `cells`.
    pub fn tabbed(text: &'a str, cells: fn(&str) -> Vec<&str>) -> Self {
        Self::new(joined(raw_lines(text).map(|line| cells(line).join("\t")), "\n"), b'\t')
    }

    /// Whether most of the rows from this one on have several cells.
    pub fn parts(&self, from: usize) -> bool {
        let rows = &self.sample[from..];
        2 * rows.iter().filter(|row| row.cells.len() > 1).count() >= rows.len()
    }

    /// How well it suits a sheet whose headings are not known.
    pub fn regularity(&self) -> (usize, usize) {
        let widths = || self.sample.iter().map(|row| row.cells.len()).filter(|&width| width > 1);
        let last = widths().next_back();
        (widths().count(), widths().filter(|&width| Some(width) == last).count())
    }
}

/// Whether the lines are like `Ada: Art, Biology`, but for a title.
pub fn has_labels(text: &str) -> bool {
    let is_labelled =
        |line: &str| line.split_once(": ").is_some_and(|it| !it.0.contains([',', ';', '\t', '|']));
    let (labelled, others): (Vec<_>, Vec<_>) =
        uncommented(text).take(SAMPLE).partition(|line| is_labelled(line.text));
    labelled.len() > others.len().max(1)
}

/// The dialect of columns that are lined up with spaces. A cell may contain single spaces.
pub fn spaced(text: &str) -> Dialect<'_> {
    let aligned =
        Dialect::tabbed(text, |line| line.split("  ").filter(|it| !it.trim().is_empty()).collect());
    let mut body = aligned.sample.iter().skip_while(|row| row.cells.len() < 2);
    let is_aligned = aligned.regularity().0 > 1 && body.all(|row| row.cells.len() > 1);
    if is_aligned { aligned } else { Dialect::new(text, b' ') }
}
