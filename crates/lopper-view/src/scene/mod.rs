//! Draws a [`Scene`], with the candidate that is being tried on top of it.

mod graph;
mod items;
mod network;
mod overlay;
mod squares;
mod tables;
mod text;
mod words;

pub(crate) use words::lines;

use crate::picture::{Canvas, Palette, Point, Text, text_width, wrapped};
use lopper_model::scene::{Ground, MOST_SQUARES, Names, Scene, Spot};
use lopper_model::{Cell, Error};

/// What a step does, to be drawn over a scene.
#[derive(Clone, Debug, Default)]
pub(crate) struct Action {
    /// The candidate that is being tried.
    pub trial: Option<(Spot, Trial)>,
    /// The places of candidates that were tried before it, in vain.
    pub crossed: Vec<usize>,
    /// Whether the state is a solution.
    pub solved: bool,
    /// Whether to leave out the dots on attacked squares, which would give a learner's move away.
    pub hides_attacks: bool,
    /// Places that a learner can click, each with the number of that move.
    pub targets: Vec<(usize, usize)>,
}

/// What becomes of the candidate that is being tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trial {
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

/// Where the squares, vertices, items or characters of a scene are.
struct Layout {
    size: Point,
    centres: Vec<Point>,
    /// The size of a place, and the radius of its corners.
    place: (Point, f64),
}

/// A canvas, with all else that is needed to draw a scene on it.
struct Pen<'a> {
    canvas: Canvas,
    layout: Layout,
    palette: &'a Palette,
    /// The colour of what the search chose.
    accent: &'static str,
    base: usize,
}

const MOST_OTHER_PLACES: usize = 200;
const MOST_EDGES: usize = 5000;

/// A file can be zoomed into, so it may have this many times more.
const ROOM_IN_A_FILE: usize = 5;

const CAPTION: f64 = 15.0;

/// Whether it has at most `room` times the places that the player draws. Of a long text only a window
/// is drawn, so any text fits.
fn fits(scene: &Scene, room: usize) -> bool {
    match &scene.ground {
        Ground::Squares { board, .. } => board.cells.len() <= room * MOST_SQUARES,
        Ground::Graph { colours, edges, .. } => {
            colours.len() <= room * MOST_OTHER_PLACES && edges.len() <= room * MOST_EDGES
        }
        Ground::Items { items, .. } | Ground::Network { items, .. } => {
            items.len() <= room * MOST_OTHER_PLACES
        }
        Ground::Text(_) => true,
    }
}

/// Whether the player can draw it.
pub fn is_drawable(scene: &Scene) -> bool {
    fits(scene, 1)
}

/// A solution as an SVG file.
///
/// # Errors
/// If it is too large to draw.
pub fn file(scene: &Scene, title: &str) -> Result<String, Error> {
    if !fits(scene, ROOM_IN_A_FILE) {
        return Err(Error::Input("it is too large to draw".into()));
    }
    Ok(draw_any(scene, &Action::default(), 1, &Palette::PRINT).file(title))
}

/// Draws a scene in the colour of a solution. Rows, columns and vertices are numbered from `base`.
pub fn solution(scene: &Scene, base: usize, palette: &Palette) -> Drawing {
    draw(scene, &Action { solved: true, ..Action::default() }, base, palette)
}

/// Draws a scene with nothing happening in it.
pub fn still(scene: &Scene, base: usize, palette: &Palette) -> Drawing {
    draw(scene, &Action::default(), base, palette)
}

/// Draws a scene, with what a step does to it.
pub(crate) fn draw(scene: &Scene, action: &Action, base: usize, palette: &Palette) -> Drawing {
    if !is_drawable(scene) {
        let mut canvas = Canvas::bare(0.0, "");
        let style = Text::centred(CAPTION, palette.muted);
        canvas.text((160.0, 40.0), "This one is too large to draw.", style);
        return Drawing { width: 320.0, height: 80.0, backdrop: 0, body: canvas.into_body() };
    }
    draw_any(scene, action, base, palette)
}

fn draw_any(scene: &Scene, action: &Action, base: usize, palette: &Palette) -> Drawing {
    let (mut action, mut windows) = (action.clone(), Vec::new());
    let layout = match &scene.ground {
        Ground::Squares { board, .. } => squares::layout(board, &scene.names),
        Ground::Graph { places, colours, .. } => graph::layout(colours.len(), places),
        Ground::Items { items, gauge } => items::layout(items, gauge.is_some()),
        Ground::Network { items, rows, .. } => network::layout(items, rows),
        Ground::Text(strips) => {
            windows = text::windows(strips, &mut action);
            text::layout(&windows)
        }
    };
    let action = &action;
    let accent = if action.solved { palette.answer } else { palette.chosen };
    let (width, mut height) = layout.size;
    let mut pen = Pen { canvas: Canvas::bare(width, ""), layout, palette, accent, base };
    match &scene.ground {
        Ground::Squares { board, chequered, .. } => pen.floor(board, *chequered, &scene.names),
        Ground::Graph { edges, .. } => pen.edges(edges),
        Ground::Items { .. } | Ground::Network { .. } | Ground::Text(_) => {}
    }
    pen.bars(&scene.bars);
    let backdrop = pen.canvas.bytes();
    pen.tint(&scene.faulty);
    match &scene.ground {
        Ground::Squares { board, attacked, .. } => {
            let is_bare =
                |&&place: &&usize| board.cells[place] == Cell::Empty && !action.covers(place);
            pen.dots(attacked.iter().filter(is_bare).filter(|_| !action.hides_attacks));
            pen.trail(&scene.path, action);
            pen.pieces(board, &scene.path, action);
        }
        Ground::Graph { colours, edges, .. } => {
            pen.trail(&scene.path, action);
            scene.links.iter().for_each(|link| pen.trail(link, &Action::default()));
            let names = if let Names::Rows(names) = &scene.names { &names[..] } else { &[] };
            pen.vertices(colours, edges, &scene.path, names, action);
        }
        Ground::Items { items, gauge } => pen.items(items, items::SMALL, *gauge, action),
        Ground::Network { items, links, .. } => {
            pen.links(links);
            pen.items(items, items::LARGE, None, action);
        }
        Ground::Text(strips) => pen.strips(strips, &windows),
    }
    pen.overlay(scene, action);
    if !scene.caption.is_empty() {
        let size = CAPTION * (width / 400.0).max(0.8);
        for line in wrapped(&scene.caption, size, width).iter().take(3) {
            let size = size * (width / text_width(line, size)).min(1.0);
            pen.canvas.text((width / 2.0, height + size), line, Text::centred(size, palette.ink));
            height += 1.5 * size;
        }
        height += 0.4 * size;
    }
    let add = |size, table| pen.table(table, size, action);
    let (width, height) = scene.tables.iter().fold((width, height), add);
    Drawing { width, height, backdrop, body: pen.canvas.into_body() }
}

impl Action {
    /// Whether it draws on this place.
    fn covers(&self, place: usize) -> bool {
        self.crossed.contains(&place) || self.rejected(place).is_some()
    }

    /// The mark of a candidate on this place that was refused or undone, and so is not in the state.
    fn rejected(&self, place: usize) -> Option<(&Cell, Trial)> {
        let (spot, trial) = self.trial.as_ref()?;
        (spot.place == place && *trial != Trial::Chosen).then_some((&spot.mark, *trial))
    }
}

impl Drawing {
    /// Draws it in another picture, with its top left corner at a point.
    pub(crate) fn put(&self, canvas: &mut Canvas, (x, y): Point, scale: f64) {
        let body = &self.body;
        canvas.raw(format_args!(
            r#"<g transform="translate({x:.0} {y:.0}) scale({scale})">{body}</g>"#
        ));
    }

    /// A whole SVG file.
    pub fn file(&self, title: &str) -> String {
        let mut canvas = Canvas::bare(self.width.ceil(), title);
        canvas.raw(format_args!("{}", self.body));
        canvas.finish(self.height)
    }
}
