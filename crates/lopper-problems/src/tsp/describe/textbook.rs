//! The words and pictures of the textbook's model.

use super::SCRIPT;
use crate::common::cycle;
use crate::tsp::textbook::{Refusal, State};
use crate::tsp::{NO_ROAD, Tsp};
use lopper::{Cost, Solution};
use lopper_model::scene::{Names, Scene, Spot, Table};
use lopper_model::{At, Board, Cell, Describe, Diagnose, Draw, Overview, Present};
use serde_json::Value;

impl Describe for Tsp {
    fn overview(&self) -> Overview {
        let remark = "xk is the k-th city visited, and the first is fixed. ĉ comes from the reduced \
                      cost matrix.";
        Overview {
            title: self.title(),
            remarks: vec![remark.into()],
            script: SCRIPT,
            value_name: "cost",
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

/// A larger matrix is not drawn under each node.
const MOST_WITH_MATRICES: usize = 8;

/// Nor is a larger one drawn above the tree.
const MOST_IN_AN_INSTANCE: usize = 16;

impl Tsp {
    fn entry(&self, cost: i64) -> String {
        if cost == NO_ROAD { "∞".into() } else { self.scale.write(cost.into()) }
    }

    fn board(&self, costs: &[i64]) -> Board {
        let cells = costs.iter().map(|&cost| Cell::Given(self.entry(cost))).collect();
        Board { columns: self.cities, cells, boxes: None }
    }
}

impl Draw for Tsp {
    fn matrix(&self, state: &State) -> Vec<Vec<String>> {
        let row = |costs: &[i64]| costs.iter().map(|&cost| self.entry(cost)).collect();
        let rows = state.reduced_costs().chunks(self.cities.max(1));
        rows.filter(|_| self.cities <= MOST_WITH_MATRICES).map(row).collect()
    }

    fn instance_scene(&self, root: At<State>) -> Option<Scene> {
        let map = Scene { caption: String::new(), ..self.scene_of(&root.state.path) };
        if self.cities > MOST_IN_AN_INSTANCE {
            return Some(map);
        }
        let names = if self.names.are_given() { map.names } else { Names::Numbers };
        Some(Scene { names, ..Scene::squares(self.board(&self.costs)) })
    }

    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        let table = || Table {
            name: "Reduced cost matrix",
            board: self.board(at.state.reduced_costs()),
            first: at.base,
            lookups: Vec::new(),
        };
        let tables = Vec::from_iter((self.cities <= MOST_WITH_MATRICES).then(table));
        Some(Scene { tables, ..self.scene_of(&at.state.path) })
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
