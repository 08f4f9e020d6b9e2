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
use super::tally::{ENTRY_BITS, Tally};
use crate::lines::{Crossing, Lines, Parity};
use crate::shape::MAX_DEPTH;
use crate::vector::{MAX_LANES, Simd};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

/// A pass takes at most this many states, and runs as soon as its queue has that many.
const PASS: usize = 256;

/// A queue is below `PASS` before a pass adds at most `PASS` to it. Stores are whole vectors.
const ROOM: usize = 2 * PASS + MAX_LANES;

const MAX_WORDS: usize = words(MAX_DEPTH);

const fn words(level: usize) -> usize {
    level / 2 + 1
}

/// The start placements of some units, each unit's padded to whole vectors.
pub(super) struct Starts {
    sums: Vec<u32>,
    differences: Vec<u32>,
    units: Vec<Range<usize>>,
}

impl Starts {
    #[inline(always)]
    pub fn new<S: Simd>(rows: Lines, column_sets: &[Lines]) -> Self {
        let mut lister = Lister::new(rows, column_sets[0]);
        let (mut sums, mut differences, mut units) = (Vec::new(), Vec::new(), Vec::new());
        for &columns in column_sets {
            let begin = sums.len();
            let starts = lister.list(columns);
            sums.extend(starts.iter().map(|start| start.taken.sums));
            differences.extend(starts.iter().map(|start| start.taken.differences));
            // The padding takes every diagonal, so it leaves no square open.
            let end = sums.len().next_multiple_of(S::LANES);
            sums.resize(end, u32::MAX);
            differences.resize(end, u32::MAX);
            units.push(begin..end);
        }
        sums.shrink_to_fit();
        differences.shrink_to_fit();
        Self { sums, differences, units }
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

/// What one call of [`Wavefront::extend`] counts.
pub(super) struct Job<'a> {
    pub starts: &'a Starts,
    /// For each unit, whether it needs searching.
    pub wanted: &'a [bool],
    /// The rows to fill. There are fewer of them than odd columns.
    pub rows: Lines,
    /// Every set of columns that a leaf can have, by rank.
    pub column_sets: &'a [Lines],
    pub stop: &'a AtomicBool,
}

impl Wavefront {
    /// Counts each unit's placements into `tally`. That is incomplete if `stop` has been set.
    #[inline(always)]
    pub fn extend<S: Simd>(&mut self, simd: S, job: &Job, tally: &mut Tally) {
        let all_columns = Lines::all(job.rows.n, Parity::Odd);
        let mut rows = job.rows.central_first();
        rows.reverse();
        self.set_multipliers(&rows);
        let crossing = |&row: &u32| Crossing::new(job.rows.n, row, Parity::Odd);
        let crossings: Vec<Crossing> = rows.iter().map(crossing).collect();

        let units_together = 1 << (u16::BITS as usize - all_columns.len());
        for (group, wanted) in job.wanted.chunks(units_together).enumerate() {
            let tags = || (0..wanted.len()).filter(|&tag| wanted[tag]);
            for tag in tags() {
                let columns = (tag << all_columns.len()) as u32 | u32::from(all_columns.set);
                for at in job.starts.units[group * units_together + tag].clone().step_by(S::LANES) {
                    if job.stop.load(Ordering::Relaxed) {
                        break;
                    }
                    self.push_starts(simd, job.starts, at, &crossings, all_columns, columns);
                    if self.queues[rows.len()].size >= PASS {
                        self.run(simd, rows.len(), PASS);
                    }
                }
            }
            for level in (1..=rows.len()).rev() {
                self.run(simd, level, 1);
            }
            for tag in tags() {
                let row = tally.row_mut(group * units_together + tag);
                self.collect(tag << all_columns.len(), all_columns, job.column_sets, row);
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

    /// Turns a vector of starts into states, and queues those that leave each row a square.
    #[inline(always)]
    fn push_starts<S: Simd>(
        &mut self,
        simd: S,
        starts: &Starts,
        at: usize,
        crossings: &[Crossing],
        all_columns: Lines,
        columns: u32,
    ) {
        let sums = simd.load(&starts.sums[at..]);
        let differences = simd.load(&starts.differences[at..]);
        // A last word with one field is filled out with a half that is never empty.
        let mut fields = [simd.splat(1); 2 * MAX_WORDS];
        fields[0] = simd.splat(columns);
        let mut least = simd.splat(u32::MAX);
        for (field, crossing) in fields[1..].iter_mut().zip(crossings) {
            let attacked = simd.or(
                simd.shift_right(sums, crossing.sum_shift),
                simd.shift_right(differences, crossing.difference_shift),
            );
            *field = simd.without(simd.splat(all_columns.set.into()), attacked);
            least = simd.min_16(least, *field);
        }
        let alive = simd.select_unequal(least, simd.splat(0));
        let queue = &mut self.queues[crossings.len()];
        let pairs = &fields.as_chunks().0[..words(crossings.len())];
        for (to, &[low, high]) in queue.words.iter_mut().zip(pairs) {
            let word = simd.or(low, simd.shift_left(high, 16));
            simd.store(&mut to[queue.size..], simd.compress(word, alive));
        }
        queue.size += S::selected(alive);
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
                2 => self.pass::<S, 2>(simd),
                3 => self.pass::<S, 3>(simd),
                4 => self.pass::<S, 4>(simd),
                5 => self.pass::<S, 5>(simd),
                6 => self.pass::<S, 6>(simd),
                7 => self.pass::<S, 7>(simd),
                8 => self.pass::<S, 8>(simd),
                9 => self.pass::<S, 9>(simd),
                10 => self.pass::<S, 10>(simd),
                11 => self.pass::<S, 11>(simd),
                _ => self.pass::<S, MAX_DEPTH>(simd),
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
    fn collect(&mut self, tag: usize, all_columns: Lines, column_sets: &[Lines], row: &mut [u32]) {
        for (rank, columns) in column_sets.iter().enumerate() {
            let index = (tag | usize::from(all_columns.set ^ columns.set)) >> 1;
            let entry = std::mem::take(&mut self.histogram[index]) % (1 << ENTRY_BITS);
            self.leaves -= u64::from(entry);
            if let Some(place) = row.get_mut(rank) {
                *place = entry;
            }
        }
    }
}
