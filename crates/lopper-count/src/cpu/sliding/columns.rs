//! The walk of the columns: which entries of a colour's tally need a search, and which are copies.
//!
//! Each step moves the first column to the end. A colour that does not own that column has only slid,
//! so its counts stay as they were.
//!
//! - When a column of `Ce`'s parity wraps, the colour that owns it searches every `Co` again.
//! - When a column of `Co`'s parity wraps, each colour searches only the sets that have it.
//!
//! `Co` turns along with `Ce`. An entry stands at the rank that its `Co` had before any turn, so a copy
//! keeps its place.

use crate::cpu::tally::Tally;
use crate::cpu::wavefront::leaf;
use crate::lines::{Lines, turned};
use crate::plan::Tile;
use crate::shape::Colour;

/// The units that are searched over every `Co`, or only over the sets that have the last column.
#[derive(Default)]
pub(super) struct Searched {
    pub at_edge: bool,
    /// The even columns of each unit, and their spread.
    pub even: Vec<Lines>,
    pub spreads: Vec<u32>,
    /// The row of the whole tally that each unit belongs to.
    rows: Vec<usize>,
    /// The sets of odd columns, and the rank of each.
    pub odd: Vec<Lines>,
    pub leaves: Vec<u16>,
    ranks: Vec<usize>,
    /// For each number of turns, the place in the whole tally of each of those sets.
    places: Vec<Vec<u16>>,
}

impl Searched {
    /// How many of its units and of its sets lie within a whole tally of this size.
    pub fn within(&self, rows: usize, ranks: usize) -> (usize, usize) {
        (self.rows.partition_point(|&it| it < rows), self.ranks.partition_point(|&it| it < ranks))
    }
}

/// Where one row of the whole tally comes from.
struct Step {
    turns: usize,
    /// Which kind of search it needs, and its unit there. With none, it repeats the row before.
    searched: Option<(usize, usize)>,
}

/// One colour's walks through the bracelets of a batch.
pub(super) struct Walks {
    pub searched: [Searched; 2],
    steps: Vec<Step>,
}

impl Walks {
    /// Unless `turns_columns` is set, every unit is searched whole, and its entries keep their ranks.
    pub fn new(tile: &Tile, colour: Colour, turns_columns: bool) -> Self {
        let (shape, n) = (tile.shape, tile.shape.n);
        let mut searched = [false, true].map(|at_edge| Searched { at_edge, ..Searched::default() });
        let mut steps = Vec::new();
        for (row, ce) in tile.ce.clone().enumerate() {
            let bracelet = shape.bracelet(ce);
            let place = ce - bracelet.ranks.start;
            let turns = place + Lines::of_mask(n, bracelet.first).parity as usize;
            // After an odd number of turns a unit is a mirror image, so the wrapped column is its first.
            let even = colour.lines(shape.evens[ce]);
            let kind = match (place, turns % 2) {
                _ if !turns_columns => Some(0),
                (0, _) => Some(0),
                (_, 0) => Some(1),
                _ => (even.set & 1 == 1).then_some(0),
            };
            let unit = |kind: usize| {
                let own = &mut searched[kind];
                own.even.push(even);
                own.spreads.push(even.spread());
                own.rows.push(row);
                (kind, own.rows.len() - 1)
            };
            steps.push(Step { turns, searched: kind.map(unit) });
        }

        let limit = shape.odd_limit(tile.re[0]);
        let masks = Vec::from_iter(shape.odds[..limit].iter().map(|lines| lines.mask()));
        for own in &mut searched {
            let sets = shape.odds.iter().map(|&black| colour.lines(black)).zip(0..);
            (own.odd, own.ranks) = sets.filter(|(it, _)| !own.at_edge || it.has_last()).unzip();
            own.leaves = own.odd.iter().copied().map(leaf).collect();
        }
        for turns in (0..=n).filter(|_| turns_columns) {
            let mut places = vec![0; limit];
            for (&mask, place) in masks.iter().zip(0..) {
                places[shape.odd_rank(turned(n, mask, turns))] = place;
            }
            for own in &mut searched {
                own.places
                    .push(own.ranks.iter().map_while(|&it| places.get(it).copied()).collect());
            }
        }
        Self { searched, steps }
    }

    /// Fills a whole tally from the results of the two kinds of search.
    #[inline(always)]
    pub fn spread(&self, found: &[Tally; 2], whole: &mut Tally) {
        for (row, step) in self.steps[..whole.units()].iter().enumerate() {
            if step.searched.is_none_or(|(kind, _)| self.searched[kind].at_edge) {
                whole.repeat_row(row);
            }
            if let Some((kind, unit)) = step.searched {
                let entries = &found[kind].row(unit)[..found[kind].ranks()];
                let to = whole.row_mut(row);
                let (fours, rest) = entries.as_chunks::<4>();
                let places = &self.searched[kind].places[step.turns][..entries.len()];
                let (four_places, other_places) = places.as_chunks::<4>();
                // Reading four entries before any is written keeps the reads from waiting on the writes.
                for (&places, &entries) in four_places.iter().zip(fours) {
                    (0..4).for_each(|at| to[usize::from(places[at])] = entries[at]);
                }
                for (&place, &entry) in other_places.iter().zip(rest) {
                    to[usize::from(place)] = entry;
                }
            }
        }
    }
}
