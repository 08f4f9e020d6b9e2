//! The travelling salesperson.

mod file;
mod matrix;
mod one_tree;
mod points;
mod polish;
mod roads;
mod spec;
mod strong;
mod textbook;
mod tsplib;
mod twins;

pub use spec::{Heuristic, SPEC};

pub use file::{LAYOUTS, Layout};
pub use matrix::ZEROS;
pub use strong::Strong;
pub(crate) use tsplib::keyword;

use crate::read::Names;
use crate::read::number::{Decimal, Scale, Scaled};
use lopper::Cost;
use lopper_model::scene::{Ground, Scene};
use lopper_model::text::{counted, grouped};
use lopper_model::{Error, Reading, Script, scene};

/// A cost stays exact as a float, and a tour's sum fits 64 bits.
const MOST_DIGITS: i32 = 15;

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
    pub(crate) names: Names,
    source: Source,
}

/// What the costs came from.
#[derive(Clone, Debug)]
enum Source {
    Tsplib,
    Map(points::Map),
    Costs,
}

impl Tsp {
    /// `source` says what kind of file it was in.
    fn new(
        cities: usize,
        mut costs: Vec<Option<Decimal>>,
        names: Names,
        source: &str,
    ) -> Result<Reading<Self>, Error> {
        // Files fill the diagonal with anything, some with a number too large for a cost.
        costs.iter_mut().step_by(cities + 1).for_each(|cost| *cost = None);
        let given: Vec<Decimal> = costs.iter().flatten().copied().collect();
        let Scaled { scale, units, rounded } = Scaled::new(&given, MOST_DIGITS)?;
        let mut units = units.into_iter();
        let costs = costs
            .iter()
            .map(|cost| cost.and_then(|_| units.next()).map_or(NO_ROAD, |it| it as i64));
        let tsp = Self {
            cities,
            costs: costs.collect(),
            scale,
            places: Vec::new(),
            names,
            source: Source::Costs,
        };
        let rounding =
            rounded.map(|_| format!(", rounded to {}", counted(scale.places(), "decimal place")));
        let how = format!("{}, from {source}{}", tsp.description(), rounding.unwrap_or_default());
        Ok(Reading::new(tsp, how))
    }

    /// A step in words, to follow "Try".
    fn leg(&self, from: usize, to: usize, base: usize) -> String {
        format!("going from city {} to {}", self.names.of(from, base), self.names.of(to, base))
    }

    fn description(&self) -> String {
        format!("{} {}", grouped(self.cities), if self.cities == 1 { "city" } else { "cities" })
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
            names: self.names.first(cities),
            source: Source::Costs,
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
        let names = scene::Names::Rows(self.names.all().into());
        Scene { ground, path, ringed: vec![0], caption, names }
    }
}
