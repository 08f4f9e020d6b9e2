//! A card for each item, and a gauge of their sum.

use super::{Action, Layout, Pen};
use crate::picture::{Point, Text, text_width};
use lopper_model::Cell;
use lopper_model::scene::Item;

pub(super) const HEIGHT: f64 = 92.0;
const GAP: f64 = 18.0;
const GAUGE: f64 = 34.0;
pub(super) const LARGE: f64 = 20.0;
pub(super) const SMALL: f64 = 13.0;

/// The target stands this far along the gauge, so that a sum past it shows.
const TARGET: f64 = 0.8;

pub(super) fn card_width(items: &[Item]) -> f64 {
    let needs =
        |item: &Item| text_width(&item.text, 1.1 * LARGE).max(text_width(&item.name, SMALL));
    items.iter().map(needs).fold(64.0, f64::max) + 14.0
}

/// The size of a card's place, and the radius of its corners.
pub(super) fn place(width: f64) -> (Point, f64) {
    ((width + 8.0, HEIGHT + 8.0), 13.0)
}

pub(super) fn layout(items: &[Item], gauge: bool) -> Layout {
    let width = card_width(items);
    let across = ((items.len() as f64 * 110.0 / width).sqrt().ceil() as usize)
        .max(if width < 120.0 { 3 } else { 2 });
    let across = if items.len() == 4 && width < 90.0 { 4 } else { across };
    let centre = |item: usize| {
        let (row, column) = ((item / across) as f64, (item % across) as f64);
        (GAP + column * (width + GAP) + width / 2.0, GAP + row * (HEIGHT + GAP) + HEIGHT / 2.0)
    };
    let rows = items.len().div_ceil(across) as f64;
    Layout {
        size: (
            GAP + across as f64 * (width + GAP),
            GAP + rows * (HEIGHT + GAP) + if gauge { GAUGE } else { 0.0 },
        ),
        centres: (0..items.len()).map(centre).collect(),
        place: place(width),
    }
}

impl Pen<'_> {
    pub(super) fn items(
        &mut self,
        items: &[Item],
        name_size: f64,
        gauge: Option<f64>,
        action: &Action,
    ) {
        let (palette, width) = (self.palette, self.layout.place.0.0 - 8.0);
        for (place, item) in items.iter().enumerate() {
            let (x, y) = self.layout.centres[place];
            let (fill, ink, dashes) = match item.fate {
                Some((true, _)) => (self.accent, palette.paper, "none"),
                Some((false, _)) => (palette.paper, palette.muted, "5 4"),
                None => (palette.squares[0], palette.ink, "none"),
            };
            let style =
                format!(r#"fill="{fill}" stroke="{}" stroke-dasharray="{dashes}""#, palette.muted);
            self.canvas.rectangle(
                (x - width / 2.0, y - HEIGHT / 2.0),
                (width, HEIGHT),
                9.0,
                &style,
            );
            let fitted =
                |text: &str, size: f64| size * ((width - 13.0) / text_width(text, size)).min(1.0);
            self.canvas.text(
                (x, y - 28.0),
                &item.name,
                Text::centred(fitted(&item.name, name_size), ink),
            );
            let size = (10.0 * fitted(&item.text, 1.1 * LARGE) / 1.1).round() / 10.0;
            self.canvas.text((x, y), &item.text, Text { bold: true, ..Text::centred(size, ink) });
            match (&item.fate, action.rejected(place)) {
                (Some((_, word)), _) => {
                    self.canvas.text((x, y + 28.0), word, Text::centred(SMALL, ink))
                }
                (None, Some((Cell::Chosen(word), trial))) => {
                    let style = Text::centred(SMALL, self.colour_of(trial));
                    self.canvas.text((x, y + 28.0), &format!("{word}?"), style);
                }
                _ => {}
            }
        }
        if let Some(share) = gauge {
            let (length, top) = (self.layout.size.0 - 2.0 * GAP, self.layout.size.1 - GAUGE + 4.0);
            let filled = length * (TARGET * share).clamp(0.0, 1.0);
            let colour = if share > 1.0 { palette.pruned } else { self.accent };
            for (length, colour) in [(length, palette.line), (filled, colour)] {
                self.canvas.rectangle(
                    (GAP, top),
                    (length, 12.0),
                    6.0,
                    &format!(r#"fill="{colour}""#),
                );
            }
            let mark = [top - 6.0, top + 18.0].map(|y| (GAP + TARGET * length, y));
            self.canvas.path(
                &mark,
                false,
                &format!(r#"stroke="{}" stroke-width="3""#, palette.ink),
            );
        }
    }
}
