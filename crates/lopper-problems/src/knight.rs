//! The knight's tour: every square of a board once, by knight's moves.

use crate::grid::{Grid, read_path};
use crate::{Model, cycle, within};
use lopper::{Problem, Solution};
use lopper_view::check::numbers;
use lopper_view::scene::{Ground, Scene, Spot};
use lopper_view::{At, Board, Entry, Error, Explain, Script};
use serde_json::Value;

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
    fewest_exits_first: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct State {
    path: Vec<usize>,
    visits: Vec<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Refusal {
    Visited,
    NoWayBack,
    Reversal,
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
            fewest_exits_first: false,
        })
    }

    /// Warnsdorff's rule: try first the square with the fewest ways on.
    pub fn fewest_exits_first(self) -> Self {
        Self { fewest_exits_first: true, ..self }
    }

    /// The squares of a board that is drawn with its steps numbered.
    fn numbered_board(&self, text: &str, base: usize) -> Option<Vec<String>> {
        let steps: Vec<usize> =
            numbers(text).ok()?.iter().map(|step| step.parse().ok()).collect::<Option<_>>()?;
        let mut squares: Vec<usize> = (0..steps.len()).collect();
        squares.sort_by_key(|&square| steps[square]);
        let counts_up = squares.windows(2).all(|pair| steps[pair[1]] - steps[pair[0]] == 1);
        (steps.len() == self.grid.squares() && counts_up)
            .then(|| squares.iter().map(|&square| self.grid.name(square, base)).collect())
    }
}

impl Problem for Knight {
    type State = State;
    type Choice = usize;
    type Candidates = Vec<usize>;
    type Refusal = Refusal;
    type Undo = ();

    fn start(&self) -> State {
        let mut state = State { path: Vec::new(), visits: vec![0; self.grid.squares()] };
        self.start.inspect(|&square| self.choose(&mut state, square));
        state
    }

    fn candidates(&self, state: &State) -> Vec<usize> {
        let mut squares = match state.path.last() {
            _ if state.path.len() == self.grid.squares() => Vec::new(),
            Some(&last) => self.leaps[last].clone(),
            None => (0..self.grid.squares()).collect(),
        };
        if self.fewest_exits_first {
            let exits = |square: usize| {
                self.leaps[square].iter().filter(|&&next| state.visits[next] == 0).count()
            };
            // Of equals, the farthest from the centre: it is the likeliest to be cut off.
            let Grid { rows, columns } = self.grid;
            let remoteness = |square: usize| {
                (2 * (square / columns) + 1).abs_diff(rows).pow(2)
                    + (2 * (square % columns) + 1).abs_diff(columns).pow(2)
            };
            squares.sort_by_cached_key(|&square| {
                (exits(square), std::cmp::Reverse(remoteness(square)))
            });
        }
        squares
    }

    fn test(&self, State { path, visits }: &State, square: usize) -> Result<(), Refusal> {
        if visits[square] > 0 {
            return Err(Refusal::Visited);
        }
        let (true, Some(&start)) = (self.closed, path.first()) else { return Ok(()) };
        let last = path.len() + 1 == self.grid.squares();
        let mut ways_back = self.leaps[start]
            .iter()
            .filter(|&&way| if last { way == square } else { way != square && visits[way] == 0 });
        match () {
            () if ways_back.clone().next().is_none() => Err(Refusal::NoWayBack),
            // Of a tour's two directions, keep the one that leaves by the lesser square.
            () if !ways_back.any(|way| way > path.get(1).unwrap_or(&square)) => {
                Err(Refusal::Reversal)
            }
            () => Ok(()),
        }
    }

    fn choose(&self, state: &mut State, square: usize) {
        state.path.push(square);
        state.visits[square] += 1;
    }

    fn undo(&self, state: &mut State, square: usize, (): ()) {
        state.path.pop();
        state.visits[square] -= 1;
    }

    fn is_solution(&self, state: &State) -> bool {
        state.path.len() == self.grid.squares() && !(self.closed && state.path.len() == 1)
    }
}

impl Explain for Knight {
    const ROUTINES: [&str; 2] = ["Tour", "Free"];

    fn script(&self) -> Script {
        Script {
            name: "leap",
            level: "k",
            done: "every square is visited",
            each: "square s a knight's move away",
            refused: "s is visited",
            choose: "move the knight to s",
            undo: "move the knight back",
        }
    }

    fn title(&self) -> String {
        format!(
            "{} on {} × {}",
            if self.closed { "Closed knight's tours" } else { "Knight's tours" },
            self.grid.rows,
            self.grid.columns
        )
    }

    fn remarks(&self) -> Vec<String> {
        vec!["xk is the (row,column) of step k. Leaps are tried anticlockwise, from two down and one right.".into()]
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
            if at.state.path.is_empty() { "starting on" } else { "leaping to" },
            self.value(at, square)
        )
    }

    fn refusal(&self, _: At<State>, _: usize, refusal: &Refusal) -> String {
        match refusal {
            Refusal::Visited => "the knight has been there",
            Refusal::NoWayBack => "that leaves no way back to the start",
            Refusal::Reversal => "that can only give another tour backwards",
        }
        .into()
    }

    fn picture(&self, at: At<State>, refused: &[usize]) -> Option<Board> {
        Some(self.grid.picture(&at.state.path, at.base, refused.iter().copied()))
    }

    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        let (board, mut path) = (self.picture(at, &[])?, at.state.path.clone());
        path.extend(self.start.filter(|_| self.closed && self.is_solution(at.state)));
        let ground = Ground::Squares { board, chequered: true, attacked: Vec::new() };
        Some(Scene { path, ..Scene::of(ground) })
    }

    fn spot(&self, _: At<State>, square: usize) -> Option<Spot> {
        Some(Spot::at(square))
    }

    fn shape(&self, State { path, .. }: &State) -> Option<u64> {
        Some((path.len() as u64) << 32 | *path.last().unwrap_or(&0) as u64)
    }

    fn read(&self, text: &str, base: usize) -> Result<Vec<Entry>, Error> {
        let squares = self.numbered_board(text, base).map_or_else(|| read_path(text), Ok)?;
        Ok(match self.fixed(base) {
            Some(start) if self.closed => cycle::after(&start, squares, "square"),
            Some(start) if squares.first() == Some(&start) => Entry::each(squares).split_off(1),
            Some(start) => {
                vec![Entry { position: 1, value: Err(format!("the tour must start on {start}")) }]
            }
            None => Entry::each(squares),
        })
    }

    fn is_reversal(&self, refusal: &Refusal) -> bool {
        *refusal == Refusal::Reversal
    }
}

impl Model for Knight {
    fn json(&self, solution: &Solution<Self>) -> Value {
        self.grid.json(solution.state.path.iter())
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        Some(self.grid.picture(&solution.state.path, 1, std::iter::empty()))
    }

    fn caption(&self, _: &Solution<Self>) -> Option<String> {
        None
    }

    /// Each leap changes colour, and an odd board has one more square of its corners' colour.
    fn obstacle(&self) -> Option<String> {
        let why = match self.start {
            _ if self.grid.squares().is_multiple_of(2) => return None,
            _ if self.closed => "a closed tour needs an even number of squares",
            Some(start) if start % 2 == 1 => {
                "on an odd board a tour must start on the colour of the corners"
            }
            _ => return None,
        };
        Some(format!("Each leap changes colour, so {why}."))
    }
}
