//! Memory that survives an undo.

use std::fmt;
use std::ops::{Deref, DerefMut};

/// A field of a state that an undo leaves alone. It holds what a search has learnt so far, such as
/// conflict sets or failure weights.
///
/// It does not describe the node. Therefore any two compare as equal, and a clone starts out empty.
#[derive(Default)]
pub struct Kept<T>(T);

impl<T: Default> Clone for Kept<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> Eq for Kept<T> {}
impl<T> PartialEq for Kept<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Kept<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Kept")
    }
}

impl<T> Deref for Kept<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Kept<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
