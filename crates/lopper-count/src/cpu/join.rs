//! The join: tests a vector of start placements, one in each bit, against each whole extension.
//!
//! It searches nothing and prunes nothing, but one instruction tests hundreds of pairs. That beats
//! the wavefront while a quadrant has few queens.
//!
//! ```text
//!              unit 0     unit 1  unit 2                a 16-bit word has starts of one unit
//!            | word word | word | word word | ...
//! sum 7      | 1101 0100 | 1110 | 0111 1000 |           1: this start leaves the diagonal free
//! diff. 4    | 0111 1100 | 1010 | 1101 1000 |
//! their AND  | 0101 0100 | 1010 | 0101 1000 |           1: it leaves their square free
//! ```

use super::placements::{Lister, Placement};
use super::search::Search;
use super::tally::{BLOCK, Tally};
use crate::lines::{Crossing, Lines, Parity, bits};
use crate::vector::{MAX_LANES, Simd};
use std::ops::Range;

/// A word's count is at most 16 × 6!, which fits its 16 bits; a unit's is at most 7! × 6!.
pub(super) const MAX_DEPTH: usize = 6;

const WORD_BITS: usize = 16;

/// Extensions are added four at a time.
const QUAD: usize = 4;

/// Above this size a table leaves the first-level cache, and a third lookup is the cheaper way. Most
/// processors that count bits quickly have a cache of 48 KiB, and most others one of 32 KiB.
const fn table_bytes<S: Simd>() -> usize {
    if S::COUNTS_BITS { 40 << 10 } else { 28 << 10 }
}

/// The place of a vector in the [`Table`], in bytes.
type Offset = u16;

/// Where a slab's vectors stand: the starts present, the `n` sums, then the `n` differences.
fn sum_vector(diagonal: u32) -> usize {
    1 + diagonal as usize
}

fn difference_vector(n: u32, diagonal: u32) -> usize {
    1 + (n + diagonal) as usize
}

fn slab_vectors(n: u32) -> usize {
    difference_vector(n, n)
}

/// The start placements of some units, bit-sliced. A *slab* holds one vector's worth of them.
pub(super) struct SlicedStarts {
    slabs: Vec<u16>,
    slab_size: usize,
    unit_of_word: Vec<u16>,
}

impl SlicedStarts {
    #[inline(always)]
    pub fn new<S: Simd>(rows: Lines, column_sets: &[Lines]) -> Self {
        let (n, width) = (rows.n, 2 * S::LANES);
        let slab_size = slab_vectors(n) * width;
        let mut lister = Lister::new(rows, Parity::Even);
        let mut slabs = Vec::with_capacity(slab_size * column_sets.len().div_ceil(width));
        let mut unit_of_word = Vec::with_capacity(column_sets.len());
        for (unit, &columns) in column_sets.iter().enumerate() {
            for starts in lister.list(columns).chunks(WORD_BITS) {
                let (slab, word) = (unit_of_word.len() / width, unit_of_word.len() % width);
                unit_of_word.push(unit as u16);
                slabs.resize((slab + 1) * slab_size, 0);
                let words = &mut slabs[slab * slab_size + word..];
                let present = u16::MAX >> (WORD_BITS - starts.len());
                let taken = sliced(starts);
                words[0] = present;
                for diagonal in 0..n {
                    let [sum, difference] = [diagonal, u32::BITS + diagonal]
                        .map(|bit| taken[bit as usize % WORD_BITS] >> (bit & !15));
                    words[sum_vector(diagonal) * width] = present ^ sum as u16;
                    words[difference_vector(n, diagonal) * width] = present ^ difference as u16;
                }
            }
        }
        Self { slabs, slab_size, unit_of_word }
    }
}

/// Takes each start as 64 bits, its sums and then its differences, and transposes each 16 × 16 square
/// of those bits. Word `j` of entry `i` then has the starts that take bit `16 j + i`.
#[inline(always)]
fn sliced(starts: &[Placement]) -> [u64; WORD_BITS] {
    let mut rows = [0; WORD_BITS];
    for (row, Placement { taken, .. }) in rows.iter_mut().zip(starts) {
        *row = u64::from(taken.sums) | u64::from(taken.differences) << u32::BITS;
    }
    for span in [8, 4, 2, 1] {
        let mask = u64::MAX / ((1 << span) + 1);
        for low in 0..WORD_BITS {
            if low & span == 0 {
                let swapped = (rows[low] >> span ^ rows[low + span]) & mask;
                rows[low] ^= swapped << span;
                rows[low + span] ^= swapped;
            }
        }
    }
    rows
}

/// Every placement on some rows in the odd columns, grouped by its set of columns.
///
/// The rows are cut into two or three *parts*. The [`Table`] has a vector for each placement of a
/// part, so an extension is an offset for each part, and its test is the AND of those vectors.
pub(super) struct Extensions {
    /// Each vector after the slab's own is the AND of two earlier ones.
    recipe: Vec<[Offset; 2]>,
    parts: usize,
    offsets: Vec<Offset>,
    /// The quads of each set of columns.
    groups: Vec<Range<u32>>,
    /// Those of the groups that have a queen in the last odd column.
    edge_groups: Vec<Range<u32>>,
}

impl Extensions {
    #[inline(always)]
    pub fn new<S: Simd>(rows: Lines, column_sets: &[Lines]) -> Self {
        let mut recipe = Recipe::new::<S>(rows, 2);
        if rows.len() > 4 && recipe.vectors() * S::BYTES > table_bytes::<S>() {
            recipe = Recipe::new::<S>(rows, 3);
        }
        let parts = recipe.parts.len();
        let mut lister = Lister::new(rows, Parity::Odd);
        let mut offsets = Vec::with_capacity(QUAD * parts * column_sets.len());
        let mut groups = Vec::with_capacity(column_sets.len());
        for &columns in column_sets {
            let extensions = lister.list(columns);
            let begin = offsets.len();
            // Offset 0 is the vector of zeros, so the padding matches no start.
            offsets.resize(begin + extensions.len().next_multiple_of(QUAD) * parts, 0);
            for (index, part) in recipe.parts.iter().enumerate() {
                for (place, extension) in extensions.iter().enumerate() {
                    let path = (extension.path >> part.shift) as usize & (part.offsets.len() - 1);
                    offsets[begin + place * parts + index] = part.offsets[path];
                }
            }
            groups.push((begin / (QUAD * parts)) as u32..(offsets.len() / (QUAD * parts)) as u32);
        }
        let vector_offset = |vector: usize| Recipe::offset::<S>(vector);
        let recipe = recipe.steps.into_iter().map(|step| step.map(vector_offset)).collect();
        let at_edge = groups.iter().zip(column_sets).filter(|(_, columns)| columns.has_last());
        let edge_groups = at_edge.map(|(group, _)| group.clone()).collect();
        Self { recipe, parts, offsets, groups, edge_groups }
    }
}

/// How to make a table's vectors from a slab. Vector 0 is zeros, and the slab's vectors follow.
struct Recipe {
    given: usize,
    steps: Vec<[usize; 2]>,
    parts: Vec<Part>,
}

struct Part {
    /// Where its rows lie in a placement's path.
    shift: usize,
    /// Its vectors, by the path of its rows.
    offsets: Vec<Offset>,
}

impl Recipe {
    fn new<S: Simd>(rows: Lines, parts: usize) -> Self {
        let mut recipe = Self { given: 1 + slab_vectors(rows.n), steps: vec![], parts: vec![] };
        let order = rows.central_first();
        let mut rest = order.as_slice();
        for parts_left in (1..=parts).rev() {
            let part;
            (part, rest) = rest.split_at(rest.len().div_ceil(parts_left));
            let mut offsets = vec![0; 1 << (4 * part.len())];
            for (path, vector) in recipe.add_part(rows.n, part) {
                // Wraps only in a recipe too large to be used.
                offsets[path] = (vector * S::BYTES) as Offset;
            }
            recipe.parts.push(Part { shift: 4 * rest.len(), offsets });
        }
        recipe
    }

    fn offset<S: Simd>(vector: usize) -> Offset {
        Offset::try_from(vector * S::BYTES).expect("a table has under a thousand vectors")
    }

    fn vectors(&self) -> usize {
        self.given + self.steps.len()
    }

    fn and(&mut self, first: usize, second: usize) -> usize {
        self.steps.push([first, second]);
        self.vectors() - 1
    }

    /// Adds a vector for each placement on these rows, and returns it with the placement's path.
    fn add_part(&mut self, n: u32, rows: &[u32]) -> Vec<(usize, usize)> {
        const PRESENT: usize = 1;
        let all_columns = u32::from(Lines::all(n, Parity::Odd).set);
        let mut placements = vec![(0, PRESENT, Default::default(), all_columns)];
        for &row in rows {
            let crossing = Crossing::new(n, row, Parity::Odd);
            let first_square = self.vectors();
            for column in bits(all_columns) {
                let difference = difference_vector(n, crossing.difference_shift + column);
                self.and(1 + sum_vector(crossing.sum_shift + column), 1 + difference);
            }
            for (path, vector, taken, free) in std::mem::take(&mut placements) {
                for column in bits(free & !crossing.attacked(taken)) {
                    let square = first_square + column as usize;
                    placements.push((
                        path << 4 | column as usize,
                        if vector == PRESENT { square } else { self.and(vector, square) },
                        crossing.place(taken, 1 << column),
                        free ^ 1 << column,
                    ));
                }
            }
        }
        placements.into_iter().map(|(path, vector, ..)| (path, vector)).collect()
    }
}

/// Room for any [`Offset`], so that lookups need no bounds check.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
struct Table([u8; (1 << Offset::BITS) + MAX_LANES * size_of::<u32>()]);

impl Table {
    #[inline(always)]
    fn get<S: Simd>(&self, simd: S, offset: Offset) -> S::Vector {
        simd.load(&self.0[usize::from(offset)..])
    }

    /// See [`Search::slide`] for `slide`.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, slab: &[u16], slide: i32, recipe: &[[Offset; 2]]) {
        let slab: &[u8] = bytemuck::cast_slice(slab);
        let (slab_end, n) = (S::BYTES + slab.len(), slab.len() / S::BYTES / 2);
        simd.store(&mut self.0[S::BYTES..], simd.load(slab));
        for (first, slide) in [(sum_vector(0), slide), (difference_vector(n as u32, 0), -slide)] {
            for diagonal in 0..n {
                // Every start leaves a diagonal free if that was off its own board.
                let own = diagonal.wrapping_add_signed(-slide as isize);
                let from = if own < n { first + own } else { 0 };
                let vector = simd.load(&slab[from * S::BYTES..]);
                simd.store(&mut self.0[(1 + first + diagonal) * S::BYTES..], vector);
            }
        }
        let mut to = slab_end as Offset;
        for &[first, second] in recipe {
            let both = simd.and(self.get(simd, first), self.get(simd, second));
            simd.store(&mut self.0[usize::from(to)..], both);
            to += S::BYTES as Offset;
        }
    }

    /// The starts that an extension fits.
    #[inline(always)]
    fn matches<S: Simd, const PARTS: usize>(&self, simd: S, parts: &[Offset; PARTS]) -> S::Vector {
        let mut starts = self.get(simd, parts[0]);
        for &part in &parts[1..] {
            starts = simd.and(starts, self.get(simd, part));
        }
        starts
    }

    /// For each word of starts, how many pairs it makes with these extensions.
    ///
    /// Unless counting bits is cheap, each start has a three-bit counter, sliced across three vectors (Harley and Seal's method).
    #[inline(always)]
    fn count_pairs<S: Simd, const PARTS: usize>(
        &self,
        simd: S,
        quads: &[[[Offset; PARTS]; QUAD]],
    ) -> S::Vector {
        if S::COUNTS_BITS {
            let mut total = simd.splat(0);
            for quad in quads {
                let mut counts = [total; QUAD];
                for (count, extension) in counts.iter_mut().zip(quad) {
                    *count = simd.count_ones_16(self.matches(simd, extension));
                }
                let [a, b, c, d] = counts;
                total = simd.add_16(total, simd.add_16(simd.add_16(a, b), simd.add_16(c, d)));
            }
            return total;
        }
        let [mut ones, mut twos, mut fours, mut total] = [simd.splat(0); 4];
        for [a, b, c, d] in quads {
            let (first, second, four);
            (first, ones) = simd.full_add(ones, self.matches(simd, a), self.matches(simd, b));
            (second, ones) = simd.full_add(ones, self.matches(simd, c), self.matches(simd, d));
            (four, twos) = simd.full_add(twos, first, second);
            if simd.overlap(fours, four) {
                total = simd.add_16(total, simd.count_ones_16(simd.and(fours, four)));
            }
            fours = simd.xor(fours, four);
        }
        for plane in [fours, twos, ones] {
            total = simd.add_16(simd.add_16(total, total), simd.count_ones_16(plane));
        }
        total
    }
}

/// The counts of one slab's words with a block of groups, as [`transpose`] leaves them.
type Block = [[[u16; BLOCK]; MAX_LANES / 4]; BLOCK];

pub(super) struct Join {
    table: Box<Table>,
    blocks: Vec<Block>,
}

impl Join {
    pub fn new() -> Self {
        Self { table: bytemuck::zeroed_box(), blocks: Vec::new() }
    }

    /// Counts the pairs of a start and an extension, for as many units and ranks as `tally` has.
    #[inline(always)]
    pub fn count<S: Simd>(
        &mut self,
        simd: S,
        starts: &SlicedStarts,
        extensions: &Extensions,
        search: &Search,
        tally: &mut Tally,
    ) {
        let words = starts.unit_of_word.partition_point(|&unit| usize::from(unit) < tally.units());
        let groups = if search.at_edge { &extensions.edge_groups } else { &extensions.groups };
        let groups = &groups[..tally.ranks()];
        self.blocks.resize(groups.len().div_ceil(BLOCK), Block::default());
        let slab = |index: usize| starts.slabs.chunks_exact(starts.slab_size).nth(index);
        // The rows before this one have been written, so a word of theirs must be added.
        let mut filled = 0;
        for (index, unit_of_word) in starts.unit_of_word[..words].chunks(2 * S::LANES).enumerate() {
            self.table.fill(
                simd,
                slab(index).unwrap_or_default(),
                search.slide,
                &extensions.recipe,
            );
            slab(index + 1).into_iter().for_each(|next| simd.prefetch(next));
            match extensions.parts {
                2 => self.count_slab::<S, 2>(simd, &extensions.offsets, groups),
                _ => self.count_slab::<S, 3>(simd, &extensions.offsets, groups),
            }
            for (word, &unit) in (0..2 * MAX_LANES).zip(unit_of_word) {
                let unit = usize::from(unit);
                (filled..unit).for_each(|startless| tally.row_mut(startless).fill(0));
                let row = tally.row_mut(unit).as_chunks_mut::<BLOCK>().0.iter_mut();
                let counts = self.blocks.iter().map(|block| block[word % BLOCK][word / BLOCK]);
                if std::mem::replace(&mut filled, unit + 1) <= unit {
                    row.zip(counts).for_each(|(entries, counts)| *entries = counts.map(u32::from));
                    continue;
                }
                for (entries, counts) in row.zip(counts) {
                    let before = *entries;
                    *entries = std::array::from_fn(|rank| before[rank] + u32::from(counts[rank]));
                }
            }
        }
        (filled..tally.units()).for_each(|startless| tally.row_mut(startless).fill(0));
    }

    #[inline(always)]
    fn count_slab<S: Simd, const PARTS: usize>(
        &mut self,
        simd: S,
        offsets: &[Offset],
        groups: &[Range<u32>],
    ) {
        let quads = offsets.as_chunks::<PARTS>().0.as_chunks::<QUAD>().0;
        let mut counts = [simd.splat(0); BLOCK];
        for (block, groups) in self.blocks.iter_mut().zip(groups.chunks(BLOCK)) {
            for (count, group) in counts.iter_mut().zip(groups) {
                let quads = &quads[group.start as usize..group.end as usize];
                *count = self.table.count_pairs(simd, quads);
            }
            for (to, vector) in block.iter_mut().zip(transpose(simd, counts)) {
                simd.store(to, vector);
            }
        }
    }
}

/// Transposes each 8 × 8 square of words that lies in the same 128 bits of the eight vectors.
#[inline(always)]
fn transpose<S: Simd>(simd: S, mut rows: [S::Vector; BLOCK]) -> [S::Vector; BLOCK] {
    for _ in 0..BLOCK.ilog2() {
        let before = rows;
        for pair in 0..BLOCK / 2 {
            [rows[2 * pair], rows[2 * pair + 1]] =
                simd.interleave_16(before[pair], before[pair + BLOCK / 2]);
        }
    }
    rows
}
