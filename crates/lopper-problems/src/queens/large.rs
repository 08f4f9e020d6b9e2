//! Marks a placement on an empty board that is too large to search, such as [`any`](super::any) makes.

use super::puzzle::LARGEST;
use super::{Puzzle, Queens, SafetyTest};
use lopper::Cost;
use lopper_view::check::{Least, Oracle, Verdict};
use lopper_view::{Error, Options, Show};

/// An answer takes some two hundred bytes for each row while it is marked.
const MOST_ROWS: usize = 5_000_000;

/// Every board from 4 × 4 up has solutions, and a large one more than any file lists.
struct Countless;

impl Oracle for Countless {
    fn least(&self, _: Option<Cost>) -> Result<Option<Least>, Error> {
        Ok(Some(Least { cost: 0, is_proved: true }))
    }

    fn has_more_than(&self, _: usize) -> Result<bool, Error> {
        Ok(true)
    }
}

/// Whether a board with this many rows can be no [`Puzzle`].
pub fn is_too_large_to_search(n: usize) -> bool {
    n > LARGEST
}

/// The verdict on a solution for a board that [is too large to search](is_too_large_to_search).
///
/// # Errors
/// If the text cannot be read, or the board is too large even for this.
pub fn mark_on_a_large_board(n: usize, text: &str, options: &Options) -> Result<Verdict, Error> {
    let puzzle = Puzzle::unlimited(crate::within(n, MOST_ROWS, "rows to mark")?);
    let options = Options { oracle: Some(&Countless), ..*options };
    Queens::new(puzzle, false, SafetyTest::Arrays).check_solution(text, &options)
}
