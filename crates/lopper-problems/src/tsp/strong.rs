//! The model for solving. A path grows from the first city. It is pruned by the Held-Karp bound,
//! against the cost of a *guide*, which is a good tour that a local search has found.

use super::colocated::Colocated;
use super::one_tree::{Bound, Remainder};
use super::{Heuristic, Tsp, local_search};
use crate::common::trail::Trail;
use lopper::{Cost, Optimise, Problem};
use lopper_model::{Costs, Heuristics, Model, Techniques};

/// Nodes on the guide get no bound while more cities than this are left. Even one spanning tree for
/// each of them would take seconds.
const MOST_BOUNDED_ON_THE_GUIDE: usize = 300;

/// Tours from the first city.
#[derive(Clone, Debug)]
pub(super) struct Strong {
    pub(super) tsp: Tsp,
    is_symmetric: bool,
    pub(super) heuristics: Heuristics,
    /// A good tour, and its cost.
    guide: Option<(Vec<usize>, Cost)>,
    /// Whether tours that cost the same as the guide are wanted too.
    keeps_ties: bool,
    colocated: Option<Colocated>,
    root: PathBound,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct State {
    pub(super) trail: Trail,
    known: PathBound,
}

/// The cost of a path, and the bound on the tours that extend it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct PathBound {
    spent: Cost,
    bound: Bound,
    /// The lower bound on a whole tour. It is never less than that of the parent node.
    least: Cost,
    is_on_guide: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    NoRoad,
    /// Every tour this way costs at least this much, which is too much.
    TooCostly(Cost),
    /// The step would only visit the stops at one place in another order.
    Reordering,
}

/// Adds the bound on the rest of a tour to the cost so far. The sum saturates.
fn with_rest(spent: Cost, rest: f64) -> Cost {
    spent.saturating_add(rest.ceil() as Cost)
}

impl Strong {
    /// Without the heuristic `one-tree`, the bound is a spanning tree with no penalties. If `stop`
    /// returns true, it keeps the guide and the bound that it has so far.
    pub(super) fn new(tsp: Tsp, heuristics: Heuristics, stop: &dyn Fn() -> bool) -> Self {
        let guide =
            heuristics.has(Heuristic::Guide).then(|| local_search::tour(&tsp, stop)).flatten();
        let root = PathBound {
            spent: 0,
            bound: Bound::none(tsp.cities),
            least: Cost::MIN,
            is_on_guide: guide.is_some(),
        };
        let guide = guide.map(|tour| (tsp.tour_cost(&tour), tour)).map(|(cost, tour)| (tour, cost));
        let mut model = Self {
            is_symmetric: tsp.is_symmetric(),
            colocated: heuristics.has(Heuristic::Symmetry).then(|| Colocated::find(&tsp)).flatten(),
            tsp,
            heuristics,
            guide,
            keeps_ties: false,
            root,
        };
        model.root = model.bound_path(&model.start().trail, model.root.clone(), stop);
        model
    }

    /// Whether the bound of a path spans this city.
    fn is_required(&self, trail: &Trail, city: usize) -> bool {
        self.colocated
            .as_ref()
            .map_or(!trail.has(city), |colocated| colocated.is_required(trail, city))
    }

    /// The most that a tour off the guide may cost.
    fn cutoff(&self) -> Option<Cost> {
        self.guide.as_ref().map(|(_, cost)| cost - Cost::from(!self.keeps_ties))
    }

    fn stays_on_guide(&self, state: &State, city: usize) -> bool {
        state.known.is_on_guide
            && self.guide.as_ref().is_some_and(|(tour, _)| tour[state.trail.len()] == city)
    }

    /// Finds the bound of a path, starting from the penalties of its parent.
    fn bound_path(&self, trail: &Trail, known: PathBound, stop: &dyn Fn() -> bool) -> PathBound {
        let (head, cities): (_, Vec<usize>) = (
            trail.head().unwrap_or(0),
            (0..self.tsp.cities).filter(|&it| self.is_required(trail, it)).collect(),
        );
        let tsp = self.colocated.as_ref().map_or(&self.tsp, |colocated| &colocated.relaxed);
        if trail.len() == self.tsp.cities {
            return PathBound { least: self.tsp.tour_cost(&trail.path), ..known };
        } else if cities.is_empty() {
            let home = if head == 0 { 0.0 } else { tsp.length(head, 0) };
            return PathBound { least: known.least.max(with_rest(known.spent, home)), ..known };
        }
        // The guide is followed to its end at once, so that a stopped search has a tour to show.
        let is_root = trail.len() == 1;
        if known.is_on_guide && !is_root && cities.len() > MOST_BOUNDED_ON_THE_GUIDE {
            return PathBound { bound: known.bound.unknown(), ..known };
        }
        let effort = (self.heuristics.has(Heuristic::OneTree) && (is_root || !known.is_on_guide))
            .then_some(is_root);
        let enough = self.cutoff().map(|cutoff| (cutoff - known.spent) as f64);
        let bound = Remainder { tsp, is_symmetric: self.is_symmetric, head, cities, stop }.bound(
            &known.bound,
            enough,
            effort,
        );
        PathBound { least: known.least.max(with_rest(known.spent, bound.rest)), bound, ..known }
    }
}

impl Problem for Strong {
    type State = State;
    type Choice = usize;
    type Candidates = Vec<usize>;
    type Refusal = Refusal;
    type Undo = PathBound;

    fn start(&self) -> State {
        State { trail: Trail::new(self.tsp.cities, Some(0)), known: self.root.clone() }
    }

    fn candidates(&self, state: &State) -> Vec<usize> {
        let head = state.trail.head().unwrap_or(0);
        let penalised_cost = |city| match self.stays_on_guide(state, city) {
            true => f64::NEG_INFINITY,
            false => state.known.bound.exit(&self.tsp, head, city),
        };
        let mut cities: Vec<(f64, usize)> = (0..self.tsp.cities)
            .filter(|&it| !state.trail.has(it))
            .map(|it| (penalised_cost(it), it))
            .collect();
        cities.sort_by(|a, b| a.0.total_cmp(&b.0));
        cities.into_iter().map(|(_, city)| city).collect()
    }

    fn test(&self, state @ State { trail, known }: &State, city: usize) -> Result<(), Refusal> {
        let head = trail.head().unwrap_or(0);
        let is_allowed =
            self.colocated.as_ref().is_none_or(|colocated| colocated.allow(trail, city));
        let rest = match self.is_required(trail, city) {
            _ if !is_allowed && !self.stays_on_guide(state, city) => {
                return Err(Refusal::Reordering);
            }
            _ if trail.len() + 1 == self.tsp.cities => {
                self.tsp.length(head, city) + self.tsp.length(city, 0)
            }
            true => known.bound.by_way_of(&self.tsp, head, city),
            false => self.tsp.length(head, city),
        };
        match with_rest(known.spent, rest).max(known.least) {
            _ if rest == f64::INFINITY => Err(Refusal::NoRoad),
            least
                if self.cutoff().is_some_and(|it| least > it)
                    && !self.stays_on_guide(state, city) =>
            {
                Err(Refusal::TooCostly(least))
            }
            _ => Ok(()),
        }
    }

    fn choose(&self, state: &mut State, city: usize) -> PathBound {
        let spent =
            state.known.spent + self.tsp.road(state.trail.head().unwrap_or(0), city).unwrap_or(0);
        let next = PathBound {
            spent,
            is_on_guide: self.stays_on_guide(state, city),
            ..state.known.clone()
        };
        state.trail.push(city);
        let next = self.bound_path(&state.trail, next, &|| false);
        std::mem::replace(&mut state.known, next)
    }

    fn undo(&self, state: &mut State, _: usize, before: PathBound) {
        state.trail.pop();
        state.known = before;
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
        state.known.least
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
        let mut every = Self { keeps_ties: true, colocated: None, ..self.clone() };
        if self.colocated.is_some() {
            every.root = every.bound_path(&every.start().trail, every.root.clone(), &|| false);
        }
        Some(every)
    }
}
