//! The textbook's model, bounded by the reduced cost matrix of Little, Murty, Sweeney and Karel (1963).

use super::{NO_ROAD, Tsp};
use lopper::{Cost, Optimise, Problem};
use lopper_model::{Costs, Error, Model, Techniques, within};

/// The most cities for this model, as its search keeps a matrix for each city on the path.
const MOST_CITIES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub(super) path: Vec<usize>,
    reduced: Reduced,
}

/// The reduced cost matrix: the costs of the roads that are still open, less what every tour must
/// pay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Reduced {
    costs: Vec<i64>,
    paid: Cost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    NoRoad,
    NoWayBack,
}

impl Tsp {
    pub(super) fn within_the_textbook_limit(self) -> Result<Self, Error> {
        within(self.cities, MOST_CITIES, "cities for the model with no heuristics").map(|_| self)
    }

    fn row(&self, city: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        city * self.cities..(city + 1) * self.cities
    }

    fn column(&self, city: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        (city..self.costs.len()).step_by(self.cities)
    }

    /// Every tour leaves each city once and enters it once, so it pays the least of each row and column.
    fn reduce(&self, mut reduced: Reduced) -> Reduced {
        (0..self.cities).for_each(|city| reduced.take_least(self.row(city)));
        (0..self.cities).for_each(|city| reduced.take_least(self.column(city)));
        reduced
    }
}

impl State {
    /// The entries of its reduced cost matrix, row by row.
    pub(super) fn reduced_costs(&self) -> &[i64] {
        &self.reduced.costs
    }
}

impl Reduced {
    fn take_least(&mut self, line: impl Iterator<Item = usize> + Clone) {
        let least = line.clone().map(|place| self.costs[place]).min().unwrap_or(0);
        if least != 0 && least != NO_ROAD {
            self.paid += Cost::from(least);
            for place in line {
                self.costs[place] -= if self.costs[place] == NO_ROAD { 0 } else { least };
            }
        }
    }
}

impl Problem for Tsp {
    type State = State;
    type Choice = usize;
    type Candidates = Vec<usize>;
    type Refusal = Refusal;
    type Undo = Reduced;

    fn start(&self) -> State {
        // A larger instance is only used to mark a tour, which needs no bound.
        if self.cities > MOST_CITIES {
            return State { path: vec![0], reduced: Reduced { costs: Vec::new(), paid: 0 } };
        }
        State {
            path: vec![0],
            reduced: self.reduce(Reduced { costs: self.costs.clone(), paid: 0 }),
        }
    }

    fn candidates(&self, state: &State) -> Vec<usize> {
        (0..self.cities).filter(|city| !state.path.contains(city)).collect()
    }

    fn test(&self, State { path, .. }: &State, city: usize) -> Result<(), Refusal> {
        self.road(path[path.len() - 1], city).ok_or(Refusal::NoRoad)?;
        if path.len() + 1 == self.cities && self.road(city, 0).is_none() {
            Err(Refusal::NoWayBack)
        } else {
            Ok(())
        }
    }

    fn choose(&self, state: &mut State, city: usize) -> Reduced {
        let (from, mut next) = (state.path[state.path.len() - 1], state.reduced.clone());
        state.path.push(city);
        if self.cities > MOST_CITIES {
            return next;
        }
        next.paid += Cost::from(next.costs[from * self.cities + city]);
        let too_soon_home = (!self.is_solution(state)).then_some(city * self.cities);
        self.row(from)
            .chain(self.column(city))
            .chain(too_soon_home)
            .for_each(|place| next.costs[place] = NO_ROAD);
        std::mem::replace(&mut state.reduced, self.reduce(next))
    }

    fn undo(&self, state: &mut State, _: usize, before: Reduced) {
        state.path.pop();
        state.reduced = before;
    }

    fn is_solution(&self, state: &State) -> bool {
        state.path.len() == self.cities
    }
}

impl Optimise for Tsp {
    fn cost(&self, state: &State) -> Cost {
        self.tour_cost(&state.path)
    }

    fn lower_bound(&self, state: &State) -> Cost {
        state.reduced.paid
    }
}

impl Model for Tsp {
    fn techniques(&self) -> Techniques<Self> {
        Techniques { costs: Some(Costs::default()), ..Techniques::default() }
    }

    fn shape(&self, state: &State) -> Option<u64> {
        Some(state.path.len() as u64)
    }
}
