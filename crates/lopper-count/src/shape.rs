//! The colour split: which units there are, which of them symmetry leaves, and their weights.
//!
//! The black queens' even rows are `Re`, their even columns `Ce`, their odd rows `Ro` and their
//! odd columns `Co`. The white queens have the other lines. `docs/counting.md` has the proofs.
//!
//! A *unit* is one choice of `Re`, `Ce` and `Ro`. A *shape* is all the units with the same number of
//! black queens. A set's *rank* is its index among the shape's choices for it.
//!
//! Journals depend on the order of the shapes, the ranks and the weights. A change to any of them
//! needs a new journal version.

use crate::lines::{Lines, Parity, least_spread};
use std::cmp::Reverse;
use std::ops::RangeInclusive;

/// No colour has more queens in the odd columns: they would not have room on the diagonals.
pub(crate) const MAX_DEPTH: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colour {
    Black,
    White,
}

impl Colour {
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// This colour's lines, given black's.
    pub fn lines(self, black: Lines) -> Lines {
        match self {
            Self::Black => black,
            Self::White => black.complement(),
        }
    }
}

/// A choice of `Re`, `Ce` and `Ro`, by their ranks in a [`Shape`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unit {
    pub re: usize,
    pub ce: usize,
    pub ro: usize,
}

/// One colour's share of a unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Half {
    /// The rows of its queens in even columns.
    pub start_rows: Lines,
    pub start_columns: Lines,
    /// The rows of its queens in odd columns.
    pub extension_rows: Lines,
}

/// How many boards each board of a unit stands for. That depends on the rank of its `Co`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weights {
    /// For ranks below [`Shape::first_tied`].
    pub lesser: u32,
    /// For ranks from there to [`Shape::odd_limit`].
    pub tied: u32,
}

/// All the units with the same number of black queens.
#[derive(Debug)]
pub(crate) struct Shape {
    pub n: u32,
    /// The choices of `Re` and of `Ce`, by rank.
    pub evens: Vec<Lines>,
    /// The choices of `Ro` and of `Co`, by rank.
    pub odds: Vec<Lines>,
    /// 2 where a set and its complement are both choices, side by side; otherwise 1.
    pub class_size: usize,
    /// The spread of each of `evens`.
    pub even_spreads: Vec<i32>,
    odd_spreads: Vec<i32>,
    /// The spreads of `Re`, `Ce` and `Ro` together that leave both colours room, each colour with
    /// the widest `Co`.
    feasible_sums: RangeInclusive<i32>,
}

impl Shape {
    /// The shapes of a board, those with the most units first. `n` is at least 2.
    pub fn all(n: u32) -> Vec<Self> {
        let odd_lines = n as usize / 2;
        // A mirror swaps the colours of an even board, so black may be the one with more queens.
        let fewest = if n.is_multiple_of(2) { odd_lines.div_ceil(2) } else { 0 };
        let mut shapes: Vec<Self> =
            (fewest..=odd_lines).filter_map(|black_depth| Self::new(n, black_depth)).collect();
        shapes.sort_by_key(|shape| Reverse(shape.evens.len() * shape.odds.len()));
        shapes
    }

    /// `None` if either colour's queens cannot fit on any lines.
    fn new(n: u32, black_depth: usize) -> Option<Self> {
        let (even, odd) = (Lines::all(n, Parity::Even), Lines::all(n, Parity::Odd));
        let black_starts = black_depth + n as usize % 2;
        let white_depth = odd.len() - black_depth;
        let needed = |starts: usize, rows: [Lines; 2], depth: usize| {
            let needed = least_spread(starts + depth).saturating_sub(odd.widest_spread(depth));
            let widest = rows[0].widest_spread(starts)
                + even.widest_spread(starts)
                + rows[1].widest_spread(depth);
            (widest >= needed).then_some(needed)
        };
        let black_needs = needed(black_starts, [even, odd], black_depth)?;
        let white_needs = needed(white_depth, [odd, even], white_depth)?;
        let whole = 2 * even.spread() + odd.spread();
        let feasible_sums = black_needs as i32..=(whole - white_needs) as i32;

        // `Re` has the highest rank in its unit. The crowded colour's search is shortest when its
        // start rows are central, so its lines are ranked from the widest to the most central.
        let crowded = if black_depth >= white_depth { Colour::Black } else { Colour::White };
        let key = |lines: Lines| (Reverse(crowded.lines(lines).spread()), lines.set);
        let class_size = if n.is_multiple_of(2) && black_depth == white_depth { 2 } else { 1 };
        let ranked = |lines: Lines, size: usize| {
            let mut sets: Vec<Lines> = lines.subsets(size).collect();
            let partner = |lines: Lines| if class_size == 2 { lines.complement() } else { lines };
            sets.sort_by_cached_key(|&lines| (key(lines).max(key(partner(lines))), key(lines)));
            sets
        };
        let mut evens = ranked(even, black_starts);
        let odds: Vec<Lines> = if n.is_multiple_of(2) {
            evens.iter().map(|lines| odd.with(lines.reversed_set())).collect()
        } else {
            evens.retain(|lines| lines.set <= lines.reversed_set());
            ranked(odd, black_depth)
        };
        let spreads = |sets: &[Lines]| sets.iter().map(|lines| lines.spread() as i32).collect();
        let (even_spreads, odd_spreads) = (spreads(&evens), spreads(&odds));
        Some(Self { n, evens, odds, class_size, even_spreads, odd_spreads, feasible_sums })
    }

    /// How many queens a colour has in the odd columns: the rows that its search extends over.
    pub fn depth(&self, colour: Colour) -> usize {
        colour.lines(self.odds[0]).len()
    }

    /// The most queens that either colour has in the columns of one parity.
    pub fn fullest_quadrant(&self) -> usize {
        self.evens[0].len().max(self.depth(Colour::White))
    }

    /// The ranks that `Re` takes: the first of each class.
    pub fn re_ranks(&self) -> impl DoubleEndedIterator<Item = usize> {
        let class_size = self.class_size;
        (0..self.evens.len() / class_size).map(move |class| class * class_size)
    }

    /// Symmetry leaves the ranks of `Ce` below this.
    pub fn even_limit(&self, re: usize) -> usize {
        re + self.class_size
    }

    /// Symmetry leaves the ranks of `Ro` and `Co` below this.
    pub fn odd_limit(&self, re: usize) -> usize {
        if self.n.is_multiple_of(2) { self.even_limit(re) } else { self.odds.len() }
    }

    /// The first rank of `Co` whose key is in the class of `Re`.
    pub fn first_tied(&self, re: usize) -> usize {
        if self.n.is_multiple_of(2) { re } else { self.odds.len() }
    }

    /// The weights of a unit that symmetry leaves. Over a board's eight images they sum to 8.
    pub fn weights(&self, Unit { re, ce, ro }: Unit) -> Weights {
        let (Weights { lesser, tied }, factor) =
            (self.row_weights(re, ro, ce >= re), self.mirror_factor(ce));
        Weights { lesser: lesser * factor, tied: tied * factor }
    }

    /// The weights before the [`mirror_factor`](Self::mirror_factor) of `Ce`.
    pub fn row_weights(&self, re: usize, ro: usize, ce_tied: bool) -> Weights {
        if !self.n.is_multiple_of(2) {
            return Weights {
                lesser: self.mirror_factor(re) * if ce_tied { 1 } else { 2 },
                tied: 0,
            };
        }
        // Three tied keys share 8 as 2 + 3 + 3, which keeps every subtotal whole. The 2 goes to the
        // one image in which the key left out is `Ro`.
        let (lesser, tied) = match (ro >= re, ce_tied) {
            (false, false) => (8, 4),
            (false, true) => (4, 2),
            (true, false) => (4, 3),
            (true, true) => (3, 2),
        };
        Weights { lesser, tied }
    }

    /// 2 if this one of `evens` also stands for its mirror image, as most do on an odd board.
    pub fn mirror_factor(&self, rank: usize) -> u32 {
        let lines = self.evens[rank];
        if self.n.is_multiple_of(2) || lines.set == lines.reversed_set() { 1 } else { 2 }
    }

    pub fn half(&self, unit: Unit, colour: Colour) -> Half {
        let even_rows = colour.lines(self.evens[unit.re]);
        let odd_rows = colour.lines(self.odds[unit.ro]);
        let (start_rows, extension_rows) = match colour {
            Colour::Black => (even_rows, odd_rows),
            Colour::White => (odd_rows, even_rows),
        };
        Half { start_rows, start_columns: colour.lines(self.evens[unit.ce]), extension_rows }
    }

    /// The spreads of black's `Ce` that leave both colours room, given `Re` and `Ro`. Units outside
    /// the range have no boards.
    pub fn feasible_spreads(&self, re: usize, ro: usize) -> RangeInclusive<i32> {
        let rows = self.even_spreads[re] + self.odd_spreads[ro];
        self.feasible_sums.start() - rows..=self.feasible_sums.end() - rows
    }

    pub fn is_feasible(&self, unit: Unit) -> bool {
        self.feasible_spreads(unit.re, unit.ro).contains(&self.even_spreads[unit.ce])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::MAX_N;

    #[test]
    fn no_search_is_deeper_than_the_kernels_allow() {
        let shapes = (2..=MAX_N).flat_map(Shape::all);
        let deepest = shapes.flat_map(|shape| Colour::BOTH.map(|colour| shape.depth(colour)));
        assert_eq!(deepest.max(), Some(MAX_DEPTH));
    }
}
