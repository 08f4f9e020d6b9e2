//! The textbook's model, bounded by the reduced cost matrix of Little, Murty, Sweeney and Karel (1963).

use super::{NO_ROAD, SCRIPT, Tsp};
use crate::answer::Things;
use crate::cycle;
use lopper::{Cost, Optimise, Problem, Solution};
use lopper_model::answer::{Entry, Written};
use lopper_model::scene::{Scene, Spot};
use lopper_model::{
    At, Costs, Describe, Diagnose, Draw, Error, Model, Overview, Present, ReadAnswer, Techniques,
    within,
};
use serde_json::Value;

/// A search keeps a matrix for each city on its path.
const MOST_CITIES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct State {
    path: Vec<usize>,
    reduced: Reduced,
}

/// The costs of the roads still open, less what every tour must pay anyway.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Reduced {
    costs: Vec<i64>,
    paid: Cost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Refusal {
    NoRoad,
    NoWayBack,
}

impl Tsp {
    pub(crate) fn within_the_textbook_limit(self) -> Result<Self, Error> {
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
        // Past the limit it only walks a tour that is being marked, which takes no bound.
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

impl Describe for Tsp {
    fn overview(&self) -> Overview {
        Overview { title: format!("The shortest tour of {}", self.description()), remarks: vec!["xk is the k-th city visited, and the first is fixed. ĉ comes from the reduced cost matrix.".into()], script: SCRIPT, routines: ["Tour", "Bound"], ..Overview::default() }
    }

    fn fixed(&self, base: usize) -> Option<String> {
        Some(self.names.of(0, base))
    }

    fn value(&self, at: At<State>, city: usize) -> String {
        self.names.of(city, at.base)
    }

    fn attempt(&self, at: At<State>, city: usize) -> String {
        self.leg(at.state.path[at.depth], city, at.base)
    }

    fn refusal(&self, at: At<State>, _: usize, refusal: &Refusal) -> String {
        match refusal {
            Refusal::NoRoad => "there is no such road".into(),
            Refusal::NoWayBack => {
                format!("it is the last, and no road leads back to city {}", self.value(at, 0))
            }
        }
    }
}

impl Draw for Tsp {
    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        Some(self.scene_of(&at.state.path))
    }

    fn spot(&self, _: At<State>, city: usize) -> Option<Spot> {
        Some(Spot::at(city))
    }
}

impl Present for Tsp {
    fn cost_text(&self, cost: Cost) -> String {
        self.scale.write(cost)
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        cycle::json(&solution.state.path)
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(cycle::caption(&solution.state.path, &self.names))
    }
}

impl Diagnose for Tsp {}

impl ReadAnswer for Tsp {
    fn names(&self) -> &[String] {
        self.names.all()
    }

    fn choice(&self, _: At<State>, city: &str) -> Option<usize> {
        city.parse().ok()
    }

    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        cycle::read(answer, Things { noun: "city", count: self.cities, names: self.names.all() })
    }
}
