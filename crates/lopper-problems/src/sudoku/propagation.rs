//! The model for solving, by constraint propagation. Each square has a domain of the digits that it
//! may still take. Whatever the domains force is filled in before the next guess.

use super::Heuristic;
use super::grid::{EMPTY, Grid, WIDEST_BOX};
use lopper::Problem;
use lopper_model::{Heuristics, Model};
use std::convert::Infallible;

/// A Sudoku puzzle, searched in a dynamic order.
#[derive(Clone, Debug)]
pub struct Propagation {
    pub(super) grid: Grid,
    /// The squares of every row, then of every column, then of every box.
    houses: Vec<Vec<usize>>,
    pub(super) heuristics: Heuristics,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(super) digits: Vec<u8>,
    /// For each square, a bit for each digit that it may take. A filled square has just its own.
    domains: Vec<u32>,
    has_failed: bool,
}

impl Propagation {
    /// Builds the model. Even with no heuristics, it offers only the digits that fit.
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
        state.has_failed |= state.domains[square] >> digit & 1 == 0;
        self.houses_of(square).flatten().for_each(|&other| state.domains[other] &= !(1 << digit));
        (state.digits[square], state.domains[square]) = (digit, 1 << digit);
    }

    fn propagate(&self, state: &mut State) {
        let has = |heuristic| self.heuristics.has(heuristic);
        while !state.has_failed
            && (has(Heuristic::Singles) && self.fill_singles(state)
                || has(Heuristic::Locked) && self.eliminate_locked(state))
        {}
    }

    /// Fills in naked singles (squares with one digit left) and hidden singles (digits with one
    /// square left in a house). Returns whether there were any.
    fn fill_singles(&self, state: &mut State) -> bool {
        let mut has_filled = false;
        for house in &self.houses {
            let count = |(once, twice): (u32, u32), &square: &usize| {
                (once | state.domains[square], twice | once & state.domains[square])
            };
            let (once, twice) = house.iter().fold((0, 0), count);
            state.has_failed |= once != self.every_digit();
            for &square in house {
                let domains = state.domains[square];
                let forced = if domains & !twice != 0 { domains & !twice } else { domains };
                state.has_failed |= domains == 0;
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

    /// Applies the rule of locked candidates. If a line or a box can have a digit only where the
    /// two cross, the digit is removed from the rest of the other. Returns whether any was removed.
    fn eliminate_locked(&self, state: &mut State) -> bool {
        let ((height, width), side, mut struck) = (self.grid.boxes, self.grid.side(), 0);
        let bands = self.houses[..side].chunks(height);
        for lines in bands.chain(self.houses[side..2 * side].chunks(width)) {
            // A band or a stack has as many boxes as it has lines.
            let (order, length) = (lines.len(), side / lines.len());
            let part = |line: usize, crossing: usize| &lines[line][crossing * length..][..length];
            let parts = || (0..order * order).map(|it| (it / order, it % order));
            let mut domains = [[0; WIDEST_BOX]; WIDEST_BOX];
            for (line, crossing) in parts() {
                domains[line][crossing] =
                    part(line, crossing).iter().fold(0, |all, &square| all | state.domains[square]);
            }
            for (line, crossing) in parts() {
                let rest_of_line =
                    (0..order).filter(|&other| other != crossing).map(|other| (line, other));
                let rest_of_box =
                    (0..order).filter(|&other| other != line).map(|other| (other, crossing));
                let in_line = rest_of_line.clone().fold(0, |all, (a, b)| all | domains[a][b]);
                let in_box = rest_of_box.clone().fold(0, |all, (a, b)| all | domains[a][b]);
                let locked = domains[line][crossing] & (in_line ^ in_box);
                for &square in rest_of_line
                    .chain(rest_of_box)
                    .filter(|_| locked != 0)
                    .flat_map(|(a, b)| part(a, b))
                {
                    struck |= state.domains[square] & locked;
                    state.domains[square] &= !locked;
                }
            }
        }
        struck != 0
    }

    /// The square to guess in. With `fewest` it is one with the smallest domain, and ties go to the
    /// square whose houses have the most squares with two digits left. Otherwise it is the first
    /// empty square.
    pub(super) fn next_square(&self, state: &State) -> Option<usize> {
        let mut empty = (0..state.digits.len()).filter(|&square| state.digits[square] == EMPTY);
        if !self.heuristics.has(Heuristic::Fewest) {
            return empty.next();
        }
        let is_tight = |&&square: &&usize| state.domains[square].count_ones() == 2;
        let tight: Vec<usize> =
            self.houses.iter().map(|house| house.iter().filter(is_tight).count()).collect();
        empty.min_by_key(|&square| {
            let houses = self.grid.houses(square).into_iter().enumerate();
            let near: usize =
                houses.map(|(kind, house)| tight[kind * self.grid.side() + house]).sum();
            (state.domains[square].count_ones(), std::cmp::Reverse(near))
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
            domains: vec![self.every_digit(); squares],
            has_failed: false,
        };
        let givens = self.grid.digits.iter().enumerate().filter(|(_, digit)| **digit != EMPTY);
        givens.for_each(|(square, &digit)| self.fill(&mut state, square, digit));
        self.propagate(&mut state);
        state
    }

    fn candidates(&self, state: &State) -> Self::Candidates {
        let Some(square) = (!state.has_failed).then(|| self.next_square(state)).flatten() else {
            return Vec::new();
        };
        let digits =
            (1..=self.grid.side() as u8).filter(|digit| state.domains[square] >> digit & 1 == 1);
        let mut choices: Vec<(usize, u8)> = digits.map(|digit| (square, digit)).collect();
        if self.heuristics.has(Heuristic::Fewest) {
            // The digit with the fewest other places in its houses is the likeliest.
            let places = |digit: u8| {
                let own = |house: &Vec<usize>| {
                    house.iter().filter(|&&other| state.domains[other] >> digit & 1 == 1).count()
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
        self.propagate(state);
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
