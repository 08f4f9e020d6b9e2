//! Variables that all differ, each after an offset is added to it.

mod intervals;
mod matching;

use crate::network::{Builder, Open, Outcome, Priority, Propagated, Propagator, Wake};
use crate::store::{Atom, Store, Var, WIDEST_BIT_SET, hull};
use std::sync::Arc;

/// Takes the value of each variable that is fixed from the others.
struct Eliminate {
    terms: Arc<[(Var, i64)]>,
    /// The terms whose values have not been taken from the others.
    open: Open,
    /// A wide domain may keep a value that is taken, so then a fixed term is still compared with later ones.
    is_wide: bool,
}

impl Propagator for Eliminate {
    fn propagate(&self, store: &mut Store) -> Propagated {
        while let Some(fixed) =
            self.open.take(store, |store, place| store.is_fixed(self.terms[place].0))
        {
            let value = store.min(self.terms[fixed].0) + self.terms[fixed].1;
            let remove = |store: &mut Store, place: usize| {
                let (var, offset) = self.terms[place];
                store.remove(var, value - offset)
            };
            match self.is_wide {
                true => (0..self.terms.len())
                    .filter(|&it| it != fixed)
                    .try_for_each(|it| remove(store, it))?,
                false => self.open.try_for_each(store, remove)?,
            }
        }
        Ok(Outcome::Fixpoint)
    }
}

/// Finds Hall sets: some terms that have only as many values as they need, so that no other can have those.
struct Hall {
    terms: Arc<[(Var, i64)]>,
    /// That of `Eliminate`, which has always run before this.
    open: Open,
}

impl Propagator for Hall {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let (mut open, mut count, mut low, mut high) = ([0; 128], 0, i64::MAX, i64::MIN);
        self.open.try_for_each(store, |store, place| {
            let (var, offset) = self.terms[place];
            (low, high) = (low.min(store.min(var) + offset), high.max(store.max(var) + offset));
            (open[count % 128], count) = (place as u32, count + 1);
            Ok(())
        })?;
        if count < 3 {
            Ok(Outcome::Fixpoint)
        } else if high - low < 64 && count <= 64 {
            matching::filter::<u64, 64>(&self.terms, &open[..count], low, store)
        } else if high - low < 128 && count <= 128 {
            matching::filter::<u128, 128>(&self.terms, &open[..count], low, store)
        } else {
            intervals::filter(&self.terms, store)
        }
    }
}

impl Builder {
    pub fn all_different(&mut self, terms: &[(Var, i64)]) {
        let mut sorted = terms.to_vec();
        sorted.sort_unstable();
        if sorted.windows(2).any(|pair| pair[0] == pair[1]) {
            return self.fail();
        }
        let variables = self.distinct(&Vec::from_iter(terms.iter().map(|it| it.0)));
        let terms: Arc<[_]> = variables.iter().zip(terms).map(|(&var, it)| (var, it.1)).collect();
        let is_wide = variables.iter().any(|&var| self.store.width(var) >= WIDEST_BIT_SET);
        let open = Open::new(&mut self.store, terms.len());
        let wakes = |wake: fn(Var) -> Wake| variables.iter().copied().map(wake);
        self.add(
            Eliminate { terms: terms.clone(), open, is_wide },
            Priority::Constant,
            wakes(Wake::Fixed),
        );
        let (low, high) = hull(terms.iter().flat_map(|&(var, offset)| {
            [self.store.min(var) + offset, self.store.max(var) + offset]
        }));
        if terms.len() > 2 {
            let wakes = wakes(if high - low < 128 { Wake::Any } else { Wake::Bounds });
            self.add(Hall { terms, open }, Priority::Quadratic, wakes);
        }
    }

    /// Each list has, at each index, the index at which the other has that value. Each comes with its first index.
    pub fn inverse(&mut self, lists: [(&[Var], i64); 2]) {
        for [(own, first), (other, first_other)] in [lists, [lists[1], lists[0]]] {
            for (index, &var) in (first..).zip(own) {
                self.narrow(|store| {
                    store.restrict(var, first_other, first_other + other.len() as i64 - 1)
                });
                for (value, &back) in (first_other..).zip(other) {
                    let (there, back) = (Atom::equal(var, value), Atom::equal(back, index));
                    if self.store.entails(!there) {
                        self.require(!back);
                    } else {
                        self.when(there, back);
                        self.when(!there, !back);
                    }
                }
            }
        }
        self.all_different(&Vec::from_iter(lists[0].0.iter().map(|&var| (var, 0))));
    }
}
