//! The search: choose a variable and a value, and then infer as much as the heuristics say.

mod answer;
mod backjump;
mod conflict;
mod describe;
mod draw;
mod neighbourhood;
mod restart;
mod set_up;
mod steps;
mod tasks;
mod values;
mod variables;

pub(crate) use steps::{Step, Steps};

use crate::csp::Csp;
use crate::graph::Graph;
use crate::network::{Agenda, Network, Precedence};
use crate::store::{Atom, Cause, Failure, LARGEST, Side, Sign, Store, Var};
use crate::textbook::{Rules, Witness};
use backjump::Blames;
use lopper::{Cost, Failures, Kept, Optimise, Problem};
use lopper_model::{Costs, Heuristics, Model, Techniques};
use restart::Learnt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use values::Candidates;
use variables::Schedule;

lopper_model::heuristics! {
    Fewest "fewest": "Minimum remaining values: assign the variable that has the fewest values left.",
    Degree "degree": "Among equals, assign the variable with the most constraints on unassigned variables.",
    LeastConstraining "least-constraining": "Try first the value that rules out the fewest values of other variables.",
    Forward "forward": "Forward checking: after an assignment, remove the values that conflict with it.",
    Arcs "arcs": "Keep every arc consistent, with AC-3.",
    Bounds "bounds": "Give each constraint a propagator of its own, and divide a domain in two at each step.",
    Restarts "restarts": "Restart now and then, and begin with the variables that have failed most.",
    Backjump "backjump": "After a dead end, jump back to the last assignment that helped to cause it.",
}

/// Counting degrees, trying values ahead and tracing blame take more time than they save. Propagators do all
/// that the textbook's inference does.
pub(crate) fn for_solving() -> Heuristics {
    use Heuristic::{Arcs, Backjump, Degree, Forward, LeastConstraining};
    [Degree, LeastConstraining, Forward, Arcs, Backjump]
        .into_iter()
        .fold(Heuristic::ALL, Heuristics::but)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Guess(Atom),
    /// The opposite of the guess before it, below which all has been searched.
    Refute(Atom),
    /// Goes on with a propagation that has paused.
    Resume,
    /// Begins each task as early as it can. Later choices cover that too, so only a neighbourhood offers it.
    Hasten,
}

impl Choice {
    fn atom(self) -> Option<Atom> {
        match self {
            Self::Guess(atom) | Self::Refute(atom) => Some(atom),
            Self::Resume | Self::Hasten => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Refusal {
    NotInDomain,
    /// A rule of the textbook's search.
    Breaks(usize),
    /// It could only complete the last solution in another way.
    Repeats,
}

/// How inference ended at a node. `Ok(false)` is a pause.
type Inferred = Result<bool, Failure>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State {
    store: Store,
    agenda: Agenda,
    inferred: Inferred,
    /// The place in the schedule of the first variable that is open.
    first_open: usize,
    path: Vec<Choice>,
    blames: Blames,
    failures: Failures,
    /// Whether the search has only backtracked since its last solution.
    has_just_solved: Kept<bool>,
}

pub(crate) struct Undo {
    entailed: usize,
    first_open: usize,
    was_settled: bool,
}

impl State {
    #[inline]
    fn open_level(&mut self) -> Undo {
        self.store.open_level();
        Undo {
            entailed: self.agenda.mark(),
            first_open: self.first_open,
            was_settled: self.inferred == Ok(true),
        }
    }
}

/// A model as propagators.
struct Propagation {
    network: Arc<Network>,
    cost: Option<Side>,
    precedences: Vec<Precedence>,
}

#[derive(Clone)]
enum Method {
    Textbook(Arc<Rules>),
    Propagation(Arc<Propagation>),
}

#[derive(Clone)]
pub(crate) struct Labelling {
    csp: Arc<Csp>,
    method: Method,
    graph: Arc<Graph>,
    schedule: Arc<Schedule>,
    heuristics: Heuristics,
    /// Whether it minimises the objective. Otherwise it only satisfies its constraints.
    optimises: bool,
    /// Whether it completes each solution in only one way.
    skips_repeats: bool,
    /// The choices that it begins with.
    given: Arc<[Atom]>,
    root: Arc<State>,
    learnt: Learnt,
    /// For choices at random.
    pub seed: u64,
    /// Counts the nodes that fail, if someone wants to know.
    pub dead_ends: Option<Arc<AtomicU64>>,
}

impl Labelling {
    #[inline(always)]
    fn has(&self, heuristic: Heuristic) -> bool {
        self.heuristics.has(heuristic)
    }

    /// Whether the search has yet to decide a variable.
    #[inline(always)]
    fn is_open(&self, var: Var, store: &Store) -> bool {
        match self.method {
            Method::Textbook(_) => !store.is_assigned(var),
            Method::Propagation(_) => !store.is_fixed(var),
        }
    }

    /// The textbook's inference at the root, or after a choice.
    fn infer(
        &self,
        rules: &Rules,
        choice: Option<Atom>,
        store: &mut Store,
        witness: Witness,
    ) -> Result<(), Failure> {
        let touched = match choice {
            Some(atom) => {
                let made = if atom.sign == Sign::Equal {
                    store.assign(atom.var(), atom.value)
                } else {
                    store.apply(atom)
                };
                made.map_err(|it| store.failure(it))?;
                self.graph.touching[atom.var()].to_vec()
            }
            None => rules.check_constants().map(|()| rules.all().collect())?,
        };
        if self.has(Heuristic::Arcs) {
            rules.make_consistent(rules.arcs(touched, store), store, witness)
        } else if self.has(Heuristic::Forward) {
            rules.look_ahead(touched, store, witness)
        } else {
            Ok(())
        }
    }

    /// Propagates a choice, and the ceiling, and then what earlier attempts ruled out.
    #[inline]
    fn propagate(
        &self,
        own: &Propagation,
        choice: Choice,
        ceiling: Option<Cost>,
        state: &mut State,
    ) -> Inferred {
        let State { store, agenda, .. } = state;
        let made = match choice {
            Choice::Guess(atom) | Choice::Refute(atom) => store.apply(atom),
            Choice::Hasten => self.schedule.tasks.hasten(store),
            Choice::Resume => Ok(()),
        };
        made.map_err(|it| store.failure(it))?;
        if let Some((cost, ceiling)) = own.cost.zip(ceiling) {
            store.cause = Cause::CEILING;
            let ceiling = ceiling.clamp((-2 * LARGEST).into(), LARGEST.into()) as i64;
            store.set_upper(cost, ceiling).map_err(|it| store.failure(it))?;
        }
        if state.inferred == Ok(false) {
            own.network.wake_all(store, agenda);
        }
        while own.network.propagate(store, agenda)? {
            self.learnt.apply_nogoods(store).map_err(|it| store.failure(it))?;
            if !store.has_changes() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    fn make(
        &self,
        state: &mut State,
        choice: Choice,
        ceiling: Option<Cost>,
        witness: Witness,
    ) -> Undo {
        let undo = state.open_level();
        let inferred = match &self.method {
            Method::Textbook(rules) => {
                self.infer(rules, choice.atom(), &mut state.store, witness).map(|()| true)
            }
            Method::Propagation(own) => self.propagate(own, choice, ceiling, state),
        };
        self.settle(state, inferred);
        if self.has(Heuristic::Backjump) {
            state.blames.trace(&mut state.store, &self.graph, choice.atom(), state.path.len());
        }
        state.path.push(choice);
        *state.has_just_solved = false;
        undo
    }

    /// Notes how inference has ended.
    #[inline]
    fn settle(&self, state: &mut State, inferred: Inferred) {
        state.store.settle();
        state.inferred = inferred;
        let Err(Failure { cause, .. }) = inferred else {
            let decided = self.schedule.order[state.first_open..]
                .iter()
                .take_while(|&&it| !self.is_open(it, &state.store));
            state.first_open += decided.count();
            return;
        };
        self.dead_ends.iter().for_each(|count| _ = count.fetch_add(1, Ordering::Relaxed));
        if let Some(constraint) = cause.constraint().filter(|_| self.has(Heuristic::Restarts)) {
            state.failures.record(constraint);
        }
    }
}

impl Problem for Labelling {
    type State = State;
    type Choice = Choice;
    type Candidates = Candidates;
    type Refusal = Refusal;
    type Undo = Undo;

    fn start(&self) -> State {
        (*self.root).clone()
    }

    fn candidates(&self, state: &State) -> Candidates {
        match (state.inferred, self.given.get(state.path.len())) {
            (Err(_), _) => Candidates::default(),
            (_, Some(&atom)) => Candidates::of(vec![Choice::Guess(atom)]),
            (Ok(false), _) => Candidates::of(vec![Choice::Resume]),
            _ => self.branch(state).unwrap_or_default(),
        }
    }

    fn test(&self, state: &State, choice: Choice) -> Result<(), Refusal> {
        let Some(atom) = choice.atom() else { return Ok(()) };
        match &self.method {
            _ if state.store.entails(!atom) => Err(Refusal::NotInDomain),
            _ if *state.has_just_solved && state.first_open >= self.schedule.hidden_from => {
                Err(Refusal::Repeats)
            }
            Method::Textbook(rules) if atom.sign == Sign::Equal => rules
                .broken_by(atom.var(), atom.value, &state.store)
                .map_or(Ok(()), |it| Err(Refusal::Breaks(it))),
            _ => Ok(()),
        }
    }

    fn choose(&self, state: &mut State, choice: Choice) -> Undo {
        self.make(state, choice, None, None)
    }

    fn choose_within(&self, state: &mut State, choice: Choice, ceiling: Cost) -> Undo {
        self.make(state, choice, Some(ceiling), None)
    }

    /// A node that has failed has no candidates, so the parent had not.
    fn undo(&self, state: &mut State, _: Choice, undo: Undo) {
        *state.has_just_solved |= self.skips_repeats && self.is_solution(state);
        state.store.undo();
        state.agenda.undo(undo.entailed);
        state.path.pop();
        state.blames.undo(state.path.len());
        (state.first_open, state.inferred) = (undo.first_open, Ok(undo.was_settled));
    }

    fn is_solution(&self, state: &State) -> bool {
        state.first_open == self.schedule.order.len()
            && state.inferred == Ok(true)
            && state.path.len() >= self.given.len()
    }

    fn backjumps(&self, state: &mut State) -> bool {
        self.has(Heuristic::Backjump) && self.jumps(state)
    }
}

impl Optimise for Labelling {
    fn cost(&self, solution: &State) -> Cost {
        self.lower_bound(solution)
    }

    fn lower_bound(&self, State { store, .. }: &State) -> Cost {
        let least = match &self.method {
            Method::Propagation(own) => own.cost.map(|cost| store.lower(cost)),
            Method::Textbook(_) => self.csp.objective.as_ref().map(|it| it.cost.bounds(store).0),
        };
        least.unwrap_or(0).into()
    }
}

impl Model for Labelling {
    fn techniques(&self) -> Techniques<Self> {
        let restarts = self.has(Heuristic::Restarts);
        Techniques {
            costs: self.optimises.then(Costs::default),
            restarts: (restarts && !self.optimises).then_some(|search| {
                let interval = search.problem().interval();
                search.first_with_restarts(interval)
            }),
            improves: (restarts && self.optimises).then_some(|search, better| {
                let interval = search.problem().interval();
                search.best_with_restarts(interval, better).map(|best| (best.solution, best.bound))
            }),
            only_backtracks: self.skips_repeats,
            ..Techniques::default()
        }
    }

    fn with_every_solution(&self) -> Option<Self> {
        self.schedule.is_loose.then(|| Self { skips_repeats: true, ..self.clone() })
    }

    fn last_attempt(&self) -> Option<Self> {
        self.has(Heuristic::Restarts).then(|| self.as_last_attempted())
    }

    fn is_solution_state(&self, state: &State) -> bool {
        self.is_solution(state)
    }
}
