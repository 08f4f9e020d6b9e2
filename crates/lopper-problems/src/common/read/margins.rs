//! Removes what a sheet or a program puts around a table's data: totals below it, and row numbers
//! beside it.

use super::dropped;
use super::number::{count_up, is_number};
use super::row::Row;
use super::table::{Table, words};

const TOTALS: [&str; 8] =
    ["total", "totals", "subtotal", "sub total", "grand total", "sum", "average", "mean"];

/// Whether a cell labels a row or a column that sums up the others.
pub fn is_total(cell: &str) -> bool {
    cell.len() < 16 && TOTALS.contains(&words(cell).join(" ").as_str())
}

impl Table {
    /// Takes away the rows that sum up others, and gives a warning of that.
    pub fn drop_totals(&mut self) -> Option<String> {
        let sums_up = |row: &mut Row| {
            !self.is_bracketed
                && row.filled().find(|it| !is_number(it)).is_some_and(is_total)
                && row.numbers() > 0
        };
        let totals = self.rows.extract_if(self.rows.len().min(1).., sums_up);
        dropped(&Vec::from_iter(totals.map(|row| row.line)), "it is a total")
    }

    /// Takes away a first column that only numbers the rows: as pandas and R write it, with no
    /// heading, or as a list is typed, with `1.` or `1)`.
    pub fn drop_row_numbers(&mut self) {
        let ordinal = |row: &Row| {
            row.get(0).strip_suffix(['.', ')']).filter(|_| row.cells.len() > 2).map(String::from)
        };
        let ordinals: Vec<String> = self.rows.iter().rev().map_while(ordinal).collect();
        let is_list = ordinals.len() > 1
            && count_up(ordinals.iter().rev().map(String::as_str))
            && self.rows.last().is_some_and(|it| !it.get(1).ends_with('.'));
        let is_headings = |&top: &usize| {
            let (headings, body) = (&self.rows[top], &self.rows[top + 1..]);
            let is_short = headings.numbers() == 0
                && headings.cells.len() > 1
                && self.separator != b','
                && body.iter().all(|row| row.cells.len() == headings.cells.len() + 1);
            let is_unheaded = headings.get(0).is_empty() && headings.cells.len() > 2;
            (is_unheaded || is_short && is_labelled(headings))
                && count_up(body.iter().map(|row| row.get(0)))
        };
        let start = match (0..self.rows.len().saturating_sub(2).min(5)).find(is_headings) {
            _ if is_list => self.rows.len() - ordinals.len(),
            // With no headings of its own, pandas numbers the columns too.
            Some(top) if count_up(self.rows[top].filled()) => {
                self.rows.remove(top);
                top
            }
            Some(top) => top + usize::from(!self.rows[top].get(0).is_empty()),
            None => return,
        };
        self.rows[start..].iter_mut().for_each(|row| _ = row.cells.remove(0));
    }
}

/// Whether typed words are headings, and not a title that happens to be one word short of a row.
fn is_labelled(row: &Row) -> bool {
    const KNOWN: [&str; 9] =
        ["v", "x", "source", "from", "weight", "value", "profit", "lat", "latitude"];
    row.filled().any(|cell| super::table::says(cell, &KNOWN))
}
