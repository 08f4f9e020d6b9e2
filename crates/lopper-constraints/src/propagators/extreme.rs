//! The greatest of some variables. The least is the greatest of their negatives.

use crate::network::{Builder, Outcome, Priority, Propagated, Propagator, Wake};
use crate::store::{Side, Store, Var};

struct Maximum<Items> {
    result: Side,
    items: Items,
}

impl<Items: AsRef<[Side]> + Send + Sync> Propagator for Maximum<Items> {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let (result, items) = (self.result, self.items.as_ref());
        let (mut low, mut high, mut second, mut highest) = (i64::MIN, i64::MIN, i64::MIN, items[0]);
        for &item in items {
            let upper = store.upper(item);
            low = low.max(store.lower(item));
            second = second.max(upper.min(high));
            highest = if upper > high { item } else { highest };
            high = high.max(upper);
        }
        store.set_lower(result, low)?;
        store.set_upper(result, high)?;
        let (floor, top) = (store.lower(result), store.upper(result));
        if top < high {
            items.iter().try_for_each(|&item| store.set_upper(item, top))?;
        }
        if second < floor {
            store.set_lower(highest, floor)?;
        }
        // A hole may have taken a bound further than was asked.
        Ok(match store.upper(highest) == top && store.lower(highest) <= floor && second <= top {
            _ if low == top => Outcome::Entailed,
            true => Outcome::Fixpoint,
            false => Outcome::Unsettled,
        })
    }

    fn precedences(&self, _: &Store, tell: &mut dyn FnMut(Side, Side, i64)) {
        self.items.as_ref().iter().for_each(|&item| tell(self.result, item, 0));
    }
}

impl Builder {
    /// `result` is the greatest of the items or, without `is_greatest`, the least.
    pub fn extreme(&mut self, is_greatest: bool, items: &[Var], result: Var) {
        let variables = self.distinct(&[items, &[result]].concat());
        let mut items =
            Vec::from_iter(variables.iter().map(|&it| Side::of(it).negated_if(!is_greatest)));
        let wakes = variables.into_iter().map(Wake::Bounds);
        match (items.pop(), &items[..]) {
            (Some(result), &[a, b]) => {
                self.add(Maximum { result, items: [a, b] }, Priority::Constant, wakes)
            }
            (Some(result), [_, ..]) => self.add(Maximum { result, items }, Priority::Linear, wakes),
            _ => self.fail(),
        }
    }
}
