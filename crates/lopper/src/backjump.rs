//! What a problem needs for [`Problem::backjumps`]: memory that survives an undo, and Prosser's
//! conflict-directed backjumping.

use std::fmt;
use std::ops::{BitOr, BitOrAssign, Deref, DerefMut};

/// The part of a state that an undo leaves alone: what one search has learnt.
///
/// It is no part of the node. So all are equal, and a copy begins empty.
#[derive(Default)]
pub struct Kept<T>(T);

impl<T: Default> Clone for Kept<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> Eq for Kept<T> {}
impl<T> PartialEq for Kept<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Kept<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Kept")
    }
}

impl<T> Deref for Kept<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Kept<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// Some choices of a path, each named by the number of choices before it.
///
/// It has a fixed size: the choices from 255 on count as one, which only shortens a jump.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blame([u64; 4]);

impl Blame {
    /// Every choice. A solution has this blame, as no choice above it may be jumped over.
    pub const ALL: Self = Self([!0; 4]);

    const DEEPEST: usize = 255;

    /// The choice that was made at this depth.
    pub fn of(depth: usize) -> Self {
        let (mut words, bit) = ([0; 4], depth.min(Self::DEEPEST));
        words[bit / 64] = 1 << (bit % 64);
        Self(words)
    }

    /// Whether it has the last choice of a path, which it then forgets.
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

/// Gathers the blame for failures as a search backs up. Keep one in a [`Kept`], and answer
/// [`Problem::backjumps`](crate::Problem::backjumps) with [`backjumps`](Self::backjumps).
#[derive(Debug, Default)]
pub struct Conflicts {
    /// For each node of the path, the blame for its children so far.
    below: Vec<Blame>,
    is_jumping: bool,
}

impl Conflicts {
    /// Hears that the node after `depth` choices is finished, and tells whether its own choice had
    /// no part in that.
    ///
    /// `blame` gives the choices that ruled out each candidate that was refused or never offered
    /// there, or [`Blame::ALL`] at a solution. It is not called for a node that is jumped over.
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
