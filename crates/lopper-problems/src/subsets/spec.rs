//! The declaration of `subsets`.

use super::Subsets;
use crate::fields::{ITEMS, TUPLES, VARIABLE};
use lopper_model::input::{Fault, Input, size};
use lopper_model::{AnyModel, Error, Instance, IsDue, Loaded, Spec, Style};

lopper_model::heuristics! {
    Halves "halves": "Meet in the middle: list the sums of the last items beforehand.",
}

/// The declaration of `subsets`.
pub static SPEC: Spec = Spec {
    title: "Subsets",
    summary: "List the subsets of N items",
    fields: &[ITEMS],
    examples: &[&[("n", "3")]],
    spaces: TUPLES,
    has_keys: true,
    ..Spec::new("subsets", load)
};

fn load(input: &Input) -> Result<Loaded, Fault> {
    Ok(Loaded::typed(input.read("n", |n| Subsets::all(size(n)?))?))
}

impl Instance for Subsets {
    fn model(&self, style: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(Box::new(self.clone().variable(style.space == Some(&VARIABLE)).with(style.heuristics)))
    }

    fn size(&self) -> Option<usize> {
        Some(self.size())
    }

    fn smaller(&self, n: usize) -> Option<Box<dyn Instance>> {
        Some(Box::new(self.first(n)))
    }
}
