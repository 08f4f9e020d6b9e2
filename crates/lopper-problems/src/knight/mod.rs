//! The knight's tour: every square of a board once, by knight's moves.

mod answer;
mod keys;
mod rules;
mod spec;
mod splice;

pub use spec::{Heuristic, SPEC};

use crate::grid::Grid;
use crate::trail::Trail;
use lopper::{Problem, Solution};
use lopper_model::answer::{Entry, Written};
use lopper_model::scene::{Ground, Scene, Spot};
use lopper_model::{
    At, Board, Describe, Diagnose, Draw, Error, Heuristics, Keys, Model, Overview, Present,
    ReadAnswer, Script, Techniques, within,
};
use serde_json::Value;
use std::iter::{Chain, Take};
use std::ops::Range;

/// In the order of most textbooks: from two down and one right, anticlockwise.
const LEAPS: [(isize, isize); 8] =
    [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

/// The tours of a board.
#[derive(Clone, Debug)]
pub struct Knight {
    grid: Grid,
    leaps: Vec<Vec<usize>>,
    /// A closed tour always has one, as it passes through every square.
    start: Option<usize>,
    closed: bool,
    heuristics: Heuristics,
    /// A tour, if one has been found beforehand. Its squares are tried first.
    guide: Vec<usize>,
    /// With `memo`: where each symmetry of the board takes each square.
    images: Vec<[u8; 8]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct State {
    trail: Trail,
    /// For each square, its leaps to squares that are not on the path.
    exits: Vec<u8>,
    /// A square that can be entered but not left, and so must be the last.
    end: Option<usize>,
    /// With `memo`: the path as bits, under each symmetry.
    bits: [u64; 8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Refusal {
    Visited,
    NoWayBack,
    Reversal,
    Strands(usize),
}

impl Knight {
    /// `start` is a row and a column, from 1. A closed tour is one solution whichever way it runs.
    ///
    /// # Errors
    /// If the board is empty or has more than 10,000 squares, or the start is off it.
    pub fn new(
        rows: usize,
        columns: usize,
        start: Option<(usize, usize)>,
        closed: bool,
    ) -> Result<Self, Error> {
        if within(rows.saturating_mul(columns), 10_000, "squares")? == 0 {
            return Err(Error::Input("the board has no squares".into()));
        }
        if let Some((row, column)) = start
            .filter(|(row, column)| !(1..=rows).contains(row) || !(1..=columns).contains(column))
        {
            return Err(Error::Input(format!(
                "the start {row},{column} is off the {rows} × {columns} board, which counts from 1"
            )));
        }
        let grid = Grid { rows, columns };
        let leaps = |square| LEAPS.iter().filter_map(|&leap| grid.step(square, leap)).collect();
        let start =
            start.map(|(row, column)| (row - 1) * columns + column - 1).or(closed.then_some(0));
        Ok(Self {
            grid,
            leaps: (0..grid.squares()).map(leaps).collect(),
            start,
            closed,
            heuristics: Heuristics::default(),
            guide: Vec::new(),
            images: Vec::new(),
        })
    }

    /// It can use `fewest`, which is Warnsdorff's rule, `dead-ends`, `memo` and `guide`. It gives up
    /// its search for a guide once `stop` says so.
    pub fn with(self, heuristics: Heuristics, stop: &dyn Fn() -> bool) -> Self {
        let guide = heuristics.has(Heuristic::Guide).then(|| splice::tour(&self, stop)).flatten();
        let images = if heuristics.has(Heuristic::Memo) { self.symmetries() } else { Vec::new() };
        Self { heuristics, guide: guide.unwrap_or_default(), images, ..self }
    }

    fn colour(&self, square: usize) -> usize {
        (square / self.grid.columns + square % self.grid.columns) % 2
    }

    /// Each leap changes colour, so the last square's colour is known from the first.
    fn can_end(&self, start: usize, square: usize) -> bool {
        match self.closed {
            true => self.leaps[start].contains(&square),
            false => (self.colour(start) + self.colour(square) + self.grid.squares()) % 2 == 1,
        }
    }

    /// Which square must be the last once the knight has leapt here, or one that it strands.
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

    /// What comes first is least.
    fn rank(&self, state: &State, square: usize) -> (bool, Option<(u8, std::cmp::Reverse<usize>)>) {
        // Of equals, the farthest from the centre: it is the likeliest to be cut off.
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
    /// The square that had to be the last.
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

impl Describe for Knight {
    fn overview(&self) -> Overview {
        let own = "xk is the (row,column) of step k. Leaps are tried anticlockwise, from two down and one right.";
        let remarks = [own.into()].into_iter().chain(self.heuristics.remark()).collect();
        Overview {
            title: format!(
                "{} on {} × {}",
                if self.closed { "Closed knight's tours" } else { "Knight's tours" },
                self.grid.rows,
                self.grid.columns
            ),
            remarks,
            script: Script {
                name: "leap",
                level: "k",
                done: "every square is visited",
                each: "square s a knight's move away",
                refused: "s is visited",
                choose: "move the knight to s",
                undo: "move the knight back",
            },
            routines: ["Tour", "Free"],
            ..Overview::default()
        }
    }

    fn fixed(&self, base: usize) -> Option<String> {
        self.start.map(|square| self.grid.name(square, base))
    }

    fn value(&self, at: At<State>, square: usize) -> String {
        self.grid.name(square, at.base)
    }

    fn attempt(&self, at: At<State>, square: usize) -> String {
        format!(
            "{} {}",
            if at.state.trail.path.is_empty() { "starting on" } else { "leaping to" },
            self.value(at, square)
        )
    }

    fn refusal(&self, at: At<State>, _: usize, refusal: &Refusal) -> String {
        match refusal {
            Refusal::Strands(other) => {
                return format!("it strands {}", self.grid.name(*other, at.base));
            }
            Refusal::Visited => "the knight has been there",
            Refusal::NoWayBack => "that leaves no way back to the start",
            Refusal::Reversal => "that can only give another tour backwards",
        }
        .into()
    }
}

impl Draw for Knight {
    fn picture(&self, at: At<State>, refused: &[usize]) -> Option<Board> {
        Some(self.grid.picture(&at.state.trail.path, at.base, refused.iter().copied()))
    }

    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        let (board, mut path) = (self.picture(at, &[])?, at.state.trail.path.clone());
        path.extend(self.start.filter(|_| self.closed && self.is_solution(at.state)));
        let ground = Ground::Squares { board, chequered: true, attacked: Vec::new() };
        Some(Scene { path, ..Scene::of(ground) })
    }

    fn spot(&self, _: At<State>, square: usize) -> Option<Spot> {
        Some(Spot::at(square))
    }

    fn conflict(&self, _: At<State>, _: usize, refusal: &Refusal) -> Option<usize> {
        if let Refusal::Strands(other) = refusal { Some(*other) } else { None }
    }
}

impl Present for Knight {
    fn json(&self, solution: &Solution<Self>) -> Value {
        self.grid.json(solution.state.trail.path.iter())
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        Some(self.grid.picture(&solution.state.trail.path, 1, std::iter::empty()))
    }

    fn caption(&self, _: &Solution<Self>) -> Option<String> {
        None
    }
}

impl Diagnose for Knight {
    fn obstacle(&self) -> Option<String> {
        self.why_no_tour()
    }

    fn after_search(&self) -> Option<String> {
        Some(
            "The board is too narrow: every way was tried, and each leaves some square out.".into(),
        )
    }
}

impl ReadAnswer for Knight {
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        self.read_tour(answer)
    }

    fn is_reversal(&self, refusal: &Refusal) -> bool {
        *refusal == Refusal::Reversal
    }
}
