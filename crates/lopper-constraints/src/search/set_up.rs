//! Makes a search from a model and some heuristics.

use super::backjump::Blames;
use super::restart::Learnt;
use super::tasks::Tasks;
use super::variables::Schedule;
use super::{Choice, Heuristic, Labelling, Method, Propagation, State};
use crate::compile::compile;
use crate::csp::Csp;
use crate::graph::Graph;
use crate::network::Built;
use crate::plan::{Compiled, Phase};
use crate::store::{Atom, Failure, Store, Var};
use crate::textbook::Rules;
use lopper_model::{Error, Heuristics};
use std::sync::Arc;

impl State {
    fn at_the_root(store: Store) -> Self {
        let (agenda, first_open, path, failures, has_just_solved) = Default::default();
        Self {
            store,
            agenda,
            inferred: Ok(false),
            first_open,
            path,
            blames: Blames::default(),
            failures,
            has_just_solved,
        }
    }
}

impl Labelling {
    /// The search of a model that was written as text.
    pub fn new(csp: &Arc<Csp>, heuristics: Heuristics) -> Result<Self, Error> {
        if heuristics.has(Heuristic::Bounds) {
            return Ok(Self::propagating(
                csp,
                compile(csp, 0..csp.relations.len(), true),
                heuristics,
            ));
        }
        let rules = Arc::new(Rules::new(csp)?);
        let (schedule, graph) = (
            Schedule::new(vec![Phase::free(csp.domains.variables())], Vec::new()),
            rules.graph.clone(),
        );
        let model =
            Self::unbegun(csp, Method::Textbook(rules.clone()), graph, schedule, heuristics);
        let mut root = State::at_the_root(csp.domains.clone());
        let inferred = model.infer(&rules, None, &mut root.store, None);
        Ok(model.begun_at(root, inferred.map(|()| true)))
    }

    pub fn propagating(csp: &Arc<Csp>, compiled: Compiled, heuristics: Heuristics) -> Self {
        let Compiled { built, cost, mut phases, hints, own, hidden, is_loose, .. } = compiled;
        let Built { network, store, failure, scopes, precedences, disjunctions } = built;
        let graph = Arc::new(Graph::new(csp.sources.len(), store.variables().end, &scopes));
        // An order that is only implied can be false where it holds, so a solution would come twice.
        let orders_tasks = heuristics.has(Heuristic::Restarts) && (!is_loose || cost.is_some());
        let tasks = Tasks::new(if orders_tasks { disjunctions } else { Vec::new() });
        let is_cost = |var: &Var| cost.is_some_and(|it| it.var() == *var);
        let (mut decisions, is_annotated) =
            (Vec::from_iter(phases.iter().flat_map(|it| it.variables.clone())), !phases.is_empty());
        if !is_annotated {
            decisions.clone_from(&own);
        }
        decisions.retain(|var| !is_cost(var));
        let asked = phases.iter().map(|it| it.variables.len()).sum();
        let with_tasks = asked..asked + if tasks.count() > 0 { own.len() } else { 0 };
        phases.push(Phase::free(own.into_iter().filter(|var| !is_cost(var))));
        phases.push(Phase::free(cost.map(|it| it.var())));
        let schedule = Schedule {
            decisions,
            is_annotated,
            is_loose,
            tasks,
            with_tasks,
            ..Schedule::new(phases, hidden)
        };
        let own = Arc::new(Propagation { network, cost, precedences });
        let mut model = Self::unbegun(csp, Method::Propagation(own), graph, schedule, heuristics);
        model.optimises = cost.is_some();
        model.learnt.hint(&hints);
        model.propagated(State::at_the_root(store), failure)
    }

    /// The same search from another root, where everything is propagated afresh.
    pub(super) fn propagated(self, mut root: State, failure: Option<Failure>) -> Self {
        let inferred = match (&self.method, failure) {
            (_, Some(failure)) => Err(failure),
            (Method::Propagation(own), None) => {
                self.propagate(own, Choice::Resume, None, &mut root)
            }
            (Method::Textbook(_), None) => root.inferred,
        };
        self.begun_at(root, inferred)
    }

    fn unbegun(
        csp: &Arc<Csp>,
        method: Method,
        graph: Arc<Graph>,
        schedule: Schedule,
        heuristics: Heuristics,
    ) -> Self {
        let (skips_repeats, given, seed, dead_ends) = Default::default();
        Self {
            learnt: Learnt::new(&graph, heuristics.has(Heuristic::Restarts) || csp.is_flat),
            root: Arc::new(State::at_the_root(Store::default())),
            optimises: csp.objective.is_some(),
            schedule: Arc::new(schedule),
            csp: csp.clone(),
            method,
            graph,
            heuristics,
            skips_repeats,
            given,
            seed,
            dead_ends,
        }
    }

    fn begun_at(self, mut root: State, inferred: super::Inferred) -> Self {
        self.settle(&mut root, inferred);
        root.store.journal = self.has(Heuristic::Backjump).then(Vec::new);
        Self { root: Arc::new(root), ..self }
    }

    /// The same search, which begins with these choices.
    pub fn given(self, given: &[Atom]) -> Self {
        Self { given: given.into(), ..self }
    }

    /// Its variables and its propagators, with those that the solver has added.
    pub fn size(&self) -> [usize; 2] {
        let propagators =
            if let Method::Propagation(own) = &self.method { own.network.propagators() } else { 0 };
        [self.root.store.variables().end, propagators]
    }
}
