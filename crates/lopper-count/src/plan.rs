//! The work of a count, cut into numbered tiles. The numbering is the same on every back end.
//! Journals depend on it, so a change to it needs a new plan.
//!
//! A *strip* is some choices of `Re`, and a *batch* some choices of `Ce`. A *panel* is a strip
//! with a batch, and a *tile* is a panel with one `Ro`. Lists of placements that depend on `Re`
//! then serve a whole panel, and those that depend on `Ro` a whole tile.
//!
//! In a shape that slides, strips and batches hold whole bracelets, and `Ro` turns along with `Re`.

use crate::shape::{Shape, Unit};
use fastrand::Rng;
use std::ops::Range;

/// The plans are numbered from 1 up to this, which is the fastest.
pub const NEWEST_PLAN: u8 = 2;

/// The most choices of `Re` in a strip, unless one bracelet has more.
fn strip_size(shape: &Shape, plan: u8) -> usize {
    match (shape.slides(), shape.fullest_quadrant()) {
        (true, ..=6) => 64,
        (true, _) => 1,
        (false, ..=7) if plan > 1 => 64,
        _ => 32,
    }
}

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

/// Joins runs of ranks into groups of up to `most` ranks. A longer run is a group by itself.
fn grouped(runs: impl Iterator<Item = Range<usize>>, most: usize) -> Vec<Vec<usize>> {
    let mut groups = Vec::<Vec<usize>>::new();
    for run in runs {
        match groups.last_mut().filter(|group| group.len() + run.len() <= most) {
            Some(group) => group.extend(run),
            None => groups.push(run.collect()),
        }
    }
    groups
}

/// The first rank of each batch, and then the number of ranks.
fn batch_edges(shape: &Shape) -> Vec<usize> {
    let firsts = (0..shape.evens.len()).filter(|&rank| shape.run(rank).start == rank);
    let batches = grouped(firsts.map(|rank| shape.run(rank)), batch_size(shape));
    batches.iter().map(|batch| batch[0]).chain([shape.evens.len()]).collect()
}

#[derive(Debug)]
pub(crate) struct Strip {
    pub shape: usize,
    /// Ranks of `Re`, from the highest class down.
    pub re: Vec<usize>,
    pub tiles: Range<u64>,
}

#[derive(Debug)]
pub(crate) struct Plan {
    pub n: u32,
    pub number: u8,
    pub shapes: Vec<Shape>,
    /// The [`batch_edges`] of each shape.
    batches: Vec<Vec<usize>>,
    pub strips: Vec<Strip>,
}

#[derive(Clone, Debug)]
pub(crate) struct Tile<'a> {
    pub shape: &'a Shape,
    /// The number of the first tile of its panel.
    pub panel: u64,
    pub re: &'a [usize],
    pub ce: Range<usize>,
    /// The rank of `Ro`. In a shape that slides, it has that rank at the start of each walk.
    pub ro: usize,
}

impl Plan {
    pub fn new(n: u32, number: u8) -> Self {
        let shapes = if n < 2 { Vec::new() } else { Shape::all(n, number) };
        let batches = Vec::from_iter(shapes.iter().map(batch_edges));
        let mut strips = Vec::new();
        let mut next_tile = 0;
        for (index, shape) in shapes.iter().enumerate() {
            // High ranks have the most units. They go first, so that a run ends on small tiles.
            for re in grouped(shape.re_runs().rev(), strip_size(shape, number)) {
                let panels = batches[index].partition_point(|&it| it < shape.even_limit(re[0]));
                let tiles = next_tile..next_tile + (panels * shape.odd_limit(re[0])) as u64;
                next_tile = tiles.end;
                strips.push(Strip { shape: index, re, tiles });
            }
        }
        Self { n, number, shapes, batches, strips }
    }

    /// Whether searches are shared by sliding.
    pub fn slides(&self) -> bool {
        self.shapes.iter().any(Shape::slides)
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
        let edges = &self.batches[strip.shape];
        let batch = scattered(edges.partition_point(|&it| it < ce_limit))(within / panel_size);
        Tile {
            shape,
            panel: number - (within % panel_size) as u64,
            re: &strip.re,
            ce: edges[batch]..ce_limit.min(edges[batch + 1]),
            ro: visited(shape, within % panel_size, panel_size),
        }
    }
}

/// The rank of `Ro` that a panel visits at some place. The members of a bracelet share their lists of
/// placements, so they stay together.
fn visited(shape: &Shape, mut place: usize, limit: usize) -> usize {
    if !shape.slides() {
        return scattered(limit)(place);
    }
    let count = shape.bracelets.partition_point(|it| it.ranks.start < limit);
    let mut runs = (0..count).map(scattered(count)).map(|at| shape.bracelets[at].ranks.clone());
    let within = |mut run: Range<usize>| {
        let own = place;
        place = place.saturating_sub(run.len());
        run.nth(own)
    };
    runs.find_map(within).expect("a place below the limit")
}

/// A permutation of `0..size` that starts in the middle and jumps by about the golden ratio. Work
/// varies smoothly with rank, so any run of tiles in this order is a fair sample of its strip.
fn scattered(size: usize) -> impl Fn(usize) -> usize {
    let coprime = |&step: &usize| {
        let (mut a, mut b) = (step, size);
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a == 1
    };
    let step = (size * 618 / 1000..).find(coprime).expect("size + 1 is coprime");
    move |index| (size / 2 + index * step) % size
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

    /// The rank of `Ro` beside this `Re`.
    pub fn ro_for(&self, re: usize) -> usize {
        let shape = self.shape;
        if shape.slides() { shape.odd_rank(shape.walked(re, self.ro)[1]) } else { self.ro }
    }

    pub fn unit(&self, re: usize, ce: usize) -> Unit {
        Unit { re, ce, ro: self.ro_for(re) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn tiles_hold_each_unit_once() {
        for (n, number) in [4, 9, 16, 17, 18].into_iter().flat_map(|n| [(n, 1), (n, 2)]) {
            let plan = Plan::new(n, number);
            let mut seen = HashSet::new();
            for tile in (0..plan.tile_count()).map(|number| plan.tile(number)) {
                for &re in tile.re {
                    for ce in tile.ce_for(re) {
                        assert!(seen.insert((tile.shape.odds[0].len(), re, ce, tile.ro_for(re))));
                    }
                }
            }
            let units: u64 = plan.strips.iter().map(|strip| plan.unit_count(strip)).sum();
            assert_eq!(seen.len() as u64, units, "n = {n}");
        }
    }
}
