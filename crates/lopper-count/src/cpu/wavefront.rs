//! The wavefront: a search that extends start placements row by row, a vector of states at a time.
//!
//! There is a queue for each number of rows left, so every lane does the same work and none
//! idles. A state is 16-bit fields, two to a 32-bit word. With five rows left:
//!
//! ```text
//!   word 0               word 1          word 2
//! | columns, row 1     | row 2, row 3  | row 4, row 5 |      row 5 is filled next
//! ```
//!
//! A row's field has the odd columns still open to it. `columns` has those with no queen yet and,
//! in its spare top bits, the state's unit, so that small units can share the queues.

use super::placements::Lister;
use super::search::Search;
use super::tally::{ENTRY_BITS, Tally};
use crate::lines::{Crossing, Lines, Parity};
use crate::shape::MAX_DEPTH;
use crate::vector::{MAX_LANES, Simd};
use std::ops::Range;
use std::sync::atomic::Ordering;

/// A pass takes at most this many states, and runs as soon as its queue has that many.
const PASS: usize = 256;

/// A queue is below `PASS` before a pass adds at most `PASS` to it. Stores are whole vectors.
const ROOM: usize = 2 * PASS + MAX_LANES;

const MAX_WORDS: usize = words(MAX_DEPTH);

const fn words(level: usize) -> usize {
    level / 2 + 1
}

/// Calls a method whose last generic argument is a level, which is known only at run time.
macro_rules! at_level {
    ($level:expr, $this:ident.$method:ident::<$simd:ty> $arguments:tt) => {
        at_level!($level, $this, $method, $simd, $arguments, 1 2 3 4 5 6 7 8 9 10 11)
    };
    ($level:expr, $this:ident, $method:ident, $simd:ty, $arguments:tt, $($known:literal)*) => {
        match $level {
            $($known => $this.$method::<$simd, $known> $arguments,)*
            _ => $this.$method::<$simd, MAX_DEPTH> $arguments,
        }
    };
}

/// The start placements of some units, each unit's padded to whole vectors.
pub(super) struct Starts {
    sums: Vec<u32>,
    differences: Vec<u32>,
    /// The unit of each vector.
    unit_of_vector: Vec<u16>,
    /// The first vector of each unit, and then the number of vectors.
    firsts: Vec<usize>,
}

impl Starts {
    #[inline(always)]
    pub fn new<S: Simd>(rows: Lines, column_sets: &[Lines]) -> Self {
        let mut lister = Lister::new(rows, Parity::Even);
        let (mut sums, mut differences) = (Vec::new(), Vec::new());
        let (mut unit_of_vector, mut firsts) = (Vec::new(), vec![0]);
        for (&columns, unit) in column_sets.iter().zip(0..) {
            let starts = lister.list(columns);
            sums.extend(starts.iter().map(|start| start.taken.sums));
            differences.extend(starts.iter().map(|start| start.taken.differences));
            // The padding takes every diagonal, which no start does.
            let end = sums.len().next_multiple_of(S::LANES);
            sums.resize(end, u32::MAX);
            differences.resize(end, u32::MAX);
            unit_of_vector.resize(end / S::LANES, unit);
            firsts.push(end / S::LANES);
        }
        sums.shrink_to_fit();
        differences.shrink_to_fit();
        Self { sums, differences, unit_of_vector, firsts }
    }
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Queue {
    words: [[u32; ROOM]; MAX_WORDS],
    size: usize,
    /// A queen takes `bit | bit << d | bit >> d` from a row `d` lines away. That is the low half of
    /// `bit * up` with the high half of `bit * down`. Here are both, for each field.
    up: [u32; MAX_WORDS],
    down: [u32; MAX_WORDS],
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct Wavefront {
    /// By rows left. Queue 0 is not used: leaves go straight to the histogram.
    queues: [Queue; MAX_DEPTH + 1],
    /// By the `columns` field less its lowest bit, which the number of queens fixes.
    histogram: [u32; 1 << 15],
    leaves: u64,
}

/// How starts become states.
struct Inlet {
    /// The rows to fill, the last first.
    rows: Vec<u32>,
    /// For each of those: where it crosses the diagonals, and the columns that it may use.
    fields: Vec<(Crossing, u32)>,
    /// The columns that have no queen yet.
    columns: u32,
    /// The number of odd columns.
    width: u32,
    /// Where a queen is put in the last column beforehand: its row's crossing, and its column.
    edge: Option<(Crossing, u32)>,
    slide: i32,
}

impl Inlet {
    fn new(search: &Search, edge_row: Option<u32>) -> Self {
        let n = search.rows.n;
        let all = u32::from(Lines::all(n, Parity::Odd).set);
        let crossing = |row: u32| Crossing::new(n, row, Parity::Odd);
        let edge = edge_row.map(|row| (crossing(row), all ^ all >> 1));
        let taken = edge.map(|(crossing, last)| crossing.place(Default::default(), last));
        let columns = all ^ edge.map_or(0, |(_, last)| last);
        let mut rows = search.rows.central_first();
        rows.retain(|&row| Some(row) != edge_row);
        rows.reverse();
        let field = |&row: &u32| {
            (crossing(row), columns & !crossing(row).attacked(taken.unwrap_or_default()))
        };
        let fields = rows.iter().map(field).collect();
        Self { fields, rows, columns, width: n / 2, edge, slide: search.slide }
    }
}

/// Those of some columns in which each start leaves a row's square free.
#[inline(always)]
fn open<S: Simd>(
    simd: S,
    [sums, differences]: [S::Vector; 2],
    (crossing, columns): (Crossing, u32),
) -> S::Vector {
    let attacked = simd.or(
        simd.shift_right(sums, crossing.sum_shift),
        simd.shift_right(differences, crossing.difference_shift),
    );
    simd.without(simd.splat(columns), attacked)
}

impl Wavefront {
    /// Counts each unit's placements into `tally`. That is incomplete if the search has been stopped.
    /// There must be a row to fill besides any at the edge, and fewer rows than odd columns.
    #[inline(always)]
    pub fn extend<S: Simd>(
        &mut self,
        simd: S,
        starts: &Starts,
        search: &Search,
        tally: &mut Tally,
    ) {
        let all_columns = Lines::all(search.rows.n, Parity::Odd);
        // The last column is taken by each row in turn.
        let inlets = match search.at_edge {
            true => search.rows.numbers().map(|row| Inlet::new(search, Some(row))).collect(),
            false => vec![Inlet::new(search, None)],
        };
        let units_together = 1 << (u16::BITS as usize - all_columns.len());
        for (group, wanted) in search.wanted.chunks(units_together).enumerate() {
            for inlet in inlets.iter().filter(|_| wanted.contains(&true)) {
                let top = inlet.rows.len();
                self.set_multipliers(&inlet.rows);
                let mut unit = group * units_together;
                for run in wanted.chunk_by(|a, b| a == b) {
                    let mut vectors = starts.firsts[unit]..starts.firsts[unit + run.len()];
                    unit += run.len();
                    while run[0] && !vectors.is_empty() && !search.stop.load(Ordering::Relaxed) {
                        self.feed(simd, starts, &mut vectors, inlet);
                        if self.queues[top].size >= PASS {
                            self.run(simd, top, PASS);
                        }
                    }
                }
                for level in (1..=top).rev() {
                    self.run(simd, level, 1);
                }
            }
            for (tag, &is_wanted) in wanted.iter().enumerate() {
                let row = tally.row_mut(group * units_together + tag);
                match is_wanted {
                    true => self.collect(tag << all_columns.len() >> 1, search.leaves, row),
                    false => row.fill(0),
                }
            }
            assert_eq!(self.leaves, 0, "a histogram entry passed {ENTRY_BITS} bits");
        }
    }

    /// `rows[i]` belongs to field `i + 1`.
    fn set_multipliers(&mut self, rows: &[u32]) {
        for (queue, (level, &placed)) in self.queues[1..].iter_mut().zip((1..).zip(rows)) {
            (queue.up, queue.down) = Default::default();
            queue.up[0] = 1;
            for field in 1..level {
                let distance = placed.abs_diff(rows[field - 1]) / 2;
                let half = field % 2 * 16;
                queue.up[field / 2] |= (1 + (1 << distance)) << half;
                queue.down[field / 2] |= 1 << (16 - distance) << half;
            }
        }
    }

    /// Takes vectors of starts until their queue has enough for a pass.
    fn feed<S: Simd>(
        &mut self,
        simd: S,
        starts: &Starts,
        vectors: &mut Range<usize>,
        inlet: &Inlet,
    ) {
        simd.vectorize(
            #[inline(always)]
            || at_level!(inlet.rows.len(), self.push_starts::<S>(simd, starts, vectors, inlet)),
        );
    }

    /// Turns starts into states, and queues those that leave each row a square.
    #[inline(always)]
    fn push_starts<S: Simd, const LEVEL: usize>(
        &mut self,
        simd: S,
        starts: &Starts,
        vectors: &mut Range<usize>,
        inlet: &Inlet,
    ) {
        let (queue, rows) = (&mut self.queues[LEVEL], &inlet.fields[..LEVEL]);
        let (up, down) = (inlet.slide.max(0) as u32, (-inlet.slide).max(0) as u32);
        let (mut size, mut vector) = (queue.size, vectors.start);
        while size < PASS && vector < vectors.end {
            let sums = simd.load(&starts.sums[vector * S::LANES..]);
            let differences = simd.load(&starts.differences[vector * S::LANES..]);
            let free = simd.xor(sums, simd.splat(u32::MAX));
            let mut least = simd.or(free, simd.shift_right(free, 16));
            let taken = [
                simd.shift_right(simd.shift_left(sums, up), down),
                simd.shift_right(simd.shift_left(differences, down), up),
            ];
            if let Some(edge) = inlet.edge {
                least = simd.min_16(least, open(simd, taken, edge));
            }
            // A last word with one field is filled out with a half that is never empty.
            let mut fields = [simd.splat(1); 2 * MAX_WORDS];
            let tag = u32::from(starts.unit_of_vector[vector]) << inlet.width & 0xffff;
            fields[0] = simd.splat(tag | inlet.columns);
            for level in 0..LEVEL {
                fields[level + 1] = open(simd, taken, rows[level]);
                least = simd.min_16(least, fields[level + 1]);
            }
            let alive = simd.select_unequal(least, simd.splat(0));
            for word in 0..words(LEVEL) {
                let both = simd.or(fields[2 * word], simd.shift_left(fields[2 * word + 1], 16));
                simd.store(&mut queue.words[word][size..], simd.compress(both, alive));
            }
            (size, vector) = (size + S::selected(alive), vector + 1);
        }
        (queue.size, vectors.start) = (size, vector);
    }

    /// Works queue `top` down to fewer than `floor` states, and those below it to under a pass.
    fn run<S: Simd>(&mut self, simd: S, top: usize, floor: usize) {
        simd.vectorize(
            #[inline(always)]
            || self.run_passes(simd, top, floor),
        );
    }

    /// The deepest full queue always goes first, which is what bounds the queues.
    #[inline(always)]
    fn run_passes<S: Simd>(&mut self, simd: S, top: usize, floor: usize) {
        let mut level = top;
        while level <= top {
            if self.queues[level].size < if level == top { floor } else { PASS } {
                level += 1;
                continue;
            }
            match level {
                1 => self.last_pass(simd),
                _ => at_level!(level, self.pass::<S>(simd)),
            }
            level = (level - 1).max(1);
        }
    }

    /// Gives each of the newest states one child. A state stays if it has more to give.
    #[inline(always)]
    fn pass<S: Simd, const LEVEL: usize>(&mut self, simd: S) {
        let [below, queue] = self.queues[LEVEL - 1..].first_chunk_mut().expect("a level in range");
        let (begin, end) = (queue.size.saturating_sub(PASS), queue.size);
        // States of zeros fill out the last vector. They have no child and do not stay.
        for word in &mut queue.words[..words(LEVEL)] {
            simd.store(&mut word[end..], simd.splat(0));
        }
        let (mut up, mut down) = ([simd.splat(0); MAX_WORDS], [simd.splat(0); MAX_WORDS]);
        for word in 0..words(LEVEL - 1) {
            (up[word], down[word]) = (simd.splat(queue.up[word]), simd.splat(queue.down[word]));
        }
        let (last, high) = (words(LEVEL) - 1, LEVEL % 2 == 1);
        let own_half = simd.splat(if high { 0xffff_0000 } else { 0xffff });
        let (mut kept, mut made) = (begin, below.size);
        for at in (begin..end).step_by(S::LANES) {
            let [mut state, mut child] = [[simd.splat(0); MAX_WORDS]; 2];
            for (word, from) in state.iter_mut().zip(&queue.words[..words(LEVEL)]) {
                *word = simd.load(&from[at..]);
            }
            let open = simd.copy_half(state[last], high);
            let bit = simd.and(open, simd.negate_16(open));
            let mut least = simd.splat(u32::MAX);
            for word in 0..words(LEVEL - 1) {
                let struck =
                    simd.or(simd.mul_low_16(bit, up[word]), simd.mul_high_16(bit, down[word]));
                child[word] = simd.without(state[word], struck);
                least = simd.min_16(least, child[word]);
            }
            state[last] = simd.xor(state[last], simd.and(bit, own_half));

            let (alive, stays) = (simd.select_no_empty_half(least), simd.select_unequal(open, bit));
            for (to, &word) in below.words.iter_mut().zip(&child[..words(LEVEL - 1)]) {
                simd.store(&mut to[made..], simd.compress(word, alive));
            }
            for (to, &word) in queue.words.iter_mut().zip(&state[..words(LEVEL)]) {
                simd.store(&mut to[kept..], simd.compress(word, stays));
            }
            made += S::selected(alive);
            kept += S::selected(stays);
        }
        (queue.size, below.size) = (kept, made);
    }

    /// A pass over the last row, where every child is a leaf.
    #[inline(always)]
    fn last_pass<S: Simd>(&mut self, simd: S) {
        let [below, queue] = self.queues.first_chunk_mut().expect("two levels");
        let (states, leaves) = (&mut queue.words[0], &mut below.words[0]);
        let (begin, end) = (queue.size.saturating_sub(PASS), queue.size);
        simd.store(&mut states[end..], simd.splat(0));
        let mut kept = begin;
        for at in (begin..end).step_by(S::LANES) {
            let state = simd.load(&states[at..]);
            let open = simd.copy_half(state, true);
            let bit = simd.and(open, simd.negate_16(open));
            let columns = simd.and(simd.xor(state, bit), simd.splat(0xffff));
            simd.store(&mut leaves[at..], simd.shift_right(columns, 1));
            let stays = simd.select_unequal(open, bit);
            let rest = simd.xor(state, simd.shift_left(bit, 16));
            simd.store(&mut states[kept..], simd.compress(rest, stays));
            kept += S::selected(stays);
        }
        queue.size = kept;
        self.leaves += (end - begin) as u64;
        let mut meet = |leaf: u32| {
            let entry = &mut self.histogram[leaf as usize % (1 << 15)];
            *entry = entry.wrapping_add(1);
        };
        // Reading eight leaves before any is counted keeps the reads from waiting on the writes.
        let (eights, rest) = leaves[begin..end].as_chunks::<8>();
        eights.iter().for_each(|&eight| eight.into_iter().for_each(&mut meet));
        rest.iter().copied().for_each(meet);
    }

    /// Moves a unit's entries from the histogram to its row, and takes them off the leaves met.
    #[inline(always)]
    fn collect(&mut self, tag: usize, leaves: &[u16], row: &mut [u32]) {
        let mut sum = 0;
        let mut take = |leaf: u16| {
            let entry = &mut self.histogram[(tag | usize::from(leaf)) % (1 << 15)];
            let entry = std::mem::take(entry) % (1 << ENTRY_BITS);
            sum += u64::from(entry);
            entry
        };
        let (kept, rest) = leaves.split_at(row.len().min(leaves.len()));
        row.iter_mut().zip(kept).for_each(|(entry, &leaf)| *entry = take(leaf));
        rest.iter().for_each(|&leaf| _ = take(leaf));
        self.leaves -= sum;
    }
}

/// The place in the histogram of the leaves that use these odd columns.
pub(super) fn leaf(columns: Lines) -> u16 {
    columns.complement().set >> 1
}
