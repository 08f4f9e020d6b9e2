//! Counts the boards that a rotation maps to themselves. They turn a total into the number of boards
//! up to symmetry, and they check it.

use crate::Error;
use crate::lines::bits;
use crate::threads::supervise;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

/// The boards that each symmetry leaves as they are.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fixed {
    pub half: u128,
    quarter: u128,
    /// None but the smallest: a queen and its image would attack each other.
    reflection: u128,
}

impl Fixed {
    /// By Burnside's lemma, the boards up to symmetry are the mean number that a symmetry leaves.
    pub fn unique(self, total: u128) -> u128 {
        (total + self.half + 2 * self.quarter + 4 * self.reflection) / 8
    }
}

/// Counts the symmetric boards of size `n`. Returns `None` if `watch` stopped it.
pub(crate) fn count(
    n: u32,
    threads: usize,
    mut watch: impl FnMut() -> ControlFlow<()>,
) -> Result<Option<Fixed>, Error> {
    if n < 2 {
        return Ok(Some(Fixed { half: 1, quarter: 1, reflection: 1 }));
    }
    let (stop, next_column) = (&AtomicBool::new(false), AtomicU32::new(0));
    let task = || {
        let mut search = HalfTurn { n, stop, columns: [0; 32], fixed: Fixed::default() };
        // A mirror pairs these boards, so the first queen stays in the left half.
        while let column = next_column.fetch_add(1, Ordering::Relaxed)
            && column < n / 2
        {
            search.place(0, column, HalfTurn::centre(n));
        }
        Ok(search.fixed)
    };
    let tasks = std::iter::repeat_n(&task, threads.min(n as usize / 2));
    let found = supervise(tasks, stop, || {
        stop.fetch_or(watch().is_break(), Ordering::Relaxed);
    })?;
    let twice = |part: fn(&Fixed) -> u128| 2 * found.iter().map(part).sum::<u128>();
    let fixed = Fixed { half: twice(|it| it.half), quarter: twice(|it| it.quarter), reflection: 0 };
    Ok((!stop.load(Ordering::Relaxed)).then_some(fixed))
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
    fixed: Fixed,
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
            self.fixed.half += 1;
            self.fixed.quarter += u128::from(self.survives_quarter_turn());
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
