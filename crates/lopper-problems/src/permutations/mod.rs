//! Permutations: every order in which N items can be arranged.

mod answer;
mod describe;
mod model;

use crate::common::fields::ITEMS;
use lopper_model::input::{Fault, Input, size};
use lopper_model::{AnyModel, Error, Instance, IsDue, Loaded, Spec, Style, within};

/// The declaration of `permutations`.
pub static SPEC: Spec = Spec {
    title: "Permutations",
    summary: "List the orders of N items",
    fields: &[ITEMS],
    examples: &[&[("n", "3")]],
    ..Spec::new("permutations", load)
};

/// Every permutation of some items.
#[derive(Clone, Copy, Debug)]
struct Permutations(usize);

impl Permutations {
    /// The permutations of `count` items.
    ///
    /// # Errors
    /// If there are more than 10,000 items.
    fn new(count: usize) -> Result<Self, Error> {
        within(count, 10_000, "items").map(Self)
    }
}

fn load(input: &Input) -> Result<Loaded, Fault> {
    Ok(Loaded::typed(input.read("n", |n| Permutations::new(size(n)?))?))
}

impl Instance for Permutations {
    fn model(&self, _: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(Box::new(*self))
    }

    fn size(&self) -> Option<usize> {
        Some(self.0)
    }

    fn smaller(&self, n: usize) -> Option<Box<dyn Instance>> {
        Some(Box::new(Self(n)))
    }
}
