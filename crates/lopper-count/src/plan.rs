//! The work of a count, cut into numbered tiles. The numbering is the same on every back end.
//! Journals depend on it, so a change to it needs a new journal version.
//!
//! A *strip* is some choices of `Re`, and a *batch* some choices of `Ce`. A *panel* is a strip
//! with a batch, and a *tile* is a panel with one `Ro`. Lists of placements that depend on `Re`
//! then serve a whole panel, and those that depend on `Ro` a whole tile.

use crate::shape::{Shape, Unit};
use fastrand::Rng;
use std::ops::Range;

const STRIP_SIZE: usize = 32;

/// Fuller quadrants have longer lists, so their batches are smaller.
fn batch_size(shape: &Shape) -> usize {
    match shape.fullest_quadrant() {
        ..=6 => 128,
        7 => 64,
        8 => 8,
        9 => 2,
        _ => 1,
    }
}

#[derive(Debug)]
pub(crate) struct Strip {
    pub shape: usize,
    /// Ranks of `Re`, descending.
    pub re: Vec<usize>,
    pub tiles: Range<u64>,
}

#[derive(Debug)]
pub(crate) struct Plan {
    pub n: u32,
    pub shapes: Vec<Shape>,
    pub strips: Vec<Strip>,
}

#[derive(Clone, Debug)]
pub(crate) struct Tile<'a> {
    pub shape: &'a Shape,
    /// The number of the first tile of its panel.
    pub panel: u64,
    pub re: &'a [usize],
    pub ce: Range<usize>,
    pub ro: usize,
}

impl Plan {
    pub fn new(n: u32) -> Self {
        let shapes = if n < 2 { Vec::new() } else { Shape::all(n) };
        let mut strips = Vec::new();
        let mut next_tile = 0;
        for (index, shape) in shapes.iter().enumerate() {
            // High ranks have the most units. They go first, so that a run ends on small tiles.
            let ranks: Vec<usize> = shape.re_ranks().rev().collect();
            for re in ranks.chunks(STRIP_SIZE) {
                let batches = shape.even_limit(re[0]).div_ceil(batch_size(shape));
                let tiles = next_tile..next_tile + (batches * shape.odd_limit(re[0])) as u64;
                next_tile = tiles.end;
                strips.push(Strip { shape: index, re: re.to_vec(), tiles });
            }
        }
        Self { n, shapes, strips }
    }

    /// The boards that are in no tile. The empty board and the lone queen have no odd lines to split
    /// by, and each is one solution.
    pub fn unsplit_boards(&self) -> u128 {
        (self.n < 2).into()
    }

    /// The units in a strip.
    pub fn unit_count(&self, strip: &Strip) -> u64 {
        let shape = &self.shapes[strip.shape];
        strip.re.iter().map(|&re| (shape.even_limit(re) * shape.odd_limit(re)) as u64).sum()
    }

    /// A unit of this strip, each as likely as any other.
    pub fn random_unit(&self, strip: &Strip, random: &mut Rng) -> Unit {
        let shape = &self.shapes[strip.shape];
        loop {
            let re = strip.re[random.usize(..strip.re.len())];
            let ce = random.usize(..shape.even_limit(strip.re[0]));
            let ro = random.usize(..shape.odd_limit(strip.re[0]));
            if ce < shape.even_limit(re) && ro < shape.odd_limit(re) {
                return Unit { re, ce, ro };
            }
        }
    }

    pub fn tile_count(&self) -> u64 {
        self.strips.last().map_or(0, |strip| strip.tiles.end)
    }

    /// The place in `strips` of the one that has this tile.
    pub fn strip_of(&self, tile: u64) -> usize {
        self.strips.partition_point(|strip| strip.tiles.end <= tile)
    }

    pub fn tile(&self, number: u64) -> Tile<'_> {
        let strip = &self.strips[self.strip_of(number)];
        let shape = &self.shapes[strip.shape];
        let within = (number - strip.tiles.start) as usize;
        let (ce_limit, panel_size) = (shape.even_limit(strip.re[0]), shape.odd_limit(strip.re[0]));
        let batch = scattered(within / panel_size, ce_limit.div_ceil(batch_size(shape)));
        let first_ce = batch * batch_size(shape);
        Tile {
            shape,
            panel: number - (within % panel_size) as u64,
            re: &strip.re,
            ce: first_ce..ce_limit.min(first_ce + batch_size(shape)),
            ro: scattered(within % panel_size, panel_size),
        }
    }
}

/// A permutation of `0..size` that starts in the middle and jumps by about the golden ratio. Work
/// varies smoothly with rank, so any run of tiles in this order is a fair sample of its strip.
fn scattered(index: usize, size: usize) -> usize {
    let coprime = |&step: &usize| {
        let (mut a, mut b) = (step, size);
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a == 1
    };
    let step = (size * 618 / 1000..).find(coprime).expect("size + 1 is coprime");
    (size / 2 + index * step) % size
}

impl Tile<'_> {
    /// The ranks of `Ce` that symmetry leaves beside this `Re`. There may be none.
    pub fn ce_for(&self, re: usize) -> Range<usize> {
        let limit = if self.ro < self.shape.odd_limit(re) { self.shape.even_limit(re) } else { 0 };
        self.ce.start..limit.clamp(self.ce.start, self.ce.end)
    }

    pub fn unit_count(&self) -> usize {
        self.re.iter().map(|&re| self.ce_for(re).len()).sum()
    }

    pub fn unit(&self, re: usize, ce: usize) -> Unit {
        Unit { re, ce, ro: self.ro }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn tiles_hold_each_unit_once() {
        for n in [4, 9, 16, 17, 18] {
            let plan = Plan::new(n);
            let mut seen = HashSet::new();
            for tile in (0..plan.tile_count()).map(|number| plan.tile(number)) {
                for &re in tile.re {
                    for ce in tile.ce_for(re) {
                        assert!(seen.insert((tile.shape.odds[0].len(), re, ce, tile.ro)));
                    }
                }
            }
            let units: u64 = plan.strips.iter().map(|strip| plan.unit_count(strip)).sum();
            assert_eq!(seen.len() as u64, units, "n = {n}");
        }
    }
}
