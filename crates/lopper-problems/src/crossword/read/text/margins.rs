//! Tells the rows and columns of a grid from the margins and titles around it.

use super::{Row, is_symmetric};
use crate::crossword::grid::Square;
use lopper_model::Error;
use lopper_model::text::Line;

/// For each square, whether it is a block.
fn blocks<'a>(rows: &'a [Row]) -> impl DoubleEndedIterator<Item = bool> + Clone + 'a {
    let cells = rows.iter().flat_map(|row| &row.1);
    cells.map(|it| it == "*" || Square::read(it) == Some(Square::Block))
}

/// A word above or below the grid that is as wide as a row, but stands apart or spoils its shape.
pub(super) fn doubtful_row<'a>(rows: &[Row<'a>]) -> Option<Line<'a>> {
    let [first, second, .., last] = rows else { return None };
    let (count, columns) = (rows.len(), second.1.len());
    let is_word = |row: &Row| row.1.iter().all(|it| it.starts_with(char::is_alphanumeric));
    let are_close = |rows: &[Row]| rows.windows(2).all(|it| it[1].0.number <= it[0].0.number + 1);
    let is_doubtful = |&(own, rest): &(&Row, &[Row])| {
        let is_apart = are_close(rest) && !are_close(rows) && count != columns;
        let is_spare = count == columns + 1 || count != columns && is_symmetric(blocks(rest));
        own.0.has_word()
            && own.1.len() == columns
            && columns > 2
            && is_word(own)
            && !rest.iter().all(is_word)
            && (is_apart || is_spare && !is_symmetric(blocks(rows)))
    };
    [(first, &rows[1..]), (last, &rows[..count - 1])].into_iter().find(is_doubtful).map(|it| it.0.0)
}

/// Crops a spreadsheet to its written cells, if only the cropped grid is square and has symmetric
/// blocks.
pub(super) fn cut_margins(rows: &mut Vec<Row>) {
    let is_usual = |rows: &[Row]| {
        rows.iter().all(|row| row.1.len() == rows.len()) && is_symmetric(blocks(rows))
    };
    let written = rows.iter().enumerate().flat_map(|(row, (_, cells))| {
        cells.iter().enumerate().filter(|it| !it.1.is_empty()).map(move |it| [row, it.0])
    });
    let [down, across] = [0, 1].map(|axis| {
        let places = written.clone().map(|place| place[axis]);
        places.clone().min().unwrap_or(0)..places.max().map_or(0, |last| last + 1)
    });
    let cut = |(line, cells): &Row<'_>| Some((line.number, cells.get(across.clone())?.to_vec()));
    let inner: Option<Vec<_>> = rows[down].iter().map(cut).collect();
    let inner = inner
        .unwrap_or_default()
        .into_iter()
        .map(|(number, cells)| (Line { number, text: "" }, cells));
    let inner: Vec<Row> = inner.collect();
    let is_square = rows.iter().all(|row| row.1.len() == rows.len());
    if is_usual(&inner) && !is_usual(rows) && (!is_square || inner.len() >= 7) {
        *rows = inner;
    }
}

/// Drops the empty rows of a spreadsheet that only part the grid from its title or from the end.
pub(super) fn trim(rows: &mut Vec<Row>, has_title: bool) -> Result<(), Error> {
    let is_empty = |row: &&Row| row.1.iter().all(String::is_empty);
    let (above, below) =
        (rows.iter().take_while(is_empty).count(), rows.iter().rev().take_while(is_empty).count());
    let has_spare_column =
        |row: &Row| row.1.len() == rows.len() + 1 && row.1[rows.len()].is_empty();
    if rows.len() > 2 && rows.iter().all(has_spare_column) {
        let cause = "each row's last cell could be an empty square, or only a margin";
        return Err(rows[0]
            .0
            .fault(format!("{cause}; write . in every empty square, or delete the column")));
    }
    let Some(columns) = rows.get(above).map(|row| row.1.len()).filter(|&it| it < rows.len()) else {
        return Ok(());
    };
    let spare = rows.len() - columns;
    if has_title && spare == above + below || has_title && below == 0 && spare < above {
        rows.drain(..spare.min(above));
        rows.truncate(columns);
    } else if spare <= above + below || has_title && above > 0 {
        let line = if above > 0 { rows[0].0 } else { rows[rows.len() - 1].0 };
        let cause = "this could be a row of empty squares, or only a margin";
        return Err(
            line.fault(format!("{cause}; write . in every empty square, or delete the row"))
        );
    }
    Ok(())
}
