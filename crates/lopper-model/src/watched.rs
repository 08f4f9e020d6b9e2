//! The one adapter that lets the engine search a model through a [`Cursor`]. The search that is drawn
//! is therefore the search that solves.

use crate::{Abilities, Costs, Cursor, Key, Keys, Model, Techniques, Watch};
use lopper::{Cost, Memoize, Optimise, Problem};
use std::fmt;
use std::ops::Range;

/// Any model, as one type of [`Problem`]. Its choices are ranks.
pub struct Watched<'m> {
    pub(crate) model: &'m dyn Watch,
    base: usize,
    abilities: Abilities,
}

impl<'m> Watched<'m> {
    /// Its cursors count rows, columns and items from `base`.
    pub fn new(model: &'m dyn Watch, base: usize) -> Self {
        Self { model, base, abilities: model.abilities() }
    }
}

impl<'m> Clone for Box<dyn Cursor<'m> + 'm> {
    fn clone(&self) -> Self {
        self.fork()
    }
}

/// This compares the model's own states, so [`lopper::laws`] can test any model through [`Watched`].
impl PartialEq for dyn Cursor<'_> + '_ {
    fn eq(&self, other: &Self) -> bool {
        self.has_state(other.state())
    }
}

impl fmt::Debug for dyn Cursor<'_> + '_ {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a node at level {}", self.level())
    }
}

impl<'m> Problem for Watched<'m> {
    type State = Box<dyn Cursor<'m> + 'm>;
    type Choice = usize;
    type Candidates = Range<usize>;
    type Refusal = ();
    type Undo = ();

    fn start(&self) -> Self::State {
        self.model.root(self.base)
    }

    fn candidates(&self, cursor: &Self::State) -> Range<usize> {
        0..cursor.candidates()
    }

    fn test(&self, cursor: &Self::State, rank: usize) -> Result<(), ()> {
        cursor.passes(rank).then_some(()).ok_or(())
    }

    fn choose(&self, cursor: &mut Self::State, rank: usize) {
        cursor.choose(rank);
    }

    fn choose_within(&self, cursor: &mut Self::State, rank: usize, ceiling: Cost) {
        cursor.choose_within(rank, ceiling);
    }

    fn undo(&self, cursor: &mut Self::State, _: usize, (): ()) {
        cursor.undo();
    }

    fn is_solution(&self, cursor: &Self::State) -> bool {
        cursor.is_solution()
    }

    fn backjumps(&self, cursor: &mut Self::State) -> bool {
        cursor.backjumps()
    }
}

/// Without costs, every solution is free.
impl Optimise for Watched<'_> {
    fn cost(&self, cursor: &Self::State) -> Cost {
        cursor.cost().unwrap_or(0)
    }

    fn lower_bound(&self, cursor: &Self::State) -> Cost {
        cursor.lower_bound().unwrap_or(0)
    }

    fn upper_bound(&self, cursor: &Self::State) -> Option<Cost> {
        cursor.upper_bound()
    }
}

impl Memoize for Watched<'_> {
    type Key = Option<Box<dyn Key>>;

    fn key(&self, cursor: &Self::State) -> Self::Key {
        cursor.key()
    }

    fn key_heap_bytes(&self) -> usize {
        self.abilities.key_bytes.unwrap_or(0)
    }

    fn is_worth_remembering(&self, cursor: &Self::State) -> bool {
        cursor.is_worth_remembering()
    }
}

impl Model for Watched<'_> {
    fn techniques(&self) -> Techniques<Self> {
        let Abilities { has_costs, key_bytes, is_memoized, only_backtracks } = self.abilities;
        let (costs, keys) = (has_costs.then(Costs::default), key_bytes.map(|_| Keys::default()));
        Techniques { costs, keys, is_memoized, only_backtracks, ..Techniques::default() }
    }
}
