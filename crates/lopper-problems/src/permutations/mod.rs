//! The orders of some items.

mod spec;

use lopper::{Problem, Solution};
use lopper_model::scene::{Ground, Item, Scene, Spot};
use lopper_model::text::listed;
use lopper_model::{
    At, Cell, Describe, Diagnose, Draw, Error, Model, Overview, Present, ReadAnswer, Script, within,
};
use serde_json::Value;
pub use spec::SPEC;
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

impl Model for Permutations {
    fn shape(&self, state: &State) -> Option<u64> {
        Some(state.length as u64)
    }
}

impl Describe for Permutations {
    fn overview(&self) -> Overview {
        Overview {
            title: format!("Permutations of {} items", self.0),
            remarks: vec!["xk is the item in place k.".into()],
            script: Script {
                name: "permute",
                level: "k",
                done: "every place is filled",
                each: "item i",
                refused: "i is used",
                choose: "put i in place k",
                undo: "take i out of place k",
            },
            routines: ["Permute", "Unused"],
            ..Overview::default()
        }
    }

    fn value(&self, at: At<State>, item: usize) -> String {
        (item + at.base).to_string()
    }

    fn refusal(&self, at: At<State>, _: usize, place: &usize) -> String {
        format!("it is already used, as x{}", place + at.base)
    }
}

impl Draw for Permutations {
    fn scene(&self, at: At<State>, chosen: &[usize]) -> Option<Scene> {
        let item = |(item, place): (usize, &Option<usize>)| Item {
            name: "item".into(),
            text: (item + at.base).to_string(),
            fate: place.map(|place| (true, format!("place {}", place + at.base))),
        };
        let items = at.state.place.iter().enumerate().map(item).collect();
        let caption = format!("({})", listed(chosen.iter().map(|item| item + at.base), 30));
        Some(Scene { caption, ..Scene::of(Ground::Items { items, gauge: None }) })
    }

    fn spot(&self, at: At<State>, item: usize) -> Option<Spot> {
        Some(Spot { place: item, mark: Cell::Chosen(format!("place {}", self.level(at))) })
    }
}

impl Present for Permutations {
    fn json(&self, solution: &Solution<Self>) -> Value {
        solution.choices.iter().map(|item| item + 1).collect()
    }
}

impl Diagnose for Permutations {}

impl ReadAnswer for Permutations {}
