//! The arrays and matrices of a scene.

use super::{Action, Pen};
use crate::picture::{Point, Text, text_width};
use lopper_model::Cell;
use lopper_model::scene::Table;

/// The sizes below are for a scene of this width. They grow with it, as the scene is scaled as a whole.
const USUAL_WIDTH: f64 = 290.0;
const FONT: f64 = 15.0;
const ROW: f64 = 22.0;
const WIDEST_CELL: f64 = 32.0;
const MARGIN: f64 = 8.0;

impl Pen<'_> {
    /// Adds a table to a picture of this size, and returns its new size. An array goes under the
    /// picture, and a matrix beside it.
    pub(super) fn table(
        &mut self,
        table: &Table,
        (width, height): Point,
        action: &Action,
    ) -> Point {
        let Table { name, board, first, lookups } = table;
        let (palette, unit, is_matrix) =
            (self.palette, self.layout.size.0 / USUAL_WIDTH, board.rows() > 1);
        let (columns, row) = ((board.columns + usize::from(is_matrix)) as f64, ROW * unit);
        let (tall, font) = (row * (board.rows() as f64 + 2.15), (FONT * unit).floor());
        let wide = (WIDEST_CELL * unit * columns).max(1.15 * text_width(name, font)) + 2.0 * MARGIN;
        let ((start, top), room) = match is_matrix {
            true => ((width, (height - tall).max(0.0) / 2.0), wide),
            false => ((0.0, height), width),
        };
        let size = (start + room, height.max(top + tall));
        let (cell, middle) =
            ((WIDEST_CELL * unit).min((room - 2.0 * MARGIN) / columns), start + room / 2.0);
        let left = middle + cell * columns / 2.0 - cell * board.columns as f64;
        let fitted = |text: &str| (FONT * unit).min(0.92 * cell / text_width(text, 1.0)).floor();

        let heading = Text { bold: true, ..Text::centred(font, palette.ink) };
        self.canvas.text((middle, top + 0.6 * row), name, heading);
        let top = top + 1.9 * row;
        let index = Text::centred(fitted("00").min(13.0 * unit).floor(), palette.muted);
        for column in 0..board.columns {
            let (across, text) = (column as f64 + 0.5, (first + column).to_string());
            self.canvas.text((left + cell * across, top - 0.4 * row), &text, index);
            if is_matrix {
                self.canvas.text((left - cell / 2.0, top + row * across), &text, index);
            }
        }
        let corner = |entry: usize| {
            (
                left + cell * (entry % board.columns) as f64,
                top + row * (entry / board.columns) as f64,
            )
        };
        for (entry, value) in board.cells.iter().enumerate() {
            let [fill, ink] = match value {
                Cell::Chosen(_) => [self.accent, palette.paper],
                _ => [palette.paper, palette.ink],
            };
            let ((x, y), text) = (corner(entry), value.text());
            let style = format!(r#"fill="{fill}" stroke="{}""#, palette.line);
            self.canvas.rectangle((x, y), (cell, row), 0.0, &style);
            self.canvas.text(
                (x + cell / 2.0, y + row / 2.0),
                text,
                Text::centred(fitted(text), ink),
            );
        }
        if let Some((spot, trial)) = &action.trial
            && let Some(&entry) = lookups.get(spot.place)
        {
            let ((x, y), colour) = (corner(entry), self.colour_of(*trial));
            let style = format!(r#"fill="none" stroke="{colour}" stroke-width="2.5""#);
            self.canvas.rectangle((x - 2.0, y - 2.0), (cell + 4.0, row + 4.0), 3.0, &style);
        }
        size
    }
}
