//! A state as the player draws it: squares, a graph, items or text, with what is being tried on
//! top.
//!
//! The squares, vertices, items or characters of a scene are its *places*, numbered from 0.

mod graph;
mod items;
mod overlay;
mod squares;
mod text;

use crate::picture::{Canvas, Palette, Point, Text, text_width, wrapped};
use crate::{Board, Cell, Error};

/// A picture of a state.
#[derive(Clone, Debug)]
pub struct Scene {
    /// What is drawn.
    pub ground: Ground,
    /// Places to join with a line.
    pub path: Vec<usize>,
    /// Places to ring, as they were settled before the search.
    pub ringed: Vec<usize>,
    /// A line to stand under it.
    pub caption: String,
    /// What names the squares of a board.
    pub names: Names,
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
    /// Lines of text. Each has a place for each character, and one for its end.
    Text(Vec<Strip>),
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

/// What a step does, to be drawn over a scene.
#[derive(Clone, Debug, Default)]
pub struct Action {
    /// The candidate in hand.
    pub trial: Option<(Spot, Trial)>,
    /// The places of candidates that were tried before it, in vain.
    pub crossed: Vec<usize>,
    /// Whether the state is a solution.
    pub solved: bool,
    /// Places that a learner can click, each with the number of that move.
    pub targets: Vec<(usize, usize)>,
}

/// What becomes of the candidate in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    /// It was chosen.
    Chosen,
    /// It was refused, perhaps because of what is on another place.
    Refused(Option<usize>),
    /// It was taken back.
    Undone,
}

/// A scene as SVG elements.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// The width of its view box.
    pub width: f64,
    /// The height of its view box.
    pub height: f64,
    /// The elements, in which users' text is escaped.
    pub body: String,
    /// How many of its bytes are the same at every step of a search, and so can stay drawn.
    pub backdrop: usize,
}

/// Where the places of a ground are.
struct Plan {
    size: Point,
    centres: Vec<Point>,
    /// The size of a place, and the radius of its corners.
    place: (Point, f64),
}

/// What a ground draws with.
struct Pen<'a> {
    canvas: Canvas,
    plan: Plan,
    palette: &'a Palette,
    /// The colour of what the search chose.
    accent: &'static str,
    base: usize,
}

/// A larger board is not drawn: nothing in it could be told apart.
pub const MOST_SQUARES: usize = 2500;

const MOST_OTHER_PLACES: usize = 200;
const MOST_EDGES: usize = 5000;

/// A file can be zoomed into, so it may have this many times more.
const ROOM_IN_A_FILE: usize = 5;

const CAPTION: f64 = 15.0;

impl Spot {
    /// A place, with nothing to write on it.
    pub fn at(place: usize) -> Self {
        Self { place, mark: Cell::Empty }
    }
}

impl Scene {
    /// One with no path, ring or caption.
    pub fn of(ground: Ground) -> Self {
        let (path, ringed) = Default::default();
        Self { ground, path, ringed, caption: String::new(), names: Names::Numbers }
    }

    /// A plain grid.
    pub fn squares(board: Board) -> Self {
        Self::of(Ground::Squares { board, chequered: false, attacked: Vec::new() })
    }

    /// `None` if it has more than `room` times the places that the player draws.
    fn plan(&self, room: usize) -> Option<Plan> {
        match &self.ground {
            Ground::Squares { board, .. } => (board.cells.len() <= room * MOST_SQUARES)
                .then(|| squares::plan(board, &self.names)),
            Ground::Graph { places, colours, edges } => (colours.len() <= room * MOST_OTHER_PLACES
                && edges.len() <= room * MOST_EDGES)
                .then(|| graph::plan(colours.len(), places)),
            Ground::Items { items, gauge } => (items.len() <= room * MOST_OTHER_PLACES)
                .then(|| items::plan(items, gauge.is_some())),
            Ground::Text(strips) => strips
                .iter()
                .all(|strip| strip.characters.len() <= room * MOST_OTHER_PLACES)
                .then(|| text::plan(strips)),
        }
    }

    /// A solution as an SVG file.
    ///
    /// # Errors
    /// If it is too large to draw.
    pub fn file(&self, title: &str) -> Result<String, Error> {
        let plan = self
            .plan(ROOM_IN_A_FILE)
            .ok_or_else(|| Error::Input("it is too large to draw".into()))?;
        Ok(self.draw_on(plan, &Action::default(), 1, &Palette::PRINT).file(title))
    }

    /// Draws it. Rows, columns and vertices are numbered from `base`.
    pub fn draw(&self, action: &Action, base: usize, palette: &Palette) -> Drawing {
        let Some(plan) = self.plan(1) else {
            let mut canvas = Canvas::bare(0.0, "");
            let style = Text::centred(CAPTION, palette.muted);
            canvas.text((160.0, 40.0), "This one is too large to draw.", style);
            return Drawing { width: 320.0, height: 80.0, backdrop: 0, body: canvas.into_body() };
        };
        self.draw_on(plan, action, base, palette)
    }

    fn draw_on(&self, plan: Plan, action: &Action, base: usize, palette: &Palette) -> Drawing {
        let accent = if action.solved { palette.answer } else { palette.chosen };
        let (width, mut height) = plan.size;
        let mut pen = Pen { canvas: Canvas::bare(width, ""), plan, palette, accent, base };
        match &self.ground {
            Ground::Squares { board, chequered, .. } => pen.floor(board, *chequered, &self.names),
            Ground::Graph { edges, .. } => pen.edges(edges),
            Ground::Items { .. } | Ground::Text(_) => {}
        }
        let backdrop = pen.canvas.bytes();
        match &self.ground {
            Ground::Squares { board, attacked, .. } => {
                let is_bare =
                    |&&place: &&usize| board.cells[place] == Cell::Empty && !action.covers(place);
                pen.dots(attacked.iter().filter(is_bare));
                pen.trail(&self.path, action);
                pen.pieces(board, &self.path, action);
            }
            Ground::Graph { colours, edges, .. } => {
                pen.trail(&self.path, action);
                let names = if let Names::Rows(names) = &self.names { &names[..] } else { &[] };
                pen.vertices(colours, edges, &self.path, names, action);
            }
            Ground::Items { items, gauge } => pen.items(items, *gauge, action),
            Ground::Text(strips) => pen.strips(strips),
        }
        pen.overlay(&self.ringed, action);
        if !self.caption.is_empty() {
            let size = CAPTION * (width / 400.0).max(0.8);
            for line in wrapped(&self.caption, size, width).iter().take(3) {
                let size = size * (width / text_width(line, size)).min(1.0);
                pen.canvas.text(
                    (width / 2.0, height + size),
                    line,
                    Text::centred(size, palette.ink),
                );
                height += 1.5 * size;
            }
            height += 0.4 * size;
        }
        Drawing { width, height, backdrop, body: pen.canvas.into_body() }
    }
}

impl Action {
    /// Whether it draws on this place.
    fn covers(&self, place: usize) -> bool {
        self.crossed.contains(&place) || self.ghost(place).is_some()
    }

    /// The mark of a candidate on this place that is not in the state.
    fn ghost(&self, place: usize) -> Option<(&Cell, Trial)> {
        let (spot, trial) = self.trial.as_ref()?;
        (spot.place == place && *trial != Trial::Chosen).then_some((&spot.mark, *trial))
    }
}

impl Drawing {
    /// A whole SVG file.
    pub fn file(&self, title: &str) -> String {
        let mut canvas = Canvas::bare(self.width.ceil(), title);
        canvas.raw(format_args!("{}", self.body));
        canvas.finish(self.height)
    }
}
