//! How a problem reads what a learner wrote.

use super::Written;
use crate::{At, Describe, Error};

/// One choice of a learner's solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Where it stands in what they wrote, counting from 1.
    pub position: usize,
    /// The choice, as [`Describe::value`] writes it or [`ReadAnswer::choice`] reads it, or why it cannot
    /// be one.
    pub value: Result<String, String>,
}

impl Entry {
    /// One that is at fault, for this reason.
    pub fn fault(position: usize, reason: impl Into<String>) -> Self {
        Self { position, value: Err(reason.into()) }
    }
    /// An entry for each value, in the order written.
    pub fn each<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<Self> {
        (1..)
            .zip(values)
            .map(|(position, value)| Self { position, value: Ok(value.to_string()) })
            .collect()
    }
}

/// Reads a learner's solution or trace. By default a solution is a list of numbers, one for each choice.
pub trait ReadAnswer: Describe {
    /// The names that its file gives, which a learner's trace may use.
    fn names(&self) -> &[String] {
        &[]
    }

    /// How a line of a learner's trace names a candidate.
    fn coordinates(&self, at: At<Self::State>, choice: Self::Choice) -> Vec<String> {
        vec![self.level(at).to_string(), self.value(at, choice)]
    }

    /// The candidate that an [`Entry`] names, where that can be found without listing them all.
    fn choice(&self, _at: At<Self::State>, _value: &str) -> Option<Self::Choice> {
        None
    }

    /// Reads a learner's solution as the choices from the root. The default reads a list of numbers.
    ///
    /// # Errors
    /// If the text cannot be read at all. A wrong answer is no error.
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        Ok(Entry::each(answer.numbers()?))
    }

    /// What the text would say under conventions of this problem's own, each with its name.
    fn other_readings(&self, _answer: &Written) -> Vec<(&'static str, Vec<Entry>)> {
        Vec::new()
    }

    /// Whether this refusal only keeps a solution from being found again backwards.
    fn is_reversal(&self, _refusal: &Self::Refusal) -> bool {
        false
    }
}
