//! Hamiltonian cycles: round a graph through every vertex once.

mod spec;

use crate::answer::Things;
use crate::cycle;
use crate::graph::Graph;
use crate::trail::Trail;
use lopper::{Problem, Solution};
use lopper_model::answer::{Entry, Written};
use lopper_model::scene::{Scene, Spot};
use lopper_model::{
    At, Describe, Diagnose, Draw, Error, Heuristics, Model, Overview, Present, ReadAnswer, Script,
};
use serde_json::Value;
pub use spec::{Heuristic, SPEC};
use std::ops::Range;

/// Cycles from the first vertex. A cycle and its reverse are one solution.
#[derive(Clone, Debug)]
pub struct Hamilton(Graph, Heuristics);

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct State {
    trail: Trail,
    /// With `dead-ends`: for each vertex, its neighbours that are off the path or at one of its ends.
    ways: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Refusal {
    NoEdge,
    Visited,
    NoWayBack,
    Reversal,
    /// This vertex could no longer be both entered and left.
    Strands(usize),
}

impl Hamilton {
    /// The cycles of this graph. One of fewer than three vertices has none.
    pub fn new(graph: Graph) -> Self {
        Self(graph, Heuristics::default())
    }

    /// It can use `dead-ends`.
    pub fn with(self, heuristics: Heuristics) -> Self {
        Self(self.0, heuristics)
    }

    fn looks_ahead(&self) -> bool {
        self.1.has(Heuristic::DeadEnds)
    }

    /// The neighbours that lose a way when the path goes on from its head.
    fn passed(&self, trail: &Trail) -> &[usize] {
        let head = trail.head().filter(|_| trail.len() > 1 && self.looks_ahead());
        head.map_or(&[], |head| self.0.neighbours(head))
    }

    fn stranded(&self, State { trail, ways }: &State, next: usize) -> Option<usize> {
        let is_cut_off =
            |other: &&usize| **other != next && !trail.has(**other) && ways[**other] <= 2;
        // A cycle is only found in the direction that ends on the higher neighbour of its start.
        let second = trail.path.get(1).copied().unwrap_or(next);
        let mut lasts = self.0.neighbours(0).iter().rev().take_while(|&&last| last > second);
        let can_return = lasts.any(|&last| last != next && !trail.has(last));
        self.passed(trail).iter().find(is_cut_off).copied().or((!can_return).then_some(0))
    }
}

impl Problem for Hamilton {
    type State = State;
    type Choice = usize;
    /// Every vertex, or only the neighbours.
    type Candidates = std::iter::Chain<Range<usize>, std::vec::IntoIter<usize>>;
    type Refusal = Refusal;
    type Undo = ();

    fn start(&self) -> State {
        let counted = 0..if self.looks_ahead() { self.0.size() } else { 0 };
        let ways = counted.map(|vertex| self.0.neighbours(vertex).len() as u32).collect();
        State { trail: Trail::new(self.0.size().max(1), Some(0)), ways }
    }

    fn candidates(&self, State { trail, .. }: &State) -> Self::Candidates {
        match trail.head().filter(|_| trail.len() < self.0.size()) {
            Some(head) if self.looks_ahead() => {
                let free = self.0.neighbours(head).iter().copied().filter(|&it| !trail.has(it));
                (0..0).chain(Vec::from_iter(free))
            }
            head => (0..head.map_or(0, |_| self.0.size())).chain(Vec::new()),
        }
    }

    fn test(&self, state @ State { trail, .. }: &State, vertex: usize) -> Result<(), Refusal> {
        let (path, last) = (&trail.path, trail.len() + 1 == self.0.size());
        match () {
            () if trail.has(vertex) => Err(Refusal::Visited),
            () if !self.0.joins(path[path.len() - 1], vertex) => Err(Refusal::NoEdge),
            () if last && !self.0.joins(vertex, 0) => Err(Refusal::NoWayBack),
            () if last && path.get(1).is_some_and(|&second| vertex < second) => {
                Err(Refusal::Reversal)
            }
            () if last || !self.looks_ahead() => Ok(()),
            () => self.stranded(state, vertex).map_or(Ok(()), |other| Err(Refusal::Strands(other))),
        }
    }

    fn choose(&self, State { trail, ways }: &mut State, vertex: usize) {
        self.passed(trail).iter().for_each(|&other| ways[other] -= 1);
        trail.push(vertex);
    }

    fn undo(&self, State { trail, ways }: &mut State, _: usize, (): ()) {
        trail.pop();
        self.passed(trail).iter().for_each(|&other| ways[other] += 1);
    }

    fn is_solution(&self, state: &State) -> bool {
        state.trail.len() == self.0.size() && self.0.size() >= 3
    }
}

impl Model for Hamilton {
    fn shape(&self, state: &State) -> Option<u64> {
        (!self.looks_ahead()).then(|| state.trail.len() as u64)
    }
}

impl Describe for Hamilton {
    fn overview(&self) -> Overview {
        let own = "xk is the k-th vertex visited, and the first is fixed. A cycle and its reverse are one.";
        let remarks = [own.into()].into_iter().chain(self.1.remark()).collect();
        Overview {
            title: format!("Hamiltonian cycles of a graph of {}", self.0.description()),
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
        Some(self.0.names.of(0, base))
    }

    fn value(&self, at: At<State>, vertex: usize) -> String {
        self.0.names.of(vertex, at.base)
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
                    self.0.names.of(*other, at.base)
                )
            }
        }
    }
}

impl Draw for Hamilton {
    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        let home = self.is_solution(at.state).then_some(0);
        let path = at.state.trail.path.iter().copied().chain(home).collect();
        (self.0.size() > 0).then(|| Scene { path, ringed: vec![0], ..self.0.scene(&[]) })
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
        Some(cycle::caption(&solution.state.trail.path, &self.0.names))
    }
}

impl Diagnose for Hamilton {
    fn obstacle(&self) -> Option<String> {
        let is_leaf = |&vertex: &usize| self.looks_ahead() && self.0.neighbours(vertex).len() < 2;
        let leaf = self.0.names.of((0..self.0.size()).find(is_leaf)?, 1);
        Some(format!("Vertex {leaf} has fewer than two edges."))
    }
}

impl ReadAnswer for Hamilton {
    fn names(&self) -> &[String] {
        self.0.names.all()
    }

    fn choice(&self, _: At<State>, vertex: &str) -> Option<usize> {
        vertex.parse().ok()
    }

    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        cycle::read(answer, Things { noun: "vertex", count: self.0.size(), names: self.names() })
    }

    fn is_reversal(&self, refusal: &Refusal) -> bool {
        *refusal == Refusal::Reversal
    }
}
