//! A graph, with its vertices on a map or round a circle.

use super::{Action, Layout, Pen};
use crate::picture::{Palette, Point, Text, text_width};
use lopper_model::Cell;
use std::f64::consts::TAU;

const RADIUS: f64 = 21.0;

/// The least size of a name within its vertex. If one would be smaller, they all go on labels.
const SMALLEST: f64 = 12.0;

/// Room for a colour's number outside each vertex.
const EDGE: f64 = 56.0;

/// Pale enough for dark text. Each is numbered too, so none need be told by its hue.
const HUES: [&str; 8] =
    ["#8ecbf5", "#f7bd62", "#8fdcb4", "#e9a9d0", "#f2ea7c", "#f59b80", "#b9aef5", "#c9ced6"];

const PLACE: (Point, f64) = ((2.0 * RADIUS + 14.0, 2.0 * RADIUS + 14.0), RADIUS + 7.0);

fn map(places: &[Point]) -> Layout {
    let span = |along: fn(&Point) -> f64| {
        let least = places.iter().map(along).fold(f64::INFINITY, f64::min);
        (least, places.iter().map(along).fold(least, f64::max) - least)
    };
    let ((left, width), (top, height)) = (span(|at| at.0), span(|at| at.1));
    let scale = 12.0 * RADIUS * (places.len() as f64).sqrt() / width.max(height).max(1e-9);
    Layout {
        size: (2.0 * EDGE + scale * width, 2.0 * EDGE + scale * height),
        centres: places
            .iter()
            .map(|(x, y)| (EDGE + scale * (x - left), EDGE + scale * (y - top)))
            .collect(),
        place: PLACE,
    }
}

pub(super) fn layout(vertices: usize, places: &[Point]) -> Layout {
    if !places.is_empty() {
        return map(places);
    }
    let ring = (vertices as f64 * 2.7 * RADIUS / TAU).max(135.0);
    let middle = ring + EDGE;
    let centre = |vertex: usize| {
        let angle = TAU * vertex as f64 / vertices as f64;
        (middle + ring * angle.sin(), middle - ring * angle.cos())
    };
    Layout {
        size: (2.0 * middle, 2.0 * middle),
        centres: (0..vertices).map(centre).collect(),
        place: PLACE,
    }
}

impl Pen<'_> {
    pub(super) fn edges(&mut self, edges: &[(usize, usize, String)]) {
        let line = |&(from, to, _): &(usize, usize, String)| {
            let [(x, y), (to_x, to_y)] = [from, to].map(|end| self.layout.centres[end]);
            format!("M{x:.0} {y:.0} {to_x:.0} {to_y:.0}")
        };
        let lines: String = edges.iter().map(line).collect();
        let colour = self.palette.line;
        self.canvas.raw(format_args!(r#"<path d="{lines}" stroke="{colour}" stroke-width="2"/>"#));
    }

    /// A name on a label under its vertex, clear of any ring.
    fn plate(&mut self, (x, y): Point, name: &str) {
        let size = 13.0 * (1.9 * EDGE / text_width(name, 13.0)).min(1.0);
        let (width, y) = (text_width(name, size) + 8.0, y + RADIUS + 17.0);
        let style = format!(r#"fill="{}" stroke="{}""#, self.palette.paper, self.palette.line);
        self.canvas.rectangle((x - width / 2.0, y - 9.0), (width, 18.0), 4.0, &style);
        self.canvas.text((x, y), name, Text::centred(size, self.palette.ink));
    }

    /// The vertices, and the labels of the edges.
    pub(super) fn vertices(
        &mut self,
        colours: &[Option<usize>],
        edges: &[(usize, usize, String)],
        path: &[usize],
        names: &[String],
        action: &Action,
    ) {
        let palette = self.palette;
        for (from, to, label) in edges.iter().filter(|(.., label)| !label.is_empty()) {
            let (x, y) = between(self.layout.centres[*from], self.layout.centres[*to], 0.4);
            let width = text_width(label, 14.0) + 10.0;
            let style = format!(r#"fill="{}" stroke="{}""#, palette.paper, self.accent);
            self.canvas.rectangle((x - width / 2.0, y - 11.0), (width, 22.0), 6.0, &style);
            self.canvas.text((x, y), label, Text::centred(14.0, palette.ink));
        }
        let middle = (self.layout.size.0 / 2.0, self.layout.size.1 / 2.0);
        let size = |name: &str| 17.0 * (1.7 * RADIUS / text_width(name, 17.0)).min(1.0);
        let are_long = names.iter().any(|name| size(name) < SMALLEST);
        for (vertex, colour) in colours.iter().enumerate() {
            let at = self.layout.centres[vertex];
            let tried = match action.rejected(vertex) {
                Some((Cell::Chosen(colour), _)) => colour.parse().ok(),
                _ => None,
            };
            let colour = colour.or(tried);
            let (fill, ink) = match colour {
                Some(colour) => (HUES[(colour + HUES.len() - 1) % HUES.len()], Palette::PRINT.ink),
                None if path.contains(&vertex) => (self.accent, palette.paper),
                None => (palette.paper, palette.ink),
            };
            let style = format!(r#"fill="{fill}" stroke="{}" stroke-width="1.5""#, palette.muted);
            self.canvas.circle(at, RADIUS, &style);
            let number = (vertex + self.base).to_string();
            let inside = match names.get(vertex) {
                Some(name) if are_long => {
                    self.plate(at, name);
                    colour.map_or(String::new(), |colour| format!("c{colour}"))
                }
                name => name.map_or(number, String::clone),
            };
            let style = Text::centred(if names.is_empty() { 17.0 } else { size(&inside) }, ink);
            self.canvas.text(at, &inside, style);
            if let Some(colour) = colour.filter(|_| !are_long) {
                let outside = between(middle, at, 1.0 + (RADIUS + 21.0) / (middle.0 - EDGE));
                let style = Text { bold: true, ..Text::centred(14.0, palette.ink) };
                self.canvas.text(outside, &format!("c{colour}"), style);
            }
        }
    }
}

fn between((x, y): Point, (to_x, to_y): Point, share: f64) -> Point {
    (x + share * (to_x - x), y + share * (to_y - y))
}
