//! Hall intervals, for domains too wide for a word. The idea is that of López-Ortiz, Quimper, Tromp and van Beek.
//!
//! Each term, in order of its upper bound, takes the least value that is free. A run of taken values that ends at
//! that bound is a Hall interval.

use crate::network::{Outcome, Propagated};
use crate::store::{Narrowed, Side, Store, Var, Wipeout};

/// A value that some term will take.
#[derive(Clone, Copy)]
struct Slot {
    value: i64,
    /// A later slot of the same run, or itself if it is the last; `None` while it is free.
    next: Option<usize>,
    /// For the last of a run, the first value of that run.
    start: i64,
}

/// The last slot of the run that a taken slot is in.
fn end_of_run(slots: &mut [Slot], mut slot: usize) -> usize {
    while let Some(next) = slots[slot].next.filter(|&it| it != slot) {
        slots[slot].next = slots[next].next;
        slot = next;
    }
    slot
}

fn raise_lower_bounds(terms: &[(Side, i64)], store: &mut Store) -> Narrowed {
    let mut by_lower =
        Vec::from_iter(terms.iter().zip(0..).map(|(it, place)| (store.lower(it.0) + it.1, place)));
    by_lower.sort_unstable();
    let (mut slots, mut homes) = (Vec::<Slot>::with_capacity(terms.len()), vec![0; terms.len()]);
    for (lower, place) in by_lower {
        let value = slots.last().map_or(lower, |it| lower.max(it.value + 1));
        homes[place] = slots.len() - (value - lower) as usize;
        slots.push(Slot { value, next: None, start: value });
    }
    let mut by_upper =
        Vec::from_iter(terms.iter().zip(0..).map(|(it, place)| (store.upper(it.0) + it.1, place)));
    by_upper.sort_unstable();
    let mut halls: Vec<(i64, i64)> = Vec::new();
    for (upper, place) in by_upper {
        let (home, (side, offset)): (usize, _) = (homes[place], terms[place]);
        let slot = if slots[home].next.is_some() { end_of_run(&mut slots, home) + 1 } else { home };
        let (lower, value) = (slots[home].value, slots[slot].value);
        if value > upper {
            return Err(Wipeout::UNNAMED);
        } else if let Some(hall) =
            halls.get(halls.partition_point(|it| it.1 < lower)).filter(|it| it.0 <= lower)
        {
            store.set_lower(side, hall.1 + 1 - offset)?;
        }
        let is_taken = |at: usize, value: i64| {
            slots.get(at).is_some_and(|it| it.next.is_some() && it.value == value)
        };
        let (joins_before, joins_after) =
            (is_taken(slot.wrapping_sub(1), value - 1), is_taken(slot + 1, value + 1));
        let start = if joins_before { slots[slot - 1].start } else { value };
        slots[slot - usize::from(joins_before)].next = Some(slot);
        slots[slot].next = Some(slot + usize::from(joins_after));
        let end = end_of_run(&mut slots, slot);
        slots[end].start = start;
        if slots[end].value == upper {
            halls.truncate(halls.partition_point(|it| it.0 < start));
            halls.push((start, upper));
        }
    }
    Ok(())
}

pub(super) fn filter(terms: &[(Var, i64)], store: &mut Store) -> Propagated {
    for sign in [1, -1] {
        let side =
            |&(var, offset): &(Var, i64)| (Side::of(var).negated_if(sign < 0), sign * offset);
        raise_lower_bounds(&Vec::from_iter(terms.iter().map(side)), store)?;
    }
    Ok(Outcome::Unsettled)
}
