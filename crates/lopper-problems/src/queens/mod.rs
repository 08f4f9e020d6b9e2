//! N-Queens: a queen in each row, so that none attacks another.

mod answer;
mod masks;
mod puzzle;
mod textbook;
mod wording;

pub use masks::Masks;
pub use puzzle::Puzzle;
pub use textbook::{Queens, SafetyTest};
