//! What a kernel is asked to count.

use crate::lines::Lines;
use std::sync::atomic::AtomicBool;

/// The extension of one colour's starts over its other rows.
pub(super) struct Search<'a> {
    /// For each unit, whether it can have any placement.
    pub wanted: &'a [bool],
    /// The rows to fill.
    pub rows: Lines,
    /// The [`leaf`](super::wavefront::leaf) of every set of columns that a placement can have, in the
    /// order of the tally.
    pub leaves: &'a [u16],
    /// Whether every leaf must have a queen in the last odd column.
    pub at_edge: bool,
    /// The starts may have been listed higher up the board than they stand. Their sums then lie this
    /// many bits higher, and their differences this many lower.
    pub slide: i32,
    pub stop: &'a AtomicBool,
}
