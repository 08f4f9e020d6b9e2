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

/// Fills that differ in lightness as well as in hue, each with whether it needs white text. The first
/// seven are Okabe and Ito's, which stay distinct to colour-blind readers.
const HUES: [(&str, bool); 12] = [
    ("#56b4e9", false),
    ("#e69f00", false),
    ("#007f5c", true),
    ("#f0e442", false),
    ("#cc79a7", false),
    ("#b84a00", true),
    ("#005f99", true),
    ("#c9ced6", false),
    ("#5b2a86", true),
    ("#a6e88a", false),
    ("#2b2b2b", true),
    ("#ffd2c2", false),
];

/// The fill of a colour, and the ink to write on it. No two colours have the same fill, and each is
/// numbered too, so none need be told by its hue.
fn paint(colour: usize) -> (String, &'static str) {
    let (fill, is_dark) = match HUES.get(colour.wrapping_sub(1)) {
        Some(&(fill, is_dark)) => (fill.into(), is_dark),
        None => {
            // Steps of the golden angle never return to a hue.
            let (hue, lightness) = (colour as f64 * 137.508 % 360.0, [27, 62, 82][colour % 3]);
            (format!("hsl({hue:.1},70%,{lightness}%)"), lightness < 50)
        }
    };
    (fill, if is_dark { Palette::PRINT.paper } else { Palette::PRINT.ink })
}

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

    /// The point of an edge that is farthest from the other edges, the vertices and the labels so far.
    fn clear_spot(
        &self,
        ends: [usize; 2],
        edges: &[(usize, usize, String)],
        labelled: &[Point],
    ) -> Point {
        let centres = &self.layout.centres;
        let clearance = |at: Point| {
            let others = edges.iter().filter(|(a, b, _)| !(ends.contains(a) && ends.contains(b)));
            let lines = others.map(|&(a, b, _)| distance_to_line(at, centres[a], centres[b]));
            let shapes = centres.iter().chain(labelled).map(|&it| distance(at, it) - RADIUS);
            lines.chain(shapes).fold(2.0 * RADIUS, f64::min)
        };
        // Of spots that are equally clear the last is taken, which is the nearest to the middle.
        let shares =
            (0..=8).rev().flat_map(|step| [-0.04, 0.04].map(|it| 0.5 + it * f64::from(step)));
        let spots = shares.map(|share| between(centres[ends[0]], centres[ends[1]], share));
        spots.max_by(|&a, &b| clearance(a).total_cmp(&clearance(b))).unwrap_or_default()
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
        let mut labelled = Vec::new();
        for (from, to, label) in edges.iter().filter(|(.., label)| !label.is_empty()) {
            let (x, y) = self.clear_spot([*from, *to], edges, &labelled);
            labelled.push((x, y));
            let width = text_width(label, 17.0) + 8.0;
            let style = format!(r#"fill="{}" stroke="{}""#, palette.paper, self.accent);
            self.canvas.rectangle((x - width / 2.0, y - 11.0), (width, 22.0), 6.0, &style);
            self.canvas.text((x, y), label, Text::centred(17.0, palette.ink));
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
                Some(colour) => paint(colour),
                None if path.contains(&vertex) => (self.accent.into(), palette.paper),
                None => (palette.paper.into(), palette.ink),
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

fn distance((x, y): Point, (to_x, to_y): Point) -> f64 {
    (to_x - x).hypot(to_y - y)
}

fn distance_to_line(at: Point, from: Point, to: Point) -> f64 {
    let along = (at.0 - from.0) * (to.0 - from.0) + (at.1 - from.1) * (to.1 - from.1);
    let share = along / distance(from, to).powi(2).max(f64::EPSILON);
    distance(at, between(from, to, share.clamp(0.0, 1.0)))
}
