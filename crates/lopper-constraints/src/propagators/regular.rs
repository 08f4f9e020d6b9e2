//! A list that an automaton accepts, by Pesant's layered graph. A layer is the set of states that can come
//! before a place of the list, and only the layers beside a change are looked at again.

use super::member::Ranges;
use crate::lists::Lists;
use crate::network::{Builder, Outcome, Priority, Propagated, Propagator, Wake};
use crate::store::{Store, Var, Wipeout, ones};

/// States and symbols count from 1, and the state 0 rejects.
pub(crate) struct Automaton<'a> {
    pub symbols: usize,
    /// For each state, the next state after each symbol.
    pub transitions: &'a [i64],
    pub start: i64,
    pub accepting: &'a Ranges,
}

struct Regular {
    items: Box<[Var]>,
    /// For each state, from 0: each state that can follow it, with the symbols that lead there.
    arcs: Lists<(usize, u64)>,
    words: usize,
    /// The first cell of the layers, and of the domains as they were last seen.
    layers: usize,
    seen: usize,
}

impl Regular {
    /// Keeps the states before and after a place, and its symbols, that lie on an arc. It returns whether the layer
    /// before has changed, and whether the one after has.
    fn revise(
        &self,
        place: usize,
        store: &mut Store,
        reached: &mut [u64],
    ) -> Result<[bool; 2], Wipeout> {
        let (before, after) =
            (self.layers + place * self.words, self.layers + (place + 1) * self.words);
        let (symbols, mut used, mut changed) = (store.window(self.items[place], 1), 0, [false; 2]);
        for word in 0..self.words {
            let (states, targets, mut kept) =
                (store.cell(before + word), store.cells(after, self.words), 0);
            for bit in ones(states) {
                for &(target, labels) in &self.arcs[64 * word + bit] {
                    let is_open =
                        u64::from(labels & symbols != 0) & targets[target / 64] >> (target % 64);
                    reached[target / 64] |= is_open << (target % 64);
                    kept |= is_open << bit;
                    used |= labels & is_open.wrapping_neg();
                }
            }
            changed[0] |= kept != states;
            store.write(before + word, kept);
        }
        for (cell, states) in (after..).zip(reached) {
            changed[1] |= *states != store.cell(cell);
            store.write(cell, std::mem::take(states));
        }
        store.keep(self.items[place], 1, used)?;
        store.write(self.seen + place, symbols & used);
        Ok(changed)
    }
}

impl Propagator for Regular {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let (mut reached, mut stale, mut is_stale) = (vec![0; self.words], Vec::new(), false);
        for (place, &item) in self.items.iter().enumerate() {
            if is_stale || store.window(item, 1) != store.cell(self.seen + place) {
                let changed = self.revise(place, store, &mut reached)?;
                stale.extend(place.checked_sub(1).filter(|_| changed[0]));
                is_stale = changed[1];
            }
        }
        while let Some(place) = stale.pop() {
            if self.revise(place, store, &mut reached)?[0]
                && place > 0
                && stale.last() != Some(&(place - 1))
            {
                stale.push(place - 1);
            }
        }
        Ok(Outcome::Fixpoint)
    }
}

impl Builder {
    /// Each transition, and the start, must be a state.
    pub fn regular(&mut self, items: &[Var], automaton: &Automaton) {
        let Automaton { symbols, transitions, start, accepting } = *automaton;
        let states = transitions.len() / symbols;
        let arcs = transitions.iter().enumerate().filter(|it| *it.1 > 0);
        let arcs =
            arcs.map(|(place, &target)| (place / symbols, target as usize - 1, place % symbols));
        if symbols > 64 || items.is_empty() {
            let rows =
                Vec::from_iter(arcs.flat_map(|it| <[usize; 3]>::from(it).map(|it| it as i64 + 1)));
            let (mut state, truth) = (self.constant(start), self.truth());
            for &item in items {
                let next = self.store.add(1, states as i64);
                self.table(&[std::mem::replace(&mut state, next), next, item], &rows);
            }
            return self.member(truth, state, accepting);
        }
        let mut arcs = Vec::from_iter(arcs);
        arcs.sort_unstable();
        let merged = |run: &[(usize, usize, usize)]| {
            (run[0].0, (run[0].1, run.iter().fold(0, |all, it| all | 1 << it.2)))
        };
        let arcs = Lists::new(
            states,
            &Vec::from_iter(arcs.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(merged)),
        );
        let (items, words) = (self.distinct(items), states.div_ceil(64));
        items.iter().for_each(|&item| self.narrow(|store| store.restrict(item, 1, symbols as i64)));
        let layer = |has: &dyn Fn(i64) -> bool| {
            let mut layer = vec![0; words];
            (0..states)
                .filter(|&it| has(it as i64 + 1))
                .for_each(|it| layer[it / 64] |= 1 << (it % 64));
            layer
        };
        let layers = [
            layer(&|it| it == start),
            layer(&|_| true).repeat(items.len() - 1),
            layer(&|it| accepting.has(it)),
        ];
        let (layers, seen) =
            (self.store.add_cells(layers.concat()), self.store.add_cells(vec![0; items.len()]));
        let wakes = items.iter().copied().map(Wake::Any);
        self.add(
            Regular { items: items[..].into(), arcs, words, layers, seen },
            Priority::Quadratic,
            wakes,
        );
    }
}
