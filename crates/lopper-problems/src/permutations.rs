//! The orders of some items.

use crate::{Model, within};
use lopper::{Problem, Solution};
use lopper_view::{At, Error, Explain};
use serde_json::Value;
use std::ops::Range;

/// Every permutation of some items.
#[derive(Clone, Copy, Debug)]
pub struct Permutations(pub(crate) usize);

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct State {
    length: usize,
    /// Where each item first stands.
    place: Vec<Option<usize>>,
}

impl Permutations {
    /// Of `count` items.
    ///
    /// # Errors
    /// Past 10,000 items.
    pub fn new(count: usize) -> Result<Self, Error> {
        within(count, 10_000, "items").map(Self)
    }

    pub(crate) fn size(self) -> usize {
        self.0
    }
}

impl Problem for Permutations {
    type State = State;
    type Choice = usize;
    type Candidates = Range<usize>;
    /// Where the item stands already.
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

impl Explain for Permutations {
    const ROUTINES: [&str; 2] = ["Permute", "Unused"];

    fn title(&self) -> String {
        format!("Permutations of {} items", self.0)
    }

    fn remarks(&self) -> Vec<String> {
        vec!["xk is the item in place k.".into()]
    }

    fn value(&self, at: At<State>, item: usize) -> String {
        (item + at.base).to_string()
    }

    fn refusal(&self, at: At<State>, _: usize, place: &usize) -> String {
        format!("it is already used, as x{}", place + at.base)
    }

    fn shape(&self, state: &State) -> Option<u64> {
        Some(state.length as u64)
    }
}

impl Model for Permutations {
    fn json(&self, solution: &Solution<Self>) -> Value {
        solution.choices.iter().map(|item| item + 1).collect()
    }
}
