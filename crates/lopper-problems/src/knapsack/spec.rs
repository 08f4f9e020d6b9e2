//! The declaration of `knapsack`.

use super::{Knapsack, LAYOUTS};
use crate::fields::DECIMAL;
use lopper_model::input::{Input, TEXT, names};
use lopper_model::{AnyModel, Error, Field, Instance, IsDue, Kind, Reading, Spec, Style};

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
            .label("Items and capacity, then a value and a weight to a line"),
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

impl Instance for Knapsack {
    fn model(&self, style: Style, is_due: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(Box::new(self.clone().with(style.heuristics, is_due)))
    }

    fn essentials(&self, input: &Input) -> Input {
        self.essentials(input)
    }

    fn own_names(&self) -> Option<&[String]> {
        self.names.given()
    }

    fn size(&self) -> Option<usize> {
        Some(self.size())
    }

    fn smaller(&self, n: usize) -> Option<Box<dyn Instance>> {
        Some(Box::new(self.first(n)))
    }
}
