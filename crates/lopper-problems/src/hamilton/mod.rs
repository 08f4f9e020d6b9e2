//! Hamiltonian cycles: find a cycle that visits every vertex of a graph exactly once.

mod answer;
mod describe;
mod model;

use crate::common::fields::{GRAPH, GRAPH_FIRST_LINE, GRAPH_LAYOUT, GRAPH_VERTICES};
use crate::common::graph::Graph;
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::{AnyModel, Error, Field, Heuristics, Instance, IsDue, Loaded, Spec, Style};

lopper_model::heuristics! {
    DeadEnds "dead-ends": "Try only neighbours, and prune a step that leaves a vertex with no way through.",
}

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
        Ok(Box::new(self.clone().with(style.heuristics)))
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
