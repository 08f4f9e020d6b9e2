//! An agenda as cards, one for each day, in rows that make the picture about as wide as it is tall.

use super::canvas::{Canvas, INK, MARGIN, MUTED, Text, text_width, wrapped};
use lopper_model::agenda::{Agenda, Day};

const SIZE: f64 = 14.0;
const LINE: f64 = 20.0;
const GAP: f64 = 14.0;
const HEADING: f64 = 32.0;

/// The room for a line of text in a card, at the least and at the most.
const ROOM: (f64, f64) = (110.0, 330.0);

/// A longer word would run out of its card.
const LONGEST_WORD: usize = 30;

/// The paragraphs of a card. A time stands once above its entries, and is marked as `true`.
fn paragraphs(day: &Day) -> Vec<(String, bool)> {
    let cut = |word: &str| {
        String::from_iter(
            word.chars().take(LONGEST_WORD).chain(word.chars().nth(LONGEST_WORD).map(|_| '…')),
        )
    };
    let start = |time: &str| time.split('–').next().unwrap_or_default().to_string();
    let mut all = Vec::new();
    for together in day.entries.chunk_by(|a, b| start(&a.time) == start(&b.time)) {
        all.extend(Some((start(&together[0].time), true)).filter(|it| !it.0.is_empty()));
        for entry in together {
            let end = entry.time.split_once('–').map_or(String::new(), |it| format!("to {}", it.1));
            let rest =
                Vec::from_iter([&*end, &entry.place].into_iter().filter(|it| !it.is_empty()))
                    .join(", ");
            let rest = if rest.is_empty() { rest } else { format!("({rest})") };
            let words =
                [&entry.name, &entry.title, &rest].into_iter().flat_map(|it| it.split_whitespace());
            all.push((Vec::from_iter(words.map(cut)).join(" "), false));
        }
    }
    all
}

/// The picture, as SVG.
pub fn agenda(Agenda { days }: &Agenda) -> String {
    let texts = Vec::from_iter(days.iter().map(paragraphs));
    let widths = texts.iter().flatten().map(|it| text_width(&it.0, SIZE));
    let room = widths
        .chain(days.iter().map(|it| 1.15 * text_width(&it.heading, 15.0)))
        .fold(ROOM.0, f64::max)
        .min(ROOM.1)
        + GAP;
    let lines = |(text, is_time): &(String, bool)| {
        Vec::from_iter(
            wrapped(text, SIZE, room - GAP + 1.0)
                .into_iter()
                .enumerate()
                .map(|(at, line)| (line, *is_time, at > 0)),
        )
    };
    let cards = Vec::from_iter(texts.iter().map(|own| Vec::from_iter(own.iter().flat_map(lines))));
    let height =
        |row: &[Vec<_>]| HEADING + GAP + LINE * row.iter().map(Vec::len).max().unwrap_or(0) as f64;
    let width = room + GAP;
    let is_wide = |&columns: &usize| {
        columns as f64 * (width + GAP) >= cards.chunks(columns).map(height).sum::<f64>()
    };
    let columns = (3..cards.len()).find(is_wide).unwrap_or(cards.len().max(1));

    let mut canvas =
        Canvas::new(2.0 * MARGIN + columns as f64 * (width + GAP) - GAP, Agenda::TITLE);
    let mut top = canvas.heading(&[]);
    for (row, days) in cards.chunks(columns).zip(days.chunks(columns)) {
        for (column, (card, day)) in row.iter().zip(days).enumerate() {
            let left = MARGIN + column as f64 * (width + GAP);
            canvas.rectangle((left, top), (width, HEADING), 0.0, r##"fill="#e7eef7""##);
            canvas.rectangle(
                (left, top),
                (width, height(row)),
                0.0,
                r##"fill="none" stroke="#afb8c1""##,
            );
            canvas.text(
                (left + 10.0, top + HEADING / 2.0),
                &day.heading,
                Text { bold: true, ..Text::left(15.0, INK) },
            );
            for (at, (line, is_time, goes_on)) in card.iter().enumerate() {
                let place = (
                    left + if *goes_on { 22.0 } else { 10.0 },
                    top + HEADING + (at as f64 + 0.85) * LINE,
                );
                canvas.text(
                    place,
                    line,
                    Text { bold: *is_time, ..Text::left(SIZE, if *is_time { MUTED } else { INK }) },
                );
            }
        }
        top += height(row) + GAP;
    }
    canvas.finish(top - GAP + MARGIN)
}
