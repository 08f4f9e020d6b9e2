//! A tuned solver for 9 × 9 puzzles, which is used for files that hold many of them.

mod kernel;
mod tables;

use super::grid::Grid;
use lopper::{Stats, Status};
use lopper_model::{Summary, Want};

const METHOD: &str = "bitboard-propagation";

/// This many guesses take a few hundredths of a second. A longer search is left to the engine,
/// which can be stopped.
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
        let found = kernel::solve(self.digits.as_slice().try_into().ok()?, wanted, MOST_GUESSES)?;
        // The kernel keeps only its first solution, and `--unique` must show two.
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
