//! A plot of counts against size, on a logarithmic scale.

use super::canvas::{Canvas, INK, MARGIN, MUTED, Point, Text, text_width};
use lopper_model::text::grouped;

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 420.0;
const LEFT: f64 = MARGIN + 56.0;

/// Colour, dashes and the corners of the marker, so that lines differ in black and white too.
const STYLES: [(&str, &str, u32); 4] = [
    ("#0b4f9e", "none", 12),
    ("#b3261e", "9 5", 4),
    ("#1a7f37", "2 4", 3),
    ("#6e40c9", "10 4 2 4", 5),
];

/// One line of a plot.
pub struct Series {
    /// What it counts.
    pub name: String,
    /// Each size, with the logarithm to base 10 of its count.
    pub points: Vec<(usize, f64)>,
}

/// Counts against size.
pub struct Plot {
    /// Its name.
    pub title: String,
    /// Sentences to stand under the title.
    pub remarks: Vec<String>,
    /// What the sizes are, to stand under their axis.
    pub size: &'static str,
    /// The lines. The last is drawn solid.
    pub series: Vec<Series>,
}

impl Plot {
    /// The plot as a picture.
    pub fn svg(&self) -> String {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let first = points().map(|point| point.0).min().unwrap_or(0);
        let last = points().map(|point| point.0).max().unwrap_or(0).max(first + 1);
        let decades = points().map(|point| point.1).fold(1.0, f64::max).ceil();
        let names =
            self.series.iter().map(|series| text_width(&series.name, 15.0)).fold(0.0, f64::max);

        let mut canvas = Canvas::new(LEFT + WIDTH + 24.0 + names + MARGIN, &self.title);
        let top = canvas.heading(&self.remarks) + 10.0;
        let bottom = top + HEIGHT;
        let x = |size: usize| LEFT + WIDTH * (size - first) as f64 / (last - first) as f64;
        let y = |logarithm: f64| bottom - HEIGHT * logarithm / decades;
        for decade in (0..=decades as usize).step_by((decades / 10.0).ceil() as usize) {
            let level = y(decade as f64);
            canvas.path(&[(LEFT, level), (LEFT + WIDTH, level)], false, r##"stroke="#d8dee4""##);
            canvas.text(
                (LEFT - 14.0, level),
                &power_of_ten(decade),
                Text { anchor: "end", ..Text::left(15.0, MUTED) },
            );
        }
        for size in ticks(first, last) {
            canvas.text((x(size), bottom + 20.0), &grouped(size), Text::centred(15.0, MUTED));
        }
        canvas.text((LEFT + WIDTH / 2.0, bottom + 46.0), self.size, Text::centred(15.0, INK));

        let mut labels = Vec::new();
        for (series, &(colour, dashes, corners)) in
            self.series.iter().rev().zip(STYLES.iter().cycle())
        {
            let line: Vec<Point> =
                series.points.iter().map(|&(size, count)| (x(size), y(count))).collect();
            let Some(&end) = line.last() else { continue };
            let style = format!(
                r#"fill="none" stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}""#
            );
            canvas.path(&line, false, &style);
            // Markers that would touch are left out.
            let mut marked = (f64::MIN, 0.0);
            for &point in &line {
                if (point.0 - marked.0).hypot(point.1 - marked.1) >= 16.0 {
                    canvas.path(&marker(point, corners), true, &format!(r#"fill="{colour}""#));
                    marked = point;
                }
            }
            labels.push((end, &series.name, colour));
        }
        // Each name stands at the end of its line, and moves up if it would cover the one below.
        labels.sort_by(|a, b| b.0.1.total_cmp(&a.0.1));
        let mut lowest_free = f64::INFINITY;
        for ((x, y), name, colour) in labels {
            lowest_free = y.min(lowest_free - 20.0);
            canvas.text((x + 14.0, lowest_free), name, Text::left(15.0, colour));
        }
        canvas.finish(bottom + 50.0 + MARGIN)
    }
}

/// Round sizes, as many as have room for their labels.
fn ticks(first: usize, last: usize) -> impl Iterator<Item = usize> {
    let most = (WIDTH / (text_width(&grouped(last), 15.0) + 14.0)) as usize;
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    let step = steps.find(|step| (last - first) / step <= most.clamp(1, 20)).unwrap_or(1);
    (first.next_multiple_of(step)..=last).step_by(step)
}

fn marker((x, y): Point, corners: u32) -> Vec<Point> {
    let radius = 4.5 + 8.0 / f64::from(corners);
    let angle = |corner: u32| std::f64::consts::TAU * f64::from(corner) / f64::from(corners);
    (0..corners)
        .map(|corner| (x + radius * angle(corner).sin(), y - radius * angle(corner).cos()))
        .collect()
}

fn power_of_ten(exponent: usize) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    match exponent {
        0..=2 => 10usize.pow(exponent as u32).to_string(),
        _ => "10"
            .chars()
            .chain(exponent.to_string().bytes().map(|digit| RAISED[usize::from(digit - b'0')]))
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_labels_of_the_sizes_never_touch() {
        for last in [2, 8, 21, 99, 1000, 1234, 20_000, 999_999, 64_000_000] {
            let ticks = Vec::from_iter(ticks(1, last));
            let room = WIDTH * (ticks[1] - ticks[0]) as f64 / (last - 1) as f64;
            assert!(room > text_width(&grouped(last), 15.0) + 4.0, "{last}: {ticks:?}");
        }
    }
}
