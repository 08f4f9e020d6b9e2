//! The bound of Held and Karp (1970). The rest of a tour is a tree on the cities left, with a road
//! in from the path and one out to its start. The least such tree bounds it, and tolls on entering
//! and leaving each city push that tree towards a path.

use super::Tsp;

/// The rounds of raising the bound, and the most roads that may be looked at in them.
const AT_THE_ROOT: (usize, usize) = (1000, 60_000_000);
const AT_A_NODE: (usize, usize) = (25, 400_000);

/// A bound on the rest of a tour.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bound {
    /// For each city: on leaving it, and on entering it.
    tolls: Vec<[f64; 2]>,
    /// Infinite if the cities left cannot be joined up.
    pub rest: f64,
    /// The least cost of a road from the end of the path, with its toll.
    least_exit: f64,
}

/// What a bound is sought for.
pub(super) struct Rest<'a> {
    pub tsp: &'a Tsp,
    pub is_symmetric: bool,
    pub head: usize,
    /// Not empty.
    pub cities: Vec<usize>,
    /// Whether to make do with the bound so far.
    pub stop: &'a dyn Fn() -> bool,
}

impl Bound {
    pub fn none(cities: usize) -> Self {
        Self { tolls: vec![[0.0; 2]; cities], rest: 0.0, least_exit: 0.0 }
    }

    /// One that says nothing, but keeps the tolls.
    pub fn unknown(self) -> Self {
        Self { rest: f64::NEG_INFINITY, ..self }
    }

    /// The cost of the road from the end of the path to this city, with its toll.
    pub fn exit(&self, tsp: &Tsp, head: usize, city: usize) -> f64 {
        tsp.length(head, city) + self.tolls[city][1]
    }

    /// The bound if the path must go on to this city.
    pub fn by_way_of(&self, tsp: &Tsp, head: usize, city: usize) -> f64 {
        let bound = self.rest - self.least_exit + self.exit(tsp, head, city);
        if bound.is_nan() { f64::INFINITY } else { bound }
    }
}

impl Rest<'_> {
    /// Starts from the tolls of `from`, and stops once the bound passes `enough`. Without `effort` it
    /// only applies those tolls.
    pub fn bound(&self, from: &Bound, enough: Option<f64>, effort: Option<bool>) -> Bound {
        let (rounds, roads) =
            effort.map_or((1, 0), |is_root| if is_root { AT_THE_ROOT } else { AT_A_NODE });
        let rounds = rounds.min(roads / self.cities.len().pow(2)).max(1);
        let (mut now, mut surplus) = (from.clone(), vec![[0; 2]; from.tolls.len()]);
        let mut best = Bound { rest: f64::NEG_INFINITY, ..from.clone() };
        // The steps shrink to a hundredth at the root, and to a tenth below it.
        let (mut pace, shrinking) =
            (1.5, if effort == Some(true) { 0.01f64 } else { 0.1 }.powf(1.0 / rounds as f64));
        for _ in 0..rounds {
            self.tree(&mut now, &mut surplus);
            if now.rest > best.rest {
                best.clone_from(&now);
            }
            if self.is_symmetric {
                self.cities
                    .iter()
                    .for_each(|&city| surplus[city] = [surplus[city][0] + surplus[city][1]; 2]);
            }
            let squares: i32 =
                self.cities.iter().flat_map(|&city| surplus[city]).map(|it| it * it).sum();
            if squares == 0
                || (self.stop)()
                || now.rest.is_infinite()
                || enough.is_some_and(|enough| now.rest > enough)
            {
                break;
            }
            let aim = enough.unwrap_or(best.rest + 0.02 * best.rest.abs()) + 1.0;
            let step = pace * (aim - now.rest) / f64::from(squares)
                * if self.is_symmetric { 2.0 } else { 1.0 };
            for &city in &self.cities {
                (0..2).for_each(|way| now.tolls[city][way] += step * f64::from(surplus[city][way]));
            }
            pace *= shrinking;
        }
        best
    }

    /// Prim's algorithm, with each road taken in its cheaper direction. `surplus` becomes the times
    /// that each city is left and entered, less the once that it should be.
    fn tree(&self, bound: &mut Bound, surplus: &mut [[i32; 2]]) {
        let (tsp, tolls) = (self.tsp, &bound.tolls);
        let cheapest = |cost: &dyn Fn(usize) -> f64| {
            let costs = self.cities.iter().map(|&city| (cost(city), city));
            costs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
        };
        let (exit, first) = cheapest(&|city| tsp.length(self.head, city) + tolls[city][1]);
        let (home, last) = cheapest(&|city| tsp.length(city, 0) + tolls[city][0]);
        self.cities.iter().for_each(|&city| surplus[city] = [-1; 2]);
        surplus[first][1] += 1;
        surplus[last][0] += 1;

        let mut total = exit + home - self.cities.iter().flat_map(|&city| tolls[city]).sum::<f64>();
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
                    let road = tsp.length(from, to) + tolls[from][0] + tolls[to][1];
                    if road < *cost {
                        (*cost, *ends) = (road, [from, to]);
                    }
                }
                nearest = if *cost < nearest.0 { (*cost, place) } else { nearest };
            }
            let (city, cost, [from, to]) = outside.swap_remove(nearest.1);
            surplus[from][0] += 1;
            surplus[to][1] += 1;
            (newest, total) = (city, total + cost);
        }
        // Rounding must never lift a bound above the truth.
        let size = total.abs()
            + self.cities.iter().flat_map(|&city| tolls[city]).map(f64::abs).sum::<f64>();
        bound.rest = if total.is_finite() { total - 1e-11 * size - 1e-6 } else { f64::INFINITY };
        bound.least_exit = exit;
    }
}
