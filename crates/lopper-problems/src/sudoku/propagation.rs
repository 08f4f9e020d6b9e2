//! The model for solving: each square keeps the digits that it may still take, and whatever those
//! force is filled in before the next guess.

use super::grid::{EMPTY, Grid};
use super::read::WIDEST_BOX;
use crate::sudoku::Heuristic;
use lopper::{Problem, Solution};
use lopper_model::scene::Spot;
use lopper_model::{
    At, Board, Cell, Describe, Diagnose, Draw, Heuristics, Model, Overview, Present, ReadAnswer,
    Script,
};
use serde_json::Value;
use std::convert::Infallible;

/// A Sudoku puzzle, searched in a dynamic order.
#[derive(Clone, Debug)]
pub struct Propagation {
    grid: Grid,
    /// The squares of every row, then of every column, then of every box.
    houses: Vec<Vec<usize>>,
    heuristics: Heuristics,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    digits: Vec<u8>,
    /// For each square, a bit for each digit that it may take. A filled square has just its own.
    options: Vec<u32>,
    has_failed: bool,
}

impl Propagation {
    /// With none of its heuristics, it still offers only the digits that fit.
    pub fn new(grid: Grid, heuristics: Heuristics) -> Self {
        let houses = (0..3 * grid.side())
            .map(|it| grid.squares(it / grid.side(), it % grid.side()).collect());
        Self { houses: houses.collect(), grid, heuristics }
    }

    fn houses_of(&self, square: usize) -> impl Iterator<Item = &Vec<usize>> {
        let houses = self.grid.houses(square).into_iter().enumerate();
        houses.map(|(kind, house)| &self.houses[kind * self.grid.side() + house])
    }

    fn every_digit(&self) -> u32 {
        ((1 << self.grid.side()) - 1) << 1
    }

    fn fill(&self, state: &mut State, square: usize, digit: u8) {
        state.has_failed |= state.options[square] >> digit & 1 == 0;
        self.houses_of(square).flatten().for_each(|&other| state.options[other] &= !(1 << digit));
        (state.digits[square], state.options[square]) = (digit, 1 << digit);
    }

    fn settle(&self, state: &mut State) {
        let has = |heuristic| self.heuristics.has(heuristic);
        while !state.has_failed
            && (has(Heuristic::Singles) && self.fill_singles(state)
                || has(Heuristic::Locked) && self.strike_locked(state))
        {}
    }

    /// Fills each square that has one digit left, and each digit that has one square left in a
    /// house. Returns whether there was any.
    fn fill_singles(&self, state: &mut State) -> bool {
        let mut has_filled = false;
        for house in &self.houses {
            let count = |(once, twice): (u32, u32), &square: &usize| {
                (once | state.options[square], twice | once & state.options[square])
            };
            let (once, twice) = house.iter().fold((0, 0), count);
            state.has_failed |= once != self.every_digit();
            for &square in house {
                let options = state.options[square];
                let forced = if options & !twice != 0 { options & !twice } else { options };
                state.has_failed |= options == 0;
                if state.digits[square] == EMPTY && forced.is_power_of_two() {
                    self.fill(state, square, forced.ilog2() as u8);
                    has_filled = true;
                }
            }
            if state.has_failed {
                break;
            }
        }
        has_filled
    }

    /// Where a line crosses a box, a digit that one of the two has nowhere else is struck from the
    /// rest of the other. Returns whether any was.
    fn strike_locked(&self, state: &mut State) -> bool {
        let ((height, width), side, mut struck) = (self.grid.boxes, self.grid.side(), 0);
        let bands = self.houses[..side].chunks(height);
        for lines in bands.chain(self.houses[side..2 * side].chunks(width)) {
            // So many lines cross as many boxes.
            let (order, length) = (lines.len(), side / lines.len());
            let part = |line: usize, crossing: usize| &lines[line][crossing * length..][..length];
            let parts = || (0..order * order).map(|it| (it / order, it % order));
            let mut options = [[0; WIDEST_BOX]; WIDEST_BOX];
            for (line, crossing) in parts() {
                options[line][crossing] =
                    part(line, crossing).iter().fold(0, |all, &square| all | state.options[square]);
            }
            for (line, crossing) in parts() {
                let rest_of_line =
                    (0..order).filter(|&other| other != crossing).map(|other| (line, other));
                let rest_of_box =
                    (0..order).filter(|&other| other != line).map(|other| (other, crossing));
                let in_line = rest_of_line.clone().fold(0, |all, (a, b)| all | options[a][b]);
                let in_box = rest_of_box.clone().fold(0, |all, (a, b)| all | options[a][b]);
                let locked = options[line][crossing] & (in_line ^ in_box);
                for &square in rest_of_line
                    .chain(rest_of_box)
                    .filter(|_| locked != 0)
                    .flat_map(|(a, b)| part(a, b))
                {
                    struck |= state.options[square] & locked;
                    state.options[square] &= !locked;
                }
            }
        }
        struck != 0
    }

    /// The first empty square or, of those with the fewest digits, the one in the emptiest houses.
    fn next_square(&self, state: &State) -> Option<usize> {
        let mut empty = (0..state.digits.len()).filter(|&square| state.digits[square] == EMPTY);
        if !self.heuristics.has(Heuristic::Fewest) {
            return empty.next();
        }
        let is_tight = |&&square: &&usize| state.options[square].count_ones() == 2;
        let tight: Vec<usize> =
            self.houses.iter().map(|house| house.iter().filter(is_tight).count()).collect();
        empty.min_by_key(|&square| {
            let houses = self.grid.houses(square).into_iter().enumerate();
            let near: usize =
                houses.map(|(kind, house)| tight[kind * self.grid.side() + house]).sum();
            (state.options[square].count_ones(), std::cmp::Reverse(near))
        })
    }
}

impl Problem for Propagation {
    type State = State;
    /// A square and a digit.
    type Choice = (usize, u8);
    type Candidates = Vec<(usize, u8)>;
    type Refusal = Infallible;
    type Undo = State;

    fn start(&self) -> State {
        let squares = self.grid.digits.len();
        let mut state = State {
            digits: vec![EMPTY; squares],
            options: vec![self.every_digit(); squares],
            has_failed: false,
        };
        let givens = self.grid.digits.iter().enumerate().filter(|(_, digit)| **digit != EMPTY);
        givens.for_each(|(square, &digit)| self.fill(&mut state, square, digit));
        self.settle(&mut state);
        state
    }

    fn candidates(&self, state: &State) -> Self::Candidates {
        let Some(square) = (!state.has_failed).then(|| self.next_square(state)).flatten() else {
            return Vec::new();
        };
        let digits =
            (1..=self.grid.side() as u8).filter(|digit| state.options[square] >> digit & 1 == 1);
        let mut choices: Vec<(usize, u8)> = digits.map(|digit| (square, digit)).collect();
        if self.heuristics.has(Heuristic::Fewest) {
            // The digit with the fewest other places in its houses is the likeliest.
            let places = |digit: u8| {
                let own = |house: &Vec<usize>| {
                    house.iter().filter(|&&other| state.options[other] >> digit & 1 == 1).count()
                };
                self.houses_of(square).map(own).product::<usize>()
            };
            choices.sort_by_cached_key(|&(_, digit)| places(digit));
        }
        choices
    }

    fn test(&self, _: &State, _: (usize, u8)) -> Result<(), Infallible> {
        Ok(())
    }

    fn choose(&self, state: &mut State, (square, digit): (usize, u8)) -> State {
        let before = state.clone();
        self.fill(state, square, digit);
        self.settle(state);
        before
    }

    fn undo(&self, state: &mut State, _: (usize, u8), before: State) {
        *state = before;
    }

    fn is_solution(&self, state: &State) -> bool {
        !state.has_failed && !state.digits.contains(&EMPTY)
    }
}

impl Model for Propagation {}

impl Describe for Propagation {
    fn overview(&self) -> Overview {
        let own =
            "Only digits that fit are tried. A tuple has the guesses, and not what they force."
                .into();
        let remarks =
            [own].into_iter().chain(self.heuristics.remark()).chain(self.grid.clash()).collect();
        Overview {
            title: self.grid.title(),
            remarks,
            script: Script {
                name: "fill",
                level: "k",
                done: "no square is empty",
                each: "digit d for the next square",
                refused: "d has been struck from it",
                choose: "write d, and all that it forces",
                undo: "rub those out",
            },
            ..Overview::default()
        }
    }

    fn variable(&self, at: At<State>) -> String {
        let [row, column, _] = self.grid.houses(self.next_square(at.state).unwrap_or(0));
        format!("r{}c{}", row + at.base, column + at.base)
    }

    fn value(&self, _: At<State>, (_, digit): (usize, u8)) -> String {
        self.grid.symbol(digit)
    }

    fn attempt(&self, at: At<State>, (square, digit): (usize, u8)) -> String {
        format!("{} at {}", self.grid.symbol(digit), self.grid.name(square, at.base))
    }
}

impl Draw for Propagation {
    fn picture(&self, at: At<State>, _: &[(usize, u8)]) -> Option<Board> {
        Some(self.grid.picture(&at.state.digits))
    }

    fn spot(&self, _: At<State>, (square, digit): (usize, u8)) -> Option<Spot> {
        Some(Spot { place: square, mark: Cell::Chosen(self.grid.symbol(digit)) })
    }
}

impl Present for Propagation {
    /// The whole grid, as the guesses leave out what they force.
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

impl Diagnose for Propagation {
    fn obstacle(&self) -> Option<String> {
        self.grid.clash()
    }
}

impl ReadAnswer for Propagation {
    fn coordinates(&self, at: At<State>, (square, digit): (usize, u8)) -> Vec<String> {
        let [row, column, _] = self.grid.houses(square);
        [row + at.base, column + at.base, digit.into()].map(|it| it.to_string()).into()
    }
}
