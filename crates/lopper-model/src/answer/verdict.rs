//! The mark for an answer, and what it can depend on.

use crate::Error;
use lopper::Cost;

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

    /// The same verdict, which also names a convention under which the answer would be right.
    pub fn but_right_with(self, convention: &str) -> Self {
        Self { reason: format!("{} It would be right with {convention}.", self.reason), ..self }
    }
}

/// The cheapest solution that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Least {
    /// Its cost. Without costs, that is 0.
    pub cost: Cost,
    /// Whether none is cheaper.
    pub is_proved: bool,
}

/// A search that a mark depends on. It may use a quicker model than the one that is shown.
pub trait Oracle {
    /// The cheapest solution, if there is one. The search may end at any that costs less than `rival`.
    ///
    /// # Errors
    /// If it is stopped before that.
    fn least(&self, rival: Option<Cost>) -> Result<Option<Least>, Error>;

    /// Whether there are more solutions, or optimal ones, than this.
    ///
    /// # Errors
    /// If the search is stopped before it knows.
    fn has_more_than(&self, count: usize) -> Result<bool, Error>;
}
