//! Picks one of a problem's models.

use crate::Heuristics;

/// A way to arrange a problem's tuples as a tree: a state space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Space {
    /// Its name on the command line and in a link.
    pub name: &'static str,
    /// What its nodes' children are, in a sentence.
    pub about: &'static str,
    /// Whether the textbook numbers its nodes as in the full tree, so that lopper does too.
    pub is_numbered_in_full: bool,
    /// If the textbook's table of calls and its strip of boards use the default space in place of this
    /// one: a sentence that says so.
    pub table_note: Option<&'static str>,
}

impl Space {
    /// One with no conventions of its own.
    pub const fn new(name: &'static str, about: &'static str) -> Self {
        Self { name, about, is_numbered_in_full: false, table_note: None }
    }
}

/// Says which of a problem's models to use. By default it is the textbook's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// One of the problem's state spaces, if one was asked for.
    pub space: Option<&'static Space>,
    /// The name of one of the problem's tests, if one was asked for.
    pub test: Option<&'static str>,
    /// The heuristics that are on.
    pub heuristics: Heuristics,
}

impl From<Heuristics> for Style {
    fn from(heuristics: Heuristics) -> Self {
        Self { heuristics, ..Self::default() }
    }
}
