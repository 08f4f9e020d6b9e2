//! An undirected graph, and the files that it is read from.

mod declared;
mod edges;
mod lists;
mod matrix;
mod typed;

use crate::read::{Names, enquoted};
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::scene::{Ground, Scene};
use lopper_model::text::{counted, grouped, joined};
use lopper_model::{Error, Reading, scene};

const MOST_VERTICES: usize = 100_000;

/// The values of `--layout`.
pub const LAYOUTS: [(&str, Layout); 3] =
    [("edges", Layout::Edges), ("adjacency", Layout::Adjacency), ("matrix", Layout::Matrix)];
/// The values of `--first-line`.
pub const FIRST_LINES: [(&str, FirstLine); 3] =
    [("title", FirstLine::Title), ("counts", FirstLine::Counts), ("data", FirstLine::Data)];
/// The values of `--vertices`, each with whether a number that is in no edge is a vertex.
pub const VERTICES: [(&str, bool); 2] = [("listed", false), ("all", true)];

/// What the rows of a file are, where it does not name its format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The two ends of an edge, and then anything.
    Edges,
    /// A vertex, and then its neighbours.
    Adjacency,
    /// A row of the adjacency matrix.
    Matrix,
}

/// What a list's first line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstLine {
    /// A title, or headings.
    Title,
    /// The number of vertices, and perhaps of edges.
    Counts,
    /// A row like the others.
    Data,
}

/// What the user has said of a file that could be read in two ways.
#[derive(Clone, Copy)]
struct Asked {
    layout: Option<Layout>,
    first_line: Option<FirstLine>,
    fills_gaps: Option<bool>,
}

/// A graph without loops or repeated edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    /// Ascending, for each vertex.
    neighbours: Vec<Vec<usize>>,
    pub(crate) names: Names,
}

impl Graph {
    /// Reads DIMACS, TSPLIB's HCP, Matrix Market, an adjacency matrix, or a list of edges or of each
    /// vertex's neighbours.
    ///
    /// # Errors
    /// If it is none of those, or could be read in two ways and no field says which.
    pub fn read(input: &Input) -> Result<Reading<Self, Fault>, Fault> {
        let asked = Asked {
            layout: input.one_of("layout", &LAYOUTS)?,
            first_line: input.one_of("first-line", &FIRST_LINES)?,
            fills_gaps: input.one_of("vertices", &VERTICES)?,
        };
        // No colouring depends on the way that an edge points, but a cycle does.
        let minds_arcs =
            input.get("problem") == "hamilton" && input.switch("undirected")? != Some(true);
        let read = |text: &str| {
            let is_asked =
                asked.layout.is_some() || asked.first_line.is_some() || asked.fills_gaps.is_some();
            let is_dictionary = is_asked && text.starts_with('{');
            let declared = if is_dictionary { None } else { declared::read(text)? };
            let edges = match declared {
                Some(edges) if is_asked => {
                    let flags = "--layout, --first-line and --vertices are for plain lists";
                    return Err(Error::Input(format!("{flags}, and this is {}", edges.source)));
                }
                Some(edges) => edges,
                None => lists::read(text, asked)?,
            };
            edges.into_graph(minds_arcs)
        };
        Ok(input.read(TEXT, read)?.about(TEXT))
    }

    /// The fields that give just this graph.
    pub(crate) fn essentials(&self, input: &Input) -> Input {
        let input = input.without(&["layout", "first-line", "vertices", "undirected"]);
        if !self.names.are_given() {
            let edges = self.each_edge().map(|(from, to)| format!("\ne {} {}", from + 1, to + 1));
            let text = format!("p edge {} {}{}", self.size(), self.edges(), joined(edges, ""));
            return input.with(TEXT, text);
        }
        let name = |&vertex: &usize| enquoted(&self.names.all()[vertex]);
        let list = |(vertex, own): (usize, &Vec<usize>)| {
            format!("{}: [{}]", name(&vertex), joined(own.iter().map(name), ", "))
        };
        let lists = joined(self.neighbours.iter().enumerate().map(list), ",\n");
        input
            .with(TEXT, format!("{{\n{lists}\n}}"))
            .with("layout", "adjacency")
            .with("first-line", "data")
            .with("vertices", "listed")
    }

    fn each_edge(&self) -> impl Iterator<Item = (usize, usize)> {
        self.neighbours.iter().enumerate().flat_map(|(from, list)| {
            list.iter().filter(move |&&to| from < to).map(move |&to| (from, to))
        })
    }

    /// Its vertices.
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

    /// With these colours on its vertices, where 0 is none.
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
