//! A constraint graph: a card for each variable, in a ring or in rows, and the constraints that join them.

use super::items::{self, HEIGHT};
use super::{Layout, Pen};
use crate::picture::Point;
use lopper_model::scene::{Item, Link};
use std::f64::consts::TAU;

const GAP: f64 = 18.0;

/// Cards in a ring are at least this far apart, so that a line between neighbours shows.
const APART: f64 = 34.0;

/// The side of the square that stands for a constraint of more than two variables.
const SQUARE: f64 = 20.0;

/// Cards are this wide if they are joined, so that they do not move as their domains shrink.
const JOINED: f64 = 150.0;

fn ring(count: usize, width: f64) -> Vec<Point> {
    let on = |radius: f64| {
        let angle =
            |place: usize| TAU * (place as f64 - 0.5 * (1 - count % 2) as f64) / count as f64;
        Vec::from_iter(
            (0..count).map(|it| (1.25 * radius * angle(it).sin(), -radius * angle(it).cos())),
        )
    };
    let is_clear = |centres: &Vec<Point>| {
        let mut pairs = centres.iter().zip(centres.iter().cycle().skip(1));
        count < 2
            || pairs.all(|(a, b)| {
                (a.0 - b.0).abs() > width + APART || (a.1 - b.1).abs() > HEIGHT + APART
            })
    };
    // A line that brushed the card between its ends would seem to join it. In a larger ring that takes too much room.
    let misses = |centres: &Vec<Point>, place: usize| {
        let [a, card, b] = [0, 1, 2].map(|it| centres[(place + it) % count]);
        let along =
            |share: f64| (a.0 + share * (b.0 - a.0) - card.0, a.1 + share * (b.1 - a.1) - card.1);
        (0..40)
            .map(|it| along(f64::from(it) / 40.0))
            .all(|it| 2.0 * it.0.abs() > width + GAP || 2.0 * it.1.abs() > HEIGHT + GAP)
    };
    let fits = |centres: &Vec<Point>| {
        is_clear(centres) && (!(4..=7).contains(&count) || (0..count).all(|it| misses(centres, it)))
    };
    (12..).map(|step| on(10.0 * f64::from(step))).find(fits).unwrap_or_default()
}

pub(super) fn layout(cards: &[Item], rows: &[usize]) -> Layout {
    let width = if rows.is_empty() { JOINED } else { items::card_width(cards) };
    let row = |(row, &cards): (usize, &usize)| {
        (0..cards).map(move |it| (it as f64 * (width + GAP), row as f64 * (HEIGHT + GAP)))
    };
    let centres = if rows.is_empty() {
        ring(cards.len(), width)
    } else {
        rows.iter().enumerate().flat_map(row).collect()
    };
    let corner = |pick: fn(f64, f64) -> f64| {
        centres.iter().copied().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or_default()
    };
    let ((left, top), (right, bottom)) = (corner(f64::min), corner(f64::max));
    let (margin_x, margin_y) = (GAP + width / 2.0, GAP + HEIGHT / 2.0);
    Layout {
        size: (right - left + 2.0 * margin_x, bottom - top + 2.0 * margin_y),
        centres: centres.iter().map(|it| (it.0 - left + margin_x, it.1 - top + margin_y)).collect(),
        place: items::place(width),
    }
}

impl Pen<'_> {
    /// A square lies towards its variables, and a little apart from the other squares.
    fn hub(&self, link: &Link, number: usize, count: usize) -> Point {
        let (middle, ends) =
            ((self.layout.size.0 / 2.0, self.layout.size.1 / 2.0), link.places.len() as f64);
        let sum = link
            .places
            .iter()
            .map(|&it| self.layout.centres[it])
            .fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
        let (angle, apart) = (
            TAU * (number as f64 + 0.25) / count as f64,
            if count > 1 { 1.6 * SQUARE } else { 0.0 },
        );
        let towards = |sum: f64, middle: f64| middle + 0.45 * (sum / ends - middle);
        (
            towards(sum.0, middle.0) + apart * angle.sin(),
            towards(sum.1, middle.1) - apart * angle.cos(),
        )
    }

    pub(super) fn links(&mut self, links: &[Link]) {
        let (count, mut hubs) = (links.iter().filter(|it| it.places.len() > 2).count(), Vec::new());
        for link in links {
            let (colour, width) =
                if link.has_failed { (self.palette.pruned, 6) } else { (self.palette.muted, 2) };
            let style = format!(r#"stroke="{colour}" stroke-width="{width}""#);
            let ends = Vec::from_iter(link.places.iter().map(|&it| self.layout.centres[it]));
            if ends.len() == 2 {
                self.canvas.path(&ends, false, &style);
                continue;
            }
            let hub = self.hub(link, hubs.len(), count);
            ends.into_iter().for_each(|end| self.canvas.path(&[hub, end], false, &style));
            hubs.push((hub, style));
        }
        for ((x, y), style) in hubs {
            let style = format!(r#"fill="{}" {style}"#, self.palette.paper);
            self.canvas.rectangle(
                (x - SQUARE / 2.0, y - SQUARE / 2.0),
                (SQUARE, SQUARE),
                0.0,
                &style,
            );
        }
    }
}
