//! The fields and the state spaces that several problems have.

use crate::common::graph::{FIRST_LINES, LAYOUTS, VERTICES};
use crate::common::read::number::Mark;
use lopper_model::input::{TEXT, names};
use lopper_model::{Field, Kind, Space};

pub const ITEMS: Field =
    Field::positional("n", Kind::Number, "N").help("The number of items").label("Items");

pub const DECIMAL: Field = Field::flag("decimal", Kind::Choice(&names(&Mark::NAMED)), "MARK")
    .help("Say which decimal mark is used, where a number such as 1,200 could have either")
    .reading("Decimal mark");

pub const SEED: Field = Field::flag("seed", Kind::Number, "S")
    .help("Set the random seed. Another seed gives another solution [default: 0]")
    .rare("Seed");

pub const GRAPH: Field = Field::positional(TEXT, Kind::File, "FILE")
    .help(
        "The graph. It may be a list of edges such as \"WA NT\", a list of each vertex's neighbours, \
         an adjacency matrix, or a DIMACS, HCP or Matrix Market file",
    )
    .label("Graph: an edge to a line, a matrix, or DIMACS");

pub const GRAPH_LAYOUT: Field = Field::flag("layout", Kind::Choice(&names(&LAYOUTS)), "LAYOUT")
    .help("Say what the rows are, where the file could be read in two ways")
    .reading("Layout");

pub const GRAPH_FIRST_LINE: Field =
    Field::flag("first-line", Kind::Choice(&names(&FIRST_LINES)), "KIND")
        .help(
            "Say whether the first line is a title, the numbers of vertices and edges, or a row \
         like the others",
        )
        .reading("First line");

pub const GRAPH_VERTICES: Field = Field::flag("vertices", Kind::Choice(&names(&VERTICES)), "WHICH")
    .help("Say whether the vertices are only those listed, or all the numbers up to the highest")
    .reading("Vertices");

/// The two state spaces of a problem whose solution is a subset.
pub const TUPLES: &[Space] = &[FIXED, VARIABLE];
pub const FIXED: Space = Space::new("fixed", "Each level takes or leaves one item.");
pub const VARIABLE: Space = Space::new("variable", "Each child adds one of the later items.");
