//! The item of a list that a variable picks.

use super::equal::equate;
use crate::network::{Builder, Outcome, Priority, Propagated, Propagator, Wake};
use crate::store::{Narrowed, Side, Store, Var, Wipeout, ones, windows};

/// The result loses values between its bounds only if it spans at most this many words.
const WORDS: usize = 4;

/// The values of the result that some item can take.
struct Supported {
    first: i64,
    is_narrow: bool,
    bits: [u64; WORDS],
    low: i64,
    high: i64,
}

impl Supported {
    #[inline(always)]
    fn new(result: Var, store: &Store) -> Self {
        let is_narrow = store.width(result) < 64 * WORDS as i64;
        Self {
            first: store.min(result),
            is_narrow,
            bits: [0; WORDS],
            low: i64::MAX,
            high: i64::MIN,
        }
    }

    #[inline(always)]
    fn add_range(&mut self, low: i64, high: i64) {
        (self.low, self.high) = (self.low.min(low), self.high.max(high));
    }

    #[inline(always)]
    fn add_value(&mut self, value: i64) {
        let place = (value - self.first) as usize;
        self.bits[place / 64 % WORDS] |= 1 << (place % 64);
        self.add_range(value, value);
    }

    #[inline(always)]
    fn impose(&self, result: Var, store: &mut Store) -> Narrowed {
        if !self.is_narrow {
            return store.restrict(result, self.low, self.high);
        }
        windows(self.first, store.max(result))
            .zip(self.bits)
            .try_for_each(|(first, bits)| store.keep(result, first, bits))
    }
}

/// Keeps the places of the index that pass a test.
#[inline(always)]
fn keep_places(
    index: Var,
    first: i64,
    store: &mut Store,
    mut passes: impl FnMut(&Store, usize) -> bool,
) -> Narrowed {
    for start in windows(store.min(index), store.max(index)) {
        let window = store.window(index, start);
        let passing =
            ones(window).filter(|&bit| passes(store, (start + bit as i64 - first) as usize));
        let kept = passing.fold(0, |kept, bit| kept | 1 << bit);
        if kept != window {
            store.keep(index, start, kept)?;
        }
    }
    Ok(())
}

struct Element<Item> {
    index: Var,
    /// The index of the first item.
    first: i64,
    items: Box<[Item]>,
    result: Var,
}

impl Propagator for Element<i64> {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let mut supported = Supported::new(self.result, store);
        keep_places(self.index, self.first, store, |store, place| {
            store
                .has(self.result, self.items[place])
                .then(|| supported.add_value(self.items[place]))
                .is_some()
        })?;
        if supported.low > supported.high {
            return Err(Wipeout::of(self.index));
        }
        supported.impose(self.result, store)?;
        // An index that is too wide for bits keeps places that have failed.
        Ok(if self.items.len() as i64 > crate::store::WIDEST_BIT_SET {
            Outcome::Unsettled
        } else {
            Outcome::Fixpoint
        })
    }
}

impl Propagator for Element<Var> {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let Self { index, first, result, .. } = *self;
        if !store.is_fixed(index) {
            let (mut supported, (min, max)) = (Supported::new(result, store), store.bounds(result));
            if supported.is_narrow {
                let own: [u64; WORDS] =
                    std::array::from_fn(|word| store.window(result, min + 64 * word as i64));
                keep_places(index, first, store, |store, place| {
                    let mut any = 0;
                    for (word, start) in windows(min, max).enumerate() {
                        let common = store.window(self.items[place], start) & own[word];
                        supported.bits[word] |= common;
                        any |= common;
                    }
                    any != 0
                })?;
            } else {
                keep_places(index, first, store, |store, place| {
                    let (low, high) = store.bounds(self.items[place]);
                    store.meets(result, low, high).then(|| supported.add_range(low, high)).is_some()
                })?;
            }
            if !store.is_fixed(index) {
                supported.impose(result, store)?;
                return Ok(if supported.is_narrow {
                    Outcome::Fixpoint
                } else {
                    Outcome::Unsettled
                });
            }
        }
        let item = self.items[(store.min(index) - first) as usize];
        let outcome = equate(Side::of(result), Side::of(item), 0, store)?;
        Ok(if outcome == Outcome::Fixpoint && store.is_fixed(result) {
            Outcome::Entailed
        } else {
            outcome
        })
    }
}

impl Builder {
    /// `result` is the item at `index`, where the first item has the index `first`.
    pub fn element(&mut self, index: Var, first: i64, items: &[Var], result: Var) {
        if let Some(values) =
            items.iter().map(|&it| self.store.value(it)).collect::<Option<Vec<_>>>()
        {
            return self.lookup(index, first, &values, result);
        }
        let Some(places) = self.places(index, first, items.len()) else { return };
        let (first, items) = (first + places.start as i64, &items[places]);
        let index = if items.contains(&index) { self.copy(index) } else { index };
        let result =
            if items.contains(&result) || result == index { self.copy(result) } else { result };
        let picked =
            Vec::from_iter(self.store.values(index).map(|it| items[(it - first) as usize]));
        let wakes = picked.into_iter().chain([index, result]).map(Wake::Any);
        self.add(Element { index, first, items: items.into(), result }, Priority::Linear, wakes);
    }

    /// The same for a list of numbers.
    pub fn lookup(&mut self, index: Var, first: i64, items: &[i64], result: Var) {
        let Some(places) = self.places(index, first, items.len()) else { return };
        let (first, items) = (first + places.start as i64, &items[places]);
        let (low, high) = crate::store::hull(items.iter().copied());
        self.narrow(|store| store.restrict(result, low, high));
        if index == result || items.len() <= 64 && self.store.width(result) < 64 {
            let rows = Vec::from_iter((first..).zip(items).flat_map(|(at, &item)| [at, item]));
            return self.table(&[index, result], &rows);
        }
        let propagator = Element { index, first, items: items.into(), result };
        self.add(propagator, Priority::Linear, [index, result].map(Wake::Any));
    }

    /// Keeps an index within a list, and returns the places that it can still pick.
    fn places(&mut self, index: Var, first: i64, length: usize) -> Option<std::ops::Range<usize>> {
        let last = first + length as i64 - 1;
        self.narrow(|store| store.restrict(index, first, last));
        let (min, max) = self.store.bounds(index);
        (first <= min && max <= last).then(|| (min - first) as usize..(max - first) as usize + 1)
    }
}
