//! Lists every way to put queens on some rows and as many columns, all of one colour.

use crate::lines::{Crossing, Diagonals, Lines, Parity};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Placement {
    pub taken: Diagonals,
    /// The columns of the last eight rows filled, four bits each, the last row lowest.
    pub path: u32,
    free_columns: u32,
}

/// Lists the placements on fixed rows, for one set of columns after another.
pub(super) struct Lister {
    crossings: Vec<Crossing>,
    level: Vec<Placement>,
    next: Vec<Placement>,
}

impl Lister {
    /// Rows are filled in the order of [`Lines::central_first`].
    pub fn new(rows: Lines, columns: Parity) -> Self {
        let crossing = |row| Crossing::new(rows.n, row, columns);
        let crossings = rows.central_first().into_iter().map(crossing).collect();
        Self { crossings, level: vec![Placement::default()], next: Vec::new() }
    }

    /// Works a row at a time, and writes each candidate before it knows whether to keep it. The
    /// loops then have no branch that depends on the data.
    #[inline(always)]
    pub fn list(&mut self, columns: Lines) -> &[Placement] {
        self.level[0] = Placement { free_columns: columns.set.into(), ..Placement::default() };
        let mut size = 1;
        for (filled, &crossing) in self.crossings.iter().enumerate() {
            let choices = self.crossings.len() - filled;
            if self.next.len() <= size * choices {
                self.next.resize(size * choices + 1, Placement::default());
            }
            let (parents, children) = (&self.level[..size], &mut self.next[..]);
            // The last rows have the most placements, and a loop of known length is unrolled.
            let kept = match choices {
                1 => fill_row(parents, children, crossing, 1),
                2 => fill_row(parents, children, crossing, 2),
                3 => fill_row(parents, children, crossing, 3),
                _ => fill_row(parents, children, crossing, choices),
            };
            std::mem::swap(&mut self.level, &mut self.next);
            size = kept;
        }
        &self.level[..size]
    }
}

/// Writes the children of some placements, and returns how many there are.
#[inline(always)]
fn fill_row(
    parents: &[Placement],
    children: &mut [Placement],
    row: Crossing,
    choices: usize,
) -> usize {
    let mut kept = 0;
    for parent in parents {
        let attacked = row.attacked(parent.taken);
        let mut untried = parent.free_columns;
        for _ in 0..choices {
            let column = untried & untried.wrapping_neg();
            untried ^= column;
            children[kept] = Placement {
                taken: row.place(parent.taken, column),
                path: parent.path << 4 | column.trailing_zeros(),
                free_columns: parent.free_columns ^ column,
            };
            kept += usize::from(attacked & column == 0);
        }
    }
    kept
}
