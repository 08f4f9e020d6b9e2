//! Symmetry breaking for stops that are at one place, such as parcels for one address. All orders
//! of such stops cost the same, so only one order is searched.

use super::Tsp;
use crate::common::trail::Trail;

/// The places that have several stops.
#[derive(Clone, Debug)]
pub(super) struct Colocated {
    /// For each stop: the stops before and after it at its place.
    before: Vec<Option<usize>>,
    after: Vec<Option<usize>>,
    /// For each stop: the first at its place.
    first: Vec<usize>,
    /// For each first stop: whether some way through its place is cheaper than the direct road, so
    /// that a best tour might come there twice.
    is_shortcut: Vec<bool>,
    /// A relaxation in which every such shortcut may be taken freely. A bound on these costs needs
    /// only one stop of each place, and is far tighter than one that must span them all.
    pub relaxed: Tsp,
}

impl Colocated {
    /// `None` if no two stops are at one place, or if a cost is negative.
    pub(super) fn find(tsp: &Tsp) -> Option<Self> {
        let n = tsp.cities;
        let cost = |from: usize, to: usize| tsp.costs[from * n + to];
        let are_colocated = |a: usize, b: usize| {
            let is_same =
                |c| c == a || c == b || cost(a, c) == cost(b, c) && cost(c, a) == cost(c, b);
            cost(a, b) == 0 && cost(b, a) == 0 && (0..n).all(is_same)
        };
        let before: Vec<_> =
            (0..n).map(|stop| (0..stop).rfind(|&other| are_colocated(other, stop))).collect();
        if before.iter().all(Option::is_none) || tsp.costs.iter().any(|&cost| cost < 0) {
            return None;
        }
        let (mut after, mut first) = (vec![None; n], Vec::from_iter(0..n));
        for (stop, earlier) in (0..n).filter_map(|stop| Some((stop, before[stop]?))) {
            (after[earlier], first[stop]) = (Some(stop), first[earlier]);
        }
        let (mut relaxed, mut is_shortcut) = (tsp.clone(), vec![false; n]);
        for via in (0..n).filter(|&stop| first[stop] == stop && after[stop].is_some()) {
            let onward = relaxed.costs[via * n..][..n].to_vec();
            for from in (0..n).filter(|&from| first[from] != via) {
                let (there, row) =
                    (relaxed.costs[from * n + via], &mut relaxed.costs[from * n..][..n]);
                for to in (0..n).filter(|&to| to != from) {
                    row[to] = row[to].min(there.saturating_add(onward[to]));
                    is_shortcut[via] |=
                        cost(from, via).saturating_add(cost(via, to)) < cost(from, to);
                }
            }
        }
        Some(Self { before, after, first, is_shortcut, relaxed })
    }

    /// Whether some best tour may go on to this stop: it takes a place's stops in order, and all
    /// together unless the place is a shortcut.
    pub(super) fn allow(&self, trail: &Trail, stop: usize) -> bool {
        let head = trail.head().unwrap_or(0);
        let due = self.after[head]
            .filter(|&next| !trail.has(next) && !self.is_shortcut[self.first[head]]);
        due.is_none_or(|due| stop == due) && self.before[stop].is_none_or(|it| trail.has(it))
    }

    /// Whether the bound must span this stop. It spans the first stop of each place that is not yet
    /// visited.
    pub(super) fn is_required(&self, trail: &Trail, stop: usize) -> bool {
        self.before[stop].is_none()
            && std::iter::successors(Some(stop), |&it| self.after[it]).all(|it| !trail.has(it))
    }
}
