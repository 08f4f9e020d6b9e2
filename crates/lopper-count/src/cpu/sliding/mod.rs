//! Counts the tiles of a shape that slides. `docs/counting.md` explains the method.
//!
//! A tile walks its rows round the board. At each step only the colour that owns the wrapped row has a
//! new [`Pattern`], so only that colour is searched. Each search walks the columns in the same way.

mod columns;
mod rows;

use super::join::Extensions;
use super::kernel::KernelChooser;
use super::search::Search;
use super::searcher::{Searcher, StartLists};
use super::shared::Shared;
use super::tally::{self, Tally};
use crate::Error;
use crate::lines::Lines;
use crate::plan::Tile;
use crate::shape::Colour;
use crate::threads::locked;
use crate::vector::Simd;
use crate::worker::Worker;
use columns::Walks;
use rows::Pattern;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

/// On a smaller board, to copy an entry of a tally takes about as long as to search for it.
const SMALLEST_TO_TURN_COLUMNS: u32 = 18;

/// Lists by the mask of their rows, each made by the first thread that needs it.
type ByRows<T> = Mutex<HashMap<u32, Arc<OnceLock<T>>>>;

/// The lists that depend on a strip's bracelets of `Re`, or on one bracelet of `Ro`. The first has
/// black's starts and white's extensions, and the second has the others.
#[derive(Default)]
pub(crate) struct Side {
    /// Both colours' walks, which only the side of `Re` has.
    walks: OnceLock<[Walks; 2]>,
    starts: ByRows<[StartLists; 2]>,
    extensions: ByRows<Option<Extensions>>,
}

/// A side is known by its panel, its `Ce`, its limit of ranks, and any bracelet of `Ro`.
type Sides = Shared<(u64, Range<usize>, usize, Option<usize>), Side>;

/// A colour's lists for one pattern.
type Lists = (Arc<OnceLock<[StartLists; 2]>>, Arc<OnceLock<Option<Extensions>>>);

/// One thread's kernels and their scratch memory.
pub(crate) struct Slider<'a, S> {
    searcher: Searcher<S>,
    choose: KernelChooser,
    pub(super) smallest_to_turn_columns: u32,
    shared: Arc<Sides>,
    /// The sides of the last tile, which stay alive for the next.
    sides: [Arc<Side>; 2],
    stop: &'a AtomicBool,
    found: [Tally; 2],
    tallies: [Tally; 2],
    /// What each of those tallies was counted for: a pattern and a limit of ranks.
    held: [Option<(Pattern, usize)>; 2],
}

fn cell<T>(lists: &ByRows<T>, rows: Lines) -> Arc<OnceLock<T>> {
    Arc::clone(locked(lists).entry(rows.mask()).or_default())
}

/// Both colours' patterns at one `Re` of a tile, unless one of them has no room beside any `Ce`.
fn patterns(tile: &Tile, re: usize) -> Option<[Pattern; 2]> {
    let (shape, black) = (tile.shape, tile.shape.walked(re, tile.ro));
    let patterns = Colour::BOTH.map(|colour| Pattern::new(shape.n, black, colour));
    let [black, white] = patterns.map(|pattern| pattern.needed_spread() as i32);
    let whole = shape.evens[0].spread() + shape.evens[0].complement().spread();
    let has_room = |spread: &i32| (black..=whole as i32 - white).contains(spread);
    shape.even_spreads[tile.ce_for(re)].iter().any(has_room).then_some(patterns)
}

impl<'a, S: Simd> Slider<'a, S> {
    pub fn new(simd: S, choose: KernelChooser, shared: Arc<Sides>, stop: &'a AtomicBool) -> Self {
        let (sides, found, tallies, held) = Default::default();
        Self {
            searcher: Searcher::new(simd),
            choose,
            smallest_to_turn_columns: SMALLEST_TO_TURN_COLUMNS,
            shared,
            sides,
            stop,
            found,
            tallies,
            held,
        }
    }

    fn turns_columns(&self, tile: &Tile) -> bool {
        tile.shape.n >= self.smallest_to_turn_columns
    }

    fn begin(&mut self, tile: &Tile) {
        let limit = tile.shape.odd_limit(tile.re[0]);
        let side = |ro| self.shared.get((tile.panel, tile.ce.clone(), limit, ro), Side::default);
        self.sides = [None, Some(tile.shape.run(tile.ro).start)].map(side);
        let turns = self.turns_columns(tile);
        self.sides[0].walks.get_or_init(|| Colour::BOTH.map(|it| Walks::new(tile, it, turns)));
        self.held = [None; 2];
    }

    fn walks(side: &Side, colour: Colour) -> &Walks {
        &side.walks.get().expect("made when the tile began")[colour as usize]
    }

    /// Makes whichever of a colour's lists are on these sides, unless some thread has made them.
    fn lists(&self, tile: &Tile, colour: Colour, pattern: Pattern, sides: Range<usize>) -> Lists {
        let (own, kernel) = (colour as usize, (self.choose)(tile.shape, colour));
        let (start_rows, rows, _) = pattern.parts();
        let searched = &Self::walks(&self.sides[0], colour).searched;
        let starts = cell(&self.sides[own].starts, start_rows);
        if sides.contains(&own) {
            let list = |kind: usize| self.searcher.starts(kernel, start_rows, &searched[kind].even);
            starts.get_or_init(|| [0, 1].map(list));
        }
        let extensions = cell(&self.sides[1 - own].extensions, rows);
        if sides.contains(&(1 - own)) {
            let sets = &searched[0].odd[..tile.shape.odd_limit(tile.re[0])];
            extensions.get_or_init(|| self.searcher.extensions(kernel, rows, sets));
        }
        (starts, extensions)
    }

    /// Counts a colour's placements for every `Ce` and `Co` that symmetry leaves beside `re`.
    fn search(&mut self, tile: &Tile, re: usize, colour: Colour, pattern: Pattern) {
        let (starts, extensions) = self.lists(tile, colour, pattern, 0..2);
        let walks = Self::walks(&self.sides[0], colour);
        let ((_, rows, slide), needed) = (pattern.parts(), pattern.needed_spread());
        let (units, ranks) = (tile.ce_for(re).len(), tile.shape.odd_limit(re));
        for ((searched, starts), found) in
            walks.searched.iter().zip(starts.wait()).zip(&mut self.found)
        {
            let (units, ranks) = searched.within(units, ranks);
            let wanted = Vec::from_iter(searched.spreads[..units].iter().map(|&it| it >= needed));
            let (leaves, at_edge) = (&searched.leaves[..], searched.at_edge);
            let search = Search { wanted: &wanted, rows, leaves, at_edge, slide, stop: self.stop };
            self.searcher.tally(starts, extensions.wait().as_ref(), &search, ranks, found);
        }
        if !self.turns_columns(tile) {
            return std::mem::swap(&mut self.found[0], &mut self.tallies[colour as usize]);
        }
        let whole = &mut self.tallies[colour as usize];
        whole.reshape(units, ranks);
        self.searcher.simd.vectorize(
            #[inline(always)]
            || walks.spread(&self.found, whole),
        );
    }

    fn walk(&mut self, tile: &Tile, counted: &mut dyn FnMut(usize)) -> Option<u128> {
        let mut boards = 0;
        for &re in tile.re {
            if let Some(patterns) = patterns(tile, re) {
                for (colour, pattern) in Colour::BOTH.into_iter().zip(patterns) {
                    let needed = Some((pattern, tile.shape.odd_limit(re)));
                    if std::mem::replace(&mut self.held[colour as usize], needed) != needed {
                        self.search(tile, re, colour, pattern);
                    }
                }
                boards += self.searcher.simd.vectorize(
                    #[inline(always)]
                    || tally::boards(self.searcher.simd, tile, re, &self.tallies),
                );
            }
            // A search that is stopped leaves its tally incomplete.
            if self.stop.load(Ordering::Relaxed) {
                return None;
            }
            counted(tile.ce_for(re).len());
        }
        Some(boards)
    }

    /// Takes the tallies as held that a walk would hold when it reached the first `Re` of a part of a
    /// tile. Their entries are not real, so this serves only for timing.
    fn join_the_walk(&mut self, tile: &Tile) {
        let (re, shape) = (tile.re[0], tile.shape);
        let earlier = (shape.run(re).start..re).rev().find_map(|it| patterns(tile, it));
        for (own, pattern) in earlier.into_iter().flatten().enumerate() {
            self.held[own] = Some((pattern, shape.odd_limit(re)));
            self.tallies[own].reshape(tile.ce_for(re).len(), shape.odd_limit(re));
        }
    }
}

impl<S: Simd> Worker for Slider<'_, S> {
    fn count(
        &mut self,
        tiles: &[Tile],
        counted: &mut dyn FnMut(usize),
    ) -> Result<Option<Vec<u128>>, Error> {
        let count = |tile: &Tile| {
            self.begin(tile);
            self.walk(tile, counted)
        };
        Ok(tiles.iter().map(count).collect())
    }

    /// Lists serve many tiles, so each tile is charged only its share of the time to make them.
    fn time(&mut self, tiles: &[Tile]) -> Result<Option<Duration>, Error> {
        let mut total = Duration::ZERO;
        for tile in tiles {
            self.begin(tile);
            let served = [tile.shape.odd_limit(tile.re[0]) as u32, tile.shape.n / 2];
            for (side, served) in served.into_iter().enumerate() {
                let began = Instant::now();
                for patterns in tile.re.iter().filter_map(|&re| patterns(tile, re)) {
                    for (colour, pattern) in Colour::BOTH.into_iter().zip(patterns) {
                        if self.stop.load(Ordering::Relaxed) {
                            return Ok(None);
                        }
                        self.lists(tile, colour, pattern, side..side + 1);
                    }
                }
                total += began.elapsed() / served;
            }
            self.join_the_walk(tile);
            let began = Instant::now();
            let Some(_) = self.walk(tile, &mut |_| ()) else { return Ok(None) };
            total += began.elapsed();
        }
        Ok(Some(total))
    }
}
