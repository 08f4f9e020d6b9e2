//! Graph colouring: no edge joins two vertices of one colour.

mod describe;
mod model;
mod solver;
#[cfg(test)]
mod tests;

pub use model::Colouring;

use crate::common::fields::{GRAPH, GRAPH_FIRST_LINE, GRAPH_LAYOUT, GRAPH_VERTICES};
use crate::common::graph::Graph;
use lopper_model::input::{Fault, Input, TEXT, size};
use lopper_model::{
    AnyModel, Error, Field, Heuristics, Instance, IsDue, Kind, Loaded, Solver, Spec, Style, Want,
    within,
};
use solver::Colourer;

lopper_model::heuristics! {
    Fewest "fewest": "DSATUR: colour the vertex that has the fewest colours left.",
    Clique "clique": "Colour a large clique first, and use its size as a lower bound.",
    Symmetry "symmetry": "Symmetry breaking: try only one of the colours that are still unused.",
    Guide "guide": "Try first the colouring that a local search has found.",
    Backjump "backjump": "Backjumping: go straight back to a choice that caused the dead end.",
}

/// The declaration of `color`.
pub static SPEC: Spec = Spec {
    aliases: &["colour"],
    title: "Graph colouring",
    summary: "Colour a graph so that no edge joins two vertices of one colour",
    fields: &[
        Field::flag("colors", Kind::Number, "K")
            .aliases(&["colours"])
            .help("Use this many colours [default: as few as possible]")
            .label("Colours (empty: fewest)"),
        GRAPH,
        GRAPH_LAYOUT,
        GRAPH_FIRST_LINE,
        GRAPH_VERTICES,
    ],
    examples: &[
        &[
            ("colors", "3"),
            (TEXT, "p edge 6 9\ne 1 2\ne 1 5\ne 1 6\ne 2 4\ne 2 5\ne 3 4\ne 3 6\ne 4 5\ne 5 6"),
        ],
        &[(TEXT, "WA NT\nWA SA\nNT SA\nSA QLD")],
    ],
    heuristics: Heuristic::ALL,
    ..Spec::new("color", load)
};

fn load(input: &Input) -> Result<Loaded, Fault> {
    let colours = input.optional("colors", |text| within(size(text)?, 1_000_000, "colours"))?;
    Ok(Graph::read(input, false)?.map(|graph| Map { graph, colours }).boxed())
}

/// A graph, with its number of colours unless that is to be minimised.
struct Map {
    graph: Graph,
    colours: Option<usize>,
}

impl Map {
    fn textbook(&self) -> Colouring {
        Colouring::new(self.graph.clone(), self.colours)
    }
}

impl Instance for Map {
    fn model(&self, style: Style, is_due: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(Box::new(self.textbook().with_until(style.heuristics, is_due)))
    }

    fn strongest(&self, want: Want, _: Heuristics, due: IsDue) -> Result<Box<dyn Solver>, Error> {
        Ok(Box::new(self.textbook().strongest(want, due)))
    }

    fn solver(&self, want: Want, all: Heuristics, is_due: IsDue) -> Result<Box<dyn Solver>, Error> {
        match want == Want::First {
            true => Ok(Box::new(Colourer(self.textbook()))),
            false => self.strongest(want, all, is_due),
        }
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
        Some(Box::new(Self { graph: self.graph.first(n), colours: self.colours }))
    }
}
