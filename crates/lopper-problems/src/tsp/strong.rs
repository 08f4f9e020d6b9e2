//! The model for solving: a path grows from the first city, bounded by trees and by a good tour.

use super::one_tree::{Bound, Rest};
use super::twins::Twins;
use super::{SCRIPT, Tsp, polish};
use crate::trail::Trail;
use crate::tsp::Heuristic;
use lopper::{Cost, Optimise, Problem, Solution};
use lopper_model::scene::{Scene, Spot};
use lopper_model::{
    At, Costs, Describe, Diagnose, Draw, Heuristics, Model, Overview, Present, ReadAnswer,
    Techniques,
};
use serde_json::Value;

/// With more cities left, even one tree for each step down the guide would take seconds.
const MOST_BOUNDED_ON_THE_GUIDE: usize = 300;

/// Tours from the first city.
#[derive(Clone, Debug)]
pub struct Strong {
    tsp: Tsp,
    is_symmetric: bool,
    heuristics: Heuristics,
    /// A good tour, and its cost.
    guide: Option<(Vec<usize>, Cost)>,
    /// Whether tours that only equal the guide are wanted too.
    keeps_equals: bool,
    twins: Option<Twins>,
    root: Standing,
}

#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct State {
    trail: Trail,
    standing: Standing,
}

/// What is known of a path.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Standing {
    spent: Cost,
    bound: Bound,
    /// The greatest of its own bound and those above it, with what is spent.
    least: Cost,
    is_on_guide: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Refusal {
    NoRoad,
    /// No tour this way costs less.
    Dear(Cost),
    /// It only puts the stops at one place in another order.
    Reordering,
}

/// A float past the range becomes the nearest cost.
fn with_rest(spent: Cost, rest: f64) -> Cost {
    spent.saturating_add(rest.ceil() as Cost)
}

impl Strong {
    /// Without `one-tree` its bound is a tree with no tolls. Once `stop` says so, it makes do with
    /// the guide and the bound that it has.
    pub fn new(tsp: Tsp, heuristics: Heuristics, stop: &dyn Fn() -> bool) -> Self {
        let guide = heuristics.has(Heuristic::Guide).then(|| polish::tour(&tsp, stop)).flatten();
        let root = Standing {
            spent: 0,
            bound: Bound::none(tsp.cities),
            least: Cost::MIN,
            is_on_guide: guide.is_some(),
        };
        let guide = guide.map(|tour| (tsp.tour_cost(&tour), tour)).map(|(cost, tour)| (tour, cost));
        let mut model = Self {
            is_symmetric: tsp.is_symmetric(),
            twins: heuristics.has(Heuristic::Symmetry).then(|| Twins::find(&tsp)).flatten(),
            tsp,
            heuristics,
            guide,
            keeps_equals: false,
            root,
        };
        model.root = model.judge(&model.start().trail, model.root.clone(), stop);
        model
    }

    /// Whether the bound of a path spans this city.
    fn is_required(&self, trail: &Trail, city: usize) -> bool {
        self.twins.as_ref().map_or(!trail.has(city), |twins| twins.is_required(trail, city))
    }

    /// The most that a tour off the guide may cost.
    fn ceiling(&self) -> Option<Cost> {
        self.guide.as_ref().map(|(_, cost)| cost - Cost::from(!self.keeps_equals))
    }

    fn stays_on_guide(&self, state: &State, city: usize) -> bool {
        state.standing.is_on_guide
            && self.guide.as_ref().is_some_and(|(tour, _)| tour[state.trail.len()] == city)
    }

    /// Finds the bound of a path, from the tolls of the one above it.
    fn judge(&self, trail: &Trail, standing: Standing, stop: &dyn Fn() -> bool) -> Standing {
        let (head, cities): (_, Vec<usize>) = (
            trail.head().unwrap_or(0),
            (0..self.tsp.cities).filter(|&it| self.is_required(trail, it)).collect(),
        );
        let tsp = self.twins.as_ref().map_or(&self.tsp, |twins| &twins.relaxed);
        if trail.len() == self.tsp.cities {
            return Standing { least: self.tsp.tour_cost(&trail.path), ..standing };
        } else if cities.is_empty() {
            let home = if head == 0 { 0.0 } else { tsp.length(head, 0) };
            return Standing {
                least: standing.least.max(with_rest(standing.spent, home)),
                ..standing
            };
        }
        // The guide is followed to its end at once, so that a stop always has a tour to show.
        let is_root = trail.len() == 1;
        if standing.is_on_guide && !is_root && cities.len() > MOST_BOUNDED_ON_THE_GUIDE {
            return Standing { bound: standing.bound.unknown(), ..standing };
        }
        let effort = (self.heuristics.has(Heuristic::OneTree)
            && (is_root || !standing.is_on_guide))
            .then_some(is_root);
        let enough = self.ceiling().map(|ceiling| (ceiling - standing.spent) as f64);
        let bound = Rest { tsp, is_symmetric: self.is_symmetric, head, cities, stop }.bound(
            &standing.bound,
            enough,
            effort,
        );
        Standing {
            least: standing.least.max(with_rest(standing.spent, bound.rest)),
            bound,
            ..standing
        }
    }
}

impl Problem for Strong {
    type State = State;
    type Choice = usize;
    type Candidates = Vec<usize>;
    type Refusal = Refusal;
    type Undo = Standing;

    fn start(&self) -> State {
        State { trail: Trail::new(self.tsp.cities, Some(0)), standing: self.root.clone() }
    }

    fn candidates(&self, state: &State) -> Vec<usize> {
        let head = state.trail.head().unwrap_or(0);
        let promise = |city| match self.stays_on_guide(state, city) {
            true => f64::NEG_INFINITY,
            false => state.standing.bound.exit(&self.tsp, head, city),
        };
        let mut cities: Vec<(f64, usize)> = (0..self.tsp.cities)
            .filter(|&it| !state.trail.has(it))
            .map(|it| (promise(it), it))
            .collect();
        cities.sort_by(|a, b| a.0.total_cmp(&b.0));
        cities.into_iter().map(|(_, city)| city).collect()
    }

    fn test(&self, state @ State { trail, standing }: &State, city: usize) -> Result<(), Refusal> {
        let head = trail.head().unwrap_or(0);
        let is_allowed = self.twins.as_ref().is_none_or(|twins| twins.allow(trail, city));
        let rest = match self.is_required(trail, city) {
            _ if !is_allowed && !self.stays_on_guide(state, city) => {
                return Err(Refusal::Reordering);
            }
            _ if trail.len() + 1 == self.tsp.cities => {
                self.tsp.length(head, city) + self.tsp.length(city, 0)
            }
            true => standing.bound.by_way_of(&self.tsp, head, city),
            false => self.tsp.length(head, city),
        };
        match with_rest(standing.spent, rest).max(standing.least) {
            _ if rest == f64::INFINITY => Err(Refusal::NoRoad),
            least
                if self.ceiling().is_some_and(|it| least > it)
                    && !self.stays_on_guide(state, city) =>
            {
                Err(Refusal::Dear(least))
            }
            _ => Ok(()),
        }
    }

    fn choose(&self, state: &mut State, city: usize) -> Standing {
        let spent = state.standing.spent
            + self.tsp.road(state.trail.head().unwrap_or(0), city).unwrap_or(0);
        let next = Standing {
            spent,
            is_on_guide: self.stays_on_guide(state, city),
            ..state.standing.clone()
        };
        state.trail.push(city);
        let next = self.judge(&state.trail, next, &|| false);
        std::mem::replace(&mut state.standing, next)
    }

    fn undo(&self, state: &mut State, _: usize, before: Standing) {
        state.trail.pop();
        state.standing = before;
    }

    fn is_solution(&self, state: &State) -> bool {
        state.trail.len() == self.tsp.cities
    }
}

impl Optimise for Strong {
    fn cost(&self, state: &State) -> Cost {
        self.tsp.tour_cost(&state.trail.path)
    }

    fn lower_bound(&self, state: &State) -> Cost {
        state.standing.least
    }
}

impl Model for Strong {
    fn techniques(&self) -> Techniques<Self> {
        Techniques {
            costs: Some(Costs::default()),
            has_guide: self.guide.is_some(),
            ..Techniques::default()
        }
    }

    fn shape(&self, state: &State) -> Option<u64> {
        Some(state.trail.len() as u64)
    }

    fn with_every_solution(&self) -> Option<Self> {
        let mut every = Self { keeps_equals: true, twins: None, ..self.clone() };
        if self.twins.is_some() {
            every.root = every.judge(&every.start().trail, every.root.clone(), &|| false);
        }
        Some(every)
    }
}

impl Describe for Strong {
    fn overview(&self) -> Overview {
        let own = "xk is the k-th city visited, and the first is fixed. ĉ comes from a least tree on the cities left.";
        let remarks = [own.into()].into_iter().chain(self.heuristics.remark()).collect();
        Overview {
            title: self.tsp.overview().title,
            remarks,
            script: SCRIPT,
            ..Overview::default()
        }
    }

    fn fixed(&self, base: usize) -> Option<String> {
        self.tsp.fixed(base)
    }

    fn value(&self, at: At<State>, city: usize) -> String {
        self.tsp.names.of(city, at.base)
    }

    fn attempt(&self, at: At<State>, city: usize) -> String {
        self.tsp.leg(at.state.trail.path[at.depth], city, at.base)
    }

    fn refusal(&self, _: At<State>, _: usize, refusal: &Refusal) -> String {
        match refusal {
            Refusal::NoRoad => "no tour has roads that way".into(),
            Refusal::Reordering => "the stops at one place are taken together, and in order".into(),
            Refusal::Dear(least) => format!(
                "a tour that way costs {} at least, and cannot beat the guide",
                self.cost_text(*least)
            ),
        }
    }
}

impl Draw for Strong {
    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        Some(self.tsp.scene_of(&at.state.trail.path))
    }

    fn spot(&self, _: At<State>, city: usize) -> Option<Spot> {
        Some(Spot::at(city))
    }
}

impl Present for Strong {
    fn cost_text(&self, cost: Cost) -> String {
        if cost > Cost::MAX / 2 { "∞".into() } else { self.tsp.cost_text(cost) }
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        crate::cycle::json(&solution.state.trail.path)
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(crate::cycle::caption(&solution.state.trail.path, &self.tsp.names))
    }
}

impl Diagnose for Strong {}

impl ReadAnswer for Strong {
    fn names(&self) -> &[String] {
        self.tsp.names.all()
    }
}
