//! Writes SVG, in which text stays text.

use lopper_model::escape::xml;
use std::fmt::Write;
use unicode_width::UnicodeWidthStr;

pub(crate) const INK: &str = "#1f2328";
pub(crate) const MUTED: &str = "#57606a";
pub(crate) const MARGIN: f64 = 28.0;
pub(super) const FONT: &str = "DejaVu Sans";

/// The longest solution that a heading writes out, in bytes.
pub(crate) const LONGEST_ANSWER: usize = 1000;

/// Room for the heading and the legend of the smallest picture.
const NARROWEST: f64 = 680.0;

/// Longer lines are hard to read.
const LONGEST_LINE: f64 = 1150.0;

pub(crate) type Point = (f64, f64);

/// No less than the width of digits and of ordinary words in the font, which is a wide one.
pub(crate) fn text_width(text: &str, size: f64) -> f64 {
    let narrow = text.chars().filter(|character| " ,.:;()ijlrtf".contains(*character)).count();
    let wide = text.chars().filter(|character| "=−×mwMW…".contains(*character)).count();
    size * (0.66 * text.width() as f64 - 0.28 * narrow as f64 + 0.25 * wide as f64)
}

/// The text in lines that fit the room, if its words do.
pub(crate) fn wrapped(text: &str, size: f64, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}"), size) < room => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

#[derive(Clone, Copy)]
pub(crate) struct Text {
    pub size: f64,
    pub colour: &'static str,
    pub anchor: &'static str,
    pub bold: bool,
}

impl Text {
    pub fn centred(size: f64, colour: &'static str) -> Self {
        Self { size, colour, anchor: "middle", bold: false }
    }

    pub fn left(size: f64, colour: &'static str) -> Self {
        Self { anchor: "start", ..Self::centred(size, colour) }
    }
}

pub(crate) struct Canvas {
    pub width: f64,
    title: String,
    body: String,
}

impl Canvas {
    pub fn new(width: f64, title: &str) -> Self {
        let width = width.max(NARROWEST).max(1.15 * text_width(title, 22.0) + 2.0 * MARGIN).ceil();
        Self { width, title: title.into(), body: String::new() }
    }

    /// One of just this width, with no room for a heading.
    pub fn bare(width: f64, title: &str) -> Self {
        Self { width, title: title.into(), body: String::new() }
    }

    /// Adds markup that has none of a user's text in it, or has it escaped.
    pub fn raw(&mut self, markup: std::fmt::Arguments) {
        writeln!(self.body, "{markup}").expect("a string takes any text");
    }

    /// Writes the title and these sentences at the top, and returns where they end.
    pub fn heading(&mut self, sentences: &[String]) -> f64 {
        const SIZE: f64 = 14.0;
        let mut y = MARGIN + 8.0;
        self.text((MARGIN, y), &self.title.clone(), Text { bold: true, ..Text::left(22.0, INK) });
        y += 10.0;
        let room = LONGEST_LINE.min(self.width - 2.0 * MARGIN);
        for line in wrapped(&sentences.join(" "), SIZE, room) {
            y += 1.45 * SIZE;
            self.text((MARGIN, y), &line, Text::left(SIZE, MUTED));
        }
        y + 24.0
    }

    /// `y` is the middle of the text's height.
    pub fn text(&mut self, (x, y): Point, text: &str, Text { size, colour, anchor, bold }: Text) {
        if text.is_empty() {
            return;
        }
        let (y, weight) = (y + 0.36 * size, if bold { r#" font-weight="bold""# } else { "" });
        let text = xml(text);
        self.raw(format_args!(
            r#"<text x="{x:.0}" y="{y:.0}" font-size="{size}" fill="{colour}" text-anchor="{anchor}"{weight}>{text}</text>"#
        ));
    }

    pub fn rectangle(&mut self, (x, y): Point, (width, height): Point, radius: f64, style: &str) {
        self.raw(format_args!(
            r#"<rect x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}" rx="{radius}" {style}/>"#
        ));
    }

    pub fn circle(&mut self, (x, y): Point, radius: f64, style: &str) {
        self.raw(format_args!(r#"<circle cx="{x:.0}" cy="{y:.0}" r="{radius:.1}" {style}/>"#));
    }

    /// Straight lines through the points, and back to the first if `closed`.
    pub fn path(&mut self, points: &[Point], closed: bool, style: &str) {
        self.body += r#"<path d="M"#;
        for (x, y) in points {
            write!(self.body, " {x:.0} {y:.0}").expect("a string takes any text");
        }
        self.raw(format_args!(r#"{}" {style}/>"#, if closed { "Z" } else { "" }));
    }

    /// The length of what has been drawn.
    pub fn bytes(&self) -> usize {
        self.body.len()
    }

    /// What was drawn, to go inside another picture.
    pub fn into_body(self) -> String {
        self.body
    }

    pub fn finish(self, height: f64) -> String {
        let (width, height, title) = (self.width, height.ceil(), xml(&self.title));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"'{FONT}', Verdana, sans-serif\">\n\
             <title>{title}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
            self.body
        )
    }
}
