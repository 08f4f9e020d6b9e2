//! Gives numbers to the states of a construction, in the order in which it finds them.

use rustc_hash::FxHashMap;
use std::hash::Hash;

/// What finding or adding a state costs, in units of a budget.
pub const LOOKUP: usize = 6;

pub struct Numbering<T> {
    pub items: Vec<T>,
    numbers: FxHashMap<T, usize>,
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    pub fn of(items: impl IntoIterator<Item = T>) -> Self {
        let mut numbering = Self { items: Vec::new(), numbers: FxHashMap::default() };
        items.into_iter().for_each(|item| _ = numbering.number(item));
        numbering
    }

    pub fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}
