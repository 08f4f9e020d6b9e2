//! The number of variables that take each of some values.

use super::linear::Comparison;
use super::member::Ranges;
use crate::network::{Builder, Open, Outcome, Priority, Propagated, Propagator, Wake};
use crate::store::{Store, Var, ones};

/// Counts values that lie within 64 of each other. A run looks once at each item and once at each value.
struct Count {
    items: Box<[Var]>,
    first: i64,
    /// Each value, less `first`, with its total.
    totals: Box<[(usize, Var)]>,
    /// The items that may or may not take one of the values.
    open: Open,
    /// The first of the cells with the values that each item had when it was last looked at.
    seen: usize,
    /// The first of the cells with the number of items that have taken each value, and the number that still may.
    tallies: usize,
}

impl Propagator for Count {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let (mut lost, mut gained) = ([0u32; 64], [0u32; 64]);
        self.open.try_for_each(store, |store, place| {
            let (item, seen) = (self.items[place], store.cell(self.seen + place));
            let mut left = seen & store.window(item, self.first);
            if left != 0 && store.is_fixed(item) {
                gained[left.trailing_zeros() as usize] += 1;
                left = 0;
            }
            ones(seen & !left).for_each(|value| lost[value] += 1);
            store.write(self.seen + place, left);
            if left == 0 {
                self.open.close(store, place);
            }
            Ok(())
        })?;
        let mut is_entailed = true;
        for (&(bit, total), cell) in self.totals.iter().zip((self.tallies..).step_by(2)) {
            let (taken, open) = (
                store.cell(cell) + u64::from(gained[bit]),
                store.cell(cell + 1) - u64::from(lost[bit]),
            );
            store.write(cell, taken);
            store.write(cell + 1, open);
            let (value, least, most) =
                (self.first + bit as i64, taken as i64, (taken + open) as i64);
            store.restrict(total, least, most)?;
            is_entailed &= open == 0;
            let is_full = store.max(total) == least;
            if open > 0 && (is_full || store.min(total) == most) {
                self.open.try_for_each(store, |store, place| {
                    match store.cell(self.seen + place) >> bit & 1 {
                        0 => Ok(()),
                        _ if is_full => store.remove(self.items[place], value),
                        _ => store.fix(self.items[place], value),
                    }
                })?;
            }
        }
        Ok(if is_entailed { Outcome::Entailed } else { Outcome::Unsettled })
    }
}

impl Builder {
    /// `total` of the items equal a variable.
    pub fn count(&mut self, items: &[Var], value: Var, total: Var) {
        let mut terms = vec![(-1, total)];
        for &item in items {
            let is_equal = self.new_literal();
            self.reify_linear(is_equal, &[(1, item), (-1, value)], Comparison::Equal, 0);
            terms.push((1, is_equal.0.var()));
        }
        self.require_linear(&terms, Comparison::Equal, 0);
    }

    /// The values are in order, and lie within 64 of each other.
    fn add_count(&mut self, items: &[Var], totals: &[(i64, Var)]) {
        let first = totals[0].0;
        let totals: Box<[_]> = totals.iter().map(|it| ((it.0 - first) as usize, it.1)).collect();
        let counted = totals.iter().fold(0, |all, it| all | 1 << it.0);
        let own = |&item: &Var| {
            Some((item, self.store.window(item, first) & counted)).filter(|it| it.1 != 0)
        };
        let (items, seen): (Vec<_>, Vec<_>) = items.iter().filter_map(own).unzip();
        let tally = |it: &(usize, Var)| [0, seen.iter().map(|values| values >> it.0 & 1).sum()];
        let tallies = self.store.add_cells(totals.iter().flat_map(tally));
        let (open, seen) = (Open::new(&mut self.store, items.len()), self.store.add_cells(seen));
        let wakes = Vec::from_iter(
            items.iter().copied().map(Wake::Any).chain(totals.iter().map(|it| Wake::Bounds(it.1))),
        );
        self.add(
            Count { items: items.into(), first, totals, open, seen, tallies },
            Priority::Linear,
            wakes,
        );
    }

    /// Each value is taken by as many items as its total says. With `is_closed`, no other value is taken.
    pub fn cardinality(&mut self, items: &[Var], values: &[i64], totals: &[Var], is_closed: bool) {
        let (truth, cover) = (self.truth(), Ranges::of(values.to_vec()));
        if is_closed {
            items.iter().for_each(|&item| self.member(truth, item, &cover));
        }
        let mut pairs = Vec::from_iter(values.iter().copied().zip(totals.iter().copied()));
        pairs.sort_unstable();
        let least = pairs.first().map_or(0, |it| it.0);
        pairs
            .chunk_by(|a, b| (a.0 - least) / 64 == (b.0 - least) / 64)
            .for_each(|own| self.add_count(items, own));
        // No count alone knows that each item takes only one value.
        pairs.dedup_by_key(|it| it.0);
        if pairs.len() < 2 {
            return;
        }
        let mut terms = Vec::from_iter(pairs.iter().map(|it| (1, it.1)));
        let others = cover.complement();
        let is_covered =
            |&item: &Var| others.0.iter().all(|it| !self.store.meets(item, it.0, it.1));
        let (covered, all) =
            (items.iter().filter(|it| is_covered(it)).count() as i64, items.len() as i64);
        terms.push((-1, self.store.add(covered, all)));
        self.require_linear(&terms, Comparison::Equal, 0);
    }
}
