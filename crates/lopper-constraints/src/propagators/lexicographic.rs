//! One list that comes before another in dictionary order, after Frisch, Hnich, Kiziltan, Miguel and Walsh.

use crate::network::{Builder, Outcome, Priority, Propagated, Propagator, Wake};
use crate::store::{Side, Store, Var, Wipeout};

struct Lexicographic {
    pairs: Box<[(Side, Side)]>,
    /// Whether it holds if every pair is equal.
    allows_a_tie: bool,
    /// The cell with the number of pairs, from the first, that are fixed and equal.
    tied: usize,
}

impl Propagator for Lexicographic {
    fn propagate(&self, store: &mut Store) -> Propagated {
        for (place, &(a, b)) in self.pairs.iter().enumerate().skip(store.cell(self.tied) as usize) {
            if store.lower(a) != store.upper(b) {
                let mut gaps =
                    self.pairs[place + 1..].iter().map(|&(a, b)| store.upper(b) - store.lower(a));
                let may_tie = gaps.find(|&gap| gap != 0).map_or(self.allows_a_tie, |gap| gap > 0);
                store.write(self.tied, place as u64);
                store.set_upper(a, store.upper(b) - i64::from(!may_tie))?;
                store.set_lower(b, store.lower(a) + i64::from(!may_tie))?;
                return Ok(if store.upper(a) < store.lower(b) {
                    Outcome::Entailed
                } else {
                    Outcome::Unsettled
                });
            }
            store.set_upper(a, store.upper(b))?;
            store.set_lower(b, store.lower(a))?;
        }
        self.allows_a_tie.then_some(Outcome::Entailed).ok_or(Wipeout::UNNAMED)
    }
}

impl Builder {
    pub fn lexicographic(&mut self, first: &[Var], second: &[Var], is_strict: bool) {
        let allows_a_tie = first.len() + usize::from(is_strict) <= second.len();
        let pairs = first.iter().zip(second).filter(|it| it.0 != it.1);
        let pairs = Vec::from_iter(pairs.map(|(&a, &b)| (Side::of(a), Side::of(b))));
        let wakes = pairs.iter().flat_map(|&(a, b)| [a, -b].map(Wake::Lower));
        let tied = self.store.add_cells([0]);
        self.add(
            Lexicographic { pairs: pairs[..].into(), allows_a_tie, tied },
            Priority::Linear,
            wakes,
        );
    }
}
