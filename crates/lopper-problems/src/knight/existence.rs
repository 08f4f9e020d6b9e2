//! Theorems that rule out a tour without a search, each with its reason in words.

use super::Knight;
use crate::common::grid::Grid;

impl Knight {
    /// Whether a square is in one of the middle two rows or columns of a board that has four.
    pub(super) fn is_inner(&self, square: usize) -> bool {
        let Grid { rows, columns } = self.grid;
        let is_middle = |lines: usize, line: usize| lines == 4 && (line == 1 || line == 2);
        is_middle(rows, square / columns) || is_middle(columns, square % columns)
    }

    /// Why there is no tour, if a theorem says so. For closed tours this is the whole of Schwenk's
    /// theorem (1991). A few small boards lack an open tour for no simple reason, and those are
    /// left to the search.
    pub(super) fn why_no_tour(&self) -> Option<String> {
        let Grid { rows, columns } = self.grid;
        let (narrow, long, is_odd) =
            (rows.min(columns), rows.max(columns), self.grid.squares() % 2 == 1);
        let why = match (self.closed, self.start) {
            (true, _) if is_odd => {
                "Each leap changes colour, so a closed tour needs an even number of squares."
            }
            (false, _) if long == 1 => return None,
            _ if self.leaps.iter().any(Vec::is_empty) => "Some square has no leap to or from it.",
            _ if narrow == 2 => {
                "On two lines, a leap moves two squares along, so half the board is out of reach."
            }
            (true, _) if rows == 4 || columns == 4 => {
                "On four lines, a closed tour would leap between the outer and the inner two by turns. It \
                 changes colour by turns too, so it would meet outer squares of only one colour."
            }
            (true, _) if narrow == 3 && long <= 8 => {
                "By Schwenk's theorem, 3 × 4, 3 × 6 and 3 × 8 have no closed tour."
            }
            (_, Some(start)) if is_odd && start % 2 == 1 => {
                "Each leap changes colour, so on an odd board a tour must start on the colour of the corners."
            }
            (_, Some(start)) if self.is_inner(start) => {
                "On four lines, every leap from the outer two lands on the inner two. A tour must leap once \
                 from inner to inner to meet both colours, so it must start and end on an outer line."
            }
            _ => return None,
        };
        Some(why.into())
    }
}
