//! How a search for permutations is worded and drawn.

use super::Permutations;
use super::model::State;
use lopper::Solution;
use lopper_model::scene::{Ground, Item, Scene, Spot};
use lopper_model::text::listed;
use lopper_model::{At, Cell, Describe, Diagnose, Draw, Overview, Present, Script};
use serde_json::Value;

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
