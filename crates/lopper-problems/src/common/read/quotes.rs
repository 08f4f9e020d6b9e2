//! Finds a quote that would swallow the rows after it.

use lopper_model::Error;
use lopper_model::text::raw_lines;

/// Refuses a quoted cell that runs past its line, unless it ends as a cell should.
///
/// # Errors
/// With the line where the cell begins.
pub fn check_quotes(text: &str, separator: u8) -> Result<(), Error> {
    let ends_cell = |it: char| it == char::from(separator) || it == '\n' || it == '\r';
    let mut rest = text;
    while let Some(open) = rest.find('"') {
        let before = text[..text.len() - rest.len() + open].trim_start_matches('\u{feff}');
        rest = &rest[open + 1..];
        if !before.is_empty() && !before.ends_with(ends_cell) {
            continue;
        }
        let mut length = 0;
        let close = loop {
            match rest[length..].find('"').map(|offset| length + offset) {
                Some(at) if rest[at + 1..].starts_with('"') => length = at + 2,
                close => break close,
            }
        };
        let (cell, after) = close.map_or((rest, ""), |at| (&rest[..at], &rest[at + 1..]));
        let is_ended = after.starts_with(ends_cell)
            || after.trim_start_matches(' ').chars().next().is_none_or(ends_cell);
        // Two ditto marks look like a cell that begins or ends where a cell does.
        let is_ditto = cell.starts_with(ends_cell)
            && cell.ends_with(ends_cell)
            && cell.contains(char::from(separator));
        if cell.trim_end().contains(['\n', '\r']) && (close.is_none() || !is_ended)
            || cell.contains(['\n', '\r']) && is_ditto
        {
            let cause = "a quote in this row is not closed on its line";
            return Err(Error::Line(raw_lines(before).count(), cause.into()));
        }
        rest = after;
    }
    Ok(())
}
