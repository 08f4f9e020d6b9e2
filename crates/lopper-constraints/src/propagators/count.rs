//! The number of variables that take a value.

use super::linear::Comparison;
use super::member::Ranges;
use crate::network::{Builder, Open, Outcome, Priority, Propagated, Propagator, Wake};
use crate::store::{Store, Var};

struct Count {
    items: Box<[Var]>,
    value: i64,
    total: Var,
    /// The items that may or may not take the value.
    open: Open,
    /// The cell with the number that have taken it.
    taken: usize,
}

impl Propagator for Count {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let (mut taken, mut open) = (store.cell(self.taken) as i64, 0);
        self.open.retain(store, |store, place| {
            let (has, is_fixed) =
                (store.has(self.items[place], self.value), store.is_fixed(self.items[place]));
            taken += i64::from(has && is_fixed);
            open += i64::from(has && !is_fixed);
            has && !is_fixed
        });
        store.write(self.taken, taken as u64);
        store.restrict(self.total, taken, taken + open)?;
        if store.max(self.total) == taken {
            self.open
                .try_for_each(store, |store, place| store.remove(self.items[place], self.value))?;
        } else if store.min(self.total) == taken + open {
            self.open
                .try_for_each(store, |store, place| store.fix(self.items[place], self.value))?;
        }
        Ok(if open == 0 { Outcome::Entailed } else { Outcome::Unsettled })
    }
}

impl Builder {
    /// `total` of the items equal `value`.
    pub fn count(&mut self, items: &[Var], value: Var, total: Var) {
        let Some(value) = self.store.value(value) else {
            let mut terms = vec![(-1, total)];
            for &item in items {
                let is_equal = self.new_literal();
                self.reify_linear(is_equal, &[(1, item), (-1, value)], Comparison::Equal, 0);
                terms.push((1, is_equal.0.var()));
            }
            return self.require_linear(&terms, Comparison::Equal, 0);
        };
        let items: Box<[Var]> =
            items.iter().copied().filter(|&it| self.store.has(it, value)).collect();
        let wakes =
            Vec::from_iter(items.iter().copied().map(Wake::Any).chain([Wake::Bounds(total)]));
        let (open, taken) = (Open::new(&mut self.store, items.len()), self.store.add_cells([0]));
        self.add(Count { items, value, total, open, taken }, Priority::Linear, wakes);
    }

    /// Each value is taken by as many items as its total says. With `is_closed`, no other value is taken.
    pub fn cardinality(&mut self, items: &[Var], values: &[i64], totals: &[Var], is_closed: bool) {
        let (truth, cover) = (self.truth(), Ranges::of(values.to_vec()));
        if is_closed {
            items.iter().for_each(|&item| self.member(truth, item, &cover));
        }
        let (mut terms, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        for (&value, &total) in values.iter().zip(totals) {
            let constant = self.constant(value);
            self.count(items, constant, total);
            terms.extend(seen.insert(value).then_some((1, total)));
        }
        let others = cover.complement();
        let is_covered =
            |&item: &Var| others.0.iter().all(|it| !self.store.meets(item, it.0, it.1));
        let (covered, all) =
            (items.iter().filter(|it| is_covered(it)).count() as i64, items.len() as i64);
        terms.push((-1, self.store.add(covered, all)));
        self.require_linear(&terms, Comparison::Equal, 0);
    }
}
