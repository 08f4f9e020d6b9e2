//! The number of different values that some variables take, which MiniZinc calls `nvalue`.

use super::member::Ranges;
use crate::network::{Builder, Outcome, Priority, Propagated, Propagator, Wake};
use crate::store::{Store, Var};

struct Variety {
    items: Box<[Var]>,
    total: Var,
}

/// The fewest values that meet each of some ranges.
fn fewest_to_meet(mut ranges: Vec<(i64, i64)>) -> i64 {
    ranges.sort_unstable_by_key(|it| it.1);
    let step =
        |(count, last), (low, high)| if low > last { (count + 1, high) } else { (count, last) };
    ranges.into_iter().fold((0, i64::MIN), step).0
}

impl Propagator for Variety {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let taken = Ranges::of(self.items.iter().filter_map(|&it| store.value(it)).collect());
        let count: i64 = taken.0.iter().map(|it| it.1 - it.0 + 1).sum();
        let open = Vec::from_iter(self.items.iter().copied().filter(|&it| !store.is_fixed(it)));
        let needs_another = |&&var: &&Var| !taken.meets(var, store);
        let others = open.iter().filter(needs_another).map(|&var| store.bounds(var));
        let most = count + open.len() as i64;
        store.restrict(self.total, count + fewest_to_meet(others.collect()), most)?;
        let allowed = match store.bounds(self.total) {
            (_, max) if max == count => taken,
            (min, _) if min == most => taken.complement(),
            _ => return Ok(Outcome::Unsettled),
        };
        open.iter().try_for_each(|&var| allowed.impose(var, store).map(drop))?;
        Ok(Outcome::Unsettled)
    }
}

impl Builder {
    pub fn variety(&mut self, items: &[Var], total: Var) {
        let wakes = items.iter().copied().map(Wake::Any).chain([Wake::Bounds(total)]);
        self.add(Variety { items: items.into(), total }, Priority::Quadratic, wakes);
    }
}
