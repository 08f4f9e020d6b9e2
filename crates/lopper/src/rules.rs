//! The options that decide which nodes a search generates.

use crate::memo::Memo;
use crate::{Bounds, Cost, Optimise, Problem};

/// The methods of [`Optimise`] as pointers, so that code which knows only [`Problem`] can call them.
pub(crate) struct Costs<P: Problem> {
    pub cost: fn(&P, &P::State) -> Cost,
    pub bounds: fn(&P, &P::State) -> Bounds,
}

impl<P: Optimise> Costs<P> {
    pub fn new() -> Self {
        let bounds = |problem: &P, state: &P::State| Bounds {
            lower: problem.lower_bound(state),
            upper: problem.upper_bound(state),
        };
        Self { cost: P::cost, bounds }
    }
}

/// Makes an empty memo that may grow to this many bytes.
type NewMemo<P> = fn(usize) -> Box<dyn Memo<P>>;

pub(crate) struct Rules<P: Problem> {
    /// With `false` the search is brute force.
    pub prune: bool,
    pub costs: Option<Costs<P>>,
    /// The greatest cost wanted.
    pub ceiling: Cost,
    /// Whether each solution lowers the ceiling.
    pub improving: bool,
    pub new_memo: Option<NewMemo<P>>,
    /// Whether solutions are only counted, so that a memo may skip those it knows.
    pub counting: bool,
}

impl<P: Problem> Copy for Costs<P> {}
impl<P: Problem> Clone for Costs<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Problem> Copy for Rules<P> {}
impl<P: Problem> Clone for Rules<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Problem> Rules<P> {
    pub const PLAIN: Self = Self {
        prune: true,
        costs: None,
        ceiling: Cost::MAX,
        improving: false,
        new_memo: None,
        counting: false,
    };

    /// An empty memo that may grow to `bytes`, if the search is to have one.
    pub fn memo(&self, bytes: usize) -> Option<Box<dyn Memo<P>>> {
        Some((self.new_memo?)(bytes))
    }

    /// The ceiling, if it may rule nodes out.
    pub fn pruning_ceiling(&self) -> Option<Cost> {
        (self.prune && self.ceiling < Cost::MAX).then_some(self.ceiling)
    }

    /// Whether the test alone decides, so that the search can take its fast loop.
    pub fn is_plain(&self) -> bool {
        self.prune && self.costs.is_none() && self.new_memo.is_none()
    }
}
