//! One colour's placements, counted by unit and by the rank of `Co`.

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
    pub fn reset(&mut self, units: usize, ranks: usize) {
        (self.units, self.ranks, self.stride) = (units, ranks, ranks.next_multiple_of(BLOCK));
        self.entries.clear();
        self.entries.resize(units * self.stride, 0);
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

#[inline(always)]
pub(super) fn dot(black: &[u32], white: &[u32]) -> u64 {
    let mut sum = 0;
    for (&black, &white) in black.iter().zip(white) {
        sum += u64::from(black) * u64::from(white);
    }
    sum
}
