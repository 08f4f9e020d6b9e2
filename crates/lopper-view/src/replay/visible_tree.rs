//! The part of a tree that is drawn at a step, as plain data for the page and the video to paint.

use crate::picture::text_width;
use serde::Serialize;

use super::history::NodeStatus;

/// The size at which widths are measured. The page's font is narrower, so it can write at 12.
pub(super) const FONT: f64 = 11.0;

/// The height of a line of notes.
pub(super) const LINE: f64 = 13.0;

/// The least height of a level that has no notes.
pub(super) const LEVEL: f64 = 45.0;

/// The width of a triangle.
const TRIANGLE: f64 = 42.0;

/// A node that is drawn.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct VisibleNode<'a> {
    /// Its index among the recording's nodes.
    pub node: usize,
    /// The step that generated it.
    pub step: usize,
    /// Its parent's index among the visible nodes.
    pub parent: Option<usize>,
    /// Its centre.
    pub x: f64,
    /// The width of its shape.
    pub width: f64,
    /// Its level, where the root has 0.
    pub level: usize,
    /// What has become of it so far.
    pub status: NodeStatus,
    /// Its number or, in a tree of calls, its arguments.
    pub id: String,
    /// The value on the edge to it.
    pub value: &'a str,
    /// The rows of a matrix or a board to stand under it.
    pub matrix: Vec<Vec<&'a str>>,
    /// The width of a column of that.
    pub column: f64,
    /// Its bounds, to stand under those rows.
    pub notes: Vec<String>,
    /// What it stands for, if it is folded.
    pub folded: Option<Folded>,
    /// Whether it is the current node, or an ancestor of that.
    pub on_path: bool,
}

/// A subtree, or a run of siblings with theirs, that is drawn as one triangle.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Folded {
    /// The number of its nodes.
    pub nodes: u32,
    /// That number, short enough for the triangle. Its plus sign tells it from the number of a node.
    pub label: String,
    /// Whether a solution is among them.
    pub has_answer: bool,
}

impl Folded {
    pub(super) fn new(nodes: u32, has_answer: bool) -> Self {
        let label = if nodes < 1000 { format!("+{nodes}") } else { format!("+{}k", nodes / 1000) };
        Self { nodes, label, has_answer }
    }
}

/// The part of a tree that is drawn at some step. Its sizes are multiplied by `scale` when it is drawn.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct VisibleTree<'a> {
    /// Each parent comes before its children.
    pub nodes: Vec<VisibleNode<'a>>,
    /// The index among them of the current node, or of the triangle that hides it.
    pub focus: usize,
    /// The width of the layout.
    pub width: f64,
    /// For each level of the layout, the variable that leads to it.
    pub levels: Vec<&'a str>,
    /// From one level to the next.
    pub level_height: f64,
    /// The height of the tallest notes.
    pub notes_height: f64,
    /// The levels that are left out just below the root.
    pub skipped: usize,
    /// The room on the left for the names of the levels.
    pub gutter: f64,
    /// It is never less than 1, so labels are always legible.
    pub scale: f64,
}

impl VisibleNode<'_> {
    /// The width that it takes with its labels. `may_fold` says whether it is a triangle at any step.
    pub(super) fn room(&self, may_fold: bool) -> f64 {
        let texts = self.notes.iter().map(String::as_str).chain([self.value]);
        let matrix = self.column * self.matrix.first().map_or(0, Vec::len) as f64;
        let shape = self.width.max(if may_fold { TRIANGLE } else { 0.0 }).max(matrix);
        texts.map(|text| text_width(text, FONT)).fold(shape, f64::max) + 5.0
    }
}
