//! Subsets of some items: all of them, or those whose weights sum to a target.

mod answer;
mod describe;
mod meet_in_the_middle;
mod model;
mod sum_of_sub;

pub(crate) use sum_of_sub::SUM_OF_SUB;

use crate::common::fields::{ITEMS, TUPLES, VARIABLE};
use crate::common::read::number::Scale;
use lopper_model::input::{Fault, Input, size};
use lopper_model::{AnyModel, Error, Heuristics, Instance, IsDue, Loaded, Spec, Style, within};
use meet_in_the_middle::Reachable;
use std::sync::OnceLock;
use sum_of_sub::SumOfSub;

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

const MOST_ITEMS: usize = 1_000_000;

/// The largest weight. The sum of a million such weights still fits 128 bits.
const HEAVIEST: u128 = 10u128.pow(30);

/// The subsets of some items, each written as a tuple of fixed or of variable length.
#[derive(Clone, Debug)]
pub(crate) struct Subsets {
    weights: Vec<i128>,
    /// The sum to reach. If there is none, every subset is a solution.
    target: Option<i128>,
    /// The unit of the weights and the target.
    scale: Scale,
    /// For each item, the least and the most that it and the later items can add to a sum.
    rest: Vec<(i128, i128)>,
    variable: bool,
    heuristics: Heuristics,
    /// The table for meeting in the middle. It is built on first use, as a count may never need it.
    reachable: OnceLock<Reachable>,
}

impl Subsets {
    /// Every subset of `count` items.
    ///
    /// # Errors
    /// If there are more than a million items.
    fn all(count: usize) -> Result<Self, Error> {
        Ok(Self::new(vec![0; within(count, MOST_ITEMS, "items")?], None))
    }

    /// The subsets of these weights that sum to `target`.
    ///
    /// # Errors
    /// If there are more than a million items, or a number is larger than 10³⁰.
    pub(crate) fn summing(weights: Vec<i128>, target: i128) -> Result<Self, Error> {
        within(weights.len(), MOST_ITEMS, "weights")?;
        if let Some(weight) =
            weights.iter().chain([&target]).find(|weight| weight.unsigned_abs() > HEAVIEST)
        {
            return Err(Error::Input(format!("{weight} is too large: the limit is 10^30")));
        }
        Ok(Self::new(weights, Some(target)))
    }

    fn new(weights: Vec<i128>, target: Option<i128>) -> Self {
        let mut rest = vec![(0, 0); weights.len() + 1];
        for (item, &weight) in weights.iter().enumerate().rev() {
            rest[item] = (rest[item + 1].0 + weight.min(0), rest[item + 1].1 + weight.max(0));
        }
        Self {
            weights,
            target,
            scale: Scale::default(),
            rest,
            variable: false,
            heuristics: Heuristics::default(),
            reachable: OnceLock::new(),
        }
    }

    /// The same subsets, where each weight and the target count this unit.
    pub(crate) fn in_units(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }

    /// Chooses the state space. With `true`, each child adds one later item. Otherwise a child
    /// takes the next item (1) or leaves it (0).
    fn variable(self, variable: bool) -> Self {
        Self { variable, ..self }
    }

    /// Switches on the given heuristics.
    fn with(self, heuristics: Heuristics) -> Self {
        Self { heuristics, ..self }
    }
}

fn load(input: &Input) -> Result<Loaded, Fault> {
    Ok(Loaded::typed(input.read("n", |n| Subsets::all(size(n)?))?))
}

impl Instance for Subsets {
    fn model(&self, style: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        let subsets = self.clone().variable(style.space == Some(&VARIABLE)).with(style.heuristics);
        Ok(match style.space == Some(&SUM_OF_SUB) {
            true => Box::new(SumOfSub::new(subsets)?),
            false => Box::new(subsets),
        })
    }

    fn size(&self) -> Option<usize> {
        Some(self.weights.len())
    }

    fn smaller(&self, count: usize) -> Option<Box<dyn Instance>> {
        Some(Box::new(Self {
            scale: self.scale,
            ..Self::new(self.weights[..count].into(), self.target)
        }))
    }
}
