//! Blocks: numbered runs of tiles. A block belongs to one shard, and becomes one record of a journal.
//!
//! Journals depend on this numbering. A change to it needs a new plan.

use crate::Shard;
use crate::plan::Plan;
use std::ops::Range;

/// A count has about this many blocks at most, which bounds its journals.
const MOST_BLOCKS: u64 = 1 << 21;

/// Longer blocks make smaller journals, but less even shards: with 8, the largest of 64 shards of
/// N = 22 has over 1.1 times the mean work.
const SHORTEST_BLOCK: u64 = 2;

/// Where a plan slides, a run of tiles shares its lists of placements, and a shard must make those again
/// for each block. Its blocks therefore grow to hold such a run, as long as this many remain.
const ENOUGH_BLOCKS: u64 = 1 << 15;

/// Each strip's tiles, cut into runs of one length. Only a strip's last block is shorter.
#[derive(Clone, Debug)]
pub(crate) struct Blocks {
    length: u64,
    /// Each strip's tiles, and the number of its first block.
    strips: Vec<(Range<u64>, u64)>,
    pub count: u64,
}

impl Blocks {
    pub fn new(plan: &Plan) -> Self {
        let tiles = plan.tile_count();
        let run =
            if plan.slides() { (tiles / ENOUGH_BLOCKS).min(2 * u64::from(plan.n)) } else { 0 };
        let length = tiles.div_ceil(MOST_BLOCKS).max(run).max(SHORTEST_BLOCK);
        let (mut strips, mut count) = (Vec::new(), 0);
        for strip in &plan.strips {
            strips.push((strip.tiles.clone(), count));
            count += (strip.tiles.end - strip.tiles.start).div_ceil(length);
        }
        Self { length, strips, count }
    }

    pub fn tiles(&self, block: u64) -> Range<u64> {
        let (tiles, first) =
            &self.strips[self.strips.partition_point(|strip| strip.1 <= block) - 1];
        let start = tiles.start + (block - first) * self.length;
        start..tiles.end.min(start + self.length)
    }

    /// The block that holds this tile, or `None` if there is no such tile.
    pub fn with_tile(&self, tile: u64) -> Option<u64> {
        let (tiles, first) =
            self.strips.get(self.strips.partition_point(|strip| strip.0.end <= tile))?;
        Some(first + (tile - tiles.start) / self.length)
    }

    /// The blocks of a shard, ascending.
    pub fn of(&self, shard: Shard) -> impl Iterator<Item = u64> + use<> {
        (u64::from(shard.number()) - 1..self.count).step_by(shard.of() as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_follow_one_another_through_every_tile() {
        for n in [0, 2, 5, 19, 23] {
            let (plan, mut next) = (Plan::new(n, 2), 0);
            let blocks = Blocks::new(&plan);
            for block in 0..blocks.count {
                let tiles = blocks.tiles(block);
                let ends = [tiles.start, tiles.end - 1].map(|tile| blocks.with_tile(tile));
                assert_eq!((tiles.start, ends), (next, [Some(block); 2]));
                next = tiles.end;
            }
            assert_eq!((next, blocks.with_tile(next)), (plan.tile_count(), None));
        }
    }
}
