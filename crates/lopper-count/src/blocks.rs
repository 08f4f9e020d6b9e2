//! Tiles in numbered blocks, and the shards that the blocks are dealt to.
//!
//! A journal's version covers this numbering: it may not change without a new one.

use crate::Error;
use crate::plan::Plan;
use std::ops::Range;
use std::{fmt, str::FromStr};

/// A count has about this many blocks at most, which bounds its journals.
const MOST_BLOCKS: u64 = 1 << 21;

/// Longer blocks make smaller journals, but less even shards: with 8, the largest of 64 shards of
/// N = 22 has over 1.1 times the mean work.
const SHORTEST_BLOCK: u64 = 2;

/// The most shards of one count.
pub const MAX_SHARDS: u32 = 1_000_000;

/// One of some parts of a count that have nearly equal work. It is written `3/16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    number: u32,
    of: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, of: 1 };

    /// Part `number`, counting from 1, of `of` parts.
    ///
    /// # Errors
    /// If there is no such part, or there are more than [`MAX_SHARDS`].
    pub fn new(number: u32, of: u32) -> Result<Self, Error> {
        let exists = (1..=of).contains(&number) && of <= MAX_SHARDS;
        exists.then_some(Self { number, of }).ok_or_else(|| Error::Shard(format!("{number}/{of}")))
    }

    /// Its number, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// The number of parts.
    pub fn of(self) -> u32 {
        self.of
    }

    /// Blocks are dealt like cards: neighbours have like work, so every shard gets a fair sample.
    pub(crate) fn with_block(block: u64, of: u32) -> Self {
        Self { number: (block % u64::from(of)) as u32 + 1, of }
    }

    pub(crate) fn has(self, block: u64) -> bool {
        self == Self::with_block(block, self.of)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.of)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers = text
            .split_once('/')
            .and_then(|(number, of)| Some((number.trim().parse().ok()?, of.trim().parse().ok()?)));
        let (number, of) = numbers.ok_or_else(|| Error::Shard(text.into()))?;
        Self::new(number, of)
    }
}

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
        let length = plan.tile_count().div_ceil(MOST_BLOCKS).max(SHORTEST_BLOCK);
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

    /// `None` past the last tile.
    pub fn with_tile(&self, tile: u64) -> Option<u64> {
        let (tiles, first) =
            self.strips.get(self.strips.partition_point(|strip| strip.0.end <= tile))?;
        Some(first + (tile - tiles.start) / self.length)
    }

    pub fn of(&self, shard: Shard) -> impl Iterator<Item = u64> + use<> {
        (u64::from(shard.number) - 1..self.count).step_by(shard.of as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_follow_one_another_through_every_tile() {
        for n in [0, 2, 5, 19, 23] {
            let (plan, mut next) = (Plan::new(n), 0);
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
