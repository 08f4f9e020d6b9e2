//! The travelling salesperson: find the cheapest tour that visits every city once.
//!
//! `textbook` bounds a tour by the reduced cost matrix. `strong` is the model for solving: it uses
//! the Held-Karp bound of `one_tree`, a first tour from `local_search`, and the symmetry breaking
//! of `colocated`.

mod answer;
mod colocated;
mod describe;
mod local_search;
mod one_tree;
mod read;
mod strong;
mod textbook;

use crate::common::fields::DECIMAL;
use crate::common::read::Names;
use crate::common::read::number::{Decimal, Scale, Scaled};
use lopper::Cost;
use lopper_model::input::{Input, TEXT, names};
use lopper_model::text::{counted, grouped};
use lopper_model::{AnyModel, Error, Field, Instance, IsDue, Kind, Reading, Spec, Style};
use read::LAYOUTS;
use read::matrix::ZEROS;
use read::points;
use strong::Strong;

lopper_model::heuristics! {
    Symmetry "symmetry": "Symmetry breaking: visit the stops at one place together, and in order.",
    OneTree "one-tree": "Use the Held-Karp bound, which is a 1-tree with a penalty on each city.",
    Guide "guide": "Try first the tour that a local search has found.",
}

const MEANINGS: Kind = Kind::Choice(&names(&ZEROS));

/// The declaration of `tsp`.
pub static SPEC: Spec = Spec {
    title: "Travelling salesperson",
    summary: "Find the shortest tour of some cities",
    fields: &[
        Field::positional(TEXT, Kind::File, "FILE")
            .help(
                "The cities. The file may be a square matrix of costs, a list of coordinates, a list \
                 of roads, or in TSPLIB's format",
            )
            .label("A matrix of costs, or each city's coordinates"),
        Field::flag("layout", Kind::Choice(&names(&LAYOUTS)), "LAYOUT")
            .help("Say what the rows are, where the file could be read in two ways")
            .reading("Layout"),
        Field::flag("zero", MEANINGS, "MEANING")
            .help("Say whether a 0 between two places in a matrix is a cost or a missing road")
            .reading("Zero"),
        Field::flag("negative", MEANINGS, "MEANING")
            .help("Say whether a negative number, such as -1, is a cost or a missing road")
            .reading("Negative"),
        DECIMAL,
    ],
    examples: &[&[(TEXT, "0 7 12 5 9\n7 0 4 11 6\n12 4 0 8 13\n5 11 8 0 3\n9 6 13 3 0")]],
    heuristics: Heuristic::ALL,
    ..Spec::new("tsp", |input| Tsp::read(input).map(Reading::boxed))
};

/// With this many digits, a cost is exact as a float, and the cost of a tour fits 64 bits.
const MOST_DIGITS: i32 = 15;

const MOST_CITIES: usize = 1000;

const NO_ROAD: i64 = i64::MAX;

/// Some cities and the costs between them. Every tour starts at the first city. Costs may differ by
/// direction, so a tour and its reverse count as two solutions.
#[derive(Clone, Debug)]
struct Tsp {
    cities: usize,
    /// The cost from each city to each other, row by row.
    costs: Vec<i64>,
    scale: Scale,
    /// Where each city is on a map, if the file says.
    places: Vec<(f64, f64)>,
    names: Names,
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
    /// Builds an instance from its costs. `source` names the kind of file that they came from.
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

    fn description(&self) -> String {
        format!("{} {}", grouped(self.cities), if self.cities == 1 { "city" } else { "cities" })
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
}

impl Instance for Tsp {
    fn model(&self, style: Style, is_due: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(match style.heuristics.is_empty() {
            true => Box::new(self.clone().within_the_textbook_limit()?),
            false => Box::new(Strong::new(self.clone(), style.heuristics, is_due)),
        })
    }

    /// A tour is only followed, so the limit on the textbook's search does not apply.
    fn model_to_mark(&self, _: Style) -> Result<Box<dyn AnyModel>, Error> {
        Ok(Box::new(self.clone()))
    }

    fn essentials(&self, input: &Input) -> Input {
        self.write_fields(input)
    }

    fn own_names(&self) -> Option<&[String]> {
        self.names.given()
    }

    fn size(&self) -> Option<usize> {
        Some(self.cities)
    }

    fn smaller(&self, cities: usize) -> Option<Box<dyn Instance>> {
        let rows = self.costs.chunks(self.cities).take(cities);
        let costs = rows.flat_map(|row| &row[..cities]).copied().collect();
        Some(Box::new(Self {
            cities,
            costs,
            scale: self.scale,
            places: self.places.iter().take(cities).copied().collect(),
            names: self.names.first(cities),
            source: Source::Costs,
        }))
    }
}
