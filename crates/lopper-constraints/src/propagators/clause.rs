//! Logic: clauses, and the parity of some literals.

use crate::network::{Builder, Outcome, Priority, Propagated, Propagator, Wake};
use crate::store::{Literal, Store, Wipeout};

/// A longer clause watches two of its literals.
const MOST_SCANNED: usize = 8;

struct Short(Box<[Literal]>);

impl Propagator for Short {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let mut open = self.0.iter().copied().filter(|&it| !store.is_false(it));
        match (open.next().ok_or(Wipeout::UNNAMED)?, open.next()) {
            (only, None) => store.set_true(only).map(|()| Outcome::Entailed),
            (a, Some(b)) if store.is_true(a) || store.is_true(b) => Ok(Outcome::Entailed),
            _ => Ok(Outcome::Fixpoint),
        }
    }
}

/// It watches its first and its last literal that are not false, as in Zhang and Stickel's head and tail lists.
struct Long {
    literals: Box<[Literal]>,
    /// The two cells with their places.
    ends: usize,
}

impl Propagator for Long {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let mut places = store.cell(self.ends) as usize..store.cell(self.ends + 1) as usize + 1;
        let is_possible = |&place: &usize| !store.is_false(self.literals[place]);
        let head = places.find(is_possible).ok_or(Wipeout::UNNAMED)?;
        let Some(tail) = places.rfind(is_possible) else {
            return store.set_true(self.literals[head]).map(|()| Outcome::Entailed);
        };
        if store.is_true(self.literals[head]) || store.is_true(self.literals[tail]) {
            return Ok(Outcome::Entailed);
        }
        store.write(self.ends, head as u64);
        store.write(self.ends + 1, tail as u64);
        Ok(Outcome::Fixpoint)
    }
}

struct Odd(Box<[Literal]>);

impl Propagator for Odd {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let (mut open, mut is_odd) = (None, false);
        for &literal in &self.0 {
            is_odd ^= store.is_true(literal);
            if !store.is_fixed(literal.0.var()) && open.replace(literal).is_some() {
                return Ok(Outcome::Fixpoint);
            }
        }
        match open {
            Some(last) => {
                store.set_true(if is_odd { !last } else { last }).map(|()| Outcome::Fixpoint)
            }
            None => is_odd.then_some(Outcome::Fixpoint).ok_or(Wipeout::UNNAMED),
        }
    }
}

impl Builder {
    /// At least one of the literals is true.
    pub fn clause(&mut self, mut literals: Vec<Literal>) {
        literals.retain(|&it| !self.store.is_false(it));
        literals.sort_unstable();
        literals.dedup();
        if literals.iter().any(|&it| self.store.is_true(it))
            || literals.windows(2).any(|it| it[0] == !it[1])
        {
            return;
        }
        let wakes = literals.iter().map(|&it| Wake::if_true(!it));
        match literals[..] {
            [] => self.fail(),
            [only] => self.require(only),
            [a, b] => {
                self.pairs.push([a, b]);
                self.imply(!a, b);
            }
            _ if literals.len() <= MOST_SCANNED => {
                self.add(Short(literals[..].into()), Priority::Constant, wakes)
            }
            _ => {
                let ends = self.store.add_cells([0, literals.len() as u64 - 1]);
                self.add(Long { literals: literals[..].into(), ends }, Priority::Constant, wakes);
            }
        }
    }

    /// If `condition` is true, so is one of the literals.
    pub fn imply_any(&mut self, condition: Literal, literals: &[Literal]) {
        self.clause([literals, &[!condition]].concat());
    }

    /// If `condition` is true, each of the literals is false.
    pub fn imply_none(&mut self, condition: Literal, literals: &[Literal]) {
        literals.iter().for_each(|&literal| self.imply(condition, !literal));
    }

    /// `truth` is true just when one of the literals is.
    pub fn reify_any(&mut self, truth: Literal, literals: &[Literal]) {
        self.imply_none(!truth, literals);
        self.imply_any(truth, literals);
    }

    /// An odd number of the literals are true.
    pub fn odd(&mut self, literals: &[Literal]) {
        let wakes = literals.iter().map(|it| Wake::Fixed(it.0.var()));
        self.add(Odd(literals.into()), Priority::Constant, wakes);
    }
}
