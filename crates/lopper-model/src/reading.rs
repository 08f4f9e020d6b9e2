//! What a reader returns.

use crate::input::Fault;

/// What was read from a file.
#[derive(Clone, Debug)]
pub struct Reading<T, W = String> {
    /// What it holds.
    pub value: T,
    /// How it was understood, to follow "Read": "5 vertices and 7 edges, from a list of edges".
    pub how: String,
    /// What was dropped or odd.
    pub warnings: Vec<W>,
}

impl<T, W> Reading<T, W> {
    /// One with no warnings.
    pub fn new(value: T, how: impl Into<String>) -> Self {
        Self { value, how: how.into(), warnings: Vec::new() }
    }

    /// The same reading, of something made from its value.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Reading<U, W> {
        Reading { value: change(self.value), how: self.how, warnings: self.warnings }
    }
}

impl<T> Reading<T> {
    /// The same reading, with its warnings charged to a field.
    pub fn about(self, field: &'static str) -> Reading<T, Fault> {
        Reading { value: self.value, how: self.how, warnings: Fault::each(field, self.warnings) }
    }
}
