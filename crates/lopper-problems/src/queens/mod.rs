//! N-Queens: a queen in each row, so that none attacks another.

mod answer;
mod board;
mod completion;
mod large;
mod masks;
mod param;
mod puzzle;
mod scatter;
mod spec;
mod textbook;
mod wording;

pub use spec::{Heuristic, SPEC};

pub use board::Marks;
pub use completion::Completion;

pub use masks::Masks;
pub use puzzle::Puzzle;
pub use scatter::any;
pub use textbook::{Queens, SafetyTest};
