//! Remembers how many solutions lay below each state that a search finished.

use crate::{Memoize, Problem};
use std::collections::HashMap;

/// A table from states to their numbers of solutions. The trait hides the type of the key, which
/// only a problem that implements [`Memoize`] has.
pub(crate) trait Memo<P: Problem> {
    fn recall(&self, problem: &P, state: &P::State) -> Option<u128>;
    /// A full table ignores new states. The search is then slower, but still right.
    fn remember(&mut self, problem: &P, state: &P::State, solutions: u128);
}

struct Table<K> {
    solutions: HashMap<K, u128>,
    bytes: usize,
}

pub(crate) fn new<P: Memoize<Key: 'static>>(bytes: usize) -> Box<dyn Memo<P>> {
    Box::new(Table::<P::Key> { solutions: HashMap::new(), bytes })
}

impl<P: Memoize> Memo<P> for Table<P::Key> {
    fn recall(&self, problem: &P, state: &P::State) -> Option<u128> {
        problem
            .is_worth_remembering(state)
            .then(|| self.solutions.get(&problem.key(state)).copied())?
    }

    fn remember(&mut self, problem: &P, state: &P::State, solutions: u128) {
        // While a table doubles, it and its copy take up to four times the size of their entries.
        let each = 4 * size_of::<(P::Key, u128)>() + problem.key_heap_bytes();
        if self.solutions.len() < self.bytes / each && problem.is_worth_remembering(state) {
            self.solutions.insert(problem.key(state), solutions);
        }
    }
}
