//! The domains of the variables, with a trail that undoes changes to them.

use std::sync::Arc;

/// A variable, numbered from 0 in the order of declaration.
pub(crate) type Var = usize;

/// A wider domain is kept as its bounds alone, so it cannot lose a value between them.
pub(crate) const WIDEST_BIT_SET: i64 = 1 << 16;

/// A constraint cannot hold. If that left a variable with no value, this names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wipeout(pub Option<Var>);

/// The result of narrowing. A domain that would become empty is left as it was.
pub(crate) type Narrowed = Result<(), Wipeout>;

/// The places of a variable's cells, from its first.
const MIN: usize = 0;
const MAX: usize = 1;
const SIZE: usize = 2;
const IS_ASSIGNED: usize = 3;
const CELLS: usize = 4;

/// Where a variable's bits are. Only those within its bounds mean anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct BitSet {
    first_cell: usize,
    first_value: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Store {
    bit_sets: Arc<[Option<BitSet>]>,
    cells: Vec<i64>,
    /// Each cell that was written, with what it held before.
    trail: Vec<(usize, i64)>,
    /// The changes that propagation has not seen yet, each with whether it left only one value.
    pub events: Vec<(Var, bool)>,
}

impl Store {
    /// Each variable starts with every value from its least to its greatest.
    pub fn new(bounds: &[(i64, i64)]) -> Self {
        let own = |&(min, max): &(i64, i64)| [min, max, max - min + 1, 0];
        let mut cells = Vec::from_iter(bounds.iter().flat_map(own));
        let bit_set = |&(min, max): &(i64, i64)| {
            let first_cell = cells.len();
            (max - min < WIDEST_BIT_SET).then(|| {
                cells.resize(first_cell + (max - min) as usize / 64 + 1, !0);
                BitSet { first_cell, first_value: min }
            })
        };
        let bit_sets = bounds.iter().map(bit_set).collect();
        Self { bit_sets, cells, trail: Vec::new(), events: Vec::new() }
    }

    pub fn variables(&self) -> std::ops::Range<Var> {
        0..self.bit_sets.len()
    }

    pub fn min(&self, var: Var) -> i64 {
        self.cells[CELLS * var + MIN]
    }

    pub fn max(&self, var: Var) -> i64 {
        self.cells[CELLS * var + MAX]
    }

    pub fn size(&self, var: Var) -> i64 {
        self.cells[CELLS * var + SIZE]
    }

    pub fn is_fixed(&self, var: Var) -> bool {
        self.size(var) == 1
    }

    /// Whether the search has chosen its value. Propagation can fix a variable, but not assign it.
    pub fn is_assigned(&self, var: Var) -> bool {
        self.cells[CELLS * var + IS_ASSIGNED] == 1
    }

    /// The cell and the bit that stand for a value.
    fn bit(&self, var: Var, value: i64) -> Option<(usize, i64)> {
        let BitSet { first_cell, first_value } = self.bit_sets[var]?;
        let place = (value - first_value) as usize;
        Some((first_cell + place / 64, 1 << (place % 64)))
    }

    pub fn has(&self, var: Var, value: i64) -> bool {
        (self.min(var)..=self.max(var)).contains(&value)
            && self.bit(var, value).is_none_or(|(cell, bit)| self.cells[cell] & bit != 0)
    }

    pub fn values(&self, var: Var) -> impl Iterator<Item = i64> {
        (self.min(var)..=self.max(var)).filter(move |&value| self.has(var, value))
    }

    /// The number of values from `low` to `high`, which must lie within the bounds.
    fn count(&self, var: Var, low: i64, high: i64) -> i64 {
        let Some(((first, low_bit), (last, high_bit))) =
            self.bit(var, low).zip(self.bit(var, high))
        else {
            return high - low + 1;
        };
        let ones = |word: i64| i64::from(word.count_ones());
        let below = self.cells[first] & low_bit.wrapping_sub(1);
        let above = self.cells[last] & !(high_bit | high_bit.wrapping_sub(1));
        self.cells[first..=last].iter().copied().map(ones).sum::<i64>() - ones(below) - ones(above)
    }

    fn write(&mut self, cell: usize, value: i64) {
        if self.cells[cell] != value {
            self.trail.push((cell, std::mem::replace(&mut self.cells[cell], value)));
        }
    }

    fn resize(&mut self, var: Var, size: i64) {
        self.write(CELLS * var + SIZE, size);
        self.events.push((var, size == 1));
    }

    /// Keeps only the values from `low` to `high`.
    pub fn restrict(&mut self, var: Var, low: i64, high: i64) -> Narrowed {
        let (min, max) = (self.min(var), self.max(var));
        if low <= min && max <= high {
            return Ok(());
        }
        let mut kept = (low.max(min)..=high.min(max)).filter(|&value| self.has(var, value));
        let low = kept.next().ok_or(Wipeout(Some(var)))?;
        let high = kept.next_back().unwrap_or(low);
        self.resize(var, self.count(var, low, high));
        self.write(CELLS * var + MIN, low);
        self.write(CELLS * var + MAX, high);
        Ok(())
    }

    pub fn remove(&mut self, var: Var, value: i64) -> Narrowed {
        if value == self.min(var) {
            return self.restrict(var, value + 1, i64::MAX);
        } else if value == self.max(var) {
            return self.restrict(var, i64::MIN, value - 1);
        } else if self.has(var, value)
            && let Some((cell, bit)) = self.bit(var, value)
        {
            self.write(cell, self.cells[cell] & !bit);
            self.resize(var, self.size(var) - 1);
        }
        Ok(())
    }

    /// Removes the values that `keeps` refuses.
    pub fn retain(&mut self, var: Var, mut keeps: impl FnMut(&Self, i64) -> bool) -> Narrowed {
        for value in self.min(var)..=self.max(var) {
            if self.has(var, value) && !keeps(self, value) {
                self.remove(var, value)?;
            }
        }
        Ok(())
    }

    pub fn assign(&mut self, var: Var, value: i64) -> Narrowed {
        self.write(CELLS * var + IS_ASSIGNED, 1);
        self.restrict(var, value, value)
    }

    /// A point for [`undo`](Self::undo) to go back to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for (cell, old) in self.trail.drain(mark..).rev() {
            self.cells[cell] = old;
        }
    }

    /// Makes the present domains the ones that a search starts from.
    pub fn settle(&mut self) {
        self.trail.clear();
        self.events.clear();
    }
}
