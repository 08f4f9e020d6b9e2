//! The place of a row and a column in a grid that is laid out row by row, as an array of two dimensions is.

use crate::network::{Builder, Outcome, Priority, Propagated, Propagator, Wake};
use crate::store::{Store, Var, WIDEST_BIT_SET, windows};

/// A row takes at most this many words.
const WORDS: usize = 8;

/// `place = stride * row + column + offset`. Each value that is left has support.
struct Grid {
    row: Var,
    column: Var,
    place: Var,
    stride: i64,
    offset: i64,
    first_column: i64,
}

impl Propagator for Grid {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let Self { row, column, place, stride, offset, first_column } = *self;
        let row_of = |place: i64| (place - offset - first_column).div_euclid(stride);
        store.restrict(row, row_of(store.min(place)), row_of(store.max(place)))?;
        let start = |row: i64| stride * row + first_column + offset;
        store.restrict(place, start(store.min(row)), start(store.max(row) + 1) - 1)?;
        let mut used = [0; WORDS];
        for own in store.min(row)..=store.max(row) {
            let (is_possible, mut any) = (store.has(row, own), 0);
            for (shift, used) in windows(0, stride - 1).zip(&mut used) {
                let columns =
                    if is_possible { store.window(column, first_column + shift) } else { 0 };
                let kept = columns & store.window(place, start(own) + shift);
                let later_rows = !1 << (stride - 1 - shift).min(63);
                store.keep(place, start(own) + shift, kept | later_rows)?;
                (*used, any) = (*used | kept, any | kept);
            }
            if any == 0 {
                store.remove(row, own)?;
            }
        }
        let mut words = windows(first_column, first_column + stride - 1).zip(used);
        words.try_for_each(|(first, used)| store.keep(column, first, used))?;
        Ok(if store.is_fixed(place) { Outcome::Entailed } else { Outcome::Fixpoint })
    }
}

impl Builder {
    /// Adds an equation, and says so, if it is that of a grid.
    pub fn grid(&mut self, mut terms: [(i64, Var); 3], bound: i64) -> bool {
        terms.sort_unstable();
        let [(-1, place), (1, column), (stride, row)] = terms else { return false };
        let is_small = |var: Var| {
            self.store.min(var).abs().max(self.store.max(var).abs()) < WIDEST_BIT_SET / 2
        };
        let fits = (self.store.width(column) + 1..=64 * WORDS as i64).contains(&stride)
            && [row, column, place].into_iter().all(is_small)
            && row != column
            && row != place
            && column != place;
        if fits {
            let first_column = self.store.min(column);
            let wakes = [row, column, place].map(Wake::Any);
            self.add(
                Grid { row, column, place, stride, offset: -bound, first_column },
                Priority::Linear,
                wakes,
            );
        }
        fits
    }
}
