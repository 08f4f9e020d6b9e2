//! The search for the blank's moves: the textbook's branch and bound, or iterative deepening.

use super::by_hand;
use super::distance::Distance;
use super::puzzle::{BLANK, Direction, Puzzle, manhattan};
use lopper::{Cost, Memoize, Optimise, Problem, Search};
use lopper_model::{Costs, Heuristics, Keys, Model, Techniques};
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

/// The nodes that may be spent on finding how deep a tree must be. That is enough for every
/// 8-puzzle, and takes about a tenth of a second.
const PROBE: u64 = 2_000_000;

lopper_model::heuristics! {
    Manhattan "manhattan": "Count each tile's rows and columns from its square (Manhattan distance), and not just 1 if it is misplaced.",
    Conflicts "conflicts": "Add two moves for each tile that must leave its row or column to let another pass (linear conflicts).",
    Deepening "deepening": "Search in rounds that each allow two more moves, until one finds a solution (iterative deepening, IDA*).",
}

/// Where the tree is cut. Without a cut it would be endless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cutoff {
    /// At the user's limit.
    Asked(u32),
    /// By the length of a shortest solution.
    Shortest(u32),
    /// By the length of some solution, as a shortest one is too hard to find.
    Known(u32),
    /// At the root, as there is no solution.
    Unsolvable,
}

/// A sliding puzzle, as a tree. With deepening, the first choice is the number of moves, and the
/// subtree of each such choice is a round of Korf's IDA* (1985).
#[derive(Clone, Debug)]
pub(super) struct Sliding {
    pub puzzle: Arc<Puzzle>,
    pub heuristics: Heuristics,
    distance: Distance,
    /// For each square, the one in each direction.
    neighbours: Vec<[Option<u8>; 4]>,
    /// The only round, if it is searched apart from the others.
    round: Option<u32>,
    /// Found when a search first asks, as marking an answer never needs it.
    cutoff: OnceLock<Cutoff>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub board: Vec<u8>,
    pub blank: u8,
    pub last: Option<Direction>,
    /// The g of A*.
    pub moves: u32,
    /// The h of A*.
    pub estimate: u16,
    /// With deepening, the number of moves that this round's solutions have, once that is chosen.
    pub length: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// Begins the round for solutions of this many moves.
    Round(u32),
    /// Moves the blank to a square, where the board then has this estimate.
    Slide { direction: Direction, to: u8, estimate: u16 },
}

/// A move after which the goal cannot be reached within this many moves in all.
#[derive(Clone, Copy, Debug)]
pub(super) struct TooLong(pub u32);

/// The steps that are still to be tried at a node.
pub(super) enum Steps {
    /// Every solution has the same parity, so the lengths go up in twos.
    Rounds(RangeInclusive<u32>),
    Slides {
        steps: [Step; 4],
        next: u8,
        count: u8,
    },
}

impl Iterator for Steps {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        match self {
            Self::Slides { steps, next, count } => (*next < *count).then(|| {
                *next += 1;
                steps[usize::from(*next - 1) % 4]
            }),
            Self::Rounds(lengths) => {
                let length = lengths.next();
                lengths.next();
                length.map(Step::Round)
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = match self {
            Self::Slides { next, count, .. } => usize::from(count - next),
            Self::Rounds(lengths) => lengths.size_hint().0.div_ceil(2),
        };
        (left, Some(left))
    }
}

impl Sliding {
    pub fn new(puzzle: Arc<Puzzle>, heuristics: Heuristics) -> Self {
        let around = |square| Direction::ALL.map(|it| Some(it.from(square, puzzle.grid)? as u8));
        Self {
            distance: Distance::new(
                &puzzle,
                heuristics.has(Heuristic::Manhattan),
                heuristics.has(Heuristic::Conflicts),
            ),
            neighbours: (0..puzzle.grid.squares()).map(around).collect(),
            round: None,
            cutoff: OnceLock::new(),
            puzzle,
            heuristics,
        }
    }

    pub fn deepens(&self) -> bool {
        self.heuristics.has(Heuristic::Deepening)
    }

    /// Only the round for solutions of this many moves.
    pub fn round(&self, length: u32) -> Self {
        Self { round: Some(length), ..self.clone() }
    }

    /// The length of the first round: the estimate, or one more to match the blank's parity.
    pub fn least_length(&self) -> u32 {
        let (estimate, [own, home]) =
            (u32::from(self.distance.of(&self.puzzle.start)), self.puzzle.blanks());
        estimate + (estimate + manhattan(self.puzzle.grid, own, home) as u32) % 2
    }

    pub fn cutoff(&self) -> Cutoff {
        *self.cutoff.get_or_init(|| {
            if let Some(most) = self.puzzle.most_moves {
                return Cutoff::Asked(most.into());
            }
            let Some(moves) = by_hand::solve(&self.puzzle) else { return Cutoff::Unsolvable };
            let known = Cutoff::Known(moves.len() as u32);
            let strongest =
                Self { cutoff: known.into(), ..Self::new(self.puzzle.clone(), Heuristic::ALL) };
            let shortest = Search::new(&strongest).node_limit(PROBE).first().value;
            shortest.map_or(known, |solution| Cutoff::Shortest(solution.state.moves))
        })
    }

    /// The most moves on any path of the tree. Without rounds it is one more than a solution needs,
    /// so that no node which FIFO or least cost generates is a leaf because of the cut.
    pub fn depth(&self) -> u32 {
        match self.cutoff() {
            Cutoff::Asked(most) => most,
            Cutoff::Shortest(length) | Cutoff::Known(length) => length + u32::from(!self.deepens()),
            Cutoff::Unsolvable => 0,
        }
    }

    /// The step that moves the blank this way, if it stays on the board.
    #[inline]
    pub fn slide(&self, state: &State, direction: Direction) -> Option<Step> {
        let to = self.neighbours[usize::from(state.blank)][direction as usize]?;
        let change = self.distance.change(&state.board, to, state.blank, direction as usize % 2);
        Some(Step::Slide { direction, to, estimate: state.estimate.wrapping_add_signed(change) })
    }
}

impl Problem for Sliding {
    type State = State;
    type Choice = Step;
    type Candidates = Steps;
    type Refusal = TooLong;
    /// The blank's square, its last move and the estimate.
    type Undo = (u8, Option<Direction>, u16);

    fn start(&self) -> State {
        let board = self.puzzle.start.clone();
        let (blank, estimate) = (self.puzzle.blanks()[0] as u8, self.distance.of(&board));
        State { board, blank, last: None, moves: 0, estimate, length: None }
    }

    #[inline]
    fn candidates(&self, state: &State) -> Steps {
        let depth = match (state.length, self.round) {
            (Some(length), _) => length,
            (None, Some(only)) => return Steps::Rounds(only..=only),
            _ if self.deepens() => return Steps::Rounds(self.least_length()..=self.depth()),
            _ => self.depth(),
        };
        let (mut steps, mut count) = ([Step::Round(0); 4], 0);
        if state.moves < depth && state.estimate > 0 {
            for direction in Direction::ALL {
                if state.last != Some(direction.opposite())
                    && let Some(step) = self.slide(state, direction)
                {
                    steps[count % 4] = step;
                    count += 1;
                }
            }
        }
        Steps::Slides { steps, next: 0, count: count as u8 }
    }

    #[inline]
    fn test(&self, state: &State, step: Step) -> Result<(), TooLong> {
        let (needed, most) = match (step, state.length, self.puzzle.most_moves) {
            (Step::Slide { estimate, .. }, Some(length), _) => (estimate.into(), length),
            (Step::Slide { .. }, None, Some(most)) => (0, most.into()),
            _ => return Ok(()),
        };
        if state.moves + 1 + needed > most { Err(TooLong(most)) } else { Ok(()) }
    }

    #[inline]
    fn choose(&self, state: &mut State, step: Step) -> Self::Undo {
        let before = (state.blank, state.last, state.estimate);
        match step {
            Step::Round(length) => state.length = Some(length),
            Step::Slide { direction, to, estimate } => {
                let tile = std::mem::replace(&mut state.board[usize::from(to)], BLANK);
                state.board[usize::from(state.blank)] = tile;
                (state.blank, state.last, state.estimate) = (to, Some(direction), estimate);
                state.moves += 1;
            }
        }
        before
    }

    #[inline]
    fn undo(&self, state: &mut State, step: Step, before: Self::Undo) {
        (state.blank, state.last, state.estimate) = before;
        match step {
            Step::Round(_) => state.length = None,
            Step::Slide { to, .. } => {
                state.board.swap(to.into(), state.blank.into());
                state.moves -= 1;
            }
        }
    }

    /// A shorter solution belongs to an earlier round.
    #[inline]
    fn is_solution(&self, state: &State) -> bool {
        state.estimate == 0 && (!self.deepens() || state.length == Some(state.moves))
    }
}

impl Optimise for Sliding {
    fn cost(&self, state: &State) -> Cost {
        state.moves.into()
    }

    #[inline]
    fn lower_bound(&self, state: &State) -> Cost {
        state.length.unwrap_or(state.moves + u32::from(state.estimate)).into()
    }
}

impl Memoize for Sliding {
    type Key = State;

    fn key(&self, state: &State) -> State {
        state.clone()
    }

    fn key_heap_bytes(&self) -> usize {
        self.puzzle.start.len()
    }
}

impl Model for Sliding {
    fn techniques(&self) -> Techniques<Self> {
        Techniques {
            costs: Some(Costs::default()),
            keys: Some(Keys::default()),
            ..Techniques::default()
        }
    }

    /// The goal is a leaf, so the blank decides the form of a subtree only where the goal is too far.
    fn shape(&self, state: &State) -> Option<u64> {
        let depth = if self.deepens() { state.length? } else { self.depth() };
        let left = u64::from(depth.checked_sub(state.moves)?);
        let last = state.last.map_or(4, |direction| direction as u64);
        (left < state.estimate.into()).then_some(left << 16 | last << 8 | u64::from(state.blank))
    }

    fn is_solution_state(&self, state: &State) -> bool {
        self.is_solution(state)
    }
}
