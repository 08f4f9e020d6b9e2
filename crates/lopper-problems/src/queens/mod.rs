//! N-Queens: a queen in each row, so that none attacks another.

mod answer;
mod board;
mod completion;
mod large;
mod masks;
mod param;
mod puzzle;
mod scatter;
mod textbook;
mod wording;

pub use board::Marks;
pub use completion::Completion;
pub use large::{is_too_large_to_search, mark_on_a_large_board};
pub use masks::Masks;
pub use puzzle::Puzzle;
pub use scatter::any;
pub use textbook::{Queens, SafetyTest};

use crate::{Heuristics, Solver};

/// The [`Completion`] that has just enough room for the board. It gives up its search for a guide
/// once `stop` says so.
pub fn completion(
    puzzle: Puzzle,
    heuristics: Heuristics,
    seed: u64,
    stop: &dyn Fn() -> bool,
) -> Box<dyn Solver> {
    match puzzle.size() {
        ..=64 => Box::new(Completion::<1>::new(puzzle, heuristics, seed, stop)),
        _ => Box::new(Completion::<{ puzzle::LARGEST.div_ceil(64) }>::new(
            puzzle, heuristics, seed, stop,
        )),
    }
}
