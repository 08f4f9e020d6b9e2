//! What a propagator is.

use crate::store::{Literal, Side, Store, Var, Wipeout, ones};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// Running it again would change nothing.
    Fixpoint,
    /// Its own changes may let it do more.
    Unsettled,
    /// It holds whatever values are chosen, so it sleeps until an undo.
    Entailed,
}

pub(crate) type Propagated = Result<Outcome, Wipeout>;

/// Removes values that a constraint rules out. It must fail if all its variables are fixed and the constraint
/// does not hold. Whatever it remembers is in the store's cells.
pub(crate) trait Propagator: Send + Sync {
    fn propagate(&self, store: &mut Store) -> Propagated;

    /// Tells of any `a >= b + gap` that it now enforces, as `(a, b, gap)`.
    fn precedences(&self, _store: &Store, _tell: &mut dyn FnMut(Side, Side, i64)) {}
}

/// A propagator runs only when none of an earlier priority waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Priority {
    Constant,
    Linear,
    Quadratic,
}

/// A change that wakes a propagator.
#[derive(Clone, Copy)]
pub(crate) enum Wake {
    Fixed(Var),
    /// The lower bound of a side rises.
    Lower(Side),
    Bounds(Var),
    Any(Var),
}

/// The classes of a variable's watchers. In this order, those that a change wakes lie together.
pub(super) const FIXED: usize = 0;
pub(super) const MIN: usize = 1;
pub(super) const BOUNDS: usize = 2;
pub(super) const ANY: usize = 3;
pub(super) const MAX: usize = 4;
pub(super) const CLASSES: usize = 5;

impl Wake {
    pub fn if_true(Literal(side): Literal) -> Self {
        Self::Lower(side)
    }

    pub(super) fn place(self) -> (Var, usize) {
        match self {
            Self::Fixed(var) => (var, FIXED),
            Self::Lower(side) => (side.var(), [MIN, MAX][side.sign()]),
            Self::Bounds(var) => (var, BOUNDS),
            Self::Any(var) => (var, ANY),
        }
    }
}

/// The places of a list that a propagator has yet to settle, as bits in the store's cells.
#[derive(Clone, Copy)]
pub(crate) struct Open {
    first_cell: usize,
    words: usize,
}

impl Open {
    pub fn new(store: &mut Store, places: usize) -> Self {
        let words = places.div_ceil(64);
        let word = |word: usize| !0 >> (64 * word + 64).saturating_sub(places);
        Self { first_cell: store.add_cells((0..words).map(word)), words }
    }

    /// Visits each open place, and closes those for which `stays` says no.
    #[inline(always)]
    pub fn retain(self, store: &mut Store, mut stays: impl FnMut(&Store, usize) -> bool) {
        for word in 0..self.words {
            let mut open = store.cell(self.first_cell + word);
            for bit in ones(open) {
                open ^= u64::from(!stays(store, 64 * word + bit)) << bit;
            }
            store.write(self.first_cell + word, open);
        }
    }

    #[inline(always)]
    pub fn close(self, store: &mut Store, place: usize) {
        let cell = self.first_cell + place / 64;
        store.write(cell, store.cell(cell) & !(1 << (place % 64)));
    }

    /// Closes the first open place that passes a test, and returns it.
    #[inline(always)]
    pub fn take(self, store: &mut Store, passes: impl Fn(&Store, usize) -> bool) -> Option<usize> {
        (0..self.words).find_map(|word| {
            let open = store.cell(self.first_cell + word);
            let bit = ones(open).find(|bit| passes(store, 64 * word + bit))?;
            store.write(self.first_cell + word, open ^ 1 << bit);
            Some(64 * word + bit)
        })
    }

    #[inline(always)]
    pub fn try_for_each(
        self,
        store: &mut Store,
        mut visit: impl FnMut(&mut Store, usize) -> Result<(), Wipeout>,
    ) -> Result<(), Wipeout> {
        for word in 0..self.words {
            for bit in ones(store.cell(self.first_cell + word)) {
                visit(store, 64 * word + bit)?;
            }
        }
        Ok(())
    }
}
