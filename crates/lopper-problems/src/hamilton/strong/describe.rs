//! The words and pictures of the strong model.

use super::network::Split;
use super::paths::{Failure, Status};
use super::{ByEdges, State};
use crate::common::cycle;
use lopper::{Problem, Solution};
use lopper_model::scene::{Ground, Scene, Spot};
use lopper_model::text::{counted, grouped, joined};
use lopper_model::{At, Describe, Diagnose, Draw, Obstacle, Overview, Present, ReadAnswer, Script};
use serde_json::Value;

impl ByEdges {
    fn name(&self, vertex: usize, base: usize) -> String {
        self.hamilton.graph.names.of(vertex, base)
    }

    fn next_ends(&self, state: &State) -> [usize; 2] {
        state.next.map_or([0; 2], |edge| self.network.ends[edge])
    }

    /// A failure in words, to follow the name of its vertex.
    fn fault(failure: Failure) -> &'static str {
        match failure {
            Failure::Stranded(_) => "has fewer than two edges left",
            Failure::Overused(_) => "needs three edges",
            Failure::ShortCycle(_) => "is on a cycle that leaves others out",
            Failure::Split(Split::Unreached(_)) => "is cut off",
            Failure::Split(Split::CutVertex(_)) => "is the only link between two parts",
        }
    }
}

impl Describe for ByEdges {
    fn overview(&self) -> Overview {
        let own = "A choice takes an edge (1) or leaves it (0). A vertex with only two usable edges then takes both, one that has taken two leaves its others, and an edge that would close a cycle too soon is left.";
        let restarts = counted(self.restarts, "restart");
        let attempt = (self.restarts > 0).then(|| format!("This is the attempt after {restarts}."));
        Overview {
            remarks: [own.into()]
                .into_iter()
                .chain(self.hamilton.heuristics.remark())
                .chain(attempt)
                .collect(),
            script: Script {
                name: "join",
                level: "k",
                done: "the edges form one cycle",
                each: "way to decide the next edge",
                refused: "a vertex has no way through",
                choose: "decide it, and what it forces",
                undo: "open those edges again",
            },
            routines: ["Join", "Propagate"],
            ..self.hamilton.overview()
        }
    }

    fn variable(&self, at: At<State>) -> String {
        joined(self.next_ends(at.state).map(|end| self.name(end, at.base)), "-")
    }

    fn value(&self, _: At<State>, is_taken: bool) -> String {
        u8::from(is_taken).to_string()
    }

    fn attempt(&self, at: At<State>, is_taken: bool) -> String {
        format!("{} the edge {}", if is_taken { "taking" } else { "leaving" }, self.variable(at))
    }
}

impl Draw for ByEdges {
    fn note(&self, state: &State) -> Option<String> {
        Some(match state.failure {
            Some(Failure::Split(_)) => "the graph splits".into(),
            Some(Failure::ShortCycle(_)) => "a short cycle".into(),
            Some(_) => "a vertex is stuck".into(),
            None => format!("{} taken", grouped(state.paths.length)),
        })
    }

    fn scene(&self, At { state, base, .. }: At<State>, _: &[bool]) -> Option<Scene> {
        let mut scene = (self.size() > 0).then(|| self.hamilton.graph.scene(&[]))?;
        let with = |wanted: Status| {
            let edges = self.network.ends.iter().zip(&state.paths.status);
            edges.filter(move |(_, status)| **status == wanted).map(|(&ends, _)| ends)
        };
        if let Ground::Graph { edges, .. } = &mut scene.ground {
            *edges = with(Status::Open).map(|[from, to]| (from, to, String::new())).collect();
        }
        scene.links = with(Status::Taken).collect();
        if let Some(failure) = state.failure {
            scene.faulty.push(failure.vertex());
            scene.caption =
                format!("Vertex {} {}.", self.name(failure.vertex(), base), Self::fault(failure));
        }
        Some(scene)
    }

    fn instance_scene(&self, _: At<State>) -> Option<Scene> {
        Some(self.hamilton.graph.scene(&[]))
    }

    fn spot(&self, at: At<State>, _: bool) -> Option<Spot> {
        Some(Spot::at(self.next_ends(at.state)[1]))
    }
}

impl Present for ByEdges {
    fn answer(&self, at: At<State>, _: &[&str]) -> Option<String> {
        let cycle = at.state.paths.cycle(&self.network).into_iter();
        Some(format!("({})", joined(cycle.map(|vertex| self.name(vertex, at.base)), ", ")))
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        cycle::json(&solution.state.paths.cycle(&self.network))
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(cycle::caption(&solution.state.paths.cycle(&self.network), &self.hamilton.graph.names))
    }
}

impl Diagnose for ByEdges {
    fn obstacle(&self) -> Option<Obstacle> {
        let blame = |vertex: usize, fault: &str| {
            Obstacle::at([vertex], format!("Vertex {} {fault}.", self.name(vertex, 1)))
        };
        if let Some(leaf) = self.network.links.iter().position(|links| links.len() < 2) {
            return Some(blame(leaf, "has fewer than two edges"));
        }
        match self.network.split(|_| true) {
            Some(Split::Unreached(vertex)) => {
                return Some(blame(
                    vertex,
                    &format!("cannot be reached from vertex {}", self.name(0, 1)),
                ));
            }
            Some(Split::CutVertex(vertex)) => {
                return Some(blame(vertex, "is the only link between two parts of the graph"));
            }
            None => {}
        }
        if let Some([fewer, more]) = self.network.sides().filter(|[a, b]| a.len() != b.len()) {
            let (few, many) = (grouped(fewer.len()), grouped(more.len()));
            let why = format!(
                "Every edge joins one of a set of {few} vertices to one of the other {many}. A cycle would go from one set to the other in turn, so it needs as many of each."
            );
            return Some(Obstacle::at(fewer, why));
        }
        let failure = self.start().failure?;
        let because = "once each vertex with only two usable edges has taken both";
        Some(blame(failure.vertex(), &format!("{}, {because}", Self::fault(failure))))
    }
}

impl ReadAnswer for ByEdges {}
