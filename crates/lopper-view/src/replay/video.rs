//! One frame of a video: a title, some panels side by side, and a caption.

use super::visible_tree::{FONT, LINE};
use super::{Folded, Folds, NodeStatus, Replay, Room, VisibleNode, VisibleTree};
use crate::picture::{Canvas, Palette, Point, Text, text_width, wrapped};
use lopper_model::text::{counted, grouped};

/// The width and height of a frame.
pub const VIDEO_SIZE: (u32, u32) = (1280, 720);

const PALETTE: Palette = Palette::PRINT;
const MARGIN: f64 = 40.0;
const TOP: f64 = 96.0;
const BOTTOM: f64 = 590.0;
const PICTURE: f64 = 450.0;
const CODE_LINE: f64 = 25.0;

/// What stands beside the picture.
#[derive(Clone, Copy, Debug)]
pub enum Panel<'a> {
    /// The tree.
    Tree,
    /// The pseudocode.
    Code,
    /// The tree above the pseudocode.
    TreeAndCode,
    /// Lines of text, each after its heading.
    Points(&'a [(String, String)]),
}

/// What a frame shows.
pub struct VideoFrame<'a> {
    /// At the top.
    pub title: &'a str,
    /// The step of the search.
    pub step: usize,
    /// Beside the picture.
    pub panel: Panel<'a>,
    /// At the bottom.
    pub caption: &'a str,
}

/// A corner, and a size.
type Area = (Point, Point);

impl Replay {
    /// A frame as SVG.
    pub fn video_frame(&self, &VideoFrame { title, step, panel, caption }: &VideoFrame) -> String {
        let (width, height) = (f64::from(VIDEO_SIZE.0), f64::from(VIDEO_SIZE.1));
        let mut canvas = Canvas::bare(width, title);
        let size = (720.0 / text_width(title, 1.1)).min(30.0).floor();
        canvas.text((MARGIN, 48.0), title, Text { bold: true, ..Text::left(size, PALETTE.ink) });
        if !matches!(panel, Panel::Points(_)) {
            let counts = self.counts(step);
            let [tried, placed, removed, found] =
                [counts.tried, counts.placed, counts.removed, counts.solutions].map(grouped);
            let counters =
                format!("tried {tried} · placed {placed} · removed {removed} · solutions {found}");
            let style = Text { anchor: "end", ..Text::left(16.0, PALETTE.muted) };
            canvas.text((width - MARGIN, 50.0), &counters, style);
        }

        let picture = self.picture(step, None, &PALETTE);
        let area = ((MARGIN, TOP), (PICTURE, BOTTOM - TOP));
        inset(&mut canvas, area, ((0.0, 0.0), (picture.width, picture.height)), &picture.body);

        let left = MARGIN + PICTURE + 24.0;
        let beside = |top: f64, bottom: f64| ((left, top), (width - MARGIN - left, bottom - top));
        match panel {
            Panel::TreeAndCode if self.code().is_empty() => {
                self.tree(&mut canvas, step, beside(TOP, BOTTOM))
            }
            Panel::Tree => self.tree(&mut canvas, step, beside(TOP, BOTTOM)),
            Panel::Code => self.listing(&mut canvas, step, beside(TOP + 70.0, BOTTOM - 70.0)),
            Panel::TreeAndCode => {
                let split = BOTTOM - 8.0 * CODE_LINE;
                self.tree(&mut canvas, step, beside(TOP - 16.0, split - 8.0));
                self.listing(&mut canvas, step, beside(split, BOTTOM));
            }
            Panel::Points(points) => list(&mut canvas, points, beside(TOP, BOTTOM)),
        }

        let band = format!(r#"fill="{}""#, PALETTE.ink);
        canvas.rectangle((0.0, BOTTOM + 20.0), (width, height - BOTTOM - 20.0), 0.0, &band);
        let lines = wrapped(caption, 23.0, width - 2.0 * MARGIN);
        let middle = (BOTTOM + 20.0 + height) / 2.0;
        for (index, line) in lines.iter().take(3).enumerate() {
            let y = middle + 31.0 * (index as f64 - (lines.len().min(3) - 1) as f64 / 2.0);
            canvas.text((width / 2.0, y), line, Text::centred(23.0, PALETTE.paper));
        }
        canvas.finish(height)
    }

    fn listing(&self, canvas: &mut Canvas, step: usize, ((left, top), (width, height)): Area) {
        let (code, row) = (self.code(), height / 8.0);
        let first = self.line(step).saturating_sub(5).min(code.len().saturating_sub(8));
        let code = &code[first..code.len().min(first + 8)];
        let longest = code.iter().map(|(line, _)| text_width(line, 1.0)).fold(1.0, f64::max);
        let size = (0.62 * row).min((width - 170.0) / longest).floor();
        for ((line, comment), number) in code.iter().zip(first + 1..) {
            let y = top + row * ((number - first) as f64 - 0.5);
            let running = number == self.line(step);
            if running {
                let style = format!(r#"fill="{}""#, PALETTE.chosen);
                canvas.rectangle((left, y - row / 2.0), (width, row), 5.0, &style);
            }
            let [ink, muted] =
                if running { [PALETTE.paper; 2] } else { [PALETTE.ink, PALETTE.muted] };
            let indent = 0.6 * size * (line.len() - line.trim_start().len()) as f64;
            canvas.text((left + 12.0, y), &number.to_string(), Text::left(size, muted));
            canvas.text((left + 44.0 + indent, y), line.trim_start(), Text::left(size, ink));
            let style = Text { anchor: "end", ..Text::left(size.min(17.0), muted) };
            canvas.text((left + width - 12.0, y), comment, style);
        }
    }
}

/// Draws the part `view` of other elements in an area, as large as fits.
fn inset(canvas: &mut Canvas, ((x, y), (width, height)): Area, view: Area, body: &str) {
    let ((left, top), (across, down)) = view;
    canvas.raw(format_args!(
        r#"<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{left:.0} {top:.0} {across:.0} {down:.0}">{body}</svg>"#
    ));
}

fn list(canvas: &mut Canvas, points: &[(String, String)], ((left, top), (_, height)): Area) {
    let row = (height / points.len() as f64).min(104.0);
    let top = top + (height - row * points.len() as f64) / 2.0;
    for (index, (heading, text)) in points.iter().enumerate() {
        let (x, y) = (left + 30.0, top + row * (index as f64 + 0.3));
        canvas.text((x, y), heading, Text { bold: true, ..Text::left(28.0, PALETTE.chosen) });
        canvas.text((x, y + 35.0), text, Text::left(21.0, PALETTE.ink));
    }
}

impl Replay {
    fn tree(&self, canvas: &mut Canvas, step: usize, area: Area) {
        let room = Room { width: area.1.0, height: area.1.1 };
        let tree = self.visible_tree(step, &Folds::new(), Some(room));
        let VisibleTree { nodes, level_height, notes_height, scale, .. } = &tree;
        let at = |node: &VisibleNode| (node.x, 18.0 + level_height * node.level as f64);
        let mut inner = Canvas::bare(tree.width, "");
        for node in nodes {
            let Some(parent) = node.parent.map(|parent| &nodes[parent]) else { continue };
            let ((x, y), (to_x, to_y)) = (at(parent), at(node));
            let (colour, thick) =
                if node.on_path { (PALETTE.chosen, 2.5) } else { (PALETTE.line, 1.2) };
            let is_cut = node.level == 1 && tree.skipped > 0;
            let dashes = if is_cut { "2 3" } else { "none" };
            let style = format!(
                r#"fill="none" stroke="{colour}" stroke-width="{thick}" stroke-dasharray="{dashes}""#
            );
            inner.path(&[(x, y + 12.0 + notes_height), (to_x, to_y - 25.0)], false, &style);
            if is_cut {
                let words = format!("{} left out", counted(tree.skipped, "level"));
                inner.text((x + 30.0, to_y - 28.0), &words, Text::left(11.0, PALETTE.muted));
            }
        }
        let (focus, ring) =
            (&nodes[tree.focus], format!(r#"fill="{}" opacity=".2""#, PALETTE.chosen));
        let ((x, y), width) = (at(focus), focus.width + 12.0);
        inner.rectangle((x - width / 2.0, y - 17.0), (width, 34.0), 17.0, &ring);
        nodes.iter().for_each(|node| draw_node(&mut inner, node, at(node)));
        let view = (room.width / scale, room.height / scale);
        inset(canvas, area, (((tree.width - view.0) / 2.0, 0.0), view), &inner.into_body());
    }
}

fn draw_node(canvas: &mut Canvas, node: &VisibleNode, (x, y): Point) {
    let (fill, stroke, ink, radius) = match node.status {
        NodeStatus::Live => (PALETTE.paper, PALETTE.chosen, PALETTE.ink, 13.0),
        NodeStatus::Finished => (PALETTE.paper, PALETTE.line, PALETTE.muted, 13.0),
        NodeStatus::Pruned => (PALETTE.paper, "none", PALETTE.pruned, 13.0),
        NodeStatus::Bounded => (PALETTE.paper, "none", PALETTE.undone, 13.0),
        NodeStatus::Bettered => (PALETTE.paper, PALETTE.answer, PALETTE.answer, 6.0),
        NodeStatus::DeadEnd => (PALETTE.paper, PALETTE.undone, PALETTE.undone, 1.0),
        NodeStatus::Answer => (PALETTE.answer, PALETTE.answer, PALETTE.paper, 6.0),
    };
    if let Some(Folded { label, has_answer, .. }) = &node.folded {
        let [fill, ink] =
            if *has_answer { [PALETTE.answer, PALETTE.paper] } else { [PALETTE.line, PALETTE.ink] };
        let corners = [(x, y - 14.0), (x + 21.0, y + 13.0), (x - 21.0, y + 13.0)];
        canvas.path(&corners, true, &format!(r#"fill="{fill}""#));
        canvas.text((x, y - 4.0), if *has_answer { "✓" } else { "" }, Text::centred(9.0, ink));
        canvas.text((x, y + 6.0), label, Text::centred(10.0, ink));
    } else if matches!(node.status, NodeStatus::Pruned | NodeStatus::Bounded) {
        let (mark, size) =
            if node.status == NodeStatus::Pruned { ("×", 19.0) } else { ("B", 13.0) };
        canvas.text((x, y - 5.0), mark, Text { bold: true, ..Text::centred(size, ink) });
        canvas.text((x, y + 9.0), &node.id, Text::centred(10.0, ink));
    } else {
        let style = format!(r#"fill="{fill}" stroke="{stroke}" stroke-width="2""#);
        canvas.rectangle((x - node.width / 2.0, y - 12.0), (node.width, 24.0), radius, &style);
        canvas.text((x, y), &node.id, Text::centred(11.0, ink));
    }
    let style = Text::centred(FONT, PALETTE.muted);
    canvas.text((x, y - 19.0), node.value, style);
    let line = |line: usize| y + 20.0 + LINE * line as f64;
    for (row, cells) in node.matrix.iter().enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            let offset = node.column * (column as f64 - (cells.len() - 1) as f64 / 2.0);
            canvas.text((x + offset, line(row)), cell, style);
        }
    }
    for (row, note) in (node.matrix.len()..).zip(&node.notes) {
        canvas.text((x, line(row)), note, style);
    }
}
