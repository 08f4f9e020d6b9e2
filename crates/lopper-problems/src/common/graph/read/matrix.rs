//! An adjacency matrix, in which any entry but 0 is an edge.

use super::edges::Edges;
use crate::common::read::matrix::{Matrix, is_gap};
use crate::common::read::number::{is_number, whole};
use crate::common::read::table::Table;
use lopper_model::Error;

/// A larger one would not fit in a file that can be read.
pub(super) const MOST_ROWS: usize = 6000;

fn is_edge(cell: &str) -> bool {
    !(is_gap(cell)
        || whole(cell) == Some(0)
        || ["false", "no"].iter().any(|it| cell.eq_ignore_ascii_case(it)))
}

/// Splits rows such as `0110` into cells, if there are as many rows as digits.
pub(super) fn spread_bits(table: &mut Table) {
    let size = table.rows.last().map_or(0, |row| row.get(0).len());
    let is_bits = |cells: &[String]| matches!(cells, [only] if only.len() == size && only.bytes().all(|it| b"01".contains(&it)));
    let count = table.rows.iter().rev().take_while(|row| is_bits(&row.cells)).count();
    for row in table.rows.iter_mut().rev().take(if count == size { size } else { 0 }) {
        row.cells = row.cells[0].chars().map(String::from).collect();
    }
}

/// Whether a table that is not square has too many zeros to be a list of edges or of neighbours.
pub(super) fn looks_damaged(table: &Table) -> bool {
    let rows = || table.rows.iter().filter(|row| row.cells.len() > 2 && row.numbers() > 1);
    let cells = || rows().flat_map(|row| row.filled());
    let bits = cells().filter(|cell| whole(cell).is_some_and(|it| it <= 1)).count();
    let repeats_zero = rows()
        .any(|row| row.filled().filter(|&cell| cell == "0").count() > 1 && row.cells.len() > 3);
    let is_bits = rows().count() > 1
        && rows().all(|row| {
            row.cells[..2].iter().all(|it| whole(it).is_none_or(|it| it <= 1))
                && row.numbers() + 1 >= row.cells.len()
        });
    2 * rows().count() > table.rows.len()
        && (is_bits && 3 * bits > 2 * cells().count()
            || repeats_zero && rows().all(|row| row.cells.len() + 1 >= rows().count().min(6)))
}

/// Whether a square table is an adjacency matrix. Returns `None` if it could equally be three edges
/// with weights.
pub(super) fn is_likely(matrix: &Matrix) -> Option<bool> {
    let cells = || matrix.pairs().map(|(row, column)| matrix.get(row, column));
    let is_bit = |cell: &str| !is_number(cell) || whole(cell).is_some_and(|it| it <= 1);
    let diagonal = || (0..matrix.size()).map(|at| matrix.get(at, at));
    let has_no_loop = diagonal().all(|cell| !is_edge(cell) || !is_number(cell));
    let is_symmetric = matrix.pairs().all(|(a, b)| matrix.get(a, b) == matrix.get(b, a));
    match matrix.size() {
        _ if cells().all(str::is_empty) && matrix.names.are_given() => Some(false),
        1 => Some(has_no_loop),
        2 => Some(has_no_loop && is_symmetric && (cells().all(is_bit) || matrix.names.are_given())),
        _ if cells().chain(diagonal()).all(is_bit) => Some(true),
        3 if has_no_loop && !is_symmetric && !matrix.names.are_given() => None,
        _ => Some(has_no_loop),
    }
}

pub(super) fn edges(matrix: &Matrix) -> Result<Edges, Error> {
    let mut edges = Edges::new(matrix.size(), "an adjacency matrix")?;
    let mut names = matrix.names.all().iter().zip(0..);
    if let Some((_, row)) =
        names.find(|&(name, row)| name.is_empty() || matrix.names.find(name) != Some(row))
    {
        return Err(Error::Line(matrix.lines[row], "this vertex has no name of its own".into()));
    }
    let is_loop = |&at: &usize| is_number(matrix.get(at, at));
    let loops = (0..matrix.size()).filter(is_loop).map(|at| (at, at));
    for (row, column) in matrix.pairs().chain(loops) {
        let cell = matrix.get(row, column);
        if cell.starts_with(['-', '−']) && is_number(cell) {
            let cause =
                "a negative entry could be a weight, or could mean no edge; write 0 for none";
            return Err(Error::Line(matrix.lines[row], cause.into()));
        } else if is_edge(cell) {
            edges.listed.push((matrix.lines[row], [row, column]));
        }
    }
    Ok(Edges { names: matrix.names.clone(), is_matrix: true, ..edges })
}
