//! The 1-tree bound of Held and Karp (1970).
//!
//! The rest of a tour is a path through the unvisited cities, so it is also a spanning tree of
//! them. A minimum spanning tree therefore bounds it, together with the cheapest roads in from the
//! end of the path and out to its start. Subgradient ascent then adjusts penalties for entering and
//! leaving each city, which push the tree towards a path and raise the bound.

use super::Tsp;

/// The most iterations of subgradient ascent, and the most roads that they may examine in all.
const AT_THE_ROOT: (usize, usize) = (1000, 60_000_000);
const AT_A_NODE: (usize, usize) = (25, 400_000);

/// A lower bound on the rest of a tour.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bound {
    /// For each city, the Held-Karp penalties for leaving it and for entering it.
    penalties: Vec<[f64; 2]>,
    /// The bound. It is infinite if the unvisited cities cannot be connected.
    pub rest: f64,
    /// The least cost of a road from the end of the path, with its penalty.
    least_exit: f64,
}

/// The part of a tour that is still to be chosen: from `head`, through `cities`, to the start.
pub(super) struct Remainder<'a> {
    pub tsp: &'a Tsp,
    pub is_symmetric: bool,
    pub head: usize,
    /// The unvisited cities. There is at least one.
    pub cities: Vec<usize>,
    /// Returns true if the ascent must end with the bound that it has.
    pub stop: &'a dyn Fn() -> bool,
}

impl Bound {
    pub(super) fn none(cities: usize) -> Self {
        Self { penalties: vec![[0.0; 2]; cities], rest: 0.0, least_exit: 0.0 }
    }

    /// A bound that prunes nothing, but keeps the penalties for later nodes.
    pub(super) fn unknown(self) -> Self {
        Self { rest: f64::NEG_INFINITY, ..self }
    }

    /// The cost of the road from the end of the path to this city, with its penalty.
    pub(super) fn exit(&self, tsp: &Tsp, head: usize, city: usize) -> f64 {
        tsp.length(head, city) + self.penalties[city][1]
    }

    /// The bound if the path must go on to this city.
    pub(super) fn by_way_of(&self, tsp: &Tsp, head: usize, city: usize) -> f64 {
        let bound = self.rest - self.least_exit + self.exit(tsp, head, city);
        if bound.is_nan() { f64::INFINITY } else { bound }
    }
}

impl Remainder<'_> {
    /// Raises the bound, starting from the penalties of `from`, and stops once it passes `enough`.
    /// `effort` says whether this is the root, which gets more iterations. If it is `None`, the
    /// penalties are applied but not adjusted.
    pub(super) fn bound(&self, from: &Bound, enough: Option<f64>, effort: Option<bool>) -> Bound {
        let (rounds, roads) =
            effort.map_or((1, 0), |is_root| if is_root { AT_THE_ROOT } else { AT_A_NODE });
        let rounds = rounds.min(roads / self.cities.len().pow(2)).max(1);
        let (mut now, mut subgradient) = (from.clone(), vec![[0; 2]; from.penalties.len()]);
        let mut best = Bound { rest: f64::NEG_INFINITY, ..from.clone() };
        // The steps shrink to a hundredth at the root, and to a tenth below it.
        let (mut step_scale, shrinking) =
            (1.5, if effort == Some(true) { 0.01f64 } else { 0.1 }.powf(1.0 / rounds as f64));
        for _ in 0..rounds {
            self.tree(&mut now, &mut subgradient);
            if now.rest > best.rest {
                best.clone_from(&now);
            }
            if self.is_symmetric {
                self.cities.iter().for_each(|&city| {
                    subgradient[city] = [subgradient[city][0] + subgradient[city][1]; 2]
                });
            }
            let squares: i32 =
                self.cities.iter().flat_map(|&city| subgradient[city]).map(|it| it * it).sum();
            if squares == 0
                || (self.stop)()
                || now.rest.is_infinite()
                || enough.is_some_and(|enough| now.rest > enough)
            {
                break;
            }
            let aim = enough.unwrap_or(best.rest + 0.02 * best.rest.abs()) + 1.0;
            let step = step_scale * (aim - now.rest) / f64::from(squares)
                * if self.is_symmetric { 2.0 } else { 1.0 };
            for &city in &self.cities {
                (0..2).for_each(|way| {
                    now.penalties[city][way] += step * f64::from(subgradient[city][way])
                });
            }
            step_scale *= shrinking;
        }
        best
    }

    /// Finds the minimum spanning tree by Prim's algorithm, with each road taken in its cheaper
    /// direction. `subgradient` becomes the number of times that each city is left and entered,
    /// less one.
    fn tree(&self, bound: &mut Bound, subgradient: &mut [[i32; 2]]) {
        let (tsp, penalties) = (self.tsp, &bound.penalties);
        let cheapest = |cost: &dyn Fn(usize) -> f64| {
            let costs = self.cities.iter().map(|&city| (cost(city), city));
            costs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
        };
        let (exit, first) = cheapest(&|city| tsp.length(self.head, city) + penalties[city][1]);
        let (home, last) = cheapest(&|city| tsp.length(city, 0) + penalties[city][0]);
        self.cities.iter().for_each(|&city| subgradient[city] = [-1; 2]);
        subgradient[first][1] += 1;
        subgradient[last][0] += 1;

        let mut total =
            exit + home - self.cities.iter().flat_map(|&city| penalties[city]).sum::<f64>();
        // Each city outside the tree, with its cheapest road to it.
        let mut outside: Vec<(usize, f64, [usize; 2])> =
            self.cities[1..].iter().map(|&city| (city, f64::INFINITY, [city; 2])).collect();
        let mut newest = self.cities[0];
        while !outside.is_empty() {
            let mut nearest = (f64::INFINITY, 0);
            for (place, (city, cost, ends)) in outside.iter_mut().enumerate() {
                for [from, to] in [[newest, *city], [*city, newest]]
                    .into_iter()
                    .take(2 - usize::from(self.is_symmetric))
                {
                    let road = tsp.length(from, to) + penalties[from][0] + penalties[to][1];
                    if road < *cost {
                        (*cost, *ends) = (road, [from, to]);
                    }
                }
                nearest = if *cost < nearest.0 { (*cost, place) } else { nearest };
            }
            let (city, cost, [from, to]) = outside.swap_remove(nearest.1);
            subgradient[from][0] += 1;
            subgradient[to][1] += 1;
            (newest, total) = (city, total + cost);
        }
        // Rounding must never lift a bound above the truth.
        let size = total.abs()
            + self.cities.iter().flat_map(|&city| penalties[city]).map(f64::abs).sum::<f64>();
        bound.rest = if total.is_finite() { total - 1e-11 * size - 1e-6 } else { f64::INFINITY };
        bound.least_exit = exit;
    }
}
