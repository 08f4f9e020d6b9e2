//! Marks a learner's solution, order of nodes or trace, and names the first step that is wrong.

mod order;
mod sequence;
mod solution;
mod tokens;
mod trace;

pub use sequence::{Rival, order, trace};
pub use solution::claims_none;
pub(crate) use solution::solution;
pub use tokens::{numbers, tokens};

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
