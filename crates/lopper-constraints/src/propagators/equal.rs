//! Two variables that are equal but for an offset and a sign. They share their holes as well as their bounds.

use crate::network::{Builder, Outcome, Priority, Propagated, Propagator, Wake};
use crate::store::{Literal, Side, Store, Var, windows};

/// Of wider domains, only the bounds are compared.
const WIDEST_COMPARED: i64 = 1024;

/// The bounds that `a` and `b + offset` have in common.
#[inline(always)]
fn overlap(a: Side, b: Side, offset: i64, store: &Store) -> (i64, i64) {
    (store.lower(a).max(store.lower(b) + offset), store.upper(a).min(store.upper(b) + offset))
}

/// Makes `a` equal to `b + offset`.
#[inline(always)]
pub(super) fn equate(a: Side, b: Side, offset: i64, store: &mut Store) -> Propagated {
    let (low, high) = overlap(a, b, offset, store);
    for (side, shift) in [(a, 0), (b, offset)] {
        store.set_lower(side, low - shift)?;
        store.set_upper(side, high - shift)?;
    }
    if store.has_no_holes(a.var()) && store.has_no_holes(b.var()) {
        return Ok(Outcome::Fixpoint);
    } else if high - low >= WIDEST_COMPARED {
        return Ok(Outcome::Unsettled);
    }
    for first in windows(low, high) {
        let (own, other) = (store.window_of(a, first), store.window_of(b, first - offset));
        if own != other {
            store.keep_of(a, first, other)?;
            store.keep_of(b, first - offset, own)?;
        }
    }
    Ok(Outcome::Fixpoint)
}

struct Equal {
    condition: Literal,
    a: Side,
    b: Side,
    offset: i64,
}

impl Propagator for Equal {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let Self { condition, a, b, offset } = *self;
        if store.is_true(condition) {
            return equate(a, b, offset, store);
        } else if store.is_false(condition) {
            return Ok(Outcome::Entailed);
        }
        let (low, high) = overlap(a, b, offset, store);
        let meet = |first: i64| store.window_of(a, first) & store.window_of(b, first - offset) != 0;
        match high - low >= WIDEST_COMPARED || windows(low, high).any(meet) {
            true => Ok(Outcome::Fixpoint),
            false => store.set_true(!condition).map(|()| Outcome::Entailed),
        }
    }

    fn precedences(&self, store: &Store, tell: &mut dyn FnMut(Side, Side, i64)) {
        if store.is_true(self.condition) {
            tell(self.a, self.b, self.offset);
            tell(self.b, self.a, -self.offset);
        }
    }
}

impl Builder {
    /// If `condition` is true, `a = b + offset`. The two are different variables.
    pub fn equal(&mut self, condition: Literal, a: Side, b: Side, offset: i64) {
        let (a, b, offset) = if a.sign() == 0 { (a, b, offset) } else { (-a, -b, -offset) };
        let wakes = [Wake::Any(a.var()), Wake::Any(b.var()), Wake::if_true(condition)];
        self.add(Equal { condition, a, b, offset }, Priority::Constant, wakes);
    }

    /// A new variable that equals this one.
    pub fn copy(&mut self, var: Var) -> Var {
        let (copy, truth) =
            (self.store.add(self.store.min(var), self.store.max(var)), self.truth());
        self.equal(truth, Side::of(copy), Side::of(var), 0);
        copy
    }

    /// The same list, with a copy in place of each variable that stands in it again. A propagator that has
    /// these can narrow one without changing another.
    pub fn distinct(&mut self, variables: &[Var]) -> Vec<Var> {
        let mut seen = rustc_hash::FxHashSet::default();
        let own = |&var: &Var| {
            if self.store.is_fixed(var) || seen.insert(var) { var } else { self.copy(var) }
        };
        variables.iter().map(own).collect()
    }
}
