//! Turns tiles into the records that the kernels read. `kernel/job.h` describes their fields.

use super::settings::colour_order;
use crate::lines::{Lines, Parity};
use crate::plan::Tile;
use crate::shape::Colour;
use bytemuck::{Pod, Zeroable};
use std::collections::HashMap;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Request {
    rows: u64,
    row_parity: u32,
    queens: u32,
    first_rank: u32,
    ranks: u32,
    complement: u32,
    unused: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Row {
    extension_rows: [u64; 2],
    request: [u32; 2],
    first_rank: u32,
    ranks: u32,
    least: i32,
    most: i32,
    first_tied_even: u32,
    weights: u32,
    first_tied: u32,
    limit: u32,
    tile: u32,
    unused: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Key {
    set: u32,
    spread: i32,
    factor: u32,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Totals {
    pub starts: u64,
    pub next_slot: u64,
    pub lost: u64,
}

/// The low and the high sum of one tile.
pub(super) type Boards = [u64; 2];

/// The kernels' one argument. Its first nine fields are addresses on the device.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Job {
    pub requests: u64,
    pub rows: u64,
    pub even_keys: u64,
    pub odd_sets: u64,
    pub lists: u64,
    pub starts: u64,
    pub tables: u64,
    pub totals: u64,
    pub boards: u64,
    pub start_room: u64,
    pub cycles: u64,
    pub request_count: u32,
    pub row_count: u32,
    pub odd_set_count: u32,
    pub batch_bits: u32,
}

/// The sizes of a `List` and a `Start`, which only the device reads.
pub(super) const LIST_BYTES: usize = 8;
pub(super) const START_BYTES: usize = 8;

/// All that the kernels need to know of some tiles of one shape.
pub(super) struct Records {
    pub requests: Vec<Request>,
    pub rows: Vec<Row>,
    pub even_keys: Vec<Key>,
    pub odd_sets: Vec<u32>,
    pub batch_bits: u32,
    pub tiles: usize,
}

/// What one choice of `Re`, or of `Ro`, gives the rows that have it.
#[derive(Clone, Copy)]
struct Side {
    /// For the starts of one colour.
    request: u32,
    /// Of the other colour.
    extension_rows: u64,
}

/// The sides of a panel, by the colour whose starts they have and by the rank of their rows.
type Sides = HashMap<(usize, usize), Side>;

impl Records {
    pub fn new(tiles: &[Tile]) -> Self {
        let shape = tiles[0].shape;
        let key = |ce: usize| Key {
            set: shape.evens[ce].set.into(),
            spread: shape.even_spreads[ce],
            factor: shape.mirror_factor(ce),
        };
        let second = colour_order(shape)[1];
        let batch = tiles.iter().map(|tile| tile.ce.len()).fold(1, usize::max);
        let mut records = Self {
            requests: Vec::new(),
            rows: Vec::new(),
            even_keys: (0..shape.evens.len()).map(key).collect(),
            odd_sets: shape.odds.iter().map(|&black| second.lines(black).set.into()).collect(),
            batch_bits: batch.next_power_of_two().ilog2(),
            tiles: 0,
        };
        for panel in tiles.chunk_by(|a, b| a.panel == b.panel) {
            let mut sides = Sides::new();
            for tile in panel {
                records.add_tile(tile, &mut sides);
                records.tiles += 1;
            }
        }
        records
    }

    /// Leaves out the rows with no feasible unit, and asks only for the lists that the rest need.
    fn add_tile(&mut self, tile: &Tile, known: &mut Sides) {
        let shape = tile.shape;
        for &re in tile.re {
            let ro = tile.ro_for(re);
            let (ce, feasible) = (tile.ce_for(re), shape.feasible_spreads(re, ro));
            if !shape.even_spreads[ce.clone()].iter().any(|spread| feasible.contains(spread)) {
                continue;
            }
            let sides = [(Colour::Black, re), (Colour::White, ro)].map(|(starting, rank)| {
                *known
                    .entry((starting as usize, rank))
                    .or_insert_with(|| self.side(tile, re, starting))
            });
            let order = colour_order(shape).map(|colour| colour as usize);
            let [below, level] = [false, true].map(|ce_tied| shape.row_weights(re, ro, ce_tied));
            self.rows.push(Row {
                extension_rows: order.map(|colour| sides[1 - colour].extension_rows),
                request: order.map(|colour| sides[colour].request),
                first_rank: ce.start as u32,
                ranks: ce.len() as u32,
                least: *feasible.start(),
                most: *feasible.end(),
                first_tied_even: shape.first_tied_even(re) as u32,
                weights: u32::from_le_bytes(
                    [below.lesser, below.tied, level.lesser, level.tied].map(|weight| weight as u8),
                ),
                first_tied: shape.first_tied(re) as u32,
                limit: shape.odd_limit(re) as u32,
                tile: self.tiles as u32,
                unused: 0,
            });
        }
    }

    fn side(&mut self, tile: &Tile, re: usize, starting: Colour) -> Side {
        let rows = tile.shape.half(tile.unit(re, tile.ce.start), starting).start_rows;
        self.requests.push(Request {
            rows: order(rows),
            row_parity: rows.parity as u32,
            queens: rows.len() as u32,
            first_rank: tile.ce.start as u32,
            ranks: tile.ce.len() as u32,
            complement: starting.lines(Lines::all(rows.n, Parity::Even).with(0)).set.into(),
            unused: 0,
        });
        Side { request: self.requests.len() as u32 - 1, extension_rows: order(rows.complement()) }
    }
}

/// The kernels' `Order`.
fn order(rows: Lines) -> u64 {
    rows.central_first().into_iter().fold(0, |order, row| order << 4 | u64::from(row / 2))
}
