//! The model for boards with blocked squares or given queens, known as N-Queens completion.
//!
//! It fills whichever row or column has the fewest safe squares (minimum remaining values). So
//! forced queens are placed first, and a dead end is seen at once.

use super::puzzle::{Puzzle, Square};
use super::{Heuristic, local_search};
use lopper::Problem;
use lopper_model::{Heuristics, Model};
use std::convert::Infallible;

/// Queens on a board of up to 64 × `WORDS` rows.
#[derive(Clone, Debug)]
pub struct Completion<const WORDS: usize> {
    pub(super) puzzle: Puzzle,
    /// For each row, the columns that are neither blocked nor attacked by a given queen.
    allowed: Vec<[u64; WORDS]>,
    pub(super) heuristics: Heuristics,
    /// A solution, if a local search has found one. Its squares are tried first.
    guide: Option<Vec<u32>>,
}

/// The free rows and columns and the occupied diagonals, as bit sets. The diagonals have spare
/// words, so that 64 bits can be read from any position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State<const WORDS: usize> {
    open_rows: [u64; WORDS],
    open_columns: [u64; WORDS],
    /// The antidiagonals, indexed by row + column.
    sums: [[u64; WORDS]; 3],
    /// The diagonals, indexed by column − row + n − 1.
    differences: [[u64; WORDS]; 3],
}

#[derive(Clone, Copy)]
pub(super) enum Line {
    Row(usize),
    Column(usize),
}

#[inline(always)]
fn members(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(place, &word)| {
        super::masks::Bits(word).map(move |bit| 64 * place + bit.trailing_zeros() as usize)
    })
}

#[inline(always)]
fn flip(words: &mut [u64], bit: usize) {
    words[bit / 64] ^= 1 << (bit % 64);
}

/// The 64 bits that begin at bit `first`.
#[inline(always)]
fn window(words: &[u64], first: usize) -> u64 {
    ((u128::from(words[first / 64 + 1]) << 64 | u128::from(words[first / 64])) >> (first % 64))
        as u64
}

impl<const WORDS: usize> Completion<WORDS> {
    /// The board must have at most 64 × `WORDS` rows. The seed varies the local search for a guide,
    /// and `stop` can end that search early.
    pub fn new(puzzle: Puzzle, heuristics: Heuristics, seed: u64, stop: &dyn Fn() -> bool) -> Self {
        let (n, usable) = (puzzle.size(), puzzle.usable());
        let mut allowed = vec![[0; WORDS]; n];
        (0..n * n)
            .filter(|&place| usable[place])
            .for_each(|place| flip(&mut allowed[place / n], place % n));
        let guide = heuristics
            .has(Heuristic::Guide)
            .then(|| local_search::complete(&puzzle, &usable, seed, stop));
        Self { puzzle, allowed, heuristics, guide: guide.flatten() }
    }

    #[inline(always)]
    fn words(&self) -> usize {
        if WORDS == 1 { 1 } else { self.allowed.len().div_ceil(64) }
    }

    /// One word of a row's safe columns.
    #[inline(always)]
    fn safe(&self, state: &State<WORDS>, row: usize, word: usize) -> u64 {
        let sums = window(state.sums.as_flattened(), 64 * word + row);
        let differences =
            window(state.differences.as_flattened(), 64 * word + self.allowed.len() - 1 - row);
        self.allowed[row][word] & state.open_columns[word] & !(sums | differences)
    }

    /// The row or column to fill next, or `None` if every row has its queen.
    #[inline(always)]
    pub(super) fn next_line(&self, state: &State<WORDS>) -> Option<Line> {
        // For each word of columns, those with more than 0, 1, 2 and 3 safe squares.
        let (mut more_than, mut best) = ([[0; 4]; WORDS], None);
        for row in members(&state.open_rows) {
            let mut count = 0;
            for (word, more_than) in more_than[..self.words()].iter_mut().enumerate() {
                let safe = self.safe(state, row, word);
                (1..4).rev().for_each(|k| more_than[k] |= more_than[k - 1] & safe);
                more_than[0] |= safe;
                count += safe.count_ones();
            }
            if count == 0 || !self.heuristics.has(Heuristic::Fewest) {
                return Some(Line::Row(row));
            } else if best.is_none_or(|(fewest, _)| count < fewest) {
                best = Some((count, row));
            }
        }
        let (fewest, row) = best?;
        let column_with = |k: usize| {
            let few: [u64; WORDS] =
                std::array::from_fn(|word| state.open_columns[word] & !more_than[word][k]);
            members(&few).next()
        };
        let tighter =
            if self.heuristics.has(Heuristic::Columns) { fewest.min(4) as usize } else { 0 };
        Some((0..tighter).find_map(column_with).map_or(Line::Row(row), Line::Column))
    }

    fn toggle(&self, state: &mut State<WORDS>, (row, column): Square) {
        flip(&mut state.open_rows, row);
        flip(&mut state.open_columns, column);
        flip(state.sums.as_flattened_mut(), row + column);
        flip(state.differences.as_flattened_mut(), column + self.allowed.len() - 1 - row);
    }
}

impl<const WORDS: usize> Problem for Completion<WORDS> {
    type State = State<WORDS>;
    type Choice = Square;
    type Candidates = Vec<Square>;
    type Refusal = Infallible;
    type Undo = ();

    fn start(&self) -> State<WORDS> {
        let (mut all, none) = ([0; WORDS], [[0; WORDS]; 3]);
        (0..self.allowed.len()).for_each(|line| flip(&mut all, line));
        State { open_rows: all, open_columns: all, sums: none, differences: none }
    }

    fn candidates(&self, state: &State<WORDS>) -> Vec<Square> {
        let mut squares: Vec<Square> = match self.next_line(state) {
            None => Vec::new(),
            Some(Line::Row(row)) => {
                let safe: [u64; WORDS] = std::array::from_fn(|word| {
                    if word < self.words() { self.safe(state, row, word) } else { 0 }
                });
                members(&safe).map(|column| (row, column)).collect()
            }
            Some(Line::Column(column)) => {
                let is_safe =
                    |&row: &usize| self.safe(state, row, column / 64) >> (column % 64) & 1 == 1;
                members(&state.open_rows).filter(is_safe).map(|row| (row, column)).collect()
            }
        };
        if let Some(guide) = &self.guide {
            squares.sort_by_key(|&(row, column)| guide[row] as usize != column);
        }
        squares
    }

    fn test(&self, _: &State<WORDS>, _: Square) -> Result<(), Infallible> {
        Ok(())
    }

    fn choose(&self, state: &mut State<WORDS>, square: Square) {
        self.toggle(state, square);
    }

    fn undo(&self, state: &mut State<WORDS>, square: Square, (): ()) {
        self.toggle(state, square);
    }

    fn is_solution(&self, state: &State<WORDS>) -> bool {
        state.open_rows == [0; WORDS]
    }
}

impl<const WORDS: usize> Model for Completion<WORDS> {}
