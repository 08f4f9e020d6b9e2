//! The words and pictures of the textbook's model.

use super::SCRIPT;
use crate::common::cycle;
use crate::tsp::Tsp;
use crate::tsp::textbook::{Refusal, State};
use lopper::{Cost, Solution};
use lopper_model::scene::{Scene, Spot};
use lopper_model::{At, Describe, Diagnose, Draw, Overview, Present};
use serde_json::Value;

impl Describe for Tsp {
    fn overview(&self) -> Overview {
        let remark = "xk is the k-th city visited, and the first is fixed. ĉ comes from the reduced \
                      cost matrix.";
        Overview {
            title: self.title(),
            remarks: vec![remark.into()],
            script: SCRIPT,
            routines: ["Tour", "Bound"],
            ..Overview::default()
        }
    }

    fn fixed(&self, base: usize) -> Option<String> {
        Some(self.names.of(0, base))
    }

    fn value(&self, at: At<State>, city: usize) -> String {
        self.names.of(city, at.base)
    }

    fn attempt(&self, at: At<State>, city: usize) -> String {
        self.leg(at.state.path[at.depth], city, at.base)
    }

    fn refusal(&self, at: At<State>, _: usize, refusal: &Refusal) -> String {
        match refusal {
            Refusal::NoRoad => "there is no such road".into(),
            Refusal::NoWayBack => {
                format!("it is the last, and no road leads back to city {}", self.value(at, 0))
            }
        }
    }
}

impl Draw for Tsp {
    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        Some(self.scene_of(&at.state.path))
    }

    fn spot(&self, _: At<State>, city: usize) -> Option<Spot> {
        Some(Spot::at(city))
    }
}

impl Present for Tsp {
    fn cost_text(&self, cost: Cost) -> String {
        self.scale.write(cost)
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        cycle::json(&solution.state.path)
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(cycle::caption(&solution.state.path, &self.names))
    }
}

impl Diagnose for Tsp {}
