//! Reads a learner's placement of queens: a tuple, a list of squares, or a drawn board.

use lopper_view::check::numbers;
use lopper_view::text::{Line, counted, is_separator, lines};
use lopper_view::{Entry, Error};

const QUEENS: &str = "Qq♛♕";
const OTHER_SQUARES: &str = ".·_-*×xXoO□■";

pub(super) fn read(text: &str, n: usize, base: usize) -> Result<Vec<Entry>, Error> {
    let drawn: Vec<(Line, Vec<bool>)> =
        lines(text).filter_map(|line| Some((line, drawn_row(line)?))).collect();
    if drawn.iter().any(|(_, row)| row.contains(&true)) {
        if let [(_, squares)] = &drawn[..]
            && squares.len() == n * n
        {
            return Ok(from_rows(squares.chunks(n).map(Vec::from), base));
        } else if let Some((line, row)) = drawn.iter().find(|(_, row)| row.len() != n) {
            return Err(line.fault(format!(
                "this row has {}, but the board has {n}",
                counted(row.len(), "square")
            )));
        }
        return Ok(from_rows(drawn.into_iter().map(|(_, row)| row), base));
    }
    let numbers = numbers(text)?;
    let all = numbers.concat();
    Ok(match &numbers[..] {
        [_] if (2..=9).contains(&n) && (n - 1..=n).contains(&all.len()) => {
            // As a number it has lost any 0 that it began with.
            Entry::each(if base == 0 { format!("{all:0>n$}") } else { all }.chars())
        }
        _ if n > 2
            && numbers.len() == n * n
            && all.len() == n * n
            && all.bytes().all(|digit| digit <= b'1') =>
        {
            from_rows(
                numbers.chunks(n).map(|row| row.iter().map(|square| square == "1").collect()),
                base,
            )
        }
        _ if numbers.len() == 2 * n && n > 0 => from_squares(&numbers, base),
        _ => Entry::each(numbers),
    })
}

/// Whether each square of a line has a queen, if the line is a row of a drawing.
fn drawn_row(line: Line) -> Option<Vec<bool>> {
    let is_rule =
        line.text.contains('+') || line.text.contains("---") && !line.text.contains(['Q', 'q']);
    if is_rule || line.text.starts_with('#') {
        return None;
    }
    let is_mark =
        |mark: char| is_separator(mark) || mark.is_ascii_digit() || "|[]':".contains(mark);
    let has_queen = |square: &str| square.contains(|mark| QUEENS.contains(mark));
    if !line
        .text
        .chars()
        .all(|mark| is_mark(mark) || QUEENS.contains(mark) || OTHER_SQUARES.contains(mark))
    {
        return None;
    }
    let ruled: Vec<&str> = line.text.split('|').collect();
    let row: Vec<bool> = match &ruled[..] {
        [_, squares @ .., _] if squares.len() > 1 => {
            squares.iter().map(|square| has_queen(square)).collect()
        }
        _ => line
            .text
            .chars()
            .filter(|&mark| !is_mark(mark))
            .map(|mark| QUEENS.contains(mark))
            .collect(),
    };
    (!row.is_empty()).then_some(row)
}

fn from_rows(rows: impl Iterator<Item = Vec<bool>>, base: usize) -> Vec<Entry> {
    let entry = |(row, squares): (usize, Vec<bool>)| {
        let queens: Vec<usize> = (0..squares.len()).filter(|&column| squares[column]).collect();
        let value = match queens[..] {
            [column] => Ok((column + base).to_string()),
            _ => Err(format!(
                "row {} has {}, and needs one",
                row + base,
                counted(queens.len(), "queen")
            )),
        };
        Entry { position: row + 1, value }
    };
    rows.enumerate().map(entry).collect()
}

/// Pairs of a row and a column, in any order.
fn from_squares(numbers: &[String], base: usize) -> Vec<Entry> {
    let squares = numbers.as_chunks::<2>().0;
    let entry = |row: usize| match squares
        .iter()
        .position(|[own, _]| *own == (row + base).to_string())
    {
        Some(place) => Entry { position: place + 1, value: Ok(squares[place][1].clone()) },
        None => Entry { position: row + 1, value: Err(format!("row {} has no queen", row + base)) },
    };
    (0..squares.len()).map(entry).collect()
}
