//! The model: the path grows by one move at a time, and all four moves are tested at once with bit
//! operations.

use super::{GridPaths, Heuristic, Ring, bitboard};
use crate::common::trail::Trail;
use lopper::{Memoize, Problem};
use lopper_model::{Keys, Model, Techniques};

/// For each of the eight directions, the opposite one.
const OPPOSITE: [usize; 8] = [1, 0, 3, 2, 7, 6, 5, 4];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub(super) trail: Trail,
    /// A bit for each square on the path, among the first 128 of the grid.
    bits: u128,
    rings: Vec<Ring>,
    /// A bit for each move from the end of the path that passes the test.
    viable: u8,
}

pub(super) enum Refusal {
    Visited,
    EndsEarly,
    Splits,
    Strands(usize),
}

/// Some of the four moves, as bits.
pub(super) struct Moves(u8);

impl Iterator for Moves {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let next = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        next
    }
}

impl GridPaths {
    #[inline]
    pub(super) fn end(&self) -> usize {
        self.grid.squares() - self.grid.columns
    }

    #[inline]
    pub(super) fn target(&self, state: &State, side: usize) -> usize {
        self.neighbours[state.trail.head().unwrap_or(0)][side].into()
    }

    /// Returns three bit sets of moves: those that reach the end too early, those that split the
    /// grid, and those that are forced because their square has no other way in. It has no branch
    /// that the processor could mispredict.
    #[inline(always)]
    fn faults(&self, state: &State) -> [u8; 3] {
        let [mut ending, mut splitting, mut forced] = [0; 3];
        for side in 0..4 {
            let square = self.target(state, side);
            let ((splits, ways), is_end) =
                (self.rings[usize::from(state.rings[square])], square == self.end());
            ending |= u8::from(is_end) << side;
            splitting |= u8::from(splits) << side;
            forced |= u8::from(ways + u8::from(is_end) < 2) << side;
        }
        let is_early = state.trail.len() < self.pattern.len();
        let may_force = self.heuristics.has(Heuristic::DeadEnds);
        [ending * u8::from(is_early), splitting, (forced * u8::from(may_force)) & Self::free(state)]
    }

    #[inline(always)]
    fn free(state: &State) -> u8 {
        state.rings[state.trail.head().unwrap_or(0)] & 15
    }

    #[inline(always)]
    fn allowed(&self, state: &State) -> u8 {
        self.pattern.get(state.trail.len() - 1).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn viable(&self, state: &State) -> u8 {
        let [ending, splitting, forced] = self.faults(state);
        let unforced = if forced == 0 { 15 } else { forced * u8::from(forced & (forced - 1) == 0) };
        Self::free(state) & self.allowed(state) & unforced & !(ending | splitting)
    }

    /// Marks a free square as visited, or a visited one as free.
    #[inline(always)]
    fn flip(&self, state: &mut State, square: usize) {
        state.bits ^= bit(square);
        for (&other, back) in self.neighbours[square].iter().zip(OPPOSITE) {
            state.rings[usize::from(other)] ^= 1 << back;
        }
    }

    pub(super) fn why_not(&self, state: &State, side: usize) -> Refusal {
        let ([ending, splitting, forced], own) = (self.faults(state), 1 << side);
        match () {
            () if Self::free(state) & own == 0 => Refusal::Visited,
            () if ending & own != 0 => Refusal::EndsEarly,
            () if splitting & own != 0 => Refusal::Splits,
            () => Refusal::Strands(self.target(state, (forced & !own).trailing_zeros() as usize)),
        }
    }

    /// The directions from a square that stay on the grid.
    fn on_grid(&self, square: usize) -> Ring {
        let ways = self.neighbours[square].iter().zip(0..);
        ways.map(|(&other, way)| u8::from(usize::from(other) < self.grid.squares()) << way).sum()
    }
}

#[inline]
fn bit(square: usize) -> u128 {
    1u128.checked_shl(square as u32).unwrap_or(0)
}

impl Problem for GridPaths {
    type State = State;
    /// An index into `SIDES`.
    type Choice = usize;
    type Candidates = Moves;
    /// Working out why takes longer than the test, so it is left until someone asks.
    type Refusal = ();
    /// The moves that were viable.
    type Undo = u8;

    fn start(&self) -> State {
        let rings =
            (0..self.grid.squares()).map(|square| self.on_grid(square)).chain([0]).collect();
        let mut state =
            State { trail: Trail::new(self.grid.squares(), Some(0)), bits: 0, rings, viable: 0 };
        self.flip(&mut state, 0);
        State { viable: self.viable(&state), ..state }
    }

    #[inline]
    fn candidates(&self, state: &State) -> Moves {
        // With heuristics, a square on the path is not even tried.
        let head = state.trail.head().unwrap_or(0);
        Moves(
            self.allowed(state)
                & if self.heuristics.is_empty() { self.on_grid(head) } else { Self::free(state) },
        )
    }

    #[inline]
    fn test(&self, state: &State, side: usize) -> Result<(), ()> {
        if state.viable >> side & 1 == 1 { Ok(()) } else { Err(()) }
    }

    #[inline]
    fn choose(&self, state: &mut State, side: usize) -> u8 {
        let square = self.target(state, side);
        if !state.trail.has(square) {
            self.flip(state, square);
        }
        state.trail.push(square);
        let viable = self.viable(state);
        std::mem::replace(&mut state.viable, viable)
    }

    #[inline]
    fn undo(&self, state: &mut State, _: usize, viable: u8) {
        let square = state.trail.head().unwrap_or(0);
        state.trail.pop();
        if !state.trail.has(square) {
            self.flip(state, square);
        }
        state.viable = viable;
    }

    fn is_solution(&self, state: &State) -> bool {
        state.trail.len() == self.grid.squares()
    }
}

impl Memoize for GridPaths {
    /// The squares visited, as bits, and the last of them. A grid of up to 11 × 11 needs no list.
    type Key = (u128, u32, Option<Box<[u64]>>);

    fn key(&self, State { trail, bits, .. }: &State) -> Self::Key {
        let word = |first: usize| {
            (first..first + 64).fold(0, |bits, square| bits << 1 | u64::from(trail.has(square)))
        };
        let later = (self.grid.squares() > 128)
            .then(|| (128..self.grid.squares()).step_by(64).map(word).collect());
        (*bits, trail.head().unwrap_or(0) as u32, later)
    }

    fn key_heap_bytes(&self) -> usize {
        self.grid.squares().saturating_sub(128).div_ceil(64) * size_of::<u64>()
    }

    /// A state is remembered only if the path has a choice there, and still has some way to go.
    fn is_worth_remembering(&self, state: &State) -> bool {
        let is_long = self.grid.squares() - state.trail.len() > self.grid.rows;
        is_long && state.viable & state.viable.wrapping_sub(1) != 0
    }
}

impl Model for GridPaths {
    fn techniques(&self) -> Techniques<Self> {
        Techniques {
            keys: Some(Keys::default()),
            is_memoized: self.heuristics.has(Heuristic::Memo) && self.grid.squares() <= 128,
            ..Techniques::default()
        }
    }

    fn shape(&self, state: &State) -> Option<u64> {
        Some(state.trail.shape())
    }

    fn count_at_once(&self) -> Option<(&'static str, u128, u64)> {
        let has_all = [Heuristic::DeadEnds, Heuristic::Splits, Heuristic::Memo]
            .map(|it| self.heuristics.has(it));
        (has_all == [true; 3] && self.grid.rows <= bitboard::MOST_ROWS)
            .then(|| bitboard::count(self.grid.rows, &self.pattern))
            .map(|(count, work)| ("bitboard-search", count, work))
    }
}
