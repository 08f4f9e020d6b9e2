//! The finished work of a count: runs of tiles, each within one block, with their boards.

use crate::Run;
use crate::blocks::Blocks;
use std::collections::BTreeMap;
use std::ops::Range;

/// The boards that some tiles stand for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub tiles: Range<u64>,
    pub boards: u128,
}

impl Entry {
    pub fn length(&self) -> u64 {
        self.tiles.end - self.tiles.start
    }
}

/// The finished work. No two entries overlap, and adjacent entries of one block are joined.
#[derive(Debug)]
pub(crate) struct Ledger {
    pub blocks: Blocks,
    /// What counted the work, as far as that is known.
    pub runs: Vec<Run>,
    /// By first tile.
    entries: BTreeMap<u64, Entry>,
}

impl Ledger {
    pub fn new(blocks: Blocks) -> Self {
        Self { blocks, runs: Vec::new(), entries: BTreeMap::new() }
    }

    pub fn entries(&self) -> impl ExactSizeIterator<Item = &Entry> {
        self.entries.values()
    }

    /// The entries that begin among these tiles.
    pub fn within(&self, tiles: Range<u64>) -> impl Iterator<Item = &Entry> {
        self.entries.range(tiles).map(|(_, entry)| entry)
    }

    pub fn boards(&self) -> u128 {
        self.entries().map(|entry| entry.boards).sum()
    }

    pub fn is_whole(&self, block: u64) -> bool {
        let tiles = self.blocks.tiles(block);
        self.entries.get(&tiles.start).is_some_and(|entry| entry.tiles == tiles)
    }

    /// The runs of a block that are not finished.
    pub fn gaps(&self, block: u64) -> impl Iterator<Item = Range<u64>> {
        let tiles = self.blocks.tiles(block);
        let (mut next, end) = (tiles.start, tiles.end..tiles.end);
        let held = self.within(tiles).map(|entry| entry.tiles.clone()).chain([end]);
        let gaps = held.map(move |held| std::mem::replace(&mut next, held.end)..held.start);
        gaps.filter(|gap| !gap.is_empty())
    }

    /// Adds an entry, which must lie within one block, and returns that block.
    ///
    /// No tile is counted twice. The new entry replaces any that it contains, and is left out if it
    /// overlaps one without containing it.
    ///
    /// # Errors
    /// Returns the existing entry that contradicts the new one: a run of tiles cannot have fewer
    /// boards than a part of it.
    pub fn add(&mut self, entry: Entry) -> Result<u64, Entry> {
        let block = self.blocks.with_tile(entry.tiles.start).expect("a tile of the plan");
        let meets = |held: &&Entry| {
            held.tiles.start <= entry.tiles.end && entry.tiles.start <= held.tiles.end
        };
        let met: Vec<Entry> =
            self.within(self.blocks.tiles(block)).filter(meets).cloned().collect();
        let mut joined = entry.clone();
        for held in &met {
            let holds = |outer: &Entry, inner: &Entry| {
                outer.tiles.start <= inner.tiles.start && inner.tiles.end <= outer.tiles.end
            };
            let exceeds =
                |outer: &Entry, inner: &Entry| holds(outer, inner) && inner.boards > outer.boards;
            if exceeds(held, &entry) || exceeds(&entry, held) {
                return Err(held.clone());
            } else if held.tiles.end == entry.tiles.start {
                joined.tiles.start = held.tiles.start;
                joined.boards += held.boards;
            } else if held.tiles.start == entry.tiles.end {
                joined.tiles.end = held.tiles.end;
                joined.boards += held.boards;
            } else if !holds(&entry, held) {
                return Ok(block);
            }
        }
        for held in met {
            self.entries.remove(&held.tiles.start);
        }
        self.entries.insert(joined.tiles.start, joined);
        Ok(block)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::Plan;

    fn entry(tiles: Range<u64>) -> Entry {
        Entry { boards: tiles.clone().map(|tile| 1 << tile).sum(), tiles }
    }

    #[test]
    fn overlapping_runs_in_any_order_never_count_a_tile_twice() {
        let (blocks, mut random) = (Blocks::new(&Plan::new(27, 1)), fastrand::Rng::with_seed(1));
        for _ in 0..2000 {
            let mut ledger = Ledger::new(blocks.clone());
            for _ in 0..random.u8(..12) {
                let block = blocks.tiles(random.u64(..2));
                let start = random.u64(block.clone());
                ledger.add(entry(start..random.u64(start + 1..=block.end))).unwrap();
            }
            assert!(ledger.entries().all(|held| *held == entry(held.tiles.clone())));
            let gaps: Vec<_> = (0..2).flat_map(|block| ledger.gaps(block)).collect();
            assert!(gaps.into_iter().all(|gap| ledger.add(entry(gap)).is_ok()));
            assert!(ledger.is_whole(0) && ledger.is_whole(1));
            assert_eq!(ledger.boards(), entry(0..blocks.tiles(1).end).boards);
        }
    }

    #[test]
    fn subtotals_that_cannot_both_be_right_are_refused() {
        let mut ledger = Ledger::new(Blocks::new(&Plan::new(27, 1)));
        ledger.add(entry(0..3)).unwrap();
        for (tiles, boards) in [(0..3, 6), (0..3, 8), (1..2, 8), (0..4, 6)] {
            assert_eq!(ledger.add(Entry { tiles, boards }), Err(entry(0..3)));
        }
    }
}
