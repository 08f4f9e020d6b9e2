//! The textbook's model: it fills the empty squares in reading order, and tries every digit in each.

use super::grid::{EMPTY, Grid, HOUSES};
use super::{Options, Reader, Zero};
use lopper::{Problem, Solution};
use lopper_model::answer::{Entry, Written};
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::scene::Spot;
use lopper_model::{
    At, Board, Cell, Describe, Diagnose, Draw, Error, Model, Overview, Present, ReadAnswer,
    Reading, Script,
};
use serde_json::Value;
use std::ops::Range;

/// A Sudoku puzzle.
#[derive(Clone, Debug)]
pub struct Sudoku {
    grid: Grid,
    empty: Vec<usize>,
    clash: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    filled: usize,
    digits: Vec<u8>,
}

fn only_grid(text: &str, options: Options) -> Result<Reading<Grid>, Error> {
    let grids = Reader::all(text, options)?;
    match grids.value.get(1) {
        Some(second) => Err(Error::Line(
            second.line,
            "a second puzzle begins here, and only lopper sudoku takes several".into(),
        )),
        None => Ok(grids.map(|mut grids| grids.swap_remove(0))),
    }
}

impl Sudoku {
    /// Reads one puzzle, in any form that a [`Reader`] takes.
    ///
    /// # Errors
    /// If the text is anything else. Givens that clash are no error, but have no solution.
    pub fn read(text: &str) -> Result<Self, Error> {
        Ok(Self::new(only_grid(text, Options::default())?.value))
    }

    /// Reads the field `text`, with those of its [`Options`].
    pub(crate) fn of(input: &Input) -> Result<Reading<Self, Fault>, Fault> {
        let options = Options::of(input)?;
        Ok(input.read(TEXT, |text| only_grid(text, options))?.map(Self::new).about(TEXT))
    }

    /// Its fields, with nothing but its squares.
    pub(crate) fn essentials(&self) -> Input {
        let (text, Options { boxes, zero, .. }) = (self.grid.text(), self.grid.options());
        let is_plain = Self::read(&text).is_ok_and(|it| {
            (it.grid.boxes, it.grid.symbols) == (self.grid.boxes, self.grid.symbols)
        });
        let boxes = boxes.filter(|_| !is_plain).map(|(rows, columns)| format!("{rows}x{columns}"));
        let zero =
            Zero::NAMED.into_iter().find(|it| !is_plain && Some(it.1) == zero).map(|it| it.0);
        Input::of("sudoku").with(TEXT, text).maybe("boxes", boxes).maybe("zero", zero)
    }

    /// A puzzle that a [`Reader`] gave.
    pub fn new(grid: Grid) -> Self {
        let empty = (0..grid.digits.len()).filter(|&square| grid.digits[square] == EMPTY).collect();
        Self { clash: grid.clash(), grid, empty }
    }

    pub(crate) fn into_grid(self) -> Grid {
        self.grid
    }

    fn row_and_column(&self, at: At<State>) -> [usize; 2] {
        let [row, column, _] = self.grid.houses(self.empty[at.depth]);
        [row + at.base, column + at.base]
    }
}

impl Problem for Sudoku {
    type State = State;
    type Choice = u8;
    type Candidates = Range<u8>;
    /// A square that has the digit, and the kind of house that they share.
    type Refusal = (usize, usize);
    type Undo = ();

    fn start(&self) -> State {
        State { filled: 0, digits: self.grid.digits.clone() }
    }

    fn candidates(&self, state: &State) -> Range<u8> {
        if state.filled == self.empty.len() || self.clash.is_some() {
            0..0
        } else {
            1..self.grid.side() as u8 + 1
        }
    }

    fn test(&self, state: &State, digit: u8) -> Result<(), (usize, usize)> {
        self.grid.rival(&state.digits, self.empty[state.filled], digit).map_or(Ok(()), Err)
    }

    fn choose(&self, state: &mut State, digit: u8) {
        state.digits[self.empty[state.filled]] = digit;
        state.filled += 1;
    }

    fn undo(&self, state: &mut State, _: u8, (): ()) {
        state.filled -= 1;
        state.digits[self.empty[state.filled]] = EMPTY;
    }

    fn is_solution(&self, state: &State) -> bool {
        state.filled == self.empty.len() && self.clash.is_none()
    }
}

impl Model for Sudoku {
    fn shape(&self, state: &State) -> Option<u64> {
        Some(state.filled as u64)
    }
}

impl Describe for Sudoku {
    fn overview(&self) -> Overview {
        Overview {
            title: self.grid.title(),
            remarks: ["The empty squares are filled in reading order.".into()]
                .into_iter()
                .chain(self.clash.clone())
                .collect(),
            script: Script {
                name: "fill",
                level: "k",
                done: "no square is empty",
                each: "digit d",
                refused: "d is in its row, column or box",
                choose: "write d in empty square k",
                undo: "rub d out",
            },
            routines: ["Solve", "Safe"],
            ..Overview::default()
        }
    }

    fn variable(&self, at: At<State>) -> String {
        let [row, column] = self.row_and_column(at);
        format!("r{row}c{column}")
    }

    fn value(&self, _: At<State>, digit: u8) -> String {
        self.grid.symbol(digit)
    }

    fn attempt(&self, at: At<State>, digit: u8) -> String {
        format!("{} at {}", self.grid.symbol(digit), self.grid.name(self.empty[at.depth], at.base))
    }

    fn refusal(&self, at: At<State>, _: u8, &(square, kind): &(usize, usize)) -> String {
        format!("its {} has one, at {}", HOUSES[kind], self.grid.name(square, at.base))
    }
}

impl Draw for Sudoku {
    fn picture(&self, at: At<State>, refused: &[u8]) -> Option<Board> {
        let mut board = self.grid.picture(&at.state.digits);
        if !refused.is_empty() {
            board.cells[self.empty[at.depth]] = Cell::Refused;
        }
        Some(board)
    }

    fn spot(&self, at: At<State>, digit: u8) -> Option<Spot> {
        Some(Spot { place: self.empty[at.depth], mark: Cell::Chosen(self.grid.symbol(digit)) })
    }

    fn conflict(&self, _: At<State>, _: u8, &(square, _): &(usize, usize)) -> Option<usize> {
        Some(square)
    }
}

impl Present for Sudoku {
    fn answer(&self, at: At<State>, _: &[&str]) -> Option<String> {
        Some(self.grid.write(&at.state.digits))
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        self.grid.write(&solution.state.digits).into()
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        Some(self.grid.picture(&solution.state.digits))
    }

    fn caption(&self, _: &Solution<Self>) -> Option<String> {
        None
    }
}

impl Diagnose for Sudoku {
    fn obstacle(&self) -> Option<String> {
        self.clash.clone()
    }
}

impl ReadAnswer for Sudoku {
    fn coordinates(&self, at: At<State>, digit: u8) -> Vec<String> {
        self.row_and_column(at)
            .into_iter()
            .chain([digit.into()])
            .map(|number| number.to_string())
            .collect()
    }

    /// An entry is a square of the whole grid, in reading order.
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        let (rows, base) = (crate::answer::listed_rows(answer.text), answer.base);
        let text = rows.as_deref().unwrap_or(answer.text);
        let answer = only_grid(text, self.grid.options())?.value;
        let entry = |(square, (&given, &digit)): (usize, (&u8, &u8))| {
            let value = match (given, digit) {
                (EMPTY, EMPTY) => Err(format!("{} is empty", self.grid.name(square, base))),
                (EMPTY, _) => Ok(self.grid.symbol(digit)),
                _ if given != digit => Err(format!(
                    "{} was given as {}",
                    self.grid.name(square, base),
                    self.grid.symbol(given)
                )),
                _ => return None,
            };
            Some(Entry { position: square + 1, value })
        };
        Ok(self.grid.digits.iter().zip(&answer.digits).enumerate().filter_map(entry).collect())
    }
}
