//! Finds one solution quickly by local search, after Sosic and Gu (1994).
//!
//! Each row is given a random column that is safe. The few rows that find none are *stuck*, and are
//! then repaired by swapping columns. No two queens ever attack each other on the way.

mod meter;

use super::puzzle::Puzzle;
use fastrand::Rng;
use lopper::{Status, Stop};
use lopper_model::{Error, Request, Summary, Want, within};
use meter::{Meter, STEPS_A_POLL};
use std::ops::ControlFlow;

const MOST_ROWS: usize = 100_000_000;

/// The memory for each row: its column, and its bits in the diagonals and in the final check.
const BYTES_A_ROW: usize = 5;

/// A row is stuck after it has tried this many columns.
const TRIES_A_ROW: usize = 512;

/// One attempt at repair may make this many moves for each row, and never fewer than
/// `FEWEST_MOVES`.
const MOVES_A_ROW: usize = 400;
const FEWEST_MOVES: usize = 4000;

/// A board with blocked squares may have no solution, so it gets only this many moves in all.
const BOARD_MOVES: usize = 2_000_000;
const ATTEMPTS_AT_LEAST: usize = 8;

/// On a huge board, columns stay in runs of this many, so that their diagonals share a cache line.
const RUN: usize = 64;

/// A Fisher-Yates shuffle. It draws 32-bit numbers, so that a seed gives the same result in a
/// browser.
fn shuffle<T>(items: &mut [T], random: &mut Rng, meter: &mut Meter) -> Result<(), Stop> {
    (1..items.len()).try_for_each(|place| {
        items.swap(place, random.u32(..=place as u32) as usize);
        meter.step()
    })
}

/// The diagonals in use, a bit for each, so that those of a huge board fit the cache.
struct Diagonals {
    n: usize,
    bits: Vec<u64>,
}

impl Diagonals {
    fn new(n: usize) -> Self {
        Self { n, bits: vec![0; (4 * n).div_ceil(64)] }
    }

    #[inline(always)]
    fn through(&self, row: usize, column: u32) -> [usize; 2] {
        [row + column as usize, 3 * self.n + row - column as usize - 1]
    }

    #[inline(always)]
    fn are_free(&self, row: usize, column: u32) -> bool {
        let [sum, difference] =
            self.through(row, column).map(|bit| self.bits[bit / 64] >> (bit % 64));
        (sum | difference) & 1 == 0
    }

    #[inline(always)]
    fn toggle(&mut self, row: usize, column: u32) {
        self.through(row, column)
            .into_iter()
            .for_each(|bit| self.bits[bit / 64] ^= 1 << (bit % 64));
    }
}

/// Some rows, each with a column of its own. A queen stands there unless the row is stuck.
struct Placement<R, U> {
    /// Maps an index in `columns` to its row on the board.
    row: R,
    is_usable: U,
    columns: Vec<u32>,
    diagonals: Diagonals,
    stuck: Vec<usize>,
}

impl<R: Fn(usize) -> usize, U: Fn(usize, u32) -> bool> Placement<R, U> {
    #[inline(always)]
    fn fits(&self, place: usize, column: u32) -> bool {
        let row = (self.row)(place);
        self.diagonals.are_free(row, column) && (self.is_usable)(row, column)
    }

    #[inline(always)]
    fn toggle(&mut self, place: usize) {
        self.diagonals.toggle((self.row)(place), self.columns[place]);
    }

    /// Places the queens afresh, and makes up to `moves` repairs. Returns whether every row has its
    /// queen.
    fn attempt(&mut self, random: &mut Rng, moves: usize, meter: &mut Meter) -> Result<bool, Stop> {
        let count = self.columns.len();
        if count < RUN * RUN * RUN {
            shuffle(&mut self.columns, random, meter)?;
        } else {
            shuffle(self.columns.as_chunks_mut::<RUN>().0, random, meter)?;
            self.columns.chunks_mut(RUN).try_for_each(|run| shuffle(run, random, meter))?;
        }
        self.diagonals.bits.fill(0);
        self.stuck.clear();
        // The columns left are in random order, so taking them in turn is as good as drawing them.
        let mut turn = 0;
        'rows: for place in 0..count {
            for _ in 0..TRIES_A_ROW.min(count - place) {
                meter.attempt()?;
                turn = if turn + 1 < count && turn + 1 >= place { turn + 1 } else { place };
                if self.fits(place, self.columns[turn]) {
                    self.columns.swap(place, turn);
                    self.toggle(place);

                    continue 'rows;
                }
            }
            self.stuck.push(place);
        }
        for _ in 0..moves {
            if self.stuck.is_empty() {
                break;
            }
            meter.attempt()?;
            self.repair(random);
        }
        Ok(self.stuck.is_empty())
    }

    /// Swaps the columns of a stuck row and another, unless that leaves fewer queens.
    fn repair(&mut self, random: &mut Rng) {
        let Some(last) = self.stuck.len().checked_sub(1) else { return };
        self.stuck.swap(random.u32(..=last as u32) as usize, last);
        let (own, other) = (self.stuck[last], random.u32(..self.columns.len() as u32) as usize);
        let had_queen = !self.stuck.contains(&other);
        if had_queen {
            self.toggle(other);
        }
        if self.fits(own, self.columns[other]) || self.fits(other, self.columns[own]) || !had_queen
        {
            self.columns.swap(own, other);
            self.stuck.retain(|&place| place != own && place != other);
            for place in [own, other].into_iter().take(1 + usize::from(own != other)) {
                if self.fits(place, self.columns[place]) {
                    self.toggle(place)
                } else {
                    self.stuck.push(place)
                }
            }
        } else {
            self.toggle(other);
        }
    }
}

/// Solves an empty board, unless a limit stops it first. The solution is the column of each row,
/// counted from 0, and is verified before it is returned. Each square that is tried counts as a
/// node, and so does each swap.
///
/// # Errors
/// If there are more than 100 million rows, or fewer than 4. So small a board may have no solution,
/// which only a search can prove.
pub fn any(n: usize, seed: u64, limits: &Request) -> Result<(Summary, Option<Vec<u32>>), Error> {
    if within(n, MOST_ROWS, "rows")? < 4 {
        return Err(Error::Input("a local search needs 4 rows at least".into()));
    }
    let mut meter = Meter::new(limits);
    let found = match limits.memory_limit {
        Some(bytes) if bytes < BYTES_A_ROW * n => Err(Stop::Memory),
        _ => on_an_empty_board(n, seed, &mut meter),
    };
    let status = found.as_ref().map_or_else(|&stop| Status::Stopped(stop), |_| Status::Solved);
    Ok((Summary::new("local-search", status, found.is_ok().into(), meter.stats), found.ok()))
}

fn on_an_empty_board(n: usize, seed: u64, meter: &mut Meter) -> Result<Vec<u32>, Stop> {
    let mut columns = Vec::with_capacity(n);
    for first in (0..n as u32).step_by(STEPS_A_POLL as usize) {
        meter.poll()?;
        columns.extend(first..(first + STEPS_A_POLL).min(n as u32));
    }
    let diagonals = Diagonals::new(n);
    let mut placement = Placement {
        row: |place| place,
        is_usable: |_, _| true,
        columns,
        diagonals,
        stuck: Vec::new(),
    };
    let mut random = Rng::with_seed(seed);

    while !placement.attempt(&mut random, FEWEST_MOVES.max(n.saturating_mul(MOVES_A_ROW)), meter)? {
    }
    assert!(is_solution(&placement.columns, meter)?, "the local search keeps its queens apart");
    meter.stats.placed = n as u64;
    Ok(placement.columns)
}

/// Checks a whole board afresh, with none of the search's own records.
fn is_solution(columns: &[u32], meter: &mut Meter) -> Result<bool, Stop> {
    let n = columns.len();
    let mut are_distinct = |line: fn(usize, usize, usize) -> usize| {
        let mut seen = vec![0u64; (2 * n).div_ceil(64)];
        for (row, &column) in columns.iter().enumerate() {
            meter.step()?;
            let line = line(n, row, column as usize);
            seen[line / 64] |= 1 << (line % 64);
        }
        Ok(seen.iter().map(|word| word.count_ones() as usize).sum::<usize>() == n)
    };
    Ok(columns.iter().all(|&column| (column as usize) < n)
        && are_distinct(|_, _, column| column)?
        && are_distinct(|_, row, column| row + column)?
        && are_distinct(|n, row, column| n + row - column)?)
}

/// Tries to complete a board that has only these usable squares. It may fail to find a solution
/// that exists.
pub(super) fn complete(
    puzzle: &Puzzle,
    usable: &[bool],
    seed: u64,
    stop: &dyn Fn() -> bool,
) -> Option<Vec<u32>> {
    let (n, mut whole) = (puzzle.size(), vec![None; puzzle.size()]);
    puzzle.givens().iter().for_each(|&(row, column)| whole[row] = Some(column as u32));
    let rows: Vec<usize> = (0..n).filter(|&row| whole[row].is_none()).collect();
    let columns: Vec<u32> =
        (0..n as u32).filter(|&column| !whole.contains(&Some(column))).collect();
    let (moves, is_sound) =
        (FEWEST_MOVES.max(MOVES_A_ROW * rows.len()), rows.len() == columns.len());
    let mut placement = Placement {
        row: |place: usize| rows[place],
        is_usable: |row: usize, column: u32| usable[row * n + column as usize],
        columns,
        diagonals: Diagonals::new(n),
        stuck: Vec::new(),
    };
    // The search itself is quick on a small board.
    let budget = BOARD_MOVES.min(ATTEMPTS_AT_LEAST * moves + 50 * rows.len().pow(2));
    let (attempts, mut random) = (budget.div_ceil(moves), Rng::with_seed(seed));
    let watch = |_| if stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let limits = Request { watch: Some(&watch), ..Request::new(Want::First) };
    let meter = &mut Meter::new(&limits);
    let mut outcomes =
        (0..attempts).map_while(|_| placement.attempt(&mut random, moves, meter).ok());
    (is_sound && outcomes.any(|is_solved| is_solved)).then(|| {
        rows.iter().zip(&placement.columns).for_each(|(&row, &column)| whole[row] = Some(column));
        whole.into_iter().flatten().collect()
    })
}
