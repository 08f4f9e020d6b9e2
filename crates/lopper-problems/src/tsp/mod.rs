//! The travelling salesperson.

mod matrix;
mod one_tree;
mod polish;
mod strong;
mod textbook;
mod tsplib;

pub use strong::Strong;

use crate::decimal::{Decimal, Scale};
use lopper::Cost;
use lopper_view::scene::{Ground, Scene};
use lopper_view::{Error, Script};

const MOST_CITIES: usize = 1000;

const NO_ROAD: i64 = i64::MAX;

/// With more cities, only the roads that are taken are drawn, and without their costs.
const MOST_WITH_ROADS: usize = 16;

const SCRIPT: Script = Script {
    name: "travel",
    level: "k",
    done: "this is the best tour yet",
    each: "city c not yet visited",
    refused: "no road leads to c",
    choose: "go on to c",
    undo: "step back from c",
};

/// Tours from the first city. Costs may differ by direction, so a tour and its reverse are two.
#[derive(Clone, Debug)]
pub struct Tsp {
    cities: usize,
    /// From each city to each, row by row.
    costs: Vec<i64>,
    scale: Scale,
    /// Where each city is on a map, if the file says.
    places: Vec<(f64, f64)>,
}

impl Tsp {
    /// Reads a TSPLIB file, or a plain matrix in which `inf` or `-` means no road.
    ///
    /// # Errors
    /// If it is neither, or has more than 1,000 cities.
    pub fn read(text: &str) -> Result<Self, Error> {
        if tsplib::is_tsplib(text) { tsplib::read(text) } else { matrix::read(text) }
    }

    fn new(cities: usize, mut costs: Vec<Option<Decimal>>) -> Result<Self, Error> {
        // Files fill the diagonal with anything, some with a number too large for a cost.
        costs.iter_mut().step_by(cities + 1).for_each(|cost| *cost = None);
        let scale = Scale::of(costs.iter().flatten().copied());
        let units = |cost: Option<Decimal>| cost.map_or(Ok(NO_ROAD), |cost| cost.in_units(scale));
        let costs = costs.into_iter().map(units).collect::<Result<_, _>>()?;
        Ok(Self { cities, costs, scale, places: Vec::new() })
    }

    pub(crate) fn size(&self) -> usize {
        self.cities
    }

    pub(crate) fn first(&self, cities: usize) -> Self {
        let rows = self.costs.chunks(self.cities).take(cities);
        let costs = rows.flat_map(|row| &row[..cities]).copied().collect();
        Self {
            cities,
            costs,
            scale: self.scale,
            places: self.places.iter().take(cities).copied().collect(),
        }
    }

    fn road(&self, from: usize, to: usize) -> Option<Cost> {
        Some(self.costs[from * self.cities + to]).filter(|&cost| cost != NO_ROAD).map(Cost::from)
    }

    /// A road's cost, or infinity. A cost has few enough digits to be exact.
    #[inline]
    fn length(&self, from: usize, to: usize) -> f64 {
        let cost = self.costs[from * self.cities + to];
        if cost == NO_ROAD { f64::INFINITY } else { cost as f64 }
    }

    fn is_symmetric(&self) -> bool {
        (0..self.cities).all(|from| (0..from).all(|to| self.road(from, to) == self.road(to, from)))
    }

    fn tour_cost(&self, tour: &[usize]) -> Cost {
        let legs = tour.iter().zip(tour[1..].iter().chain([&0]));
        legs.filter_map(|(&from, &to)| self.road(from, to)).sum()
    }

    fn scene_of(&self, path: &[usize]) -> Scene {
        let path: Vec<usize> =
            path.iter().copied().chain((path.len() == self.cities).then_some(0)).collect();
        let legs =
            path.windows(2).filter_map(|leg| Some((leg[0], leg[1], self.road(leg[0], leg[1])?)));
        let caption =
            format!("cost {}", self.scale.write(legs.clone().map(|(.., cost)| cost).sum()));
        let mut edges = Vec::new();
        if self.cities <= MOST_WITH_ROADS {
            let pairs = (0..self.costs.len()).map(|road| (road / self.cities, road % self.cities));
            let roads =
                pairs.filter(|&(from, to)| self.places.is_empty() && self.road(from, to).is_some());
            edges.extend(roads.map(|(from, to)| (from, to, String::new())));
            edges.extend(legs.map(|(from, to, cost)| (from, to, self.scale.write(cost))));
        }
        let ground =
            Ground::Graph { places: self.places.clone(), colours: vec![None; self.cities], edges };
        Scene { path, ringed: vec![0], caption, ..Scene::of(ground) }
    }
}
