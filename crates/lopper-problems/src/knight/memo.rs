//! The key by which a state is memoized.
//!
//! The rest of a tour depends only on the unvisited squares and on where the knight stands. It is
//! the same on a board that is rotated or reflected, so symmetric states share a key.

use super::Knight;
use super::model::State;
use crate::common::grid::Grid;
use lopper::Memoize;

/// The search below a state with fewer squares left is quicker than looking it up.
const FEWEST_LEFT: usize = 12;

impl Knight {
    /// For each square, its images under the eight symmetries. The list is empty for a board of
    /// more than 64 squares, whose bit set would not fit a word.
    pub(super) fn symmetries(&self) -> Vec<[u8; 8]> {
        let Grid { rows, columns } = self.grid;
        let image = |square: usize, symmetry: usize| {
            // A closed tour must return to its start, so no symmetry applies to it.
            let has = |part: usize| !self.closed && symmetry & part != 0;
            let (row, column) = (square / columns, square % columns);
            let row = if has(1) { rows - 1 - row } else { row };
            let column = if has(2) { columns - 1 - column } else { column };
            (if has(4) && rows == columns {
                column * columns + row
            } else {
                row * columns + column
            }) as u8
        };
        let squares = 0..if self.grid.squares() <= 64 { self.grid.squares() } else { 0 };
        squares.map(|square| std::array::from_fn(|symmetry| image(square, symmetry))).collect()
    }

    #[inline]
    pub(super) fn flip_bits(&self, state: &mut State, square: usize) {
        if let Some(images) = self.images.get(square) {
            state.bits.iter_mut().zip(images).for_each(|(bits, image)| *bits ^= 1 << image);
        }
    }
}

impl Memoize for Knight {
    /// The visited squares and the knight's square, under the symmetry that makes them least. A
    /// closed tour adds its second square, which decides its direction.
    type Key = ((u64, u8), u8);

    fn key(&self, State { trail, bits, .. }: &State) -> Self::Key {
        let heads =
            trail.head().and_then(|head| self.images.get(head).copied()).unwrap_or_default();
        let second = trail.path.get(1).filter(|_| self.closed).map_or(0, |&square| square as u8);
        (bits.iter().copied().zip(heads).min().unwrap_or_default(), second)
    }

    fn is_worth_remembering(&self, State { trail, exits, .. }: &State) -> bool {
        let has_choice = trail.head().is_some_and(|head| exits[head] > 1);
        has_choice && !self.images.is_empty() && self.grid.squares() - trail.len() >= FEWEST_LEFT
    }
}
