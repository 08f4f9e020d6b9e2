//! A board or a grid.

use super::{Action, Layout, Pen};
use crate::picture::{Point, Text, text_width};
use lopper_model::scene::Names;
use lopper_model::{Board, Cell};

const SIDE: f64 = 48.0;

/// Room for the numbers of the rows and columns.
const EDGE: f64 = 26.0;

/// The outline of a queen, centred on the origin. A font's queen would differ from one machine to the next.
const CROWN: &str = "M-13 9-17-9-8 0-6-14 0-2 6-14 8 0 17-9 13 9ZM-13 12H13V16H-13Z\
                     M-19.5-11a2.5 2.5 0 1 0 0-.1ZM-8.5-15a2.5 2.5 0 1 0 0-.1Z\
                     M3.5-15a2.5 2.5 0 1 0 0-.1ZM14.5-11a2.5 2.5 0 1 0 0-.1Z";

/// A row's name is cut to this length.
const NAME: usize = 24;

fn short(name: &str) -> String {
    name.chars().take(NAME).chain(name.chars().nth(NAME).map(|_| '…')).collect()
}

/// The room at the left of the board.
fn left(names: &Names) -> f64 {
    let Names::Rows(names) = names else { return EDGE };
    names.iter().map(|name| text_width(&short(name), 16.0).ceil()).fold(0.0, f64::max) + EDGE
}

fn centre(left: f64, row: usize, column: usize) -> Point {
    (left + SIDE * (column as f64 + 0.5), EDGE + SIDE * (row as f64 + 0.5))
}

pub(super) fn layout(board: &Board, names: &Names) -> Layout {
    let (rows, columns, left) = (board.rows(), board.columns, left(names));
    Layout {
        size: (left + EDGE + SIDE * columns as f64, EDGE + 8.0 + SIDE * rows as f64),
        centres: (0..board.cells.len())
            .map(|at| centre(left, at / columns, at % columns))
            .collect(),
        place: ((SIDE, SIDE), 4.0),
    }
}

impl Pen<'_> {
    /// The empty board, with its numbers.
    pub(super) fn floor(&mut self, board: &Board, chequered: bool, names: &Names) {
        let left = left(names);
        let (palette, rows, columns) = (self.palette, board.rows(), board.columns);
        let size = (SIDE * columns as f64, SIDE * rows as f64);
        let ground = if chequered { palette.squares[0] } else { palette.paper };
        self.canvas.rectangle((left, EDGE), size, 0.0, &format!(r#"fill="{ground}""#));
        let squares = |wanted: &dyn Fn(usize) -> bool| -> String {
            let square = |place: usize| {
                let (x, y) = self.layout.centres[place];
                format!("M{} {}h{SIDE}v{SIDE}h-{SIDE}z", x - SIDE / 2.0, y - SIDE / 2.0)
            };
            (0..board.cells.len()).filter(|&place| wanted(place)).map(square).collect()
        };
        let pattern = squares(&|place| !chequered || (place / columns + place % columns) % 2 == 1);
        let blocked = squares(&|place| board.cells[place] == Cell::Blocked);
        let style = match chequered {
            true => format!(r#"fill="{}""#, palette.squares[1]),
            false => format!(r#"fill="none" stroke="{}""#, palette.line),
        };
        self.canvas.raw(format_args!(
            r#"<path d="{pattern}" {style}/><path d="{blocked}" fill="{}"/>"#,
            palette.muted
        ));

        let (down, across) = board.boxes.unwrap_or((rows, columns));
        let rule = format!(r#"fill="none" stroke="{}" stroke-width="1.5""#, palette.muted);
        for row in (0..rows).step_by(down.max(1)) {
            for column in (0..columns).step_by(across.max(1)) {
                let corner = (left + SIDE * column as f64, EDGE + SIDE * row as f64);
                self.canvas.rectangle(
                    corner,
                    (SIDE * across as f64, SIDE * down as f64),
                    0.0,
                    &rule,
                );
            }
        }
        self.names(rows, columns, names);
    }

    pub(super) fn bars(&mut self, bars: &[[usize; 2]]) {
        let style =
            format!(r#"stroke="{}" stroke-width="5" stroke-linecap="square""#, self.palette.ink);
        for pair in bars {
            let [(x, y), (next_x, next_y)] = pair.map(|place| self.layout.centres[place]);
            let (across, down) = ((next_x - x) / 2.0, (next_y - y) / 2.0);
            let end = |side: f64| (x + across + side * down, y + down + side * across);
            self.canvas.path(&[end(-1.0), end(1.0)], false, &style);
        }
    }

    fn names(&mut self, rows: usize, columns: usize, names: &Names) {
        let (palette, left) = (self.palette, left(names));
        if let Names::Corners(places) = names {
            for (place, number) in places {
                let (x, y) = self.layout.centres[*place];
                let corner = (x - SIDE / 2.0 + 3.0, y - SIDE / 2.0 + 8.0);
                self.canvas.text(corner, &short(number), Text::left(11.0, palette.ink));
            }
            return;
        }
        let style = Text::centred((8.0 + rows.max(columns) as f64 * 0.7).min(16.0), palette.muted);
        for row in 0..rows {
            let y = centre(left, row, 0).1;
            match names {
                Names::Rows(names) => {
                    let style = Text { anchor: "end", ..Text::left(16.0, palette.ink) };
                    self.canvas.text((left - 10.0, y), &short(&names[row]), style)
                }
                _ => self.canvas.text((EDGE / 2.0, y), &(row + self.base).to_string(), style),
            }
        }
        let first = if let Names::Numbers = names { self.base } else { 1 };
        for column in 0..columns {
            let number = (column + first).to_string();
            self.canvas.text((centre(left, 0, column).0, EDGE / 2.0), &number, style);
        }
    }

    pub(super) fn dots<'a>(&mut self, places: impl Iterator<Item = &'a usize>) {
        let dot = |&place: &usize| {
            let (x, y) = self.layout.centres[place];
            format!("M{x} {y}h.01")
        };
        let (dots, colour): (String, _) = (places.map(dot).collect(), self.palette.pruned);
        self.canvas.raw(format_args!(
            r#"<path d="{dots}" stroke="{colour}" stroke-width="7" stroke-linecap="round" opacity=".55"/>"#
        ));
    }

    /// What stands on the squares, and what was tried on the empty ones.
    pub(super) fn pieces(&mut self, board: &Board, path: &[usize], action: &Action) {
        let path: std::collections::HashSet<&usize> = path.iter().collect();
        for (place, cell) in board.cells.iter().enumerate() {
            let at = self.layout.centres[place];
            match (cell, action.rejected(place)) {
                (Cell::Empty, Some((rejected, trial))) => {
                    self.canvas.raw(format_args!(r#"<g opacity=".6">"#));
                    self.piece(at, rejected, self.colour_of(trial));
                    self.canvas.raw(format_args!("</g>"));
                }
                (Cell::Empty, None) if action.crossed.contains(&place) => {
                    self.cross(at, 8.0, self.palette.pruned)
                }
                (Cell::Given(_), _) => self.piece(at, cell, self.palette.ink),
                _ if path.contains(&place) => {
                    self.canvas.circle(at, 16.0, &format!(r#"fill="{}""#, self.accent));
                    self.label(at, cell.text(), 16.0, self.palette.paper);
                }
                _ => self.piece(at, cell, self.accent),
            }
        }
    }

    fn piece(&mut self, (x, y): Point, cell: &Cell, colour: &'static str) {
        match cell {
            Cell::Queen => self.canvas.raw(format_args!(
                r#"<path transform="translate({x} {y})" d="{CROWN}" fill="{colour}"/>"#
            )),
            Cell::Given(text) => {
                self.canvas.text((x, y), text, Text::centred(fitted(text, 22.0), colour))
            }
            Cell::Chosen(text) => self.label((x, y), text, 24.0, colour),
            _ => {}
        }
    }

    fn label(&mut self, at: Point, text: &str, size: f64, colour: &'static str) {
        let size = fitted(text, size);
        self.canvas.text(at, text, Text { bold: true, ..Text::centred(size, colour) });
    }
}

/// The size, or less if the text would not fit its square.
fn fitted(text: &str, size: f64) -> f64 {
    size.min((1.7 * size / text_width(text, 1.0)).floor())
}
