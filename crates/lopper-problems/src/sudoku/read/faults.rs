//! The errors for rows that do not make a whole puzzle.

use super::marks::{Row, SIDES};
use lopper_model::Error;
use lopper_model::text::counted;

pub const CUT_SHORT: &str = "the puzzle ends";

/// An error for the first row whose length is not the commonest.
pub fn uneven<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> Option<Error> {
    let mut lengths = std::collections::BTreeMap::<usize, usize>::new();
    rows.clone().for_each(|row| *lengths.entry(row.marks.len()).or_default() += 1);
    let merit = |&(length, count): &(usize, usize)| (count, SIDES.contains(&length), length == 9);
    let (usual, _) = lengths.into_iter().max_by_key(merit)?;
    let odd = rows.into_iter().find(|row| row.marks.len() != usual)?;
    let own = counted(odd.marks.len(), "square");
    Some(Error::Line(odd.line, format!("this row has {own}, but others have {usual}")))
}

pub fn misfit(row: &Row) -> Error {
    let (own, sides) = (counted(row.marks.len(), "square"), "4, 6, 8, 9, 10, 12, 16 or 25");
    let cause =
        format!("it has {own}, but a row has {sides}, and a whole puzzle the square of one");
    Error::Line(row.line, cause)
}

pub fn cut_short(last: &Row, rows: usize, side: usize) -> Error {
    Error::Line(last.line, format!("{CUT_SHORT} after {} of {side}", counted(rows, "row")))
}
