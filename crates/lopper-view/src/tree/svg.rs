//! The tree as a picture.
//!
//! An item is a column: its edge's label, its shape, then its notes. The layout keeps columns apart,
//! and edges run only between the levels, so nothing is drawn over anything else.

use super::figure::{Figure, place};
use super::item::{Item, NUMBER, SHAPE, SMALL, Symbol};
use crate::picture::{Canvas, INK, MARGIN, MUTED, Palette, Text, text_width};
use crate::scene;
use lopper_model::escape::xml;

const LINE: f64 = 17.0;

/// The instance is drawn a little smaller than in the player.
const INSTANCE_SCALE: f64 = 0.85;

/// Fill and stroke, as every format that has colour uses them.
pub(super) fn colours(symbol: Symbol) -> [&'static str; 2] {
    match symbol {
        Symbol::Expanded | Symbol::SolutionState => ["#ffffff", INK],
        Symbol::Killed | Symbol::Infeasible => ["#f3d3cf", "#a1271f"],
        Symbol::Bounded => ["#fde8c4", "#8a4b00"],
        Symbol::Bettered => ["#d9efdf", "#17632f"],
        Symbol::Answer => ["#17632f", "#0d3d1c"],
        Symbol::Live => ["#ffffff", "#0b4f9e"],
        Symbol::Folded => ["#e4e8ee", MUTED],
    }
}

/// The figure as SVG.
pub fn svg(figure: &Figure) -> String {
    let items = &figure.items;
    let (mut x, extent) = place(items);
    let instance =
        figure.instance.as_ref().map(|it| scene::still(it, figure.base, &Palette::PRINT));
    let widest = instance.as_ref().map_or(0.0, |it| INSTANCE_SCALE * it.width).max(extent);
    let mut canvas = match figure.has_caption {
        true => Canvas::new(widest + 2.0 * MARGIN, &figure.title),
        false => Canvas::bare((widest + 2.0 * MARGIN).ceil(), &figure.title),
    };
    x.iter_mut().for_each(|x| *x += (canvas.width - extent) / 2.0);
    let mut top = MARGIN;
    if figure.has_caption {
        top = canvas.heading(&figure.sentences);
        top = legend(&mut canvas, figure, top);
    }
    if let Some(instance) = instance {
        let left = (canvas.width - INSTANCE_SCALE * instance.width) / 2.0;
        instance.put(&mut canvas, (left, top - MARGIN / 2.0), INSTANCE_SCALE);
        top += INSTANCE_SCALE * instance.height + MARGIN / 2.0;
    }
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
    let rows = item.rows().count();
    if rows == 0 { 0.0 } else { LINE * rows as f64 + 3.0 }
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
    shape(canvas, item.symbol, (x, y), (item.shape_width(), SHAPE));
    canvas.text(
        (x, y),
        &item.id,
        Text::centred(NUMBER, if item.symbol == Symbol::Answer { "#fff" } else { INK }),
    );
    let (below, pitch, marks) =
        (y + SHAPE / 2.0, item.column_width(), usize::from(!item.mark.is_empty()));
    for (line, cells) in item.rows().enumerate() {
        let style = match line < marks {
            true => Text { bold: true, ..Text::centred(SMALL, colours(item.symbol)[1]) },
            false => Text::centred(SMALL, MUTED),
        };
        for (column, cell) in cells.iter().enumerate() {
            let offset = pitch * (column as f64 - (cells.len() - 1) as f64 / 2.0);
            canvas.text((x + offset, below + LINE * (line as f64 + 0.6)), cell, style);
        }
    }
    if let Some(row) = item.matrix.first() {
        let [top, bottom] =
            [marks, marks + item.matrix.len()].map(|it| below + LINE * it as f64 + 2.0);
        for side in [-1.0, 1.0] {
            let edge = x + side * (pitch * row.len() as f64 / 2.0 + 1.0);
            let tip = edge - 4.0 * side;
            let bracket =
                [(tip, top + 1.0), (edge, top + 1.0), (edge, bottom - 1.0), (tip, bottom - 1.0)];
            canvas.path(&bracket, false, &format!(r#"fill="none" stroke="{MUTED}""#));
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
        Symbol::Bounded => {
            let (right, bottom, cut) = (left + width, top + height, height / 4.0);
            let upper = [(left, y), (left + cut, top), (right - cut, top)];
            let lower = [(right, y), (right - cut, bottom), (left + cut, bottom)];
            canvas.path(&[upper, lower].concat(), true, &style)
        }
        Symbol::SolutionState | Symbol::Answer | Symbol::Bettered => {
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
