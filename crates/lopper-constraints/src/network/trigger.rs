//! Implications between atoms. Most reified constraints of a flattened model come to these, so those that
//! wait on one variable share a propagator, and those that wait for a fixed value need none.

use super::propagator::{Outcome, Propagated, Propagator};
use crate::lists::Lists;
use crate::store::{Atom, Cause, Narrowed, Side, Store, Var, ones};

#[derive(Clone, Copy)]
pub(super) struct Consequence {
    pub atom: Atom,
    pub cause: Cause,
}

impl Consequence {
    #[inline(always)]
    pub fn draw(&self, store: &mut Store) -> Narrowed {
        store.cause = self.cause;
        store.apply(self.atom)
    }
}

/// The consequences of losing any of 64 values.
pub(super) struct OnLoss {
    var: Var,
    first: i64,
    /// The cell with a bit for each value whose consequences are still to come.
    waiting: usize,
    consequences: Lists<Consequence>,
}

impl OnLoss {
    /// The values are in order, and lie within 64 of each other.
    pub fn new(store: &mut Store, triggers: &[(Var, i64, Consequence)]) -> Self {
        let (var, first, _) = triggers[0];
        let entries = Vec::from_iter(triggers.iter().map(|it| ((it.1 - first) as usize, it.2)));
        let waiting = store.add_cells([entries.iter().fold(0, |all, it| all | 1 << it.0)]);
        let consequences = Lists::new(entries[entries.len() - 1].0 + 1, &entries);
        Self { var, first, waiting, consequences }
    }
}

impl Propagator for OnLoss {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let (waiting, window) = (store.cell(self.waiting), store.window(self.var, self.first));
        store.write(self.waiting, waiting & window);
        for lost in ones(waiting & !window) {
            self.consequences[lost].iter().try_for_each(|it| it.draw(store))?;
        }
        Ok(if waiting & window == 0 { Outcome::Entailed } else { Outcome::Unsettled })
    }
}

/// The consequences of a lower bound reaching each of some values, which are in order.
pub(super) struct OnRise {
    side: Side,
    /// The cell with the number that have been drawn.
    drawn: usize,
    consequences: Box<[(i64, Consequence)]>,
}

impl OnRise {
    pub fn new(store: &mut Store, triggers: &[(Side, i64, Consequence)]) -> Self {
        let consequences = triggers.iter().map(|it| (it.1, it.2)).collect();
        Self { side: triggers[0].0, drawn: store.add_cells([0]), consequences }
    }
}

impl Propagator for OnRise {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let (mut drawn, lower) = (store.cell(self.drawn) as usize, store.lower(self.side));
        while let Some((_, consequence)) = self.consequences.get(drawn).filter(|it| it.0 <= lower) {
            consequence.draw(store)?;
            drawn += 1;
        }
        store.write(self.drawn, drawn as u64);
        Ok(if drawn == self.consequences.len() { Outcome::Entailed } else { Outcome::Unsettled })
    }
}
