//! Prosser's conflict-directed backjumping, for a problem that implements
//! [`Problem::backjumps`](crate::Problem::backjumps).

use std::ops::{BitOr, BitOrAssign};

/// A conflict set: the choices on the path that caused a failure. Each choice is named by its depth,
/// which is the number of choices before it.
///
/// The set has a fixed size, so all depths from 255 on count as one. That may shorten a jump, but
/// never loses a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blame([u64; 4]);

impl Blame {
    /// Every choice. A solution has this blame, as no choice above it may be jumped over.
    pub const ALL: Self = Self([!0; 4]);

    const DEEPEST: usize = 255;

    /// The set that holds only the choice made at this depth.
    pub fn of(depth: usize) -> Self {
        let (mut words, bit) = ([0; 4], depth.min(Self::DEEPEST));
        words[bit / 64] = 1 << (bit % 64);
        Self(words)
    }

    /// Removes the path's last choice, which is at this depth, and returns whether the set had it.
    fn take_last(&mut self, depth: usize) -> bool {
        let bit = depth.min(Self::DEEPEST);
        let had = self.0[bit / 64] >> (bit % 64) & 1 == 1;
        if bit == depth {
            self.0[bit / 64] &= !(1 << (bit % 64));
        }
        had
    }
}

impl BitOr for Blame {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitOrAssign for Blame {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// Merges conflict sets as a search backtracks, and decides how far to jump.
///
/// Put one in a [`Kept`](crate::Kept) in your state, and implement
/// [`Problem::backjumps`](crate::Problem::backjumps) by calling [`backjumps`](Self::backjumps).
#[derive(Debug, Default)]
pub struct Conflicts {
    /// For each node of the path, the blame for its children so far.
    below: Vec<Blame>,
    is_jumping: bool,
}

impl Conflicts {
    /// Records that the node after `depth` choices is finished. Returns `true` if the last of those
    /// choices played no part in its failure, so that the node's siblings would fail too.
    ///
    /// `blame` must return the choices that ruled out the node's candidates, both those that were
    /// refused and those that were never offered. At a solution it must return [`Blame::ALL`]. It is
    /// not called for a node that is jumped over.
    pub fn backjumps(&mut self, depth: usize, blame: impl FnOnce() -> Blame) -> bool {
        let Some(parent) = depth.checked_sub(1) else { return false };
        self.below.resize(depth + 1, Blame::default());
        let mut own = self.below.pop().unwrap_or_default();
        if !self.is_jumping {
            own |= blame();
        }
        self.is_jumping = !own.take_last(parent);
        if !self.is_jumping {
            own |= self.below[parent];
        }
        self.below[parent] = own;
        self.is_jumping
    }
}
