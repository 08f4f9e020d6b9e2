//! One shape of a figure, with its labels and the room that they take in a picture.

use crate::picture::text_width;

pub(super) const SHAPE: f64 = 32.0;
pub(super) const NUMBER: f64 = 14.0;
pub(super) const SMALL: f64 = 13.0;
const GAP: f64 = 10.0;

/// What a learner fills in.
pub(super) const BLANK: &str = "___";

/// How an item is drawn. Each differs in shape or mark, not only in colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Expanded,
    SolutionState,
    /// By the bounding function of a problem without costs.
    Killed,
    /// In a problem with costs, a node that is killed is one of these two.
    Infeasible,
    Bounded,
    Answer,
    /// A solution that a later one is better than.
    Bettered,
    Live,
    Folded,
}

/// A node, or a triangle that stands for many.
pub(super) struct Item {
    pub parent: Option<usize>,
    pub depth: usize,
    pub children: Vec<usize>,
    pub symbol: Symbol,
    /// What stands inside it, which is usually its number. A triangle has nothing.
    pub id: String,
    pub label: String,
    /// A letter or a word for its fate, to stand under it. It may be empty.
    pub mark: &'static str,
    /// The rows of a matrix, to stand under that.
    pub matrix: Vec<Vec<String>>,
    /// Lines to stand under those.
    pub notes: Vec<String>,
    pub reason: Option<String>,
}

/// The cells of a note that is a row of a board. They are drawn in columns.
fn cells(note: &str) -> Option<Vec<&str>> {
    let is_cell =
        |cell: &&str| ["_", BLANK].contains(cell) || cell.len() <= 2 && cell.parse::<u8>().is_ok();
    Some(Vec::from_iter(note.split(' ')))
        .filter(|cells| cells.len() > 1 && cells.iter().all(is_cell))
}

/// A text with a blank for each value: for what follows each `=` or, if it has none, for each word.
fn blanked(text: &str) -> String {
    let part = |part: &str| match part.rsplit_once(" = ") {
        Some((name, _)) => format!("{name} = {BLANK}"),
        None => Vec::from_iter(part.split_whitespace().map(|_| BLANK)).join(" "),
    };
    Vec::from_iter(text.split(", ").map(part)).join(", ")
}

impl Item {
    /// Each line under its shape, as the cells to set in columns. A line of text has one cell.
    pub fn rows(&self) -> impl Iterator<Item = Vec<&str>> {
        let mark = (!self.mark.is_empty()).then(|| vec![self.mark]);
        let matrix = self.matrix.iter().map(|row| row.iter().map(String::as_str).collect());
        let notes = self.notes.iter().map(|note| cells(note).unwrap_or_else(|| vec![note]));
        mark.into_iter().chain(matrix).chain(notes)
    }

    /// The same as plain lines. The cells of its matrix are aligned with `space`.
    pub fn lines(&self, space: char) -> Vec<String> {
        let widest = self.matrix.iter().flatten().map(|cell| cell.chars().count()).max();
        let padded = |cell: &String| {
            String::from(space).repeat(widest.unwrap_or(0) - cell.chars().count()) + cell
        };
        let row =
            |row: &Vec<String>| Vec::from_iter(row.iter().map(padded)).join(&String::from(space));
        let mark = (!self.mark.is_empty()).then(|| self.mark.into());
        mark.into_iter().chain(self.matrix.iter().map(row)).chain(self.notes.clone()).collect()
    }

    pub fn shape_width(&self) -> f64 {
        let padding = if self.symbol == Symbol::Bounded { 20.0 } else { 13.0 };
        SHAPE.max(text_width(&self.id, NUMBER) + padding)
    }

    pub fn column_width(&self) -> f64 {
        let rows = self.rows().filter(|cells| cells.len() > 1);
        let cells = rows.flatten().map(|cell| text_width(cell, SMALL).floor() + 5.0);
        cells.fold(22.0, f64::max)
    }

    /// The width of all of it, with the gap to its neighbour.
    pub fn width(&self) -> f64 {
        let row = |cells: Vec<&str>| match cells[..] {
            [text] => text_width(text, SMALL),
            _ => self.column_width() * cells.len() as f64,
        };
        let brackets = if self.matrix.is_empty() { 0.0 } else { GAP };
        let own = self.shape_width().max(text_width(&self.label, SMALL));
        self.rows().map(row).fold(own, f64::max) + GAP + brackets
    }

    /// Leaves only its place in the tree, and blanks for a learner to fill in. Every node gets the
    /// blanks that the root has, as one with none would be known to have failed its test.
    pub fn blank(&mut self, root: &Self) {
        self.label = blanked(&self.label);
        if self.symbol == Symbol::Folded {
            return self.notes.truncate(1);
        }
        self.id = if root.id.parse::<f64>().is_ok() { String::new() } else { blanked(&root.id) };
        (self.symbol, self.mark, self.reason) = (Symbol::Expanded, "", None);
        self.matrix = root.matrix.iter().map(|row| vec![BLANK.into(); row.len()]).collect();
        self.notes = root.notes.iter().map(|note| blanked(note)).collect();
    }
}
