//! Finds an optimal load before the search, by Pisinger's expanding-core algorithm (1997).
//!
//! It starts from the greedy load. The *core* is a range of items around the first one that did not
//! fit, and it grows by one item at a time. Dynamic programming keeps every way to add or remove
//! the core's items, except those that another way dominates in both weight and value.

use super::Item;

/// These limits keep it to a second or two, and to some hundreds of megabytes.
const MOST_WORK: usize = 60_000_000;
const MOST_CHANGES: usize = 24_000_000;
const MOST_LOADS: usize = 2_000_000;

/// The cardinality bound is slow to compute, so it is used only after this much work.
const WORK_BEFORE_CARDINALITY_BOUND: usize = 100_000;

const NO_CHANGE: u32 = u32::MAX;

/// The best load that was found.
#[derive(Clone, Debug)]
pub(super) struct Best {
    /// For each item, by its number.
    pub taken: Vec<bool>,
    pub value: i128,
    /// No load is worth more. It equals `value` unless the work ran out.
    pub bound: i128,
}

#[derive(Clone, Copy)]
struct Load {
    weight: i128,
    value: i128,
    /// The last of its changes from the greedy load.
    change: u32,
}

/// Finds the best load. `items` must be sorted with the densest first. If `stop` returns true, it
/// returns the best load so far.
pub(super) fn best(items: &[Item], capacity: i128, stop: &dyn Fn() -> bool) -> Best {
    let mut best = Load { weight: 0, value: 0, change: NO_CHANGE };
    let fits = |item: &&Item| {
        let fits = best.weight + item.weight <= capacity;
        if fits {
            (best.weight, best.value) = (best.weight + item.weight, best.value + item.value);
        }
        fits
    };
    let greedy = items.iter().take_while(fits).count();
    // Each change is an item that was added or removed, with the index of the change before it.
    let mut changes: Vec<(u32, u32)> = Vec::new();
    let (mut loads, mut core, mut work, mut bound) = (vec![best], greedy..greedy, 0, None);
    let has_room =
        |work, loads, changes| work < MOST_WORK && loads < MOST_LOADS && changes < MOST_CHANGES;
    while !loads.is_empty()
        && core.len() < items.len()
        && bound != Some(best.value)
        && has_room(work, loads.len(), changes.len())
        && !stop()
    {
        let adds = core.start == 0 || core.end < items.len() && core.len().is_multiple_of(2);
        let (place, sign) = if adds { (core.end, 1) } else { (core.start - 1, -1) };
        core = core.start.min(place)..core.end.max(place + 1);
        let (next, previous) = (items.get(core.end), items[..core.start].last());
        // The next item outside the core bounds the value that a unit of weight can gain or lose.
        let may_win =
            |load: &Load, best: i128| match if load.weight <= capacity { next } else { previous } {
                Some(item) => {
                    (load.value - best - 1) * item.weight + (capacity - load.weight) * item.value
                        >= 0
                        && item.weight > 0
                }
                None => false,
            };
        let (more_weight, more_value) = (sign * items[place].weight, sign * items[place].value);
        let moved = loads.iter().map(|&it| Load {
            weight: it.weight + more_weight,
            value: it.value + more_value,
            ..it
        });
        let (mut kept, mut moved) = (loads.iter().copied().peekable(), moved.peekable());
        let (mut merged, mut greatest_value) = (Vec::with_capacity(loads.len()), i128::MIN);
        loop {
            let key = |load: &Load| (load.weight, -load.value);
            let changed =
                moved.next_if(|moved| kept.peek().is_none_or(|kept| key(moved) < key(kept)));
            let Some(mut load) = changed.or_else(|| kept.next()) else { break };
            let is_best = load.weight <= capacity && load.value > best.value;
            if load.value > greatest_value && (is_best || may_win(&load, best.value)) {
                if changed.is_some() {
                    changes.push((place as u32, load.change));
                    load.change = changes.len() as u32 - 1;
                }
                best = if is_best { load } else { best };
                merged.push(load);
            }
            greatest_value = greatest_value.max(load.value);
        }
        (work, loads) = (work + loads.len(), merged);
        bound = bound.or_else(|| {
            (work > WORK_BEFORE_CARDINALITY_BOUND).then(|| cardinality_bound(items, capacity))
        });
    }

    let mut taken = vec![false; items.len()];
    items[..greedy].iter().for_each(|item| taken[item.number] = true);
    for &(place, _) in
        std::iter::successors(changes.get(best.change as usize), |it| changes.get(it.1 as usize))
    {
        taken[items[place as usize].number] ^= true;
    }
    let is_proved = loads.is_empty() || core.len() == items.len();
    let bound = if is_proved { best.value } else { bound.unwrap_or(i128::MAX) };
    Best { taken, value: best.value, bound }
}

/// An upper bound from the greatest number of items that can fit (Martello and Toth, 1997). That
/// constraint is relaxed with a Lagrangian multiplier, which is found by bisection. The bound
/// settles instances in which each value is the weight plus a constant.
fn cardinality_bound(items: &[Item], capacity: i128) -> i128 {
    let mut weights: Vec<i128> = items.iter().map(|item| item.weight).collect();
    weights.sort_unstable();
    let sums = weights.iter().scan(0, |sum, weight| {
        *sum += weight;
        Some(*sum)
    });
    let most = sums.take_while(|&sum| sum <= capacity).count() as i128;
    // Returns the bound, and whether more than `most` items go in, whole or in part.
    let relaxed_bound = |multiplier: i128| {
        let mut worthwhile: Vec<Item> = items
            .iter()
            .map(|&it| Item { value: it.value - multiplier, ..it })
            .filter(|it| it.value > 0)
            .collect();
        worthwhile.sort_unstable_by(Item::by_density);
        let (mut value, mut room) = (multiplier * most, capacity);
        for (item, count) in worthwhile.iter().zip(1..) {
            if item.weight > room {
                return (value + item.value * room / item.weight, count > most && room > 0);
            }
            (value, room) = (value + item.value, room - item.weight);
        }
        (value, false)
    };
    let (mut low, mut high) = (0, items.iter().map(|item| item.value).max().unwrap_or(0));
    while high - low > 1 {
        let middle = (low + high) / 2;
        if relaxed_bound(middle).1 { low = middle } else { high = middle }
    }
    relaxed_bound(low).0.min(relaxed_bound(high).0)
}
