//! Reads a learner's placement of queens: a tuple, a list of squares, or a drawn board.

use super::completion::{self, Completion};
use super::puzzle::Square;
use super::textbook::{self, Queens};
use crate::common::answer::{bit, bound_pairs, groups, is_truth, listed_rows};
use crate::common::grid::Grid;
use lopper_model::answer::{Entry, Kind, Role, Token, Written, in_order, numbers};
use lopper_model::text::{Line, counted, is_separator, joined, lines};
use lopper_model::{At, Error, ReadAnswer};

impl ReadAnswer for Queens {
    fn choice(&self, at: At<textbook::State>, column: &str) -> Option<usize> {
        let (column, n) = (column.parse::<usize>().ok()?.checked_sub(at.base)?, self.puzzle.size());
        (!self.permutations && column < n && at.depth < n).then_some(column)
    }

    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        read(answer, self.puzzle.size())
    }
}

impl<const WORDS: usize> ReadAnswer for Completion<WORDS> {
    fn coordinates(&self, at: At<completion::State<WORDS>>, (row, column): Square) -> Vec<String> {
        [row, column].map(|line| (line + at.base).to_string()).into()
    }
}

const QUEENS: &str = "Qq♛♕👑";
const OTHER_SQUARES: &str = ".·•_-*#×xXoO□■⬜⬛";

fn read(answer: &Written, n: usize) -> Result<Vec<Entry>, Error> {
    let rows = listed_rows(answer.text)
        .or_else(|| in_cells(answer.text))
        .filter(|rows| rows.contains(|it| QUEENS.contains(it)));
    let rows = rows.filter(|rows| lines(rows).all(|row| drawn_row(row, QUEENS).is_some()));
    let Some(drawn) = drawing(rows.as_deref().unwrap_or(answer.text), n, answer.base)? else {
        return listed(answer, n);
    };
    // Under its board, lopper prints the tuple too.
    let differs = |tuple: Vec<i128>| tuple.len() == n && Entry::each(tuple) != drawn;
    let mut tuples = lines(answer.text).filter(|line| line.text.starts_with(['[', '(', '<']));
    match tuples.find(|line| numbers(line.text).is_ok_and(differs)) {
        Some(line) => Err(line.fault("this is not the placement that the board shows")),
        None => Ok(drawn),
    }
}

/// Rewrites a board with one line for each row, if it has slashes between its rows or is a sheet
/// with empty cells.
fn in_cells(text: &str) -> Option<String> {
    let row = |line: &str| {
        let cells = line.split([',', ';', '\t']).map(str::trim);
        joined(cells.map(|cell| if cell.is_empty() { "." } else { cell }), " ")
    };
    let is_sheet = text.chars().all(|mark| is_separator(mark) || QUEENS.contains(mark));
    match is_sheet {
        true => Some(joined(
            text.lines().filter(|it| it.contains(|it| QUEENS.contains(it))).map(row),
            "\n",
        )),
        false => text.contains('/').then(|| text.replace('/', "\n")),
    }
}

/// The queens of a drawn board, if there is one. If it has no Q, the queens are whichever mark
/// appears n times.
fn drawing(text: &str, n: usize, base: usize) -> Result<Option<Vec<Entry>>, Error> {
    let rows = |queens: &str| -> Vec<(Line, Vec<bool>)> {
        lines(text).filter_map(|line| Some((line, drawn_row(line, queens)?))).collect()
    };
    let queens =
        |rows: &[(Line, Vec<bool>)]| rows.iter().flat_map(|it| &it.1).filter(|&&it| it).count();
    let is_marked = |rows: &Vec<_>| n > 2 && rows.len() == n && queens(rows) == n;
    let by_another_mark = || ["xX×", "oO", "*", "#■⬛"].into_iter().map(rows).find(is_marked);
    let Some(drawn) = Some(rows(QUEENS)).filter(|rows| queens(rows) > 0).or_else(by_another_mark)
    else {
        return Ok(None);
    };
    if let [(_, squares)] = &drawn[..]
        && squares.len() == n.saturating_mul(n)
    {
        return Ok(Some(from_rows(squares.chunks(n).map(Vec::from), base)));
    } else if let Some((line, row)) = drawn.iter().find(|(_, row)| row.len() != n) {
        let squares = counted(row.len(), "square");
        return Err(line.fault(format!("this row has {squares}, but the board has {n}")));
    }
    // A row that could not be read must not be taken for one that is missing.
    let (first, last) = (drawn[0].0.number, drawn[drawn.len() - 1].0.number);
    let is_damaged = |line: &Line| {
        (first - 1..=last + 1).contains(&line.number)
            && drawn.binary_search_by_key(&line.number, |it| it.0.number).is_err()
            && line.text.contains(['Q', '.'])
    };
    match lines(text).find(is_damaged).filter(|_| drawn.len() < n) {
        Some(line) => Err(line.fault("expected a row of Q and .")),
        None => Ok(Some(from_rows(drawn.into_iter().map(|(_, row)| row), base))),
    }
}

/// A placement in numbers: a tuple, squares, or a board of 0s and 1s.
fn listed(answer: &Written, n: usize) -> Result<Vec<Entry>, Error> {
    let (grid, base) = (Grid { rows: n, columns: n }, answer.base);
    let is_square = |word: &str| grid.square_called(word, base).is_some();
    let values = answer.values(&[], |word| is_truth(word) || is_square(word))?;
    let is_digits =
        |it: &Token| it.text.len() == n && it.text.bytes().all(|it| b"01".contains(&it));
    let bits: Option<Vec<bool>> = match values.iter().all(is_digits) {
        true => Some(values.iter().flat_map(|row| row.text.bytes()).map(|it| it == b'1').collect()),
        false => values.iter().map(bit).collect(),
    };
    if let Some(bits) = bits.filter(|bits| n > 2 && bits.len() == n.saturating_mul(n)) {
        return Ok(from_rows(bits.chunks(n).map(Vec::from), base));
    }
    let (runs, is_in_twos) = (groups(&values).count(), groups(&values).all(|it| it.len() == 2));
    let has_brackets = values.iter().skip(1).any(|value| value.gap.opens.is_some());
    let has_rows = values.iter().any(|value| value.role == Some(Role::Row));
    let columns = values.iter().filter_map(Token::number);
    let is_under_a_heading = runs == 2
        && values.len() == 2 * n
        && n > 2
        && values[n].gap.is_edge()
        && columns.clone().take(n).eq((base as i128..).take(n));
    let are_squares = values.iter().any(|value| value.kind == Kind::Word)
        || bound_pairs(&values).is_some()
        || runs > 1 && is_in_twos && (has_brackets || values.len() != n)
        || values.len() == 2 * n && n > 0 && (runs == 1 || has_rows)
        || values.len() == 3 * n && runs >= n && n > 3;
    Ok(match &values[..] {
        [only]
            if only.number().is_some()
                && (2..=9).contains(&n)
                && (n - 1..=n).contains(&only.text.len()) =>
        {
            // As a number it has lost any 0 that it began with.
            Entry::each(format!("{:0>1$}", only.text, if base == 0 { n } else { 0 }).chars())
        }
        _ if is_under_a_heading => Entry::each(columns.skip(n)),
        _ if are_squares => from_squares(&grid.read_squares(&values, base)?, n, base),
        _ => Entry::each(in_order(values)?.iter().filter_map(Token::number)),
    })
}

/// Whether each square of a line has a queen, if the line is a row of a drawing.
fn drawn_row(line: Line, queens: &str) -> Option<Vec<bool>> {
    let has_queen = |square: &str| square.contains(|mark| queens.contains(mark));
    let is_rule = line.text.contains('+') || line.text.contains("---") && !has_queen(line.text);
    let is_frame =
        |mark: char| is_separator(mark) || mark.is_ascii_digit() || "|│[]':".contains(mark);
    let is_square = |mark: char| queens.contains(mark) || OTHER_SQUARES.contains(mark);
    // As in "Q1: 2".
    let is_named = line
        .text
        .split(['Q', 'q'])
        .skip(1)
        .any(|after| after.starts_with(|it| matches!(it, '1'..='9')));
    if is_rule || is_named || !line.text.chars().all(|mark| is_frame(mark) || is_square(mark)) {
        return None;
    }
    // Where nothing else marks an empty square, as in "0 Q 0 0", a zero does.
    let has_zeros = line
        .text
        .chars()
        .all(|it| it == '0' || !it.is_ascii_digit() && !OTHER_SQUARES.contains(it));
    let ruled: Vec<&str> = line.text.split(['|', '│']).collect();
    let row: Vec<bool> = match &ruled[..] {
        [_, squares @ .., _] if squares.len() > 1 => {
            squares.iter().map(|square| has_queen(square)).collect()
        }
        _ => {
            let is_drawn =
                |&mark: &char| is_square(mark) || mark == '0' && has_zeros && has_queen(line.text);
            line.text.chars().filter(is_drawn).map(|mark| queens.contains(mark)).collect()
        }
    };
    // The dots and dashes of "1. 2" and "1-2" draw nothing.
    let is_numbers = row.len() == 1 && !row[0];
    (!row.is_empty() && !is_numbers).then_some(row)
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
fn from_squares(squares: &[[i128; 2]], n: usize, base: usize) -> Vec<Entry> {
    let mut rows = std::collections::BTreeMap::new();
    for (&[row, column], position) in squares.iter().zip(1..) {
        if !(base as i128..(n + base) as i128).contains(&row) {
            return vec![Entry::fault(position, format!("there is no row {row}"))];
        } else if rows
            .insert(row as usize, Entry { position, value: Ok(column.to_string()) })
            .is_some()
        {
            return vec![Entry::fault(position, format!("row {row} has a queen already"))];
        }
    }
    let missing = |row| Entry::fault(squares.len() + 1, format!("row {row} has no queen"));
    let entries = (base..n + base).map(|row| rows.remove(&row).unwrap_or_else(|| missing(row)));
    entries.take(squares.len() + 1).collect()
}
