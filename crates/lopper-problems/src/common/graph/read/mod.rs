//! Reads a graph from any of its file formats, and writes it in the plainest one.

mod declared;
mod edges;
mod lists;
mod matrix;
mod typed;

use super::Graph;
use crate::common::read::enquoted;
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::text::joined;
use lopper_model::{Error, Reading};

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

/// The flags that say how to read an ambiguous file.
#[derive(Clone, Copy)]
struct Asked {
    layout: Option<Layout>,
    first_line: Option<FirstLine>,
    fills_gaps: Option<bool>,
}

impl Graph {
    /// Reads DIMACS, TSPLIB's HCP, Matrix Market, an adjacency matrix, or a list of edges or of each
    /// vertex's neighbours. With `minds_arcs`, it refuses a graph whose edges seem to have directions.
    ///
    /// # Errors
    /// If the file is none of those, or if it is ambiguous and no field settles it.
    pub fn read(input: &Input, minds_arcs: bool) -> Result<Reading<Self, Fault>, Fault> {
        let asked = Asked {
            layout: input.one_of("layout", &LAYOUTS)?,
            first_line: input.one_of("first-line", &FIRST_LINES)?,
            fills_gaps: input.one_of("vertices", &VERTICES)?,
        };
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

    /// Writes this graph as fields that hold nothing else.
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
}
