//! The colour split: which units there are, which of them symmetry leaves, and their weights.
//!
//! The black queens' even rows are `Re`, their even columns `Ce`, their odd rows `Ro` and their
//! odd columns `Co`. The white queens have the other lines. `docs/counting.md` has the proofs.
//!
//! A *unit* is one choice of `Re`, `Ce` and `Ro`. A *shape* is all the units with the same number of
//! black queens. A set's *rank* is its index among the shape's choices for it.
//!
//! Journals depend on the order of the shapes, the ranks and the weights. A change to any of them
//! needs a new plan.

use crate::bracelet::{Bracelet, Ranking};
use crate::lines::{Lines, Parity, least_spread, mirrored, turned};
use std::cmp::{Ordering, Reverse};
use std::iter::repeat_n;
use std::ops::{Range, RangeInclusive};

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
    /// For each rank of `evens`, the ranks of the sets that tie with it.
    classes: Vec<Range<usize>>,
    /// By rank. There are none unless the shape slides.
    pub bracelets: Vec<Bracelet>,
    /// The rank of each of `odds`, by its set.
    odd_ranks: Vec<u16>,
    /// The spread of each of `evens`.
    pub even_spreads: Vec<i32>,
    odd_spreads: Vec<i32>,
    /// The spreads of `Re`, `Ce` and `Ro` together that leave both colours room, each colour with
    /// the widest `Co`.
    feasible_sums: RangeInclusive<i32>,
}

impl Shape {
    /// The shapes of a board, those with the most units first. `n` is at least 2.
    pub fn all(n: u32, plan: u8) -> Vec<Self> {
        let odd_lines = n as usize / 2;
        // A mirror swaps the colours of an even board, so black may be the one with more queens.
        let fewest = if n.is_multiple_of(2) { odd_lines.div_ceil(2) } else { 0 };
        let mut shapes: Vec<Self> = (fewest..=odd_lines)
            .filter_map(|black_depth| Self::new(n, plan, black_depth))
            .collect();
        shapes.sort_by_key(|shape| Reverse(shape.evens.len() * shape.odds.len()));
        shapes
    }

    /// `None` if either colour's queens cannot fit on any lines.
    fn new(n: u32, plan: u8, black_depth: usize) -> Option<Self> {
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
        let Ranking { sets: evens, bracelets, classes } = if plan > 1 && n.is_multiple_of(2) {
            Ranking::new(n, black_starts)
        } else {
            let mut sets = ranked(even, black_starts);
            // On an odd board the plans keep opposite mirror images, so that they share no search.
            let unkept = if plan > 1 { Ordering::Less } else { Ordering::Greater };
            sets.retain(|it| n.is_multiple_of(2) || it.set.cmp(&it.reversed_set()) != unkept);
            let classes = (0..sets.len()).step_by(class_size).map(|rank| rank..rank + class_size);
            Ranking { classes: classes.collect(), sets, bracelets: Vec::new() }
        };
        let odds: Vec<Lines> = if n.is_multiple_of(2) {
            evens.iter().map(|lines| odd.with(lines.reversed_set())).collect()
        } else {
            ranked(odd, black_depth)
        };
        let mut odd_ranks = vec![0; 1 << odd.len()];
        odds.iter().zip(0..).for_each(|(lines, rank)| odd_ranks[usize::from(lines.set)] = rank);
        let classes =
            classes.iter().flat_map(|class| repeat_n(class.clone(), class.len())).collect();
        let spreads = |sets: &[Lines]| sets.iter().map(|lines| lines.spread() as i32).collect();
        let (even_spreads, odd_spreads) = (spreads(&evens), spreads(&odds));
        Some(Self {
            n,
            evens,
            odds,
            classes,
            bracelets,
            odd_ranks,
            even_spreads,
            odd_spreads,
            feasible_sums,
        })
    }

    /// Whether its sets are ranked by their bracelets, so that searches can be shared by sliding.
    pub fn slides(&self) -> bool {
        !self.bracelets.is_empty()
    }

    /// The bracelet that has a rank, in a shape that slides.
    pub fn bracelet(&self, rank: usize) -> &Bracelet {
        &self.bracelets[self.bracelets.partition_point(|it| it.ranks.end <= rank)]
    }

    /// The ranks that must stay together with this one in a strip or a batch.
    pub fn run(&self, rank: usize) -> Range<usize> {
        if self.slides() { self.bracelet(rank).ranks.clone() } else { rank..rank + 1 }
    }

    /// The masks of `Re` and `Ro` where the walk of `Re` has reached the rank `re`, if `Ro` began that
    /// walk with the rank `first_ro`. The two may have exchanged their parities.
    pub fn walked(&self, re: usize, first_ro: usize) -> [u32; 2] {
        let (n, Bracelet { ranks, first }) = (self.n, self.bracelet(re));
        let ro = self.odds[first_ro].mask();
        let is_mirrored = Lines::of_mask(n, *first).parity == Parity::Odd;
        let masks = [*first, if is_mirrored { mirrored(n, ro) } else { ro }];
        masks.map(|mask| turned(n, mask, (re - ranks.start) as u32))
    }

    /// The rank of a mask among `odds` or, if it is on even lines, the rank of its mirror image.
    pub fn odd_rank(&self, mask: u32) -> usize {
        let lines = Lines::of_mask(self.n, mask);
        let set = if lines.parity == Parity::Odd { lines.set } else { lines.reversed_set() };
        self.odd_ranks[usize::from(set)].into()
    }

    /// How many queens a colour has in the odd columns: the rows that its search extends over.
    pub fn depth(&self, colour: Colour) -> usize {
        colour.lines(self.odds[0]).len()
    }

    /// The most queens that either colour has in the columns of one parity.
    pub fn fullest_quadrant(&self) -> usize {
        self.evens[0].len().max(self.depth(Colour::White))
    }

    /// The ranks that `Re` takes: the first run of each class.
    pub fn re_runs(&self) -> impl DoubleEndedIterator<Item = Range<usize>> {
        let firsts = (0..self.evens.len()).filter(|&rank| self.classes[rank].start == rank);
        firsts.map(|rank| self.run(rank))
    }

    /// The first rank of `Ce` that ties with this `Re`.
    pub fn first_tied_even(&self, re: usize) -> usize {
        self.classes[re].start
    }

    /// Symmetry leaves the ranks of `Ce` below this.
    pub fn even_limit(&self, re: usize) -> usize {
        self.classes[re].end
    }

    /// Symmetry leaves the ranks of `Ro` and `Co` below this.
    pub fn odd_limit(&self, re: usize) -> usize {
        if self.n.is_multiple_of(2) { self.even_limit(re) } else { self.odds.len() }
    }

    /// The first rank of `Co` whose key is in the class of `Re`.
    pub fn first_tied(&self, re: usize) -> usize {
        if self.n.is_multiple_of(2) { self.first_tied_even(re) } else { self.odds.len() }
    }

    /// The weights of a unit that symmetry leaves. Over a board's eight images they sum to 8.
    pub fn weights(&self, Unit { re, ce, ro }: Unit) -> Weights {
        let (Weights { lesser, tied }, factor) =
            (self.row_weights(re, ro, ce >= self.first_tied_even(re)), self.mirror_factor(ce));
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
        let ties = (ro >= self.first_tied(re), ce_tied);
        if self.slides() {
            // A bracelet that has its own complements stands for no other, so its weights are halved.
            // Of three tied keys, only the image in which `Ro` is left out counts, which keeps them whole.
            let (lesser, tied) = match ties {
                (false, false) => (4, 2),
                (false, true) => (2, 4),
                (true, false) => (2, 0),
                (true, true) => (0, 1),
            };
            let is_balanced = self.depth(Colour::Black) == self.depth(Colour::White);
            let factor = if is_balanced && self.run(re) == self.classes[re] { 1 } else { 2 };
            return Weights { lesser: lesser * factor, tied: tied * factor };
        }
        // Three tied keys share 8 as 2 + 3 + 3, which keeps every subtotal whole. The 2 goes to the
        // one image in which the key left out is `Ro`.
        let (lesser, tied) = match ties {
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
        let shapes = (2..=MAX_N).flat_map(|n| Shape::all(n, 1));
        let deepest = shapes.flat_map(|shape| Colour::BOTH.map(|colour| shape.depth(colour)));
        assert_eq!(deepest.max(), Some(MAX_DEPTH));
    }
}
