//! Refutes constraints such as x < y with y < x at once, where their bounds would creep for ever.

use super::propagator::Propagator;
use crate::store::{Cause, Narrowed, Side, Store, Wipeout};

/// Fails if the precedences of some propagators form a cycle whose gaps add up to more than 0. The method is
/// Bellman and Ford's.
pub(super) fn refute<'a>(
    propagators: impl Iterator<Item = &'a (Box<dyn Propagator>, Cause)>,
    store: &mut Store,
) -> Narrowed {
    let mut arcs = Vec::new();
    for (propagator, cause) in propagators {
        propagator.precedences(store, &mut |a, b, gap| arcs.extend([(b, a, gap), (-a, -b, gap)]));
        store.cause = *cause;
    }
    arcs.sort_unstable();
    arcs.dedup();
    let mut sides = Vec::from_iter(arcs.iter().map(|arc| arc.0));
    sides.dedup();
    let place = |side: Side| sides.binary_search(&side).ok();
    let arcs =
        Vec::from_iter(arcs.iter().filter_map(|it| Some((place(it.0)?, place(it.1)?, it.2))));
    let mut longest = vec![0i128; sides.len()];
    for _ in 0..=sides.len() {
        let mut has_grown = false;
        for &(from, to, gap) in &arcs {
            let length = longest[from] + i128::from(gap);
            has_grown |= length > longest[to];
            longest[to] = longest[to].max(length);
        }
        if !has_grown {
            return Ok(());
        }
    }
    Err(Wipeout::UNNAMED)
}
