//! A colour's rows as a pattern, which has the same placements wherever it stands on the board.

use crate::lines::{Lines, Parity, bits, least_spread};
use crate::shape::Colour;

/// The masks of a colour's start rows and extension rows, moved up to the top of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pattern {
    n: u32,
    masks: [u32; 2],
}

/// The same rows in the middle of the board, and how many rows down that has moved them. Every pattern
/// that has these rows can then share one list of their placements.
fn centred(n: u32, mask: u32) -> (Lines, i32) {
    let top = mask.trailing_zeros() % u32::BITS;
    let height = u32::BITS - (mask >> top).leading_zeros();
    let margin = (n - height) / 2;
    (Lines::of_mask(n, mask >> top << margin), margin as i32 - top as i32)
}

impl Pattern {
    /// `black` has the masks of `Re` and `Ro`, which may have exchanged their parities.
    pub fn new(n: u32, black: [u32; 2], colour: Colour) -> Self {
        let others = |mask: u32| Lines::of_mask(n, mask).complement().mask();
        let [starts, extensions] =
            if colour == Colour::Black { black } else { [others(black[1]), others(black[0])] };
        let top = (starts | extensions).trailing_zeros() % u32::BITS;
        Self { n, masks: [starts >> top, extensions >> top] }
    }

    /// Its start rows and its extension rows, each centred by itself, and the slide between the two.
    pub fn parts(self) -> (Lines, Lines, i32) {
        let [(starts, starts_moved), (extensions, moved)] =
            self.masks.map(|it| centred(self.n, it));
        // A bit stands for every second diagonal, and the extensions are in the odd columns.
        let skew = starts.parity as i32 + extensions.parity as i32 - Parity::Odd as i32;
        (starts, extensions, (moved - starts_moved + skew) / 2)
    }

    /// The spread that its even columns need, so that its queens have room on the diagonals.
    pub fn needed_spread(self) -> u32 {
        let (n, rows) = (self.n, self.masks[0] | self.masks[1]);
        let queens = rows.count_ones();
        // The rows could slide until their mean is central, so their spread is taken about that.
        let (sum, squares) = (bits(rows).sum::<u32>(), bits(rows).map(|it| it * it).sum::<u32>());
        let own = 4 * squares - 4 * sum * sum / queens.max(1);
        let odd_columns = Lines::all(n, Parity::Odd).widest_spread(queens as usize / 2);
        least_spread(queens as usize).saturating_sub(own + odd_columns)
    }
}
