//! The model: the path grows by one leap at a time.

use super::{Heuristic, Knight};
use crate::common::grid::Grid;
use crate::common::trail::Trail;
use lopper::Problem;
use lopper_model::{Keys, Model, Techniques};
use std::iter::{Chain, Take};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub(super) trail: Trail,
    /// For each square, the number of leaps from it to squares that are not on the path.
    pub(super) exits: Vec<u8>,
    /// A square that can be entered but not left, and so must be the last.
    end: Option<usize>,
    /// The visited squares as a bit set, under each symmetry of the board. Only the heuristic
    /// `memo` keeps this.
    pub(super) bits: [u64; 8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    Visited,
    NoWayBack,
    Reversal,
    Strands(usize),
}

impl Knight {
    /// Looks for dead ends after a leap to `square`. It returns the square that must then end the
    /// tour, if any must, or fails with a square that can no longer be visited.
    #[inline]
    fn end_after(
        &self,
        State { trail, exits, end, .. }: &State,
        square: usize,
    ) -> Result<Option<usize>, usize> {
        let Some(head) = trail.head().filter(|_| self.heuristics.has(Heuristic::DeadEnds)) else {
            return Ok(None);
        };
        let mut passed = self.leaps[head]
            .iter()
            .filter(|&&other| exits[other] < 2 && other != square && !trail.has(other));
        passed.try_fold(*end, |end, &other| {
            let may_end = exits[other] == 1
                && end.is_none_or(|end| end == other)
                && self.can_end(trail.path[0], other);
            if may_end { Ok(Some(other)) } else { Err(other) }
        })
    }

    /// The sort key of a candidate: the guide's square comes first, and then Warnsdorff's rule
    /// applies.
    fn rank(&self, state: &State, square: usize) -> (bool, Option<(u8, std::cmp::Reverse<usize>)>) {
        // Ties go to the square farthest from the centre, which is the likeliest to be cut off.
        let Grid { rows, columns } = self.grid;
        let remoteness = (2 * (square / columns) + 1).abs_diff(rows).pow(2)
            + (2 * (square % columns) + 1).abs_diff(columns).pow(2);
        let exits = self
            .heuristics
            .has(Heuristic::Fewest)
            .then_some((state.exits[square], std::cmp::Reverse(remoteness)));
        (self.guide.get(state.trail.len()) != Some(&square), exits)
    }
}

impl Problem for Knight {
    type State = State;
    type Choice = usize;
    /// Every square at first, and then the leaps.
    type Candidates = Chain<Range<usize>, Take<std::array::IntoIter<usize, 8>>>;
    type Refusal = Refusal;
    /// The value of `end` before the leap.
    type Undo = Option<usize>;

    fn start(&self) -> State {
        let exits = self.leaps.iter().map(|leaps| leaps.len() as u8).collect();
        let mut state =
            State { trail: Trail::new(self.grid.squares(), None), exits, end: None, bits: [0; 8] };
        self.start.map(|square| self.choose(&mut state, square));
        state
    }

    #[inline]
    fn candidates(&self, state: &State) -> Self::Candidates {
        let (mut squares, mut count) = ([0; 8], 0);
        let Some(head) = state.trail.head() else {
            return (0..self.grid.squares()).chain(squares.into_iter().take(0));
        };
        // With heuristics, a square on the path is not even tried.
        let is_plain = self.heuristics.is_empty();
        for &square in &self.leaps[head] {
            squares[count % 8] = square;
            count += usize::from(is_plain || !state.trail.has(square));
        }
        if self.heuristics.has(Heuristic::Fewest) || !self.guide.is_empty() {
            squares[..count].sort_by_key(|&square| self.rank(state, square));
        }
        let count = if state.trail.len() < self.grid.squares() { count } else { 0 };
        (0..0).chain(squares.into_iter().take(count))
    }

    #[inline]
    fn test(&self, state @ State { trail, .. }: &State, square: usize) -> Result<(), Refusal> {
        if trail.has(square) {
            return Err(Refusal::Visited);
        }
        self.end_after(state, square).map_err(Refusal::Strands)?;
        let path = &trail.path;
        let (true, Some(&start)) = (self.closed, path.first()) else { return Ok(()) };
        let last = path.len() + 1 == self.grid.squares();
        let mut ways_back = self.leaps[start]
            .iter()
            .filter(|&&way| if last { way == square } else { way != square && !trail.has(way) });
        match () {
            () if ways_back.clone().next().is_none() => Err(Refusal::NoWayBack),
            // Of a tour's two directions, keep the one that leaves by the lesser square.
            () if !ways_back.any(|way| way > path.get(1).unwrap_or(&square)) => {
                Err(Refusal::Reversal)
            }
            () => Ok(()),
        }
    }

    #[inline]
    fn choose(&self, state: &mut State, square: usize) -> Option<usize> {
        let end = self.end_after(state, square).unwrap_or(state.end);
        if !state.trail.has(square) {
            self.leaps[square].iter().for_each(|&other| state.exits[other] -= 1);
        }
        state.trail.push(square);
        self.flip_bits(state, square);
        std::mem::replace(&mut state.end, end)
    }

    #[inline]
    fn undo(&self, state: &mut State, square: usize, end: Option<usize>) {
        state.trail.pop();
        self.flip_bits(state, square);
        if !state.trail.has(square) {
            self.leaps[square].iter().for_each(|&other| state.exits[other] += 1);
        }
        state.end = end;
    }

    fn is_solution(&self, state: &State) -> bool {
        state.trail.len() == self.grid.squares() && !(self.closed && state.trail.len() == 1)
    }
}

impl Model for Knight {
    fn techniques(&self) -> Techniques<Self> {
        Techniques {
            keys: (!self.images.is_empty()).then(Keys::default),
            is_memoized: !self.images.is_empty(),
            ..Techniques::default()
        }
    }

    fn shape(&self, state: &State) -> Option<u64> {
        self.heuristics.is_empty().then(|| state.trail.shape())
    }
}
