//! Sudoku, from 4 × 4 to 25 × 25, with square or oblong boxes.

mod bands;
mod grid;
mod propagation;
mod read;
mod spec;
mod textbook;

pub use spec::{Heuristic, SPEC};

pub use grid::Grid;
pub use propagation::Propagation;
pub use read::{Options, Reader, Zero};
pub use textbook::Sudoku;

use lopper::{Stats, Status};
use lopper_model::{Summary, Want};

const METHOD: &str = "bitboard-propagation";

/// A few hundredths of a second. A longer search goes to the engine, which can be stopped.
const MOST_GUESSES: u64 = 50_000;

impl Grid {
    /// Solves a 9 × 9 by the tuned kernel, and gives its solution if one is wanted. `None` leaves the
    /// puzzle to a model on the engine.
    pub fn solve_quickly(&self, want: Want) -> Option<(Summary, Option<String>)> {
        let wanted = match want {
            Want::First => 1,
            Want::Unique => 2,
            Want::Count => u64::MAX,
            Want::All => return None,
        };
        let found = bands::solve(self.digits.as_slice().try_into().ok()?, wanted, MOST_GUESSES)?;
        // It keeps only its first solution.
        if want == Want::Unique && found.count > 1 {
            return None;
        }
        let mut stats = Stats::default();
        (stats.tried, stats.placed, stats.removed) = (found.guesses, found.guesses, found.removed);
        let summary = match found.count {
            0 => Summary {
                obstacle: self.clash(),
                ..Summary::new(METHOD, Status::Impossible, 0, stats)
            },
            count => Summary::new(METHOD, Status::Solved, count.into(), stats),
        };
        Some((summary, (found.count > 0 && want != Want::Count).then(|| self.write(&found.first))))
    }
}
