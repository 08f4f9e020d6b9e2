//! The tree as a picture.
//!
//! An item is a column: its edge's label, its shape, then its notes. The layout keeps columns apart,
//! and edges run only between the levels, so nothing is drawn over anything else.

use super::figure::{Figure, Item, Symbol};
use super::layout::centres;
use crate::picture::{Canvas, INK, MARGIN, MUTED, Text, text_width};
use lopper_model::escape::xml;

const SHAPE: f64 = 32.0;
const NUMBER: f64 = 14.0;
const SMALL: f64 = 13.0;
const LINE: f64 = 17.0;
const GAP: f64 = 10.0;
const CELL: f64 = 22.0;

/// Fill and stroke, as every format that has colour uses them.
pub(super) fn colours(symbol: Symbol) -> [&'static str; 2] {
    match symbol {
        Symbol::Expanded | Symbol::SolutionState => ["#ffffff", INK],
        Symbol::Killed => ["#f3d3cf", "#a1271f"],
        Symbol::Answer => ["#17632f", "#0d3d1c"],
        Symbol::Live => ["#ffffff", "#0b4f9e"],
        Symbol::Folded => ["#e4e8ee", MUTED],
    }
}

fn shape_width(item: &Item) -> f64 {
    SHAPE.max(text_width(&item.id, NUMBER) + 13.0)
}

/// The cells of a note that is a row of a board. They are drawn in columns.
fn cells(note: &str) -> Option<Vec<&str>> {
    let is_cell = |cell: &&str| *cell == "_" || cell.len() <= 2 && cell.parse::<u8>().is_ok();
    Some(Vec::from_iter(note.split(' ')))
        .filter(|cells| cells.len() > 1 && cells.iter().all(is_cell))
}

fn note_width(note: &str) -> f64 {
    cells(note).map_or_else(|| text_width(note, SMALL), |cells| CELL * cells.len() as f64)
}

/// The figure as SVG.
pub fn svg(figure: &Figure) -> String {
    let items = &figure.items;
    let width = |item: &Item| {
        let notes = item.notes.iter().map(|note| note_width(note));
        notes.fold(shape_width(item).max(text_width(&item.label, SMALL)), f64::max) + GAP
    };
    let widths: Vec<f64> = items.iter().map(width).collect();
    let mut x =
        centres(&items.iter().map(|item| item.children.as_slice()).collect::<Vec<_>>(), &widths);
    let extent = x.iter().zip(&widths).map(|(x, width)| x + width / 2.0).fold(0.0, f64::max);

    let mut canvas = Canvas::new(extent + 2.0 * MARGIN, &figure.title);
    x.iter_mut().for_each(|x| *x += (canvas.width - extent) / 2.0);
    let below_heading = canvas.heading(&figure.sentences);
    let top = legend(&mut canvas, figure, below_heading);
    let levels = levels(items, &x, top);

    for (index, item) in items.iter().enumerate() {
        let level = levels[item.depth];
        // Edges fan out below the notes of the whole level, and a stem leads down to there.
        let fan = (x[index], level.y + SHAPE / 2.0 + level.notes);
        let stem = (x[index], level.y + SHAPE / 2.0 + notes_height(item));
        for &child in &item.children {
            let end = (x[child], levels[item.depth + 1].y - SHAPE / 2.0 - LINE - 2.0);
            canvas.path(
                &[stem, fan, end],
                false,
                r##"fill="none" stroke="#7d8590" stroke-width="1.3""##,
            );
        }
        draw(&mut canvas, item, (x[index], level.y));
    }
    let last = levels[levels.len() - 1];
    canvas.finish(last.y + SHAPE / 2.0 + last.notes + MARGIN)
}

fn notes_height(item: &Item) -> f64 {
    if item.notes.is_empty() { 0.0 } else { LINE * item.notes.len() as f64 + 3.0 }
}

#[derive(Clone, Copy, Default)]
struct Level {
    /// The y of the shapes' centres.
    y: f64,
    /// The height of its tallest notes.
    notes: f64,
    /// How far the edges to it reach sideways.
    reach: f64,
}

fn levels(items: &[Item], x: &[f64], top: f64) -> Vec<Level> {
    let mut levels =
        vec![Level::default(); items.iter().map(|item| item.depth).max().unwrap_or(0) + 1];
    for (index, item) in items.iter().enumerate() {
        let level = &mut levels[item.depth];
        level.notes = level.notes.max(notes_height(item));
        level.reach =
            level.reach.max(item.parent.map_or(0.0, |parent| (x[parent] - x[index]).abs()));
    }
    levels[0].y = top + SHAPE / 2.0;
    for depth in 1..levels.len() {
        // An edge that reaches far sideways needs more height, or it would merge with its neighbours.
        let (above, drop) = (levels[depth - 1], (levels[depth].reach / 7.0).clamp(22.0, 120.0));
        levels[depth].y = above.y + above.notes + SHAPE + drop + LINE;
    }
    levels
}

fn draw(canvas: &mut Canvas, item: &Item, (x, y): (f64, f64)) {
    if let Some(reason) = &item.reason {
        canvas.raw(format_args!("<g><title>{}</title>", xml(reason)));
    }
    canvas.text((x, y - SHAPE / 2.0 - LINE / 2.0 - 2.0), &item.label, Text::centred(SMALL, INK));
    shape(canvas, item.symbol, (x, y), (shape_width(item), SHAPE));
    canvas.text(
        (x, y),
        &item.id,
        Text::centred(NUMBER, if item.symbol == Symbol::Answer { "#fff" } else { INK }),
    );
    for (line, note) in item.notes.iter().enumerate() {
        let mark = Text { bold: true, ..Text::centred(SMALL, colours(Symbol::Killed)[1]) };
        let style = if item.symbol == Symbol::Killed && line == 0 {
            mark
        } else {
            Text::centred(SMALL, MUTED)
        };
        let cells = cells(note).unwrap_or_else(|| vec![note]);
        for (column, cell) in cells.iter().enumerate() {
            let offset = CELL * (column as f64 - (cells.len() - 1) as f64 / 2.0);
            canvas.text((x + offset, y + SHAPE / 2.0 + LINE * (line as f64 + 0.6)), cell, style);
        }
    }
    if item.reason.is_some() {
        canvas.raw(format_args!("</g>"));
    }
}

fn shape(canvas: &mut Canvas, symbol: Symbol, (x, y): (f64, f64), (width, height): (f64, f64)) {
    let [fill, stroke] = colours(symbol);
    let dashes = if symbol == Symbol::Live { r#" stroke-dasharray="4 3""# } else { "" };
    let style = format!(r#"fill="{fill}" stroke="{stroke}" stroke-width="1.6"{dashes}"#);
    let (left, top) = (x - width / 2.0, y - height / 2.0);
    match symbol {
        Symbol::Folded => canvas.path(
            &[(x, top), (left + width, top + height), (left, top + height)],
            true,
            &style,
        ),
        Symbol::SolutionState | Symbol::Answer => {
            canvas.rectangle((left, top), (width, height), 2.0, &style)
        }
        _ => canvas.rectangle((left, top), (width, height), height / 2.0, &style),
    }
}

/// Draws the legend, and returns the y at which it ends.
fn legend(canvas: &mut Canvas, figure: &Figure, top: f64) -> f64 {
    const KEY: f64 = 18.0;
    let (mut x, mut y) = (MARGIN, top + 4.0);
    for (symbol, text) in &figure.legend {
        let width = KEY + 8.0 + text_width(text, NUMBER);
        if x + width > canvas.width - MARGIN {
            (x, y) = (MARGIN, y + KEY + 10.0);
        }
        shape(canvas, *symbol, (x + KEY / 2.0, y), (KEY, KEY));
        canvas.text((x + KEY + 8.0, y), text, Text::left(NUMBER, INK));
        x += width + 22.0;
    }
    y + KEY + 16.0
}
