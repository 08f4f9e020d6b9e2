//! Shards: the parts into which a count is split, so that separate machines can do them.
//!
//! Journals depend on which shard has which block. A change to that needs a new plan.

use crate::{Error, MAX_SHARDS};
use std::{fmt, str::FromStr};

/// One part of a count that is split into parts of nearly equal work.
///
/// The third of sixteen parts is displayed as `3/16`, and parsed from the same text.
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

    /// The shard that has this block. Blocks are dealt round-robin. Neighbouring blocks take similar
    /// work, so every shard gets a fair sample.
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
