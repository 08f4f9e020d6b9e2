//! The words and pictures of the model that uses the Held-Karp bound.

use super::SCRIPT;
use crate::common::cycle;
use crate::tsp::strong::{Refusal, State, Strong};
use lopper::{Cost, Solution};
use lopper_model::scene::{Scene, Spot};
use lopper_model::{At, Describe, Diagnose, Draw, Overview, Present};
use serde_json::Value;

impl Describe for Strong {
    fn overview(&self) -> Overview {
        let own = "xk is the k-th city visited, and the first is fixed. ĉ comes from a minimum spanning tree of the cities left.";
        let remarks = [own.into()].into_iter().chain(self.heuristics.remark()).collect();
        Overview {
            title: self.tsp.title(),
            remarks,
            script: SCRIPT,
            value_name: "cost",
            ..Overview::default()
        }
    }

    fn fixed(&self, base: usize) -> Option<String> {
        self.tsp.fixed(base)
    }

    fn value(&self, at: At<State>, city: usize) -> String {
        self.tsp.names.of(city, at.base)
    }

    fn attempt(&self, at: At<State>, city: usize) -> String {
        self.tsp.leg(at.state.trail.path[at.depth], city, at.base)
    }

    fn refusal(&self, _: At<State>, _: usize, refusal: &Refusal) -> String {
        match refusal {
            Refusal::NoRoad => "no tour has roads that way".into(),
            Refusal::Reordering => "the stops at one place are taken together, and in order".into(),
            Refusal::TooCostly(least) => format!(
                "a tour that way costs {} at least, and cannot beat the guide",
                self.cost_text(*least)
            ),
        }
    }
}

impl Draw for Strong {
    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        Some(self.tsp.scene_of(&at.state.trail.path))
    }

    fn spot(&self, _: At<State>, city: usize) -> Option<Spot> {
        Some(Spot::at(city))
    }
}

impl Present for Strong {
    fn cost_text(&self, cost: Cost) -> String {
        if cost > Cost::MAX / 2 { "∞".into() } else { self.tsp.cost_text(cost) }
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        cycle::json(&solution.state.trail.path)
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(cycle::caption(&solution.state.trail.path, &self.tsp.names))
    }
}

impl Diagnose for Strong {}
