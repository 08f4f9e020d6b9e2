//! The model for solving. It places one letter at a time, and restores arc consistency after each.

mod beliefs;
mod constructor;
mod describe;
mod domains;
mod index;
mod unsat_core;

pub use constructor::Constructor;

use super::{Crossword, Heuristic};
use crate::common::bits::ones;
use beliefs::{Beliefs, Priors};
use domains::{Domains, Failure, Mark};
use index::{Index, Terms};
use lopper::{Blame, Conflicts, FailureWeights, Failures, Kept, Problem, Restart};
use lopper_model::{Heuristics, Model, Techniques};
use std::sync::{Arc, OnceLock};

/// The number of nodes in the shortest attempt between restarts.
const RESTART_INTERVAL: u64 = 200;

/// How strongly the words' scores guide the search at first. It is multiplied by the decay each
/// time the number of restarts doubles.
const SCORE_WEIGHT: f32 = 4.0;
const SCORE_WEIGHT_DECAY: f32 = 0.75;

/// The share of a square's weight that outlasts a restart.
const WEIGHT_DECAY: f32 = 0.9;

/// A seed or a restart multiplies each letter's probability by up to e to this power.
const NOISE: f32 = 1.5;

/// Chooses a square, and offers the letters that it can still take.
#[derive(Clone, Debug)]
pub struct ByLetter {
    index: Arc<Index>,
    /// The domains after propagation at the root. They and the beliefs are computed on first use,
    /// as an obvious obstacle may make a search needless.
    root: Arc<OnceLock<(Domains, Option<Failure>)>>,
    heuristics: Heuristics,
    beliefs: Arc<OnceLock<Option<Beliefs>>>,
    priors: Arc<OnceLock<Priors>>,
    score_weight: f32,
    /// For each square, its failure weight from earlier attempts.
    weights: FailureWeights,
    restarts: u64,
    /// The attempt that is shown, once that is known.
    last_attempt: OnceLock<Box<Self>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    domains: Domains,
    failure: Option<Failure>,
    /// The square to fill now.
    next: Option<usize>,
    depth: usize,
    conflicts: Kept<Conflicts>,
    /// For each square, the failures that it had a part in.
    failures: Failures,
}

impl ByLetter {
    /// Builds the model with the given heuristics.
    pub fn new(crossword: Crossword, heuristics: Heuristics) -> Self {
        Self::on(Index::new(crossword.0), heuristics)
    }

    fn on(index: Index, heuristics: Heuristics) -> Self {
        let weights = FailureWeights::new(index.crossings.len());
        Self {
            index: Arc::new(index),
            root: Arc::default(),
            heuristics,
            beliefs: Arc::default(),
            priors: Arc::default(),
            score_weight: SCORE_WEIGHT,
            weights,
            restarts: 0,
            last_attempt: OnceLock::new(),
        }
    }

    /// The model of some slots, under other terms.
    fn part(&self, slots: Vec<usize>, terms: Terms) -> Self {
        let index = Index { terms: Arc::new(terms), ..self.index.only(slots) };
        let (priors, score_weight) = (Arc::clone(&self.priors), self.score_weight);
        Self { priors, score_weight, ..Self::on(index, self.heuristics) }
    }

    fn with_score_weight(&self, score_weight: f32) -> Self {
        Self { beliefs: Arc::default(), priors: Arc::default(), score_weight, ..self.clone() }
    }

    fn root(&self) -> &(Domains, Option<Failure>) {
        self.root.get_or_init(|| Domains::new(&self.index))
    }

    fn beliefs(&self) -> Option<&Beliefs> {
        let priors = || beliefs::priors(&self.index.puzzle.list, self.score_weight);
        let first = || {
            let (domains, failure) = self.root();
            (self.heuristics.has(Heuristic::Likeliest) && failure.is_none()).then(|| {
                Beliefs::new(&self.index, domains, Arc::clone(self.priors.get_or_init(priors)))
            })
        };
        self.beliefs.get_or_init(first).as_ref()
    }

    /// Picks the slot with the fewest words for its weight, and in it the square whose crossing
    /// slot is best by the same measure. This is the dom/wdeg rule of Boussemart, Hemery, Lecoutre
    /// and Sais.
    fn next_square(&self, domains: &Domains) -> Option<usize> {
        let (index, slots) = (&*self.index, &self.index.puzzle.slots);
        let open = |slot: usize| {
            slots[slot].squares.iter().copied().filter(|&square| domains.is_open(square))
        };
        let mut unfilled = index.slots.iter().copied().filter(|&slot| domains.slots[slot].size > 1);
        if !self.heuristics.has(Heuristic::Fewest) {
            return open(unfilled.next()?).next();
        }
        // A square that nothing crosses cannot fail, so it comes last.
        let weight = |square: usize| match index.crossings[square] {
            [Some(_), Some(_)] => self.weights[square],
            _ => 1e-6,
        };
        let mut ratio = vec![1.0; slots.len()];
        for slot in unfilled.clone() {
            ratio[slot] = domains.slots[slot].size as f32 / open(slot).map(weight).sum::<f32>();
        }
        let both = |square: usize| -> f32 {
            index.crossings[square].iter().map(|it| it.map_or(1e9, |it| ratio[it.0])).product()
        };
        let slot = unfilled.min_by(|&a, &b| ratio[a].total_cmp(&ratio[b]))?;
        open(slot).min_by(|&a, &b| both(a).total_cmp(&both(b)))
    }
}

impl Problem for ByLetter {
    type State = State;
    type Choice = u8;
    type Candidates = Vec<u8>;
    type Refusal = ();
    /// The square, and the domains before it was filled.
    type Undo = (usize, Mark);

    fn start(&self) -> State {
        let (domains, failure) = self.root().clone();
        let next = failure.is_none().then(|| self.next_square(&domains)).flatten();
        State {
            domains,
            failure,
            next,
            depth: 0,
            conflicts: Kept::default(),
            failures: Failures::default(),
        }
    }

    fn candidates(&self, state: &State) -> Vec<u8> {
        let Some(square) = state.next else { return Vec::new() };
        let (puzzle, letters) = (&self.index.puzzle, state.domains.letters[square]);
        let mut marginal =
            self.beliefs().map_or([1.0; _], |it| it.of(&self.index, &state.domains, square));
        let is_plain = self.restarts == 0 && puzzle.seed == 0;
        // A refill keeps as many of the old letters as it can.
        if is_plain
            || !puzzle.task.refill.is_empty()
                && self.index.terms.least.is_none()
                && self.restarts < 4
        {
            puzzle.before[square].inspect(|&code| marginal[usize::from(code)] = f32::MAX);
        } else {
            let mut rng = fastrand::Rng::with_seed(puzzle.seed);
            rng.seed(rng.clone().u64(..) ^ (self.restarts << 16 | square as u64));
            marginal
                .iter_mut()
                .take(puzzle.list.alphabet.codes())
                .for_each(|own| *own *= (NOISE * rng.f32()).exp());
        }
        let mut letters: Vec<u8> = ones(letters).map(|letter| letter as u8).collect();
        letters.sort_by(|&a, &b| marginal[usize::from(b)].total_cmp(&marginal[usize::from(a)]));
        letters
    }

    fn test(&self, _: &State, _: u8) -> Result<(), ()> {
        Ok(())
    }

    fn choose(&self, state: &mut State, letter: u8) -> (usize, Mark) {
        let (square, mark) =
            (state.next.expect("a square that had candidates"), state.domains.mark());
        let record_failure = &mut |square: usize| state.failures.record(square);
        state.failure = state
            .domains
            .write(&self.index, (square, letter), Blame::of(state.depth), record_failure)
            .err();
        state.next = state.failure.is_none().then(|| self.next_square(&state.domains)).flatten();
        state.depth += 1;
        (square, mark)
    }

    fn undo(&self, state: &mut State, _: u8, (square, mark): (usize, Mark)) {
        state.domains.go_back(mark);
        (state.next, state.failure, state.depth) = (Some(square), None, state.depth - 1);
    }

    fn is_solution(&self, state: &State) -> bool {
        state.next.is_none() && state.failure.is_none() && self.index.puzzle.repeated.is_none()
    }

    fn backjumps(&self, state: &mut State) -> bool {
        let of = |slot: usize| state.domains.slots[slot].blame;
        let blame = match (state.failure, state.next) {
            (Some(Failure::NoWord(slot)), _) => of(slot),
            (Some(Failure::SameWord([slot, duplicate])), _) => of(slot) | of(duplicate),
            // Either slot alone rules out the letters that were not offered.
            (None, Some(square)) => self.index.crossings[square]
                .iter()
                .flatten()
                .next()
                .map_or(Blame::ALL, |it| of(it.0)),
            (Some(Failure::TooPoor), _) | (None, None) => Blame::ALL,
        };
        self.heuristics.has(Heuristic::Backjump) && state.conflicts.backjumps(state.depth, || blame)
    }
}

impl Restart for ByLetter {
    fn revised(&self, abandoned: &State) -> Self {
        let weights = self.weights.revised(&abandoned.failures, WEIGHT_DECAY, |count| count);
        let restarts = self.restarts + 1;
        // The harder a grid is to fill, the less the scores of words should count.
        let is_relaxed =
            restarts.is_power_of_two() && self.index.puzzle.list.range_of_scores().is_some();
        let model = match is_relaxed {
            true => self.with_score_weight(self.score_weight * SCORE_WEIGHT_DECAY),
            false => self.clone(),
        };
        Self { weights, restarts, last_attempt: OnceLock::new(), ..model }
    }
}

impl Model for ByLetter {
    fn techniques(&self) -> Techniques<Self> {
        Techniques {
            restarts: self
                .heuristics
                .has(Heuristic::Restarts)
                .then_some(|search| search.first_with_restarts(RESTART_INTERVAL)),
            ..Techniques::default()
        }
    }

    fn is_solution_state(&self, state: &State) -> bool {
        state.next.is_none() && state.failure.is_none()
    }

    fn last_attempt(&self) -> Option<Self> {
        let restart = self.techniques().restarts?;
        let search = || Box::new(restart(lopper_model::unseen(self)).value.problem);
        Some((**self.last_attempt.get_or_init(search)).clone())
    }
}
