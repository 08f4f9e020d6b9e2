//! Successors that form one cycle. A node that is its own successor is left out of it.

use crate::network::{Builder, Outcome, Priority, Propagated, Propagator, Wake};
use crate::store::{Atom, Narrowed, Store, Var, Wipeout, ones};

struct Circuit {
    successors: Box<[Var]>,
    /// The number of the first node.
    first: i64,
}

impl Circuit {
    fn number(&self, node: usize) -> i64 {
        self.first + node as i64
    }

    fn is_needed(&self, node: usize, store: &Store) -> bool {
        !store.has(self.successors[node], self.number(node))
    }

    /// A path may not close while a node that is needed lies outside it, as Caseau and Laburthe saw.
    fn keep_paths_open(&self, needed: usize, store: &mut Store) -> Narrowed {
        let next = Vec::from_iter(
            self.successors.iter().map(|&it| store.value(it).map(|it| (it - self.first) as usize)),
        );
        let mut is_entered = vec![false; next.len()];
        if next.iter().flatten().any(|&node| std::mem::replace(&mut is_entered[node], true)) {
            return Err(Wipeout::UNNAMED);
        }
        for start in (0..next.len()).filter(|&it| !is_entered[it] && next[it].is_some()) {
            let path = std::iter::successors(Some(start), |&node| next[node]);
            let (end, length) = path.fold((start, 0), |so_far, node| (node, so_far.1 + 1));
            if length < needed {
                store.remove(self.successors[end], self.number(start))?;
            }
        }
        Ok(())
    }

    /// Leaves out each node that cannot both be reached from `root` and lead back to it.
    fn keep_connected(&self, root: usize, store: &mut Store) -> Narrowed {
        let (nodes, words) = (self.successors.len(), self.successors.len().div_ceil(64));
        let mut arcs = Vec::with_capacity(nodes * words);
        for &var in &self.successors {
            arcs.extend((0..words).map(|word| store.window(var, self.number(64 * word))));
        }
        let (mut reached, mut order) = (vec![0u64; words], Vec::with_capacity(nodes));
        reached[root / 64] = 1 << (root % 64);
        let mut returns = reached.clone();
        order.push(root);
        for done in 0..nodes {
            let Some(&node) = order.get(done) else { break };
            for (word, known) in reached.iter_mut().enumerate() {
                order.extend(ones(arcs[node * words + word] & !*known).map(|bit| 64 * word + bit));
                *known |= arcs[node * words + word];
            }
        }
        // The farthest nodes come first, so a few passes are enough.
        order.reverse();
        order.pop();
        loop {
            let before = order.len();
            order.retain(|&node| {
                let leads_back = returns.iter().zip(&arcs[node * words..]).any(|(a, b)| a & b != 0);
                returns[node / 64] |= u64::from(leads_back) << (node % 64);
                !leads_back
            });
            if order.len() == before {
                break;
            }
        }
        let mut outside = (0..nodes).filter(|node| returns[node / 64] >> (node % 64) & 1 == 0);
        outside.try_for_each(|node| store.fix(self.successors[node], self.number(node)))
    }
}

impl Propagator for Circuit {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let mut needed = (0..self.successors.len()).filter(|&node| self.is_needed(node, store));
        if let (Some(root), others) = (needed.next(), needed.count()) {
            self.keep_paths_open(1 + others, store)?;
            if !store.has_changes() {
                self.keep_connected(root, store)?;
            }
        }
        Ok(Outcome::Unsettled)
    }
}

impl Builder {
    /// The nodes are numbered from `first`. With `is_whole`, none is left out.
    pub fn circuit(&mut self, successors: &[Var], first: i64, is_whole: bool) {
        let last = first + successors.len() as i64 - 1;
        for (node, &var) in (first..).zip(successors) {
            self.narrow(|store| store.restrict(var, first, last));
            if is_whole {
                self.require(!Atom::equal(var, node));
            }
        }
        self.all_different(&Vec::from_iter(successors.iter().map(|&var| (var, 0))));
        let wakes = successors.iter().copied().map(Wake::Any);
        self.add(Circuit { successors: successors.into(), first }, Priority::Quadratic, wakes);
    }
}
