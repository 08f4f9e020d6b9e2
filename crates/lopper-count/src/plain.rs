//! Counts a unit by plain backtracking, as the oracle for the tests and for an audit.
//!
//! It works in the board's own coordinates, so it shares no arithmetic with the kernels. It also
//! searches the units that they skip for lack of room on the diagonals.

use crate::lines::Lines;
use crate::shape::{Colour, Half, Shape, Unit};
use std::sync::atomic::{AtomicBool, Ordering};

/// The boards that a unit stands for, or `None` if `stop` is set.
pub(crate) fn boards(shape: &Shape, unit: Unit, stop: &AtomicBool) -> Option<u128> {
    let [black, white] = Colour::BOTH.map(|colour| histogram(shape.half(unit, colour), stop));
    let weights = shape.weights(unit);
    let with_columns = |(rank, columns): (usize, &Lines)| {
        let pairs = black[usize::from(columns.set)] * white[usize::from(columns.complement().set)];
        let weight = if rank < shape.first_tied(unit.re) { weights.lesser } else { weights.tied };
        u128::from(pairs) * u128::from(weight)
    };
    let column_sets = shape.odds[..shape.odd_limit(unit.re)].iter().enumerate();
    (!stop.load(Ordering::Relaxed)).then(|| column_sets.map(with_columns).sum())
}

/// The colour's placements, by the [`Set`](crate::lines::Set) of odd columns that they use. It
/// is incomplete if `stop` is set.
pub(crate) fn histogram(half: Half, stop: &AtomicBool) -> Vec<u64> {
    let n = half.start_rows.n;
    let mask = |lines: Lines| lines.numbers().map(|line| 1u64 << line).sum::<u64>();
    let odd_columns = (1..n).step_by(2).map(|column| 1u64 << column).sum();
    let starts = half.start_rows.numbers().map(|row| (row, mask(half.start_columns)));
    let extensions = half.extension_rows.numbers().map(|row| (row, odd_columns));
    let mut rows: Vec<(u32, u64)> = starts.chain(extensions).collect();
    rows.sort_by_key(|&(row, columns)| (columns == odd_columns, row.abs_diff(n / 2)));
    let mut histogram = vec![0; 1 << (n / 2)];
    search(&rows, [0; 3], 0, &mut histogram, stop);
    histogram
}

fn search(
    rows: &[(u32, u64)],
    taken: [u64; 3],
    odd_set: usize,
    histogram: &mut [u64],
    stop: &AtomicBool,
) {
    let Some((&(row, allowed), later)) = rows.split_first() else {
        histogram[odd_set] += 1;
        return;
    };
    let [columns, sums, differences] = taken;
    let mut open = allowed & !(columns | sums >> row | differences >> (31 - row));
    while open != 0 && !stop.load(Ordering::Relaxed) {
        let column = open.trailing_zeros();
        let bit = 1 << column;
        open ^= bit;
        let taken = [columns | bit, sums | bit << row, differences | bit << (31 - row)];
        search(later, taken, odd_set | (column as usize % 2) << (column / 2), histogram, stop);
    }
}
