//! Lines of characters, one above another, as a pattern and its text are.

use super::{Action, Layout, Pen};
use crate::picture::Text;
use lopper_model::scene::Strip;
use lopper_model::text::grouped;
use std::ops::Range;

const WIDTH: f64 = 30.0;
const HEIGHT: f64 = 42.0;
const MARGIN: f64 = 14.0;

/// Room for a strip's name, and for the numbers under a row.
const HEADING: f64 = 30.0;
const NUMBERS: f64 = 18.0;

/// A longer strip is drawn as a window of this many places.
const WINDOW: usize = 48;

/// The window moves by whole rows, so that the text stands still while the search goes along one.
const ROW: usize = 16;

/// The places of each strip that are drawn: those round the candidate that is being tried, or else
/// round the end of what is lit. The action's places are renumbered to count only those.
pub(super) fn windows(strips: &[Strip], action: &mut Action) -> Vec<Range<usize>> {
    let (mut windows, mut drawn, mut first) = (Vec::new(), Vec::new(), 0);
    for Strip { characters, lit, .. } in strips {
        let places = characters.len() + 1;
        let tried = action.trial.as_ref().and_then(|(spot, _)| spot.place.checked_sub(first));
        let focus = tried.filter(|&it| it < places).unwrap_or(lit.end);
        let start =
            (focus / ROW).saturating_sub(1).min(places.saturating_sub(WINDOW).div_ceil(ROW));
        let window = start * ROW..places.min(start * ROW + WINDOW);
        drawn.extend(window.clone().map(|place| first + place));
        windows.push(window);
        first += places;
    }
    let renumber = |place: &mut usize| drawn.binary_search(place).map(|it| *place = it).is_ok();
    action.crossed.retain_mut(renumber);
    action.targets.retain_mut(|(place, _)| renumber(place));
    action.trial.take_if(|(spot, _)| !renumber(&mut spot.place));
    windows
}

pub(super) fn layout(windows: &[Range<usize>]) -> Layout {
    let across = windows.iter().map(Range::len).max().unwrap_or(0).clamp(10, ROW);
    let (mut top, mut centres) = (0.0, Vec::new());
    for places in windows.iter().map(Range::len) {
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
    pub(super) fn strips(&mut self, strips: &[Strip], windows: &[Range<usize>]) {
        let (palette, mut first) = (self.palette, 0);
        for (Strip { name, characters, lit }, window) in strips.iter().zip(windows) {
            let heading = (MARGIN, self.layout.centres[first].1 - (HEIGHT + HEADING) / 2.0);
            let shown = window.start..window.end.min(characters.len());
            let name = match shown.len() < characters.len() {
                true => {
                    let [from, to] = [shown.start, shown.end - 1].map(|it| grouped(it + self.base));
                    format!("{name}, characters {from} to {to} of {}", grouped(characters.len()))
                }
                false => name.to_string(),
            };
            self.canvas.text(heading, &name, Text::left(16.0, palette.muted));
            for (place, index) in (first..).zip(shown) {
                let ((x, y), character) = (self.layout.centres[place], characters[index]);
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
                // Long numbers would run into each other.
                let is_numbered = window.end < 100 || index.is_multiple_of(4);
                let number =
                    if is_numbered { (index + self.base).to_string() } else { String::new() };
                self.canvas.text(
                    (x, y + (HEIGHT + NUMBERS) / 2.0),
                    &number,
                    Text::centred(13.0, palette.muted),
                );
            }
            first += window.len();
            if window.end > characters.len() {
                let style = Text::centred(13.0, palette.muted);
                self.canvas.text(self.layout.centres[first - 1], "end", style);
            }
        }
    }
}
