//! How a search for a Hamiltonian cycle is worded and drawn.

use super::Hamilton;
use super::model::{Refusal, State};
use crate::common::cycle;
use lopper::{Problem, Solution};
use lopper_model::scene::{Scene, Spot};
use lopper_model::{At, Describe, Diagnose, Draw, Obstacle, Overview, Present, Script};
use serde_json::Value;

impl Describe for Hamilton {
    fn overview(&self) -> Overview {
        let own = "xk is the k-th vertex visited, and the first is fixed. A cycle and its reverse are one.";
        let remarks = [own.into()].into_iter().chain(self.heuristics.remark()).collect();
        Overview {
            title: format!("Hamiltonian cycles of a graph of {}", self.graph.description()),
            remarks,
            script: Script {
                name: "visit",
                level: "k",
                done: "the cycle is whole",
                each: "vertex v",
                refused: "v is used, or has no edge here",
                choose: "go on to v",
                undo: "step back from v",
            },
            routines: ["Hamiltonian", "NextValue"],
            ..Overview::default()
        }
    }

    fn fixed(&self, base: usize) -> Option<String> {
        Some(self.graph.names.of(0, base))
    }

    fn value(&self, at: At<State>, vertex: usize) -> String {
        self.graph.names.of(vertex, at.base)
    }

    fn attempt(&self, at: At<State>, vertex: usize) -> String {
        let [from, to] = [at.state.trail.path[at.depth], vertex].map(|it| self.value(at, it));
        format!("going from vertex {from} to {to}")
    }

    fn refusal(&self, at: At<State>, _: usize, refusal: &Refusal) -> String {
        match refusal {
            Refusal::NoEdge => "no edge joins them".into(),
            Refusal::Visited => "it is on the path already".into(),
            Refusal::NoWayBack => {
                format!("it is the last, and no edge leads back to vertex {}", self.value(at, 0))
            }
            Refusal::Reversal => "that is another cycle backwards".into(),
            Refusal::Strands(0) => {
                "it leaves no way back, but those of cycles found the other way round".into()
            }
            Refusal::Strands(other) => {
                format!(
                    "vertex {} would be left with only one edge",
                    self.graph.names.of(*other, at.base)
                )
            }
        }
    }
}

impl Draw for Hamilton {
    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        let home = self.is_solution(at.state).then_some(0);
        let path = at.state.trail.path.iter().copied().chain(home).collect();
        (self.graph.size() > 0).then(|| Scene { path, ringed: vec![0], ..self.graph.scene(&[]) })
    }

    fn spot(&self, _: At<State>, vertex: usize) -> Option<Spot> {
        Some(Spot::at(vertex))
    }
}

impl Present for Hamilton {
    fn json(&self, solution: &Solution<Self>) -> Value {
        cycle::json(&solution.state.trail.path)
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(cycle::caption(&solution.state.trail.path, &self.graph.names))
    }
}

impl Diagnose for Hamilton {
    fn obstacle(&self) -> Option<Obstacle> {
        let is_leaf =
            |&vertex: &usize| self.looks_ahead() && self.graph.neighbours(vertex).len() < 2;
        let leaf = (0..self.graph.size()).find(is_leaf)?;
        let why = format!("Vertex {} has fewer than two edges.", self.graph.names.of(leaf, 1));
        Some(Obstacle::at([leaf], why))
    }
}
