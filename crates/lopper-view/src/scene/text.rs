//! Lines of characters, one above another, as a pattern and its text are.

use super::{Layout, Pen};
use crate::picture::Text;
use lopper_model::scene::Strip;

const WIDTH: f64 = 30.0;
const HEIGHT: f64 = 42.0;
const MARGIN: f64 = 14.0;

/// Room for a strip's name, and for the numbers under a row.
const HEADING: f64 = 30.0;
const NUMBERS: f64 = 18.0;

fn across(strips: &[Strip]) -> usize {
    let longest = strips.iter().map(|strip| strip.characters.len() + 1).max().unwrap_or(0);
    longest.clamp(10, (2 * longest.isqrt()).max(16))
}

pub(super) fn layout(strips: &[Strip]) -> Layout {
    let (across, mut top, mut centres) = (across(strips), 0.0, Vec::new());
    for strip in strips {
        let places = strip.characters.len() + 1;
        centres.extend((0..places).map(|place| {
            let (row, column) = ((place / across) as f64, (place % across) as f64);
            (
                MARGIN + WIDTH * (column + 0.5),
                top + HEADING + row * (HEIGHT + NUMBERS) + HEIGHT / 2.0,
            )
        }));
        top += HEADING + places.div_ceil(across) as f64 * (HEIGHT + NUMBERS);
    }
    let size = (2.0 * MARGIN + WIDTH * across as f64, top + 4.0);
    Layout { size, centres, place: ((WIDTH + 4.0, HEIGHT + 4.0), 5.0) }
}

impl Pen<'_> {
    pub(super) fn strips(&mut self, strips: &[Strip]) {
        let (palette, mut first) = (self.palette, 0);
        for Strip { name, characters, lit } in strips {
            let heading = (MARGIN, self.layout.centres[first].1 - (HEIGHT + HEADING) / 2.0);
            self.canvas.text(heading, name, Text::left(14.0, palette.muted));
            for (index, &character) in characters.iter().enumerate() {
                let (x, y) = self.layout.centres[first + index];
                let (fill, ink) = match lit.contains(&index) {
                    true => (self.accent, palette.paper),
                    false => (palette.squares[0], palette.ink),
                };
                let style = format!(r#"fill="{fill}" stroke="{}""#, palette.line);
                self.canvas.rectangle(
                    (x - WIDTH / 2.0, y - HEIGHT / 2.0),
                    (WIDTH, HEIGHT),
                    0.0,
                    &style,
                );
                let shown = Strip::visible(character).to_string();
                self.canvas.text((x, y), &shown, Text { bold: true, ..Text::centred(21.0, ink) });
                let number = (index + self.base).to_string();
                self.canvas.text(
                    (x, y + (HEIGHT + NUMBERS) / 2.0),
                    &number,
                    Text::centred(10.0, palette.muted),
                );
            }
            first += characters.len() + 1;
            self.canvas.text(
                self.layout.centres[first - 1],
                "end",
                Text::centred(11.0, palette.muted),
            );
        }
    }
}
