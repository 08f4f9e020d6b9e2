//! A square matrix, perhaps after a title and its size, and with names on its rows or columns.

mod find;

use super::list::is_placeholder;
use super::names::Names;
use super::number::{is_number, whole};

const INFINITIES: [&str; 8] =
    ["inf", "+inf", "infinity", "∞", "math.inf", "np.inf", "infty", "int_max"];

/// The cells of a matrix, still as text.
pub struct Matrix<'a> {
    /// The names of its rows.
    pub names: Names,
    /// The line of each row.
    pub lines: Vec<usize>,
    cells: Vec<&'a str>,
}

/// Whether a cell says that nothing joins its row to its column.
pub fn is_gap(cell: &str) -> bool {
    is_placeholder(cell) || INFINITIES.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

impl<'a> Matrix<'a> {
    /// The number of rows.
    pub fn size(&self) -> usize {
        self.lines.len()
    }

    /// A cell.
    pub fn get(&self, row: usize, column: usize) -> &'a str {
        self.cells[row * self.size() + column]
    }

    /// The row and the column of each cell that is off the diagonal.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let size = self.size();
        (0..size * size).map(move |at| (at / size, at % size)).filter(|(row, column)| row != column)
    }

    /// The matrix of one more row, if this is a triangle that was typed without its diagonal.
    pub fn with_diagonal(&self) -> Option<Self> {
        let size = self.size();
        let is_blank = |side: fn(&usize, &usize) -> bool| {
            self.pairs()
                .all(|(row, column)| !side(&row, &column) || self.get(row, column).is_empty())
        };
        let (is_lower, is_upper) = (is_blank(usize::lt), is_blank(usize::gt));
        let has_costs =
            (0..size).any(|at| is_number(self.get(at, at)) && whole(self.get(at, at)) != Some(0));
        (size > 1 && is_lower != is_upper && has_costs).then_some(())?;
        let cell = |at: usize| {
            let row = (at / (size + 1)).wrapping_sub(usize::from(is_lower));
            let column = (at % (size + 1)).wrapping_sub(usize::from(is_upper));
            if row < size && column < size { self.get(row, column) } else { "" }
        };
        let mut lines = self.lines.clone();
        lines.insert(if is_lower { 0 } else { size }, lines[0]);
        Some(Self {
            names: Names::default(),
            lines,
            cells: (0..(size + 1) * (size + 1)).map(cell).collect(),
        })
    }

    /// Whether its diagonal holds one value throughout, as that of a list of points would not.
    pub fn has_plain_diagonal(&self) -> bool {
        let diagonal = || (0..self.size()).map(|at| self.get(at, at));
        diagonal().all(|cell| cell == self.get(0, 0))
            || diagonal().all(|cell| !is_number(cell) || whole(cell) == Some(0))
    }
}
