//! Counts the tiles of a shape that does not slide, with a search of each colour for each unit.

use super::join::Extensions;
use super::kernel::KernelChooser;
use super::search::Search;
use super::searcher::{Searcher, StartLists};
use super::shared::Shared;
use super::tally::{self, Tally};
use super::wavefront::leaf;
use crate::Error;
use crate::lines::Lines;
use crate::plan::Tile;
use crate::shape::Colour;
use crate::vector::Simd;
use crate::worker::Worker;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// The lists that one choice of `Re`, or of `Ro`, fixes. `Re` gives the rows of black's starts and
/// of white's extensions; `Ro` those of white's starts and of black's extensions.
pub(crate) struct Side {
    starts: StartLists,
    extensions: Option<Extensions>,
}

/// The side of each `Re` in a panel, made by the first thread that needs it.
type Panel = Vec<OnceLock<Side>>;

/// The panels that some thread is working on, by their first tile and their choices of `Re`. The tile
/// alone would not do, because a forecast works on parts of panels.
type Panels = Shared<(u64, Vec<usize>), Panel>;

/// One thread's kernels and their scratch memory.
pub(crate) struct Processor<'a, S> {
    searcher: Searcher<S>,
    choose: KernelChooser,
    panels: Arc<Panels>,
    /// Keeps the panel alive from one tile to the next.
    panel: Option<Arc<Panel>>,
    stop: &'a AtomicBool,
    pub(super) tallies: [Tally; 2],
}

/// One colour's sets of columns in a tile, in the order of black's ranks.
struct Columns {
    even: Vec<Lines>,
    odd: Vec<Lines>,
    leaves: Vec<u16>,
}

impl Columns {
    fn new(tile: &Tile, colour: Colour) -> Self {
        let own = |sets: &[Lines]| sets.iter().map(|&black| colour.lines(black)).collect();
        let odd: Vec<Lines> = own(&tile.shape.odds);
        let leaves = odd.iter().copied().map(leaf).collect();
        Self { even: own(&tile.shape.evens[tile.ce.clone()]), odd, leaves }
    }
}

impl<'a, S: Simd> Processor<'a, S> {
    pub fn new(simd: S, choose: KernelChooser, panels: Arc<Panels>, stop: &'a AtomicBool) -> Self {
        let (searcher, tallies) = (Searcher::new(simd), Default::default());
        Self { searcher, choose, panels, panel: None, stop, tallies }
    }

    fn count_tile(&mut self, tile: &Tile, counted: &mut dyn FnMut(usize)) -> Option<u128> {
        let shape = tile.shape;
        let empty = || tile.re.iter().map(|_| OnceLock::new()).collect();
        let panel = self.panels.get((tile.panel, tile.re.to_vec()), empty);
        self.panel = Some(Arc::clone(&panel));
        let columns = Colour::BOTH.map(|colour| Columns::new(tile, colour));
        let mut ro_side = None;
        let mut boards = 0;
        // Tiles begin at different rows of the strip, so threads fill a new panel side by side.
        for index in (0..tile.re.len()).map(|turn| (turn + tile.ro) % tile.re.len()) {
            if self.stop.load(Ordering::Relaxed) {
                return None;
            }
            let re = tile.re[index];
            let feasible = shape.feasible_spreads(re, tile.ro_for(re));
            let spreads = &shape.even_spreads[tile.ce_for(re)];
            let wanted: Vec<bool> = spreads.iter().map(|ce| feasible.contains(ce)).collect();
            if wanted.contains(&true) {
                let side = |starting| self.side(tile, re, starting, &columns);
                let re_side = panel[index].get_or_init(|| side(Colour::Black));
                let sides = [re_side, &*ro_side.get_or_insert_with(|| side(Colour::White))];
                for (own, colour) in Colour::BOTH.into_iter().enumerate() {
                    let search = Search {
                        wanted: &wanted,
                        rows: shape.half(tile.unit(re, tile.ce.start), colour).extension_rows,
                        leaves: &columns[own].leaves,
                        at_edge: false,
                        slide: 0,
                        stop: self.stop,
                    };
                    let (starts, extensions) = (&sides[own].starts, &sides[1 - own].extensions);
                    let (ranks, tally) = (shape.odd_limit(re), &mut self.tallies[own]);
                    self.searcher.tally(starts, extensions.as_ref(), &search, ranks, tally);
                }
                boards += self.searcher.simd.vectorize(
                    #[inline(always)]
                    || tally::boards(self.searcher.simd, tile, re, &self.tallies),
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
    fn side(&self, tile: &Tile, re: usize, starting: Colour, columns: &[Columns; 2]) -> Side {
        let (own, other) = (starting as usize, 1 - starting as usize);
        let kernels = Colour::BOTH.map(|colour| (self.choose)(tile.shape, colour));
        let rows = tile.shape.half(tile.unit(re, tile.ce.start), starting).start_rows;
        let odd_sets = &columns[other].odd[..tile.shape.odd_limit(tile.re[0])];
        Side {
            starts: self.searcher.starts(kernels[own], rows, &columns[own].even),
            extensions: self.searcher.extensions(kernels[other], rows.complement(), odd_sets),
        }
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

    fn time(&mut self, tiles: &[Tile]) -> Result<Option<Duration>, Error> {
        if tiles[0].re.len() > 1 {
            // In a count, a panel's lists are made once for its many tiles.
            self.count(tiles, &mut |_| ())?;
        }
        let began = Instant::now();
        Ok(self.count(tiles, &mut |_| ())?.map(|_| began.elapsed()))
    }
}
