//! A variable whose value is in a set.

use crate::network::{Builder, Outcome, Priority, Propagated, Propagator, Wake};
use crate::store::{Atom, LARGEST, Literal, Side, Store, Var, WIDEST_BIT_SET, Wipeout};
use std::sync::Arc;

/// A set of numbers, as ranges that are in order and do not touch.
#[derive(Clone, Debug)]
pub(crate) struct Ranges(pub Arc<[(i64, i64)]>);

impl Ranges {
    pub fn between(low: i64, high: i64) -> Self {
        Self((low <= high).then_some((low, high)).into_iter().collect())
    }

    pub fn of(mut values: Vec<i64>) -> Self {
        values.sort_unstable();
        Self(values.chunk_by(|a, b| b - a <= 1).map(|run| (run[0], run[run.len() - 1])).collect())
    }

    pub fn has(&self, value: i64) -> bool {
        !self.within(value, value).is_empty()
    }

    pub fn complement(&self) -> Self {
        let starts = [-LARGEST].into_iter().chain(self.0.iter().map(|it| it.1 + 1));
        let ends = self.0.iter().map(|it| it.0 - 1).chain([LARGEST]);
        Self(starts.zip(ends).filter(|it| it.0 <= it.1).collect())
    }

    /// The ranges that have a value from `low` to `high`.
    fn within(&self, low: i64, high: i64) -> &[(i64, i64)] {
        &self.0[self.0.partition_point(|it| it.1 < low)..self.0.partition_point(|it| it.0 <= high)]
    }

    /// Whether a variable has one of these values.
    pub(super) fn meets(&self, var: Var, store: &Store) -> bool {
        self.within(store.min(var), store.max(var)).iter().any(|it| store.meets(var, it.0, it.1))
    }

    /// Removes the other values from a variable, as far as its domain can lose them.
    pub(super) fn impose(&self, var: Var, store: &mut Store) -> Propagated {
        let ranges = self.within(store.min(var), store.max(var));
        let (first, last) = ranges.first().zip(ranges.last()).ok_or(Wipeout::of(var))?;
        store.restrict(var, first.0, last.1)?;
        if ranges.len() > 1 && store.width(var) >= WIDEST_BIT_SET {
            return Ok(Outcome::Unsettled);
        }
        ranges.windows(2).try_for_each(|it| store.remove_range(var, it[0].1 + 1, it[1].0 - 1))?;
        Ok(Outcome::Entailed)
    }
}

struct Member {
    condition: Literal,
    var: Var,
    set: Ranges,
}

impl Propagator for Member {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let Self { condition, var, ref set } = *self;
        if store.is_true(condition) {
            set.impose(var, store)
        } else if store.is_false(condition) {
            Ok(Outcome::Entailed)
        } else if set.meets(var, store) {
            Ok(Outcome::Fixpoint)
        } else {
            store.set_true(!condition).map(|()| Outcome::Entailed)
        }
    }
}

impl Builder {
    /// If `condition` is true, the variable's value is in the set.
    pub fn member(&mut self, condition: Literal, var: Var, set: &Ranges) {
        let (min, max) = self.store.bounds(var);
        let only = <[_; 1]>::try_from(set.within(min, max)).ok();
        if let Some([(value, _)]) = only.filter(|[(low, high)]| low == high) {
            self.imply(condition, Atom::equal(var, value));
        } else if let Some([(low, high)]) = only.filter(|[it]| it.0 <= min || max <= it.1) {
            self.imply(condition, Atom::at_least(Side::of(var), low));
            self.imply(condition, Atom::at_least(-Side::of(var), -high));
        } else if self.store.is_true(condition) && self.store.width(var) < WIDEST_BIT_SET {
            self.narrow(|store| set.impose(var, store).map(drop));
        } else {
            let wakes = [Wake::Any(var), Wake::if_true(condition)];
            self.add(Member { condition, var, set: set.clone() }, Priority::Constant, wakes);
        }
    }
}
