//! Tables that a problem makes of its own search.

use lopper::Status;

/// A table, with what is said before and after it.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// Its name.
    pub title: String,
    /// Sentences to stand before it.
    pub before: Vec<String>,
    /// The columns' names.
    pub headings: Vec<String>,
    /// Its cells.
    pub rows: Vec<Vec<String>>,
    /// Sentences to stand after it.
    pub after: Vec<String>,
}

/// What a search that narrows domains did to them.
pub struct Sheets {
    /// The values that are left after each choice.
    pub domains: Sheet,
    /// Each revision of an arc, if the search keeps arcs consistent.
    pub arcs: Option<Sheet>,
    /// How the search ended.
    pub status: Status,
}
