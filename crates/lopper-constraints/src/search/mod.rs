//! The search: choose a variable and a value, and then propagate as much as the heuristics say.

mod answer;
mod conflict;
mod descent;
mod describe;
mod ordering;

pub(crate) use descent::Descent;

use crate::constraint::{Constraint, Strength};
use crate::csp::Csp;
use crate::network::{Failure, Network, Queue};
use crate::store::{Store, Var, WIDEST_BIT_SET};
use lopper::{Cost, FailureWeights, Failures, Kept, Optimise, Problem, Restart, Search};
use lopper_model::{Costs, Heuristics, Model, Techniques};
use std::sync::Arc;

lopper_model::heuristics! {
    Fewest "fewest": "Minimum remaining values: assign the variable that has the fewest values left.",
    Degree "degree": "Among equals, assign the variable with the most constraints on unassigned variables.",
    LeastConstraining "least-constraining": "Try first the value that rules out the fewest values of other variables.",
    Forward "forward": "Forward checking: after an assignment, remove the values that conflict with it.",
    Arcs "arcs": "Keep every arc consistent, with AC-3.",
    Bounds "bounds": "Narrow bounds through every constraint, pass over variables that have one value left, and halve a wide domain.",
    Restarts "restarts": "Restart now and then, and begin with the variables that have failed most.",
}

const RESTART_INTERVAL: u64 = 500;

/// The most tries that go into finding the attempt that is to be shown.
const UNSEEN_TRIES: u64 = 1_000_000;

/// A variable is to take a value from `low` to `high`. Unless a domain is halved, the two are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    var: Var,
    low: i64,
    high: i64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Refusal {
    NotInDomain,
    /// A constraint, by its place in the network, and a variable that the value conflicts with.
    Breaks(usize, Var),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State {
    store: Store,
    /// If propagation has failed, the node is a dead end.
    failure: Option<Failure>,
    failures: Failures,
    queue: Kept<Queue>,
}

#[derive(Clone)]
pub(crate) struct Labelling {
    csp: Arc<Csp>,
    network: Arc<Network>,
    heuristics: Heuristics,
    /// Whether it minimises the objective. Otherwise it only satisfies its constraints.
    optimises: bool,
    root: Arc<State>,
    weights: FailureWeights,
    /// An earlier solution, whose values are tried first.
    guide: Option<Arc<Store>>,
}

const FORWARD: Strength =
    Strength { waits_for_assignments: true, narrows: false, most_tuples: [WIDEST_BIT_SET, 0] };

impl Labelling {
    pub fn new(csp: &Arc<Csp>, heuristics: Heuristics) -> Self {
        Self {
            optimises: csp.objective.is_some(),
            ..Self::satisfying(csp, csp.constraints.clone(), heuristics)
        }
    }

    fn satisfying(
        csp: &Arc<Csp>,
        constraints: Vec<Arc<Constraint>>,
        heuristics: Heuristics,
    ) -> Self {
        let (failures, queue) = Default::default();
        let mut root = State { store: csp.domains.clone(), failure: None, failures, queue };
        let network = Arc::new(Network::new(csp.names.len(), constraints));
        let (csp, weights) = (csp.clone(), FailureWeights::new(csp.names.len()));
        let model = Self {
            csp,
            network,
            heuristics,
            optimises: false,
            root: Arc::new(root.clone()),
            weights,
            guide: None,
        };
        let (strength, State { store, queue, .. }) = (model.strength(), &mut root);
        let fixed = Vec::from_iter(store.variables().filter(|&var| store.is_fixed(var)));
        store.events.extend(fixed.into_iter().map(|var| (var, true)));
        let revised = model.network.revise_all(strength, store);
        let propagate = |()| {
            if model.propagates() {
                model.network.propagate(strength, store, queue)
            } else {
                Ok(())
            }
        };
        root.failure = revised.and_then(propagate).err();
        root.store.settle();
        Self { root: Arc::new(root), ..model }
    }

    fn has(&self, heuristic: Heuristic) -> bool {
        self.heuristics.has(heuristic)
    }

    fn propagates(&self) -> bool {
        self.has(Heuristic::Arcs) || self.has(Heuristic::Bounds)
    }

    /// Beside bounds, arcs are revised only where that is quick.
    fn strength(&self) -> Strength {
        let narrows = self.has(Heuristic::Bounds);
        let most_tuples = match (narrows, self.has(Heuristic::Arcs)) {
            (true, true) => [256, 256],
            (true, false) => [256, 0],
            (false, true) => [WIDEST_BIT_SET, 1_000_000],
            (false, false) if self.has(Heuristic::Forward) => return FORWARD,
            (false, false) => return Strength { most_tuples: [0; 2], ..FORWARD },
        };
        Strength { waits_for_assignments: false, narrows, most_tuples }
    }

    /// Whether the search has yet to decide a variable.
    fn is_open(&self, var: Var, store: &Store) -> bool {
        if self.has(Heuristic::Bounds) { !store.is_fixed(var) } else { !store.is_assigned(var) }
    }

    fn make(
        &self,
        Choice { var, low, high }: Choice,
        State { store, queue, .. }: &mut State,
    ) -> Result<(), Failure> {
        // A candidate is in the domain, so this cannot fail.
        let _ = if low == high { store.assign(var, low) } else { store.restrict(var, low, high) };
        match self.propagates() {
            true => self.network.propagate(self.strength(), store, queue),
            false if low == high && self.has(Heuristic::Forward) => {
                self.network.look_ahead(var, FORWARD, store)
            }
            false => Ok(()),
        }
    }
}

impl Problem for Labelling {
    type State = State;
    type Choice = Choice;
    type Candidates = Vec<Choice>;
    type Refusal = Refusal;
    type Undo = usize;

    fn start(&self) -> State {
        (*self.root).clone()
    }

    fn candidates(&self, state: &State) -> Vec<Choice> {
        self.next_variable(state).map_or(Vec::new(), |var| self.choices(var, &state.store))
    }

    /// Propagation leaves no value that this would refuse, unless a domain is too wide to filter.
    fn test(
        &self,
        State { store, .. }: &State,
        Choice { var, low, high }: Choice,
    ) -> Result<(), Refusal> {
        if low == high && !store.has(var, low) {
            return Err(Refusal::NotInDomain);
        } else if low < high || self.has(Heuristic::Bounds) {
            return Ok(());
        }
        let broken = |&place: &usize| {
            self.network.constraints[place]
                .conflict(var, low, store)
                .map(|other| Refusal::Breaks(place, other))
        };
        self.network.touching[var].iter().find_map(broken).map_or(Ok(()), Err)
    }

    fn choose(&self, state: &mut State, choice: Choice) -> usize {
        let mark = state.store.mark();
        state.failure = self.make(choice, state).err();
        state.store.events.clear();
        if let Some(failure) = state.failure.filter(|_| self.has(Heuristic::Restarts)) {
            let scope = &self.network.constraints[failure.constraint].scope;
            scope.iter().for_each(|&var| state.failures.record(var));
        }
        mark
    }

    /// A node that has failed has no candidates, so the parent had not.
    fn undo(&self, state: &mut State, _: Choice, mark: usize) {
        state.store.undo(mark);
        state.failure = None;
    }

    fn is_solution(&self, State { store, failure, .. }: &State) -> bool {
        failure.is_none() && !store.variables().rev().any(|var| self.is_open(var, store))
    }
}

impl Optimise for Labelling {
    fn cost(&self, solution: &State) -> Cost {
        self.lower_bound(solution)
    }

    fn lower_bound(&self, state: &State) -> Cost {
        self.csp.objective.as_ref().map_or(0, |it| it.cost.bounds(&state.store).0.into())
    }
}

impl Restart for Labelling {
    fn revised(&self, abandoned: &State) -> Self {
        Self {
            weights: self.weights.revised(&abandoned.failures, 0.9, |count| count),
            ..self.clone()
        }
    }
}

impl Model for Labelling {
    fn techniques(&self) -> Techniques<Self> {
        let restarts = self.has(Heuristic::Restarts) && !self.optimises;
        Techniques {
            costs: self.optimises.then(Costs::default),
            restarts: restarts.then_some(|search| search.first_with_restarts(RESTART_INTERVAL)),
            ..Techniques::default()
        }
    }

    fn last_attempt(&self) -> Option<Self> {
        Some(
            (self.techniques().restarts?)(Search::new(self).node_limit(UNSEEN_TRIES)).value.problem,
        )
    }

    fn is_solution_state(&self, state: &State) -> bool {
        self.is_solution(state)
    }
}

/// Counting degrees and trying values ahead take more time than they save.
pub(crate) fn for_solving(all: Heuristics) -> Heuristics {
    all.but(Heuristic::Degree).but(Heuristic::LeastConstraining)
}
