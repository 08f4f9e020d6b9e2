//! A state as plain data for the player to draw: squares, a graph, items or text.
//!
//! The squares, vertices, items or characters of a scene are its *places*, numbered from 0.

use crate::{Board, Cell};

/// A larger board is not drawn: nothing in it could be told apart.
pub const MOST_SQUARES: usize = 2500;

/// A picture of a state.
#[derive(Clone, Debug)]
pub struct Scene {
    /// What is drawn.
    pub ground: Ground,
    /// Places to join with a line.
    pub path: Vec<usize>,
    /// More pairs of places to join in the same way.
    pub links: Vec<[usize; 2]>,
    /// Pairs of neighbouring squares that have a thick line between them.
    pub bars: Vec<[usize; 2]>,
    /// Places to ring, as they were settled before the search.
    pub ringed: Vec<usize>,
    /// A line to stand under it.
    pub caption: String,
    /// What names the squares of a board.
    pub names: Names,
    /// Places to mark, as they are why there is no solution.
    pub faulty: Vec<usize>,
    /// Arrays and matrices to draw with it.
    pub tables: Vec<Table>,
}

/// An array or a matrix that the search keeps.
#[derive(Clone, Debug)]
pub struct Table {
    /// What it is called.
    pub name: &'static str,
    /// Its entries. Those that are [`Cell::Chosen`] stand out.
    pub board: Board,
    /// The index of its first column and, if it has several rows, of its first row.
    pub first: usize,
    /// For each place of the scene, the entry that is read to test a candidate there. It may be empty.
    pub lookups: Vec<usize>,
}

/// What names the squares of a board.
#[derive(Clone, Debug, Default)]
pub enum Names {
    /// The numbers of their rows and columns.
    #[default]
    Numbers,
    /// A name for each row, whose columns then count from 1; or for each vertex of a graph.
    Rows(Vec<String>),
    /// Only these places, each with its number in the corner, as in a crossword.
    Corners(Vec<(usize, String)>),
}

/// The places of a scene.
#[derive(Clone, Debug)]
pub enum Ground {
    /// A board or a grid.
    Squares {
        /// What stands on each square.
        board: Board,
        /// Whether it is a chessboard.
        chequered: bool,
        /// The squares to dot, as nothing can go there.
        attacked: Vec<usize>,
    },
    /// Vertices on a map, or round a circle.
    Graph {
        /// Where each vertex is, if that is known.
        places: Vec<(f64, f64)>,
        /// For each vertex, its colour from 1, if it has one.
        colours: Vec<Option<usize>>,
        /// The ends of each edge, and what to write on it.
        edges: Vec<(usize, usize, String)>,
    },
    /// A card for each item.
    Items {
        /// The cards.
        items: Vec<Item>,
        /// How near the target or the capacity is, where 1 is at it.
        gauge: Option<f64>,
    },
    /// A card for each variable of a constraint graph.
    Network {
        /// The cards.
        items: Vec<Item>,
        /// The constraints that join them.
        links: Vec<Link>,
        /// The number of cards in each row. With no rows, they stand in a ring.
        rows: Vec<usize>,
    },
    /// Lines of text. Each has a place for each character, and one for its end.
    Text(Vec<Strip>),
}

/// A constraint in a graph. One of two variables is a line, and any other is a square with a line to each.
#[derive(Clone, Debug)]
pub struct Link {
    /// Its variables.
    pub places: Vec<usize>,
    /// Whether it is why the node is a dead end.
    pub has_failed: bool,
}

/// One line of text in a scene.
#[derive(Clone, Debug)]
pub struct Strip {
    /// What it is.
    pub name: &'static str,
    /// Its characters.
    pub characters: Vec<char>,
    /// Those that are picked out.
    pub lit: std::ops::Range<usize>,
}

/// One item of a scene.
#[derive(Clone, Debug)]
pub struct Item {
    /// What it is called.
    pub name: String,
    /// Its weight, or whatever else is to be written large.
    pub text: String,
    /// Whether it was taken, and a word for that. `None` while it is undecided.
    pub fate: Option<(bool, String)>,
}

/// Where a candidate would go.
#[derive(Clone, Debug)]
pub struct Spot {
    /// The place.
    pub place: usize,
    /// What it would put there.
    pub mark: Cell,
}

impl Strip {
    /// A character, or a sign for one that leaves no mark.
    pub fn visible(character: char) -> char {
        match character {
            ' ' => '␣',
            '\n' => '↵',
            '\t' => '→',
            _ => character,
        }
    }
}

impl Spot {
    /// A place, with nothing to write on it.
    pub fn at(place: usize) -> Self {
        Self { place, mark: Cell::Empty }
    }
}

impl Scene {
    /// One with no path, ring or caption.
    pub fn of(ground: Ground) -> Self {
        let (path, links, ringed, caption, names, faulty, tables) = Default::default();
        Self { bars: Vec::new(), ground, path, links, ringed, caption, names, faulty, tables }
    }

    /// A plain grid.
    pub fn squares(board: Board) -> Self {
        Self::of(Ground::Squares { board, chequered: false, attacked: Vec::new() })
    }
}
