//! Marks a learner's solution, count, order of nodes or trace, and names the first step that is wrong.
//!
//! A solution is unwrapped (`submission`), parted from any others (`pieces`), cut into tokens
//! (`lexer`) and cleared of prose (`prose`). The problem reads those as choices, and `walk` makes them.

mod count;
mod lexer;
mod oracle;
mod order;
mod pieces;
mod prose;
mod sequence;
mod solution;
mod submission;
mod trace;
mod tries;
mod walk;
mod written;

pub use count::{count, read_count};
pub use lexer::{Gap, Kind, Role, Token};
pub(crate) use oracle::Plain;
pub use oracle::{Least, Oracle};
pub use sequence::{Rival, order, trace};
pub(crate) use solution::solution;
pub use submission::Submission;
pub use written::{Written, in_order, numbers};

/// The mark for an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Whether it is right under the conventions asked for.
    pub right: bool,
    /// The first entry at fault, counting from 1. An answer can be wrong with no one entry at fault.
    pub first_wrong: Option<usize>,
    /// Why, in sentences.
    pub reason: String,
}

impl Verdict {
    /// For an answer that is right.
    pub fn right(reason: impl Into<String>) -> Self {
        Self { right: true, first_wrong: None, reason: reason.into() }
    }

    /// For one that is wrong.
    pub fn wrong(first_wrong: impl Into<Option<usize>>, reason: impl Into<String>) -> Self {
        Self { right: false, first_wrong: first_wrong.into(), reason: reason.into() }
    }

    fn but_right_with(self, convention: &str) -> Self {
        Self { reason: format!("{} It would be right with {convention}.", self.reason), ..self }
    }
}

fn counting_from(base: usize) -> String {
    format!("counting from {base} (--base {base})")
}
