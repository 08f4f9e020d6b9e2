//! Counts tiles on a processor. Each colour of a shape goes to the join or to the wavefront.

mod join;
mod kernel;
mod panels;
mod placements;
mod tally;
#[cfg(test)]
mod tests;
mod wavefront;

pub(crate) use kernel::{Kernel, KernelChooser};
pub(crate) use panels::Panels;

use crate::Error;
use crate::lines::Lines;
use crate::plan::Tile;
use crate::shape::Colour;
use crate::vector::Simd;
use crate::worker::Worker;
use join::{Extensions, Join, SlicedStarts};
use panels::{Panel, Side, StartLists};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use tally::Tally;
use wavefront::{Job, Starts, Wavefront};

/// One thread's kernels and their scratch memory.
pub(crate) struct Processor<'a, S> {
    simd: S,
    choose: KernelChooser,
    panels: Arc<Panels>,
    /// Keeps the panel alive from one tile to the next.
    panel: Option<Arc<Panel>>,
    stop: &'a AtomicBool,
    join: Join,
    wavefront: Box<Wavefront>,
    tallies: [Tally; 2],
}

impl<'a, S: Simd> Processor<'a, S> {
    pub fn new(simd: S, choose: KernelChooser, panels: Arc<Panels>, stop: &'a AtomicBool) -> Self {
        Self {
            simd,
            choose,
            panels,
            panel: None,
            stop,
            join: Join::new(),
            wavefront: bytemuck::zeroed_box(),
            tallies: Default::default(),
        }
    }

    fn count_tile(&mut self, tile: &Tile, counted: &mut dyn FnMut(usize)) -> Option<u128> {
        let shape = tile.shape;
        let panel = Arc::clone(self.panel.insert(self.panels.get(tile)));
        let kernels = Colour::BOTH.map(|colour| (self.choose)(shape, colour));
        let columns = Colour::BOTH.map(|colour| Columns::new(tile, colour));
        let mut ro_side = None;
        let mut boards = 0;
        // Tiles begin at different rows of the strip, so threads fill a new panel side by side.
        for index in (0..tile.re.len()).map(|turn| (turn + tile.ro) % tile.re.len()) {
            if self.stop.load(Ordering::Relaxed) {
                return None;
            }
            let re = tile.re[index];
            let feasible = shape.feasible_spreads(re, tile.ro);
            let spreads = &shape.even_spreads[tile.ce_for(re)];
            let wanted: Vec<bool> = spreads.iter().map(|ce| feasible.contains(ce)).collect();
            if wanted.contains(&true) {
                let side = |starting| self.side(tile, re, starting, kernels, &columns);
                let re_side = panel[index].get_or_init(|| side(Colour::Black));
                let ro_side = &*ro_side.get_or_insert_with(|| side(Colour::White));
                self.tally(tile, re, Colour::Black, [re_side, ro_side], &columns[0], &wanted);
                self.tally(tile, re, Colour::White, [ro_side, re_side], &columns[1], &wanted);
                boards += self.simd.vectorize(
                    #[inline(always)]
                    || self.weigh(tile, re),
                );
            }
            if !self.stop.load(Ordering::Relaxed) {
                counted(wanted.len());
            }
        }
        // A search that is stopped leaves its tally incomplete.
        (!self.stop.load(Ordering::Relaxed)).then_some(boards)
    }

    /// Lists the starts of one colour and the extensions of the other.
    fn side(
        &self,
        tile: &Tile,
        re: usize,
        starting: Colour,
        kernels: [Kernel; 2],
        columns: &[Columns; 2],
    ) -> Side {
        let (own, other) = (starting as usize, 1 - starting as usize);
        let rows = tile.shape.half(tile.unit(re, tile.ce.start), starting).start_rows;
        let odd_sets = &columns[other].odd[..tile.shape.odd_limit(tile.re[0])];
        self.simd.vectorize(
            #[inline(always)]
            || Side {
                starts: match kernels[own] {
                    Kernel::Join => {
                        StartLists::Join(SlicedStarts::new::<S>(rows, &columns[own].even))
                    }
                    Kernel::Wavefront => {
                        StartLists::Wavefront(Starts::new::<S>(rows, &columns[own].even))
                    }
                },
                extensions: match kernels[other] {
                    Kernel::Join => Some(Extensions::new::<S>(rows.complement(), odd_sets)),
                    Kernel::Wavefront => None,
                },
            },
        )
    }

    fn tally(
        &mut self,
        tile: &Tile,
        re: usize,
        colour: Colour,
        [starting, extending]: [&Side; 2],
        columns: &Columns,
        wanted: &[bool],
    ) {
        let (simd, ranks) = (self.simd, tile.shape.odd_limit(re));
        let tally = &mut self.tallies[colour as usize];
        tally.reset(wanted.len(), ranks);
        match &starting.starts {
            StartLists::Join(starts) => {
                let extensions = extending.extensions.as_ref().expect("the join lists extensions");
                simd.vectorize(
                    #[inline(always)]
                    || self.join.count(simd, starts, extensions, tally),
                );
            }
            StartLists::Wavefront(starts) => {
                let rows = tile.shape.half(tile.unit(re, tile.ce.start), colour).extension_rows;
                let job = Job { starts, wanted, rows, column_sets: &columns.odd, stop: self.stop };
                simd.vectorize(
                    #[inline(always)]
                    || self.wavefront.extend(simd, &job, tally),
                );
            }
        }
    }

    /// Pairs the two colours' tallies, and weighs the boards by symmetry.
    #[inline(always)]
    fn weigh(&self, tile: &Tile, re: usize) -> u128 {
        let (tied, limit) = (tile.shape.first_tied(re), tile.shape.odd_limit(re));
        let mut boards = 0;
        for (row, ce) in tile.ce_for(re).enumerate() {
            let (black, white) = (self.tallies[0].row(row), self.tallies[1].row(row));
            let weights = tile.shape.weights(tile.unit(re, ce));
            for (ranks, weight) in [(0..tied, weights.lesser), (tied..limit, weights.tied)] {
                let pairs = tally::dot(&black[ranks.clone()], &white[ranks]);
                boards += u128::from(pairs) * u128::from(weight);
            }
        }
        boards
    }
}

impl<S: Simd> Worker for Processor<'_, S> {
    fn count(
        &mut self,
        tiles: &[Tile],
        counted: &mut dyn FnMut(usize),
    ) -> Result<Option<Vec<u128>>, Error> {
        Ok(tiles.iter().map(|tile| self.count_tile(tile, counted)).collect())
    }
}

/// One colour's sets of columns in a tile, in the order of black's ranks.
struct Columns {
    even: Vec<Lines>,
    odd: Vec<Lines>,
}

impl Columns {
    fn new(tile: &Tile, colour: Colour) -> Self {
        let own = |sets: &[Lines]| sets.iter().map(|&black| colour.lines(black)).collect();
        Self { even: own(&tile.shape.evens[tile.ce.clone()]), odd: own(&tile.shape.odds) }
    }
}
