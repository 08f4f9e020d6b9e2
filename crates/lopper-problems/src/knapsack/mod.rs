//! The 0/1 knapsack: choose the items of greatest total value that fit within a capacity.
//!
//! The engine minimises, so the cost of a load is its value negated, as in Horowitz and Sahni.
//! Costs count small parts of a value's unit, so that the textbook's bound can keep its fraction.

mod answer;
mod describe;
mod expanding_core;
mod model;
mod read;

use crate::common::fields::DECIMAL;
use crate::common::read::Names;
use crate::common::read::number::Scale;
use lopper_model::input::{Input, TEXT, names};
use lopper_model::{
    AnyModel, Error, Field, Heuristics, Instance, IsDue, Kind, Reading, Spec, Style,
};
use read::LAYOUTS;

lopper_model::heuristics! {
    Densest "densest": "Decide the items in order of their value for each unit of weight.",
    Guide "guide": "Try first the load that an expanding-core search has found.",
}

/// The declaration of `knapsack`.
pub static SPEC: Spec = Spec {
    title: "Knapsack",
    summary: "Fill a knapsack with the most value",
    fields: &[
        Field::positional(TEXT, Kind::File, "FILE")
            .help(
                "The items. The first line is \"n capacity\", and each later one is \"value weight\". \
                 A sheet with headings such as item, weight and value works too",
            )
            .label("Number of items and capacity, then a value and a weight to a line"),
        Field::flag("capacity", Kind::Number, "WEIGHT")
            .help("Set the capacity, for a file that has none or in place of the file's own")
            .rare("Capacity"),
        Field::flag("layout", Kind::Choice(&names(&LAYOUTS)), "LAYOUT")
            .help(
                "For a file with no headings, say in which order an item's two numbers stand, or its \
                 two rows. CSES has weights-values",
            )
            .reading("Layout"),
        Field::flag("value-column", Kind::Line, "HEADING")
            .help("Name the column of the values [default: one such as value or profit]")
            .reading("Value column"),
        Field::flag("weight-column", Kind::Line, "HEADING")
            .help("Name the column of the weights [default: one such as weight or size]")
            .reading("Weight column"),
        DECIMAL,
    ],
    examples: &[
        &[(TEXT, "4 15\n10 2\n10 4\n12 6\n18 9")],
        &[(TEXT, "item,value,weight\nrope,4,3\ntent,9,5\nstove,6,2"), ("capacity", "7")],
    ],
    heuristics: Heuristic::ALL,
    has_keys: true,
    ..Spec::new("knapsack", |input| Knapsack::read(input).map(Reading::boxed))
};

/// The parts of a value's unit in a cost.
const PARTS: i128 = 1_000_000_000;

#[derive(Clone, Copy, Debug)]
struct Item {
    /// Its place in the file.
    number: usize,
    value: i128,
    weight: i128,
}

/// A knapsack, whose items are decided one after another.
#[derive(Clone, Debug)]
struct Knapsack {
    items: Vec<Item>,
    /// Indices into `items`, in falling order of value per unit of weight.
    densest: Vec<usize>,
    capacity: i128,
    value_scale: Scale,
    weight_scale: Scale,
    heuristics: Heuristics,
    /// For each item, the total value and weight of those before it. It is empty unless the items
    /// are sorted by density.
    sums: Vec<(i128, i128)>,
    guide: Option<expanding_core::Best>,
    names: Names,
}

impl Item {
    /// Orders the densest items first. Items of no weight lead, because comparing cross products
    /// cannot order an item that has neither weight nor value.
    fn by_density(&self, other: &Self) -> std::cmp::Ordering {
        let [own, other] =
            [self, other].map(|it| if it.weight == 0 { (1, 0) } else { (it.value, it.weight) });
        (other.0 * own.1).cmp(&(own.0 * other.1))
    }
}

impl Knapsack {
    fn new(
        items: Vec<Item>,
        capacity: i128,
        [value_scale, weight_scale]: [Scale; 2],
        names: Names,
    ) -> Self {
        let mut densest: Vec<usize> = (0..items.len()).collect();
        densest.sort_by(|&a, &b| items[a].by_density(&items[b]));
        let (heuristics, sums, guide) = Default::default();
        Self { items, densest, capacity, value_scale, weight_scale, heuristics, sums, guide, names }
    }

    /// A knapsack of the same capacity with other items.
    fn of(&self, items: Vec<Item>) -> Self {
        Self::new(items, self.capacity, [self.value_scale, self.weight_scale], self.names.clone())
    }

    /// Switches on the given heuristics. If `stop` returns true, the expanding-core search ends
    /// early with the best load that it has.
    fn with(mut self, heuristics: Heuristics, stop: &dyn Fn() -> bool) -> Self {
        let sorted: Vec<Item> = self.densest.iter().map(|&place| self.items[place]).collect();
        let guide = heuristics
            .has(Heuristic::Guide)
            .then(|| expanding_core::best(&sorted, self.capacity, stop));
        if heuristics.has(Heuristic::Densest) {
            self = self.of(sorted);
            self.sums = vec![(0, 0)];
            for (place, item) in self.items.iter().enumerate() {
                self.sums.push((self.sums[place].0 + item.value, self.sums[place].1 + item.weight));
            }
        }
        Self { heuristics, guide, ..self }
    }
}

impl Instance for Knapsack {
    fn model(&self, style: Style, is_due: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(Box::new(self.clone().with(style.heuristics, is_due)))
    }

    fn essentials(&self, input: &Input) -> Input {
        self.write_fields(input)
    }

    fn own_names(&self) -> Option<&[String]> {
        self.names.given()
    }

    fn size(&self) -> Option<usize> {
        Some(self.items.len())
    }

    fn smaller(&self, count: usize) -> Option<Box<dyn Instance>> {
        Some(Box::new(self.of(self.items[..count].into())))
    }
}
