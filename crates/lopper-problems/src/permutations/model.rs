//! The model: each place in turn takes an item that is not yet used.

use super::Permutations;
use lopper::Problem;
use lopper_model::Model;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    length: usize,
    /// For each item, the first place that holds it. Without pruning, several places can.
    pub(super) place: Vec<Option<usize>>,
}

impl Problem for Permutations {
    type State = State;
    type Choice = usize;
    type Candidates = Range<usize>;
    /// The place that already holds the item.
    type Refusal = usize;
    type Undo = ();

    fn start(&self) -> State {
        State { length: 0, place: vec![None; self.0] }
    }

    fn candidates(&self, state: &State) -> Range<usize> {
        if self.is_solution(state) { 0..0 } else { 0..self.0 }
    }

    fn test(&self, state: &State, item: usize) -> Result<(), usize> {
        state.place[item].map_or(Ok(()), Err)
    }

    fn choose(&self, state: &mut State, item: usize) {
        state.place[item].get_or_insert(state.length);
        state.length += 1;
    }

    fn undo(&self, state: &mut State, item: usize, (): ()) {
        state.length -= 1;
        state.place[item].take_if(|place| *place == state.length);
    }

    fn is_solution(&self, state: &State) -> bool {
        state.length == self.0
    }
}

impl Model for Permutations {
    fn shape(&self, state: &State) -> Option<u64> {
        Some(state.length as u64)
    }
}
