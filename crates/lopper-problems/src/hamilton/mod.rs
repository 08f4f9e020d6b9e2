//! Hamiltonian cycles: find a cycle that visits every vertex of a graph exactly once.

mod answer;
mod describe;
mod model;
mod strong;
#[cfg(test)]
mod tests;

use crate::common::fields::{GRAPH, GRAPH_FIRST_LINE, GRAPH_LAYOUT, GRAPH_VERTICES};
use crate::common::graph::Graph;
use lopper::Search;
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::{
    AnyModel, Error, Field, Heuristics, Instance, IsDue, Loaded, Solver, Spec, Style, Want,
};
use strong::ByEdges;

lopper_model::heuristics! {
    DeadEnds "dead-ends": "Try only neighbours, and prune a step that leaves a vertex with no way through.",
    Edges "edges": "Take or leave one edge at a time, and decide every edge that this forces.",
    Cuts "cuts": "With edges, prune a node whose usable edges leave a cut vertex.",
    Restarts "restarts": "With edges, restart now and then, and begin with the vertices that failed most.",
}

/// All the cycles of a graph of up to this many vertices are found along a path, which is quicker there.
const SMALL: usize = 16;

/// One cycle is first sought along a path too, for this many tries a vertex. That settles a grid or a
/// dense graph at once.
const TRIES_ALONG_A_PATH: u64 = 20;

/// The declaration of `hamilton`.
pub static SPEC: Spec = Spec {
    title: "Hamiltonian cycle",
    summary: "Find a cycle through every vertex of a graph",
    fields: &[
        GRAPH,
        GRAPH_LAYOUT,
        GRAPH_FIRST_LINE,
        GRAPH_VERTICES,
        Field::switch("undirected")
            .help("Let the cycle take an edge either way, although the file gives it a direction")
            .reading("Undirected: take each edge either way"),
    ],
    examples: &[
        &[(TEXT, "p edge 6 9\ne 1 2\ne 1 3\ne 1 6\ne 2 3\ne 2 5\ne 3 4\ne 3 6\ne 4 5\ne 2 4")],
        &[(TEXT, "A B\nA C\nB C\nB D\nC D")],
    ],
    heuristics: Heuristic::ALL,
    ..Spec::new("hamilton", load)
};

/// A cycle depends on the way that an edge points, so such edges are refused unless the user says not to.
fn load(input: &Input) -> Result<Loaded, Fault> {
    let minds_arcs = input.switch("undirected")? != Some(true);
    Ok(Graph::read(input, minds_arcs)?.map(Hamilton::new).boxed())
}

/// The Hamiltonian cycles of a graph. Each starts at the first vertex, and a cycle and its reverse
/// count as one solution.
#[derive(Clone, Debug)]
struct Hamilton {
    graph: Graph,
    heuristics: Heuristics,
}

impl Hamilton {
    /// The cycles of this graph. A graph with fewer than three vertices has none.
    fn new(graph: Graph) -> Self {
        Self { graph, heuristics: Heuristics::default() }
    }

    /// Switches on the given heuristics.
    fn with(self, heuristics: Heuristics) -> Self {
        Self { heuristics, ..self }
    }
}

impl Instance for Hamilton {
    fn model(&self, style: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        let hamilton = self.clone().with(style.heuristics);
        let by_edges = [Heuristic::Edges, Heuristic::Cuts, Heuristic::Restarts];
        Ok(match by_edges.into_iter().any(|it| style.heuristics.has(it)) {
            true => Box::new(ByEdges::new(hamilton)),
            false => Box::new(hamilton),
        })
    }

    fn solver(&self, want: Want, all: Heuristics, is_due: IsDue) -> Result<Box<dyn Solver>, Error> {
        let path = self
            .clone()
            .with(all.but(Heuristic::Edges).but(Heuristic::Cuts).but(Heuristic::Restarts));
        let tries = TRIES_ALONG_A_PATH * self.graph.size() as u64;
        let is_easy = (want == Want::First || self.graph.size() <= SMALL)
            && Search::new(&path).node_limit(tries).first().value.is_some();
        if is_easy { Ok(Box::new(path)) } else { self.strongest(want, all, is_due) }
    }

    fn essentials(&self, input: &Input) -> Input {
        self.graph.essentials(input)
    }

    fn own_names(&self) -> Option<&[String]> {
        self.graph.names.given()
    }

    fn size(&self) -> Option<usize> {
        Some(self.graph.size())
    }

    fn smaller(&self, n: usize) -> Option<Box<dyn Instance>> {
        Some(Box::new(Self::new(self.graph.first(n))))
    }
}
