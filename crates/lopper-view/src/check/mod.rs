//! Marks a learner's solution, count, order of nodes or trace, and names the first step that is wrong.
//!
//! A list of solutions is split first (`pieces`). The problem reads each as choices, and `follow` makes
//! those choices with the problem's own test.

mod count;
mod follow;
mod order;
mod pieces;
mod sequence;
mod solution;
mod trace;
mod tries;

pub use count::{count, read_count};
pub use sequence::{OtherSpace, order, trace};
pub use solution::solution;

fn counting_from(base: usize) -> String {
    format!("counting from {base} (--base {base})")
}
