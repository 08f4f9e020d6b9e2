//! An undirected graph, and the files that it is read from.

mod read;

pub(crate) use read::{FIRST_LINES, LAYOUTS, VERTICES};

use crate::common::read::Names;
use lopper_model::scene::{self, Ground, Scene};
use lopper_model::text::{counted, grouped};

/// A graph without loops or repeated edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    /// For each vertex, its neighbours in ascending order.
    neighbours: Vec<Vec<usize>>,
    pub(crate) names: Names,
}

impl Graph {
    fn each_edge(&self) -> impl Iterator<Item = (usize, usize)> {
        self.neighbours.iter().enumerate().flat_map(|(from, list)| {
            list.iter().filter(move |&&to| from < to).map(move |&to| (from, to))
        })
    }

    /// The number of vertices.
    pub fn size(&self) -> usize {
        self.neighbours.len()
    }

    pub(crate) fn edges(&self) -> usize {
        self.neighbours.iter().map(Vec::len).sum::<usize>() / 2
    }

    pub(crate) fn neighbours(&self, vertex: usize) -> &[usize] {
        &self.neighbours[vertex]
    }

    pub(crate) fn joins(&self, from: usize, to: usize) -> bool {
        self.neighbours[from].binary_search(&to).is_ok()
    }

    pub(crate) fn first(&self, count: usize) -> Self {
        let kept =
            |list: &Vec<usize>| list.iter().copied().filter(|&vertex| vertex < count).collect();
        let neighbours = self.neighbours[..count].iter().map(kept).collect();
        Self { neighbours, names: self.names.first(count) }
    }

    /// A scene of the graph with these colours on its vertices. Colour 0 means uncoloured.
    pub(crate) fn scene(&self, colours: &[usize]) -> Scene {
        let edges = self.each_edge().map(|(from, to)| (from, to, String::new()));
        let colours = (0..self.size())
            .map(|vertex| colours.get(vertex).copied().filter(|&it| it > 0))
            .collect();
        let ground = Ground::Graph { places: Vec::new(), colours, edges: edges.collect() };
        Scene { names: scene::Names::Rows(self.names.all().into()), ..Scene::of(ground) }
    }

    pub(crate) fn description(&self) -> String {
        let vertices = if self.size() == 1 { "vertex" } else { "vertices" };
        format!("{} {vertices} and {}", grouped(self.size()), counted(self.edges(), "edge"))
    }
}
