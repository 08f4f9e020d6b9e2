//! Grid paths: from the top left to the bottom left through every square, following a pattern.

use crate::grid::{Grid, SIDES};
use crate::{Model, within};
use lopper::{Memoize, Problem, Solution};
use lopper_view::scene::{Scene, Spot};
use lopper_view::text::{counted, quoted, uncommented};
use lopper_view::{At, Board, Entry, Error, Explain, Guide, Script};
use serde_json::Value;

const LETTERS: [char; 4] = ['U', 'D', 'L', 'R'];

/// The paths on a square grid that match a pattern of moves.
#[derive(Clone, Debug)]
pub struct GridPaths {
    grid: Grid,
    /// For each square, where each move leads.
    neighbours: Vec<[Option<usize>; 4]>,
    /// For each step, the move that it must be.
    pattern: Vec<Option<usize>>,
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
    EndsEarly,
    Splits,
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
            fixed => Ok(fixed),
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
        let neighbours =
            (0..grid.squares()).map(|square| SIDES.map(|side| grid.step(square, side))).collect();
        Ok(Self { grid, neighbours, pattern })
    }

    fn end(&self) -> usize {
        self.grid.squares() - self.grid.columns
    }

    fn exits(&self, state: &State) -> &[Option<usize>; 4] {
        &self.neighbours[state.path[state.path.len() - 1]]
    }

    fn target(&self, state: &State, side: usize) -> usize {
        self.exits(state)[side].expect("a candidate stays on the grid")
    }
}

impl Problem for GridPaths {
    type State = State;
    /// A place in `SIDES`.
    type Choice = usize;
    type Candidates = Moves;
    type Refusal = Refusal;
    type Undo = ();

    fn start(&self) -> State {
        State {
            path: vec![0],
            visits: (0..self.grid.squares()).map(|square| u16::from(square == 0)).collect(),
        }
    }

    fn candidates(&self, state: &State) -> Moves {
        let on_grid =
            (0..4).map(|side| u8::from(self.exits(state)[side].is_some()) << side).sum::<u8>();
        Moves(
            self.pattern
                .get(state.path.len() - 1)
                .map_or(0, |fixed| fixed.map_or(on_grid, |side| on_grid & 1 << side)),
        )
    }

    fn test(&self, state: &State, side: usize) -> Result<(), Refusal> {
        let square = self.target(state, side);
        if state.visits[square] > 0 {
            return Err(Refusal::Visited);
        } else if square == self.end() && state.path.len() < self.pattern.len() {
            return Err(Refusal::EndsEarly);
        }
        // The path began at the edge. So if it runs into the edge or into itself, with room to both
        // its left and its right, it has walled one of those off.
        match self.neighbours[square].map(|next| next.is_some_and(|next| state.visits[next] == 0)) {
            [true, true, false, false] | [false, false, true, true] => Err(Refusal::Splits),
            _ => Ok(()),
        }
    }

    fn choose(&self, state: &mut State, side: usize) {
        let square = self.target(state, side);
        state.path.push(square);
        state.visits[square] += 1;
    }

    fn undo(&self, state: &mut State, _: usize, (): ()) {
        state.path.pop().inspect(|&square| state.visits[square] -= 1);
    }

    fn is_solution(&self, state: &State) -> bool {
        state.path.len() == self.grid.squares()
    }
}

impl Memoize for GridPaths {
    /// The squares visited, as bits, and the last of them.
    type Key = (Vec<u64>, usize);

    fn key(&self, state: &State) -> Self::Key {
        let bits = |visits: &[u16]| {
            visits.iter().fold(0, |bits, &visits| bits << 1 | u64::from(visits > 0))
        };
        (state.visits.chunks(64).map(bits).collect(), state.path[state.path.len() - 1])
    }
}

impl Explain for GridPaths {
    const ROUTINES: [&str; 2] = ["Walk", "Open"];

    fn script(&self) -> Script {
        Script {
            name: "walk",
            level: "k",
            done: "every square is visited",
            each: "move m that step k allows",
            refused: "m revisits, ends early or splits",
            choose: "make the move m",
            undo: "take the move back",
        }
    }

    fn title(&self) -> String {
        format!("Paths through a {0} × {0} grid", self.grid.rows)
    }

    fn remarks(&self) -> Vec<String> {
        vec![
            "xk is step k. The moves that the pattern allows are tried up, down, left, then right."
                .into(),
        ]
    }

    fn value(&self, _: At<State>, side: usize) -> String {
        LETTERS[side].into()
    }

    fn attempt(&self, at: At<State>, side: usize) -> String {
        let way = ["up", "down", "left", "right"][side];
        format!("going {way} to {}", self.grid.name(self.target(at.state, side), at.base))
    }

    fn refusal(&self, _: At<State>, _: usize, refusal: &Refusal) -> String {
        match refusal {
            Refusal::Visited => "it is on the path already",
            Refusal::EndsEarly => "that is the end, and squares are left",
            Refusal::Splits => "it cuts the squares left in two",
        }
        .into()
    }

    fn picture(&self, at: At<State>, refused: &[usize]) -> Option<Board> {
        Some(self.grid.picture(
            &at.state.path,
            at.base,
            refused.iter().map(|&side| self.target(at.state, side)),
        ))
    }

    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        let grid = Scene::squares(self.picture(at, &[])?);
        Some(Scene { path: at.state.path.clone(), ringed: vec![self.end()], ..grid })
    }

    fn spot(&self, at: At<State>, side: usize) -> Option<Spot> {
        Some(Spot::at(self.target(at.state, side)))
    }

    fn shape(&self, State { path, .. }: &State) -> Option<u64> {
        Some((path.len() as u64) << 32 | path[path.len() - 1] as u64)
    }

    fn memoizing(&self) -> Option<Guide<Self>> {
        Some(|search| search.memoize())
    }

    fn read(&self, text: &str, _: usize) -> Result<Vec<Entry>, Error> {
        let mut steps = Vec::new();
        for line in uncommented(text) {
            let letters = line
                .text
                .rsplit(':')
                .next()
                .unwrap_or_default()
                .chars()
                .filter(|mark| mark.is_alphanumeric());
            match letters.clone().find(|letter| !LETTERS.contains(&letter.to_ascii_uppercase())) {
                None => steps.extend(letters.map(|letter| letter.to_ascii_uppercase())),
                Some(_) if steps.is_empty() && line.fields().count() > 1 && line.has_word() => {}
                Some(stray) => {
                    return Err(line.fault(format!(
                        "{} is no move: expected U, D, L or R",
                        quoted(&stray.to_string())
                    )));
                }
            }
        }
        Ok(Entry::each(steps))
    }
}

impl Model for GridPaths {
    fn json(&self, solution: &Solution<Self>) -> Value {
        solution.choices.iter().map(|&side| LETTERS[side]).collect::<String>().into()
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        Some(self.grid.picture(&solution.state.path, 1, std::iter::empty()))
    }
}
