//! Which variables a search decides, in which order, and how it divides their values.

use crate::network::Built;
use crate::store::{Side, Var};

/// How the next variable is picked from those that are open. Ties go to the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    /// As the heuristics say.
    Free,
    First,
    FewestValues,
    MostValues,
    LeastMin,
    GreatestMax,
    MostConstraints,
    /// The fewest values, and then the most constraints.
    MostConstrained,
    /// The widest gap between its two least values.
    GreatestRegret,
}

/// The value of a domain that is tried first, or ruled out first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Point {
    Min,
    Max,
    Median,
    /// The nearest to the mean of the bounds.
    Middle,
    Random,
}

/// How a domain is divided among the children of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Split {
    /// As the heuristics say.
    Free,
    /// A child for each value, from the least.
    Each,
    Try(Point),
    Avoid(Point),
    LowerHalf,
    UpperHalf,
    /// Its first run of values or, if it has no holes, its lower half.
    FirstRun,
}

/// Some variables that are all decided before those of the next phase.
#[derive(Clone)]
pub(crate) struct Phase {
    pub variables: Vec<Var>,
    pub pick: Pick,
    pub split: Split,
}

impl Phase {
    pub fn free(variables: impl IntoIterator<Item = Var>) -> Self {
        Self { variables: variables.into_iter().collect(), pick: Pick::Free, split: Split::Free }
    }
}

/// A model as propagators, with what a search needs to know of it.
#[derive(Clone)]
pub(crate) struct Compiled {
    pub built: Built,
    /// The side that is to be made least.
    pub cost: Option<Side>,
    /// The search that the model asks for, if any.
    pub phases: Vec<Phase>,
    pub asks_for_restarts: bool,
    /// Values to try first.
    pub hints: Vec<(Var, i64)>,
    /// The variables in which solutions differ.
    pub own: Vec<Var>,
    /// Others that propagation may leave open. One way to complete a solution with them is enough.
    pub hidden: Vec<Var>,
    /// Whether there can be more than one such way.
    pub is_loose: bool,
}
