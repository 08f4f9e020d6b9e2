//! One colour's placements, counted by unit and by the rank of `Co`.

use crate::plan::Tile;
use crate::vector::{MAX_LANES, Simd};

/// Rows are a multiple of this long, so that the join can add to them a block at a time.
pub(super) const BLOCK: usize = 8;

/// Every entry is below 2 to this power. A row has fewer than 2^14 entries, so the dot product of
/// two rows fits in 64 bits.
pub(super) const ENTRY_BITS: u32 = 24;

#[derive(Default)]
pub(super) struct Tally {
    entries: Vec<u32>,
    units: usize,
    ranks: usize,
    stride: usize,
}

impl Tally {
    /// The entries then hold any counts, and the caller must write each one.
    pub fn reshape(&mut self, units: usize, ranks: usize) {
        (self.units, self.ranks, self.stride) = (units, ranks, ranks.next_multiple_of(BLOCK));
        // A vector that is read from the end of the last row must stay in bounds.
        self.entries.resize(self.entries.len().max(units * self.stride + MAX_LANES), 0);
    }

    /// Makes a row the same as the one before it.
    #[inline(always)]
    pub fn repeat_row(&mut self, unit: usize) {
        let begin = unit * self.stride;
        self.entries.copy_within(begin - self.stride..begin, begin);
    }

    pub fn units(&self) -> usize {
        self.units
    }

    /// Entries of a row past this many are padding, and hold anything.
    pub fn ranks(&self) -> usize {
        self.ranks
    }

    #[inline(always)]
    pub fn row(&self, unit: usize) -> &[u32] {
        &self.entries[unit * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, unit: usize) -> &mut [u32] {
        &mut self.entries[unit * self.stride..][..self.stride]
    }
}

/// Pairs the two colours' tallies for one `Re` of a tile, and weighs the boards by symmetry.
#[inline(always)]
pub(super) fn boards<S: Simd>(
    simd: S,
    tile: &Tile,
    re: usize,
    [black, white]: &[Tally; 2],
) -> u128 {
    let (shape, ro) = (tile.shape, tile.ro_for(re));
    let (tied, limit) = (shape.first_tied(re), shape.odd_limit(re));
    let by_tie = [false, true].map(|ce_tied| shape.row_weights(re, ro, ce_tied));
    let mut boards = 0;
    for (row, ce) in tile.ce_for(re).enumerate() {
        let weights = by_tie[usize::from(ce >= shape.first_tied_even(re))];
        for (ranks, weight) in [(0..tied, weights.lesser), (tied..limit, weights.tied)] {
            let first = row * black.stride + ranks.start;
            let pairs = dot(simd, &black.entries[first..], &white.entries[first..], ranks.len());
            boards += u128::from(pairs) * u128::from(weight * shape.mirror_factor(ce));
        }
    }
    boards
}

/// The dot product of the first `length` entries. Both slices go on for a vector past those.
#[inline(always)]
fn dot<S: Simd>(simd: S, black: &[u32], white: &[u32], length: usize) -> u64 {
    const FRONT: [[u32; MAX_LANES]; 2] = [[u32::MAX; MAX_LANES], [0; MAX_LANES]];
    let (whole, rest) = (length - length % S::LANES, length % S::LANES);
    let last =
        simd.and(simd.load(&black[whole..]), simd.load(&FRONT.as_flattened()[MAX_LANES - rest..]));
    let mut sums = simd.add_products(simd.splat(0), last, simd.load(&white[whole..]));
    for (black, white) in black[..whole].chunks_exact(S::LANES).zip(white.chunks_exact(S::LANES)) {
        sums = simd.add_products(sums, simd.load(black), simd.load(white));
    }
    let mut lanes = [0u64; MAX_LANES / 2];
    simd.store(&mut lanes, sums);
    lanes.iter().sum()
}
