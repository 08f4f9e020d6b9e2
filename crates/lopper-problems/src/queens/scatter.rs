//! Some solution, fast, by local search. After Sosic and Gu (1994): give each row a random column
//! that is safe, then mend the few rows that found none. Here no two queens ever clash on the way.

use super::Puzzle;
use fastrand::Rng;
use lopper::{Progress, Stats, Status, Stop};
use lopper_model::{Deadline, Error, Request, Summary, Want, within};
use std::ops::ControlFlow;

const MOST_ROWS: usize = 100_000_000;

/// Its column, and its bits in the diagonals and in the check.
const BYTES_A_ROW: usize = 5;

/// The steps between looks at the clock. The slowest are moves among a thousand stuck rows.
const SLICE: u32 = 1 << 13;

/// A row gives up after this many columns, and is mended later.
const PATIENCE: usize = 512;

/// The moves of one attempt at mending, for each row of the board, and at least.
const MOVES_A_ROW: usize = 400;
const FEWEST_MOVES: usize = 4000;

/// The moves in all that a board with blocked squares gets, as it may have no solution.
const BOARD_MOVES: usize = 2_000_000;
const ATTEMPTS_AT_LEAST: usize = 8;

/// On a huge board, columns stay in runs of this many, so that their diagonals share a cache line.
const RUN: usize = 64;

/// Counts the work, and holds it to the limits of a request.
struct Meter<'a> {
    limits: &'a Request<'a>,
    deadline: Deadline,
    stats: Stats,
    steps: u32,
}

impl<'a> Meter<'a> {
    fn new(limits: &'a Request<'a>) -> Self {
        let deadline = Deadline::after(limits.time_limit);
        Self { limits, deadline, stats: Stats::default(), steps: 0 }
    }

    /// Counts a square that is tried, or a move.
    #[inline(always)]
    fn attempt(&mut self) -> Result<(), Stop> {
        if self.stats.tried == self.limits.node_limit {
            return Err(Stop::Nodes);
        }
        self.stats.tried += 1;
        self.step()
    }

    #[inline(always)]
    fn step(&mut self) -> Result<(), Stop> {
        self.steps = (self.steps + 1) % SLICE;
        if self.steps == 1 { self.look() } else { Ok(()) }
    }

    #[cold]
    fn look(&self) -> Result<(), Stop> {
        let mut progress = Progress::default();
        progress.stats = self.stats;
        match self.limits.watch {
            _ if self.deadline.left().is_some_and(|left| left.is_zero()) => Err(Stop::Time),
            Some(watch) if watch(progress).is_break() => Err(Stop::Caller),
            _ => Ok(()),
        }
    }
}

/// It draws 32-bit numbers, so that a seed means the same in a browser as anywhere else.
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
struct Scatter<R, U> {
    /// The row at each place.
    row: R,
    is_usable: U,
    columns: Vec<u32>,
    diagonals: Diagonals,
    stuck: Vec<usize>,
}

impl<R: Fn(usize) -> usize, U: Fn(usize, u32) -> bool> Scatter<R, U> {
    #[inline(always)]
    fn fits(&self, place: usize, column: u32) -> bool {
        let row = (self.row)(place);
        self.diagonals.are_free(row, column) && (self.is_usable)(row, column)
    }

    #[inline(always)]
    fn toggle(&mut self, place: usize) {
        self.diagonals.toggle((self.row)(place), self.columns[place]);
    }

    /// Returns whether every row has its queen.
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
            for _ in 0..PATIENCE.min(count - place) {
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
            self.mend(random);
        }
        Ok(self.stuck.is_empty())
    }

    /// Swaps the columns of a stuck row and another, unless that leaves fewer queens.
    fn mend(&mut self, random: &mut Rng) {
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

/// The column of each row, from 0, on an empty board, unless a limit stops it first. It is verified
/// before it is returned. Each square that is tried counts as a node, and so does each swap.
///
/// # Errors
/// Past 100 million rows; and below 4, where there may be no solution and a search must tell.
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
    for first in (0..n as u32).step_by(SLICE as usize) {
        meter.look()?;
        columns.extend(first..(first + SLICE).min(n as u32));
    }
    let diagonals = Diagonals::new(n);
    let mut scatter = Scatter {
        row: |place| place,
        is_usable: |_, _| true,
        columns,
        diagonals,
        stuck: Vec::new(),
    };
    let mut random = Rng::with_seed(seed);

    while !scatter.attempt(&mut random, FEWEST_MOVES.max(n.saturating_mul(MOVES_A_ROW)), meter)? {}
    assert!(is_solution(&scatter.columns, meter)?, "the local search keeps its queens apart");
    meter.stats.placed = n as u64;
    Ok(scatter.columns)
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

/// The same on a board with these usable squares. `None` proves nothing.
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
    let mut scatter = Scatter {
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
    let mut outcomes = (0..attempts).map_while(|_| scatter.attempt(&mut random, moves, meter).ok());
    (is_sound && outcomes.any(|is_solved| is_solved)).then(|| {
        rows.iter().zip(&scatter.columns).for_each(|(&row, &column)| whole[row] = Some(column));
        whole.into_iter().flatten().collect()
    })
}
