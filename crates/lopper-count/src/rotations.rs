//! Counts the boards that a rotation maps to themselves, which turns a total into the number of
//! boards up to symmetry.

use crate::Error;
use crate::lines::bits;
use crate::threads::supervise;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

/// The boards up to symmetry, of `total` in all, or `None` if it was stopped. `n` is at least 2.
///
/// By Burnside's lemma that is the mean number of boards which a symmetry leaves as they are. No
/// reflection leaves any: a queen and its image would attack each other.
pub(crate) fn unique(
    n: u32,
    total: u128,
    threads: usize,
    stop: &AtomicBool,
    tick: impl FnMut(),
) -> Result<Option<u128>, Error> {
    let next_column = AtomicU32::new(0);
    let task = || {
        let mut search = HalfTurn { n, stop, columns: [0; 32], fixed: 0 };
        // A mirror pairs these boards, so the first queen stays in the left half.
        while let column = next_column.fetch_add(1, Ordering::Relaxed)
            && column < n / 2
        {
            search.place(0, column, HalfTurn::centre(n));
        }
        Ok(2 * u128::from(search.fixed))
    };
    let tasks = std::iter::repeat_n(&task, threads.min(n as usize / 2));
    let fixed: u128 = supervise(tasks, stop, tick)?.into_iter().sum();
    Ok((!stop.load(Ordering::Relaxed)).then_some((total + fixed) / 8))
}

/// Columns, sums and differences that queens have taken. A queen is taken with its image.
#[derive(Clone, Copy)]
struct Taken {
    columns: u64,
    sums: u64,
    differences: u64,
}

/// A search of the top half of the board; the bottom half is its image under a half turn.
struct HalfTurn<'a> {
    n: u32,
    stop: &'a AtomicBool,
    columns: [u32; 32],
    /// Pairs of a board and a rotation that leaves it as it is.
    fixed: u64,
}

impl HalfTurn<'_> {
    /// The long diagonals and the middle column are their own images. Only the centre of an odd
    /// board may use them, and it must.
    fn centre(n: u32) -> Taken {
        let columns = u64::from(n % 2) << (n / 2);
        Taken { columns, sums: 1 << (n - 1), differences: 1 << (n - 1) }
    }

    fn place(&mut self, row: u32, column: u32, taken: Taken) {
        let last = self.n - 1;
        if column == row {
            return;
        }
        self.columns[row as usize] = column;
        self.columns[(last - row) as usize] = last - column;
        if row + 1 == self.n / 2 {
            self.fixed += if self.survives_quarter_turn() { 3 } else { 1 };
            return;
        }
        let with_image = |line: u32, highest: u32| 1 << line | 1 << (highest - line);
        let taken = Taken {
            columns: taken.columns | with_image(column, last),
            sums: taken.sums | with_image(row + column, 2 * last),
            differences: taken.differences | with_image(last + column - row, 2 * last),
        };
        let row = row + 1;
        let attacked = taken.columns | taken.sums >> row | taken.differences >> (last - row);
        if !self.stop.load(Ordering::Relaxed) {
            for column in bits(!attacked as u32 & u32::MAX >> (31 - last)) {
                self.place(row, column, taken);
            }
        }
    }

    fn survives_quarter_turn(&self) -> bool {
        let turned = |row: u32| self.columns[self.columns[row as usize] as usize];
        (0..self.n / 2).all(|row| turned(row) == self.n - 1 - row)
    }
}
