//! Grid paths: from the top left to the bottom left through every square, following a pattern.

mod answer;
mod spec;
mod word;

pub use spec::{Heuristic, SPEC};

use crate::grid::{Grid, SIDES};
use crate::trail::Trail;
use lopper::{Memoize, Problem, Solution};
use lopper_model::answer::{Entry, Written};
use lopper_model::scene::{Scene, Spot};
use lopper_model::text::{counted, quoted};
use lopper_model::{
    At, Board, Describe, Diagnose, Draw, Error, Heuristics, Keys, Model, Overview, Present,
    ReadAnswer, Script, Techniques, within,
};
use serde_json::Value;

const LETTERS: [char; 4] = ['U', 'D', 'L', 'R'];

/// The ways round a square are `SIDES`, and then these.
const CORNERS: [(isize, isize); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
const OPPOSITE: [usize; 8] = [1, 0, 3, 2, 7, 6, 5, 4];

/// Which of the eight squares round one are free, as bits.
type Ring = u8;

/// The path began at the edge. So if it touches the edge or itself, with room on both sides of where
/// it touches, it has walled one of those off. The textbook sees that only head on.
fn splits(ring: Ring, only_head_on: bool) -> bool {
    let has = |ways: Ring| ring & ways == ways;
    let joined = [0b0001_0101, 0b0010_1001, 0b0100_0110, 0b1000_1010]
        .into_iter()
        .filter(|&corner| has(corner));
    match ring & 15 {
        sides if only_head_on => sides == 0b0011 || sides == 0b1100,
        sides => sides.count_ones() as usize > joined.count() + 1,
    }
}

/// The paths on a square grid that match a pattern of moves.
#[derive(Clone, Debug)]
pub struct GridPaths {
    grid: Grid,
    /// For each square, those round it. Off the grid is the number after the last square.
    neighbours: Vec<[u16; 8]>,
    /// For each step, the moves that it may be, as bits.
    pattern: Vec<u8>,
    heuristics: Heuristics,
    /// For each ring: whether a move to its square splits the grid, and that square's free sides.
    rings: Box<[(bool, u8); 256]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct State {
    trail: Trail,
    /// A bit for each of the first 128 squares that is on it.
    bits: u128,
    rings: Vec<Ring>,
    /// The moves from its head that pass the test.
    viable: u8,
}

enum Refusal {
    Visited,
    EndsEarly,
    Splits,
    Strands(usize),
}

/// Some of the four moves, as bits.
#[doc(hidden)]
pub struct Moves(u8);

impl Iterator for Moves {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let next = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        next
    }
}

impl GridPaths {
    /// The pattern has `U`, `D`, `L`, `R` or `?` for each step.
    ///
    /// # Errors
    /// If it has anything else, or the wrong length for the grid, or that has more than 100 rows.
    pub fn new(pattern: &str, size: usize) -> Result<Self, Error> {
        let step = |(letter, place): (char, usize)| match LETTERS
            .iter()
            .position(|own| own.eq_ignore_ascii_case(&letter))
        {
            None if letter != '?' => Err(Error::Input(format!(
                "step {place} of the pattern is {}: expected U, D, L, R or ?",
                quoted(&letter.to_string())
            ))),
            fixed => Ok(fixed.map_or(15, |side| 1 << side)),
        };
        let pattern = pattern
            .chars()
            .filter(|letter| !letter.is_whitespace())
            .zip(1..)
            .map(step)
            .collect::<Result<Vec<_>, _>>()?;
        let grid = Grid { rows: within(size, 100, "rows")?, columns: size };
        if pattern.len() + 1 != grid.squares() {
            let (steps, needed) =
                (counted(pattern.len(), "step"), grid.squares().saturating_sub(1));
            return Err(Error::Input(format!(
                "the pattern has {steps}, but a path on {size} × {size} has {needed}; --size sets the grid"
            )));
        }
        let around = |square| {
            let ways = [SIDES, CORNERS];
            std::array::from_fn(|way| {
                grid.step(square, ways[way / 4][way % 4]).unwrap_or(grid.squares()) as u16
            })
        };
        let (neighbours, heuristics) =
            ((0..grid.squares()).map(around).collect(), Heuristics::default());
        Ok(Self { grid, neighbours, pattern, heuristics, rings: Box::new([(false, 0); 256]) }
            .with(heuristics))
    }

    /// It can use `dead-ends`, `splits` and `memo`.
    pub fn with(self, heuristics: Heuristics) -> Self {
        let facts = |ring: Ring| {
            (splits(ring, !heuristics.has(Heuristic::Splits)), (ring & 15).count_ones() as u8)
        };
        Self {
            heuristics,
            rings: Box::new(std::array::from_fn(|ring| facts(ring as Ring))),
            ..self
        }
    }

    #[inline]
    fn end(&self) -> usize {
        self.grid.squares() - self.grid.columns
    }

    #[inline]
    fn target(&self, state: &State, side: usize) -> usize {
        self.neighbours[state.trail.head().unwrap_or(0)][side].into()
    }

    /// The moves that end too early, those that split the grid, and those that must be made now as
    /// their square has no other way in. Each is a bit, and has no branch to mispredict.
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

    /// Takes a square that was free, or frees it.
    #[inline(always)]
    fn flip(&self, state: &mut State, square: usize) {
        state.bits ^= bit(square);
        for (&other, back) in self.neighbours[square].iter().zip(OPPOSITE) {
            state.rings[usize::from(other)] ^= 1 << back;
        }
    }

    fn why_not(&self, state: &State, side: usize) -> Refusal {
        let ([ending, splitting, forced], own) = (self.faults(state), 1 << side);
        match () {
            () if Self::free(state) & own == 0 => Refusal::Visited,
            () if ending & own != 0 => Refusal::EndsEarly,
            () if splitting & own != 0 => Refusal::Splits,
            () => Refusal::Strands(self.target(state, (forced & !own).trailing_zeros() as usize)),
        }
    }

    /// The ways from a square that stay on the grid.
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
    /// A place in `SIDES`.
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

    /// Only where the path has a choice, and some way still to go.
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
        (has_all == [true; 3] && self.grid.rows <= word::MOST_ROWS)
            .then(|| word::count(self.grid.rows, &self.pattern))
            .map(|(count, work)| ("bitboard-search", count, work))
    }
}

impl Describe for GridPaths {
    fn overview(&self) -> Overview {
        let own =
            "xk is step k. The moves that the pattern allows are tried up, down, left, then right.";
        let remarks = [own.into()].into_iter().chain(self.heuristics.remark()).collect();
        Overview {
            title: format!("Paths through a {0} × {0} grid", self.grid.rows),
            remarks,
            script: Script {
                name: "walk",
                level: "k",
                done: "every square is visited",
                each: "move m that step k allows",
                refused: "m revisits, ends early or splits",
                choose: "make the move m",
                undo: "take the move back",
            },
            routines: ["Walk", "Open"],
            ..Overview::default()
        }
    }

    fn value(&self, _: At<State>, side: usize) -> String {
        LETTERS[side].into()
    }

    fn attempt(&self, at: At<State>, side: usize) -> String {
        let way = ["up", "down", "left", "right"][side];
        format!("going {way} to {}", self.grid.name(self.target(at.state, side), at.base))
    }

    fn refusal(&self, at: At<State>, side: usize, (): &()) -> String {
        match self.why_not(at.state, side) {
            Refusal::Strands(other) => {
                return format!("it leaves {} as a dead end", self.grid.name(other, at.base));
            }
            Refusal::Visited => "it is on the path already",
            Refusal::EndsEarly => "that is the end, and squares are left",
            Refusal::Splits => "it cuts the squares left in two",
        }
        .into()
    }
}

impl Draw for GridPaths {
    fn picture(&self, at: At<State>, refused: &[usize]) -> Option<Board> {
        Some(self.grid.picture(
            &at.state.trail.path,
            at.base,
            refused.iter().map(|&side| self.target(at.state, side)),
        ))
    }

    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        let grid = Scene::squares(self.picture(at, &[])?);
        Some(Scene { path: at.state.trail.path.clone(), ringed: vec![self.end()], ..grid })
    }

    fn spot(&self, at: At<State>, side: usize) -> Option<Spot> {
        Some(Spot::at(self.target(at.state, side)))
    }

    fn conflict(&self, at: At<State>, side: usize, (): &()) -> Option<usize> {
        if let Refusal::Strands(other) = self.why_not(at.state, side) { Some(other) } else { None }
    }
}

impl Present for GridPaths {
    fn json(&self, solution: &Solution<Self>) -> Value {
        solution.choices.iter().map(|&side| LETTERS[side]).collect::<String>().into()
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        Some(self.grid.picture(&solution.state.trail.path, 1, std::iter::empty()))
    }
}

impl Diagnose for GridPaths {}

impl ReadAnswer for GridPaths {
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        answer::read(answer, self.grid)
    }
}
