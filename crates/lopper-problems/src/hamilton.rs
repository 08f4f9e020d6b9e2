//! Hamiltonian cycles: round a graph through every vertex once.

use crate::answer::Things;
use crate::graph::Graph;
use crate::trail::Trail;
use crate::{Model, cycle};
use lopper::{Problem, Solution};
use lopper_view::check::Written;
use lopper_view::scene::{Scene, Spot};
use lopper_view::{At, Entry, Error, Explain, Script};
use serde_json::Value;
use std::ops::Range;

/// Cycles from the first vertex. A cycle and its reverse are one solution.
#[derive(Clone, Debug)]
pub struct Hamilton(Graph);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Refusal {
    NoEdge,
    Visited,
    NoWayBack,
    Reversal,
}

impl Hamilton {
    /// The cycles of this graph. One of fewer than three vertices has none.
    pub fn new(graph: Graph) -> Self {
        Self(graph)
    }
}

impl Problem for Hamilton {
    type State = Trail;
    type Choice = usize;
    type Candidates = Range<usize>;
    type Refusal = Refusal;
    type Undo = ();

    fn start(&self) -> Trail {
        Trail::new(self.0.size().max(1), Some(0))
    }

    fn candidates(&self, state: &Trail) -> Range<usize> {
        if state.path.len() < self.0.size() { 0..self.0.size() } else { 0..0 }
    }

    fn test(&self, state: &Trail, vertex: usize) -> Result<(), Refusal> {
        let (path, last) = (&state.path, state.len() + 1 == self.0.size());
        match () {
            () if state.has(vertex) => Err(Refusal::Visited),
            () if !self.0.joins(path[path.len() - 1], vertex) => Err(Refusal::NoEdge),
            () if last && !self.0.joins(vertex, 0) => Err(Refusal::NoWayBack),
            () if last && path.get(1).is_some_and(|&second| vertex < second) => {
                Err(Refusal::Reversal)
            }
            () => Ok(()),
        }
    }

    fn choose(&self, state: &mut Trail, vertex: usize) {
        state.push(vertex);
    }

    fn undo(&self, state: &mut Trail, _: usize, (): ()) {
        state.pop();
    }

    fn is_solution(&self, state: &Trail) -> bool {
        state.path.len() == self.0.size() && self.0.size() >= 3
    }
}

impl Explain for Hamilton {
    const ROUTINES: [&str; 2] = ["Hamiltonian", "NextValue"];

    fn script(&self) -> Script {
        Script {
            name: "visit",
            level: "k",
            done: "the cycle is whole",
            each: "vertex v",
            refused: "v is used, or has no edge here",
            choose: "go on to v",
            undo: "step back from v",
        }
    }

    fn title(&self) -> String {
        format!("Hamiltonian cycles of a graph of {}", self.0.description())
    }

    fn remarks(&self) -> Vec<String> {
        vec!["xk is the k-th vertex visited, and the first is fixed. A cycle and its reverse are one.".into()]
    }

    fn fixed(&self, base: usize) -> Option<String> {
        Some(base.to_string())
    }

    fn value(&self, at: At<Trail>, vertex: usize) -> String {
        (vertex + at.base).to_string()
    }

    fn attempt(&self, at: At<Trail>, vertex: usize) -> String {
        format!("going from vertex {} to {}", at.state.path[at.depth] + at.base, vertex + at.base)
    }

    fn refusal(&self, at: At<Trail>, _: usize, refusal: &Refusal) -> String {
        match refusal {
            Refusal::NoEdge => "no edge joins them".into(),
            Refusal::Visited => "it is on the path already".into(),
            Refusal::NoWayBack => {
                format!("it is the last, and no edge leads back to vertex {}", at.base)
            }
            Refusal::Reversal => "that is another cycle backwards".into(),
        }
    }

    fn scene(&self, at: At<Trail>, _: &[usize]) -> Option<Scene> {
        let home = self.is_solution(at.state).then_some(0);
        let path = at.state.path.iter().copied().chain(home).collect();
        (self.0.size() > 0).then(|| Scene { path, ringed: vec![0], ..self.0.scene(&[]) })
    }

    fn spot(&self, _: At<Trail>, vertex: usize) -> Option<Spot> {
        Some(Spot::at(vertex))
    }

    fn shape(&self, state: &Trail) -> Option<u64> {
        Some(state.path.len() as u64)
    }

    fn choice(&self, _: At<Trail>, vertex: &str) -> Option<usize> {
        vertex.parse().ok()
    }

    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        cycle::read(answer, Things { noun: "vertex", count: self.0.size(), names: &[] })
    }

    fn is_reversal(&self, refusal: &Refusal) -> bool {
        *refusal == Refusal::Reversal
    }
}

impl Model for Hamilton {
    fn json(&self, solution: &Solution<Self>) -> Value {
        cycle::json(&solution.state.path)
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(cycle::caption(&solution.state.path))
    }
}
