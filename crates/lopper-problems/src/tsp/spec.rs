//! The declaration of `tsp`.

use super::{LAYOUTS, Strong, Tsp, ZEROS};
use crate::fields::DECIMAL;
use lopper_model::input::{Input, TEXT, names};
use lopper_model::{AnyModel, Error, Field, Instance, IsDue, Kind, Reading, Spec, Style};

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
