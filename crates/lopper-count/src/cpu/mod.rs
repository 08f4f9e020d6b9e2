//! Counts tiles on a processor. Each colour of a shape goes to the join or to the wavefront.

mod join;
mod placements;
mod tally;
#[cfg(test)]
mod tests;
mod wavefront;

use crate::Error;
use crate::lines::Lines;
use crate::plan::Tile;
use crate::schedule::Worker;
use crate::shape::{Colour, Shape};
use crate::threads::locked;
use crate::vector::Simd;
use join::{Extensions, Join, SlicedStarts};
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use tally::Tally;
use wavefront::{Job, Starts, Wavefront};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Join,
    Wavefront,
}

/// The share of the queens past which a colour six rows deep is searched faster than joined.
const CROWDED_PERCENT: usize = 56;

/// Picks the method for one colour of a shape.
pub(crate) type Chooser = fn(&Shape, Colour) -> Method;

impl Method {
    /// The join tests every pair, so it loses where few pairs fit: in a crowded colour.
    pub fn fastest(shape: &Shape, colour: Colour) -> Self {
        let depth = shape.depth(colour);
        let queens = colour.lines(shape.evens[0]).len() + depth;
        let crowded = depth == join::MAX_DEPTH && 100 * queens > CROWDED_PERCENT * shape.n as usize;
        if depth > join::MAX_DEPTH || crowded { Self::Wavefront } else { Self::Join }
    }
}

/// A colour's placements in the even columns, in the form that its method reads.
enum StartLists {
    Join(SlicedStarts),
    Wavefront(Starts),
}

/// The lists that one choice of `Re`, or of `Ro`, fixes. `Re` gives the rows of black's starts and
/// of white's extensions; `Ro` those of white's starts and of black's extensions.
struct Side {
    starts: StartLists,
    /// Only the join lists its extensions.
    extensions: Option<Extensions>,
}

/// The side of each `Re` in a panel, made by the first thread that needs it.
type Panel = Vec<OnceLock<Side>>;

/// A panel's first tile, and its choices of `Re`: a forecast works on parts of panels.
type PanelKey = (u64, Vec<usize>);

/// The panels that some thread is working on.
#[derive(Default)]
pub(crate) struct Panels(Mutex<HashMap<PanelKey, Weak<Panel>>>);

impl Panels {
    fn get(&self, tile: &Tile) -> Arc<Panel> {
        let mut panels = locked(&self.0);
        let key = (tile.panel, tile.re.to_vec());
        if let Some(panel) = panels.get(&key).and_then(Weak::upgrade) {
            return panel;
        }
        panels.retain(|_, panel| panel.strong_count() > 0);
        let panel = Arc::new(tile.re.iter().map(|_| OnceLock::new()).collect());
        panels.insert(key, Arc::downgrade(&panel));
        panel
    }
}

/// One thread's kernels and their scratch memory.
pub(crate) struct Processor<'a, S> {
    simd: S,
    choose: Chooser,
    panels: Arc<Panels>,
    /// Keeps the panel alive from one tile to the next.
    panel: Option<Arc<Panel>>,
    stop: &'a AtomicBool,
    join: Join,
    wavefront: Box<Wavefront>,
    tallies: [Tally; 2],
}

impl<'a, S: Simd> Processor<'a, S> {
    pub fn new(simd: S, choose: Chooser, panels: Arc<Panels>, stop: &'a AtomicBool) -> Self {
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
        let methods = Colour::BOTH.map(|colour| (self.choose)(shape, colour));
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
                let side = |starting| self.side(tile, re, starting, methods, &columns);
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
        methods: [Method; 2],
        columns: &[Columns; 2],
    ) -> Side {
        let (own, other) = (starting as usize, 1 - starting as usize);
        let rows = tile.shape.half(tile.unit(re, tile.ce.start), starting).start_rows;
        let odd_sets = &columns[other].odd[..tile.shape.odd_limit(tile.re[0])];
        self.simd.vectorize(
            #[inline(always)]
            || Side {
                starts: match methods[own] {
                    Method::Join => {
                        StartLists::Join(SlicedStarts::new::<S>(rows, &columns[own].even))
                    }
                    Method::Wavefront => {
                        StartLists::Wavefront(Starts::new::<S>(rows, &columns[own].even))
                    }
                },
                extensions: match methods[other] {
                    Method::Join => Some(Extensions::new::<S>(rows.complement(), odd_sets)),
                    Method::Wavefront => None,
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
