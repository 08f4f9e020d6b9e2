//! What an observer sees of a search.

use crate::{Cost, Problem};

/// Something that happened in a search. The observer gets a state with each event, and each variant
/// says which node that state belongs to.
///
/// The root is node 1, and each [`Tried`](Self::Tried) generates the next number.
#[non_exhaustive]
pub enum Event<'a, P: Problem> {
    /// A candidate of the E-node was tested. The state is the E-node's.
    #[non_exhaustive]
    Tried {
        /// The candidate.
        choice: P::Choice,
        /// Why it was refused, if it was.
        refusal: Option<&'a P::Refusal>,
    },
    /// The search reached the root, or made the choice just tried. The state is the new node's.
    #[non_exhaustive]
    Entered {
        /// Its bounds, in a search with costs.
        bounds: Option<Bounds>,
        /// The greatest cost still wanted, once a search with costs has one.
        ceiling: Option<Cost>,
    },
    /// The node just entered will not be expanded.
    Cut(Cut),
    /// The node just entered is a solution. When minimising, it is the best so far.
    #[non_exhaustive]
    Solution {
        /// Its cost, in a search with costs.
        cost: Option<Cost>,
    },
    /// The E-node has no candidate left. The state is its own.
    Exhausted,
    /// A depth-first search took a choice back. The state is the parent's.
    #[non_exhaustive]
    Undone {
        /// The choice.
        choice: P::Choice,
    },
    /// A frontier search put the node just entered among the live nodes.
    Queued,
    /// A frontier search made a live node the E-node. The state is its own.
    #[non_exhaustive]
    Expanding {
        /// Its number.
        node: u64,
    },
    /// A live node was dropped when its turn came, because a better solution had been found since it
    /// was queued. The state belongs to some other node.
    #[non_exhaustive]
    Discarded {
        /// Its number.
        node: u64,
        /// The bound that failed.
        cut: Cut,
    },
    /// The E-node's other candidates are skipped, by [`Problem::backjumps`]. The state is its own.
    Skipped,
}

/// What is known of the cheapest solution at or below a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// It costs at least this.
    pub lower: Cost,
    /// It costs at most this.
    pub upper: Option<Cost>,
}

/// Why a node that passed its test is not expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cut {
    /// Nothing below it is cheap enough.
    #[non_exhaustive]
    Bound {
        /// Its lower bound.
        lower: Cost,
        /// The greatest cost still wanted.
        ceiling: Cost,
    },
    /// A state with the same key was searched before.
    #[non_exhaustive]
    Seen {
        /// The solutions found there.
        solutions: u128,
    },
}

/// Watches a search. Any `FnMut(&P::State, Event<P>)` is one.
pub trait Observer<P: Problem> {
    /// Receives one event, with the state that goes with it.
    fn observe(&mut self, state: &P::State, event: Event<'_, P>);
}

impl<P: Problem, F: FnMut(&P::State, Event<'_, P>)> Observer<P> for F {
    #[inline]
    fn observe(&mut self, state: &P::State, event: Event<'_, P>) {
        self(state, event);
    }
}

/// The observer of a search that has none. It compiles to nothing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Unobserved;

impl<P: Problem> Observer<P> for Unobserved {
    #[inline(always)]
    fn observe(&mut self, _: &P::State, _: Event<'_, P>) {}
}
