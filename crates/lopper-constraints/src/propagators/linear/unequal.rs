//! A sum that differs from a number. That rules out a value only when one term is left.

use super::sum::Term;
use crate::network::{Outcome, Propagated, Propagator};
use crate::store::{Literal, Store};

pub(super) struct Unequal {
    pub condition: Literal,
    pub terms: Box<[Term<i128>]>,
    pub bound: i128,
}

impl Propagator for Unequal {
    fn propagate(&self, store: &mut Store) -> Propagated {
        if store.is_false(self.condition) {
            return Ok(Outcome::Entailed);
        }
        let (mut open, mut rest) = (None, self.bound);
        for term in &self.terms {
            if store.is_fixed(term.side.var()) {
                rest -= term.times * i128::from(store.lower(term.side));
            } else if open.replace(term).is_some() {
                return Ok(Outcome::Fixpoint);
            }
        }
        let Some(&Term { times, side }) = open else {
            return if rest == 0 { store.set_true(!self.condition) } else { Ok(()) }
                .map(|()| Outcome::Entailed);
        };
        let value = if times == 1 { Some(rest) } else { (rest % times == 0).then(|| rest / times) };
        let value = value.and_then(|it| i64::try_from([it, -it][side.sign()]).ok());
        if let Some(value) = value.filter(|_| store.is_true(self.condition)) {
            store.remove(side.var(), value)?;
        }
        Ok(if value.is_some_and(|it| store.has(side.var(), it)) {
            Outcome::Fixpoint
        } else {
            Outcome::Entailed
        })
    }
}
