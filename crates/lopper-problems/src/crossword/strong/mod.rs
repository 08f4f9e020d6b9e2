//! A letter at a time, with all that follows from each worked out at once.

mod domains;
mod fault;
mod index;
mod odds;
mod wording;

use super::Crossword;
use crate::bits::ones;
use crate::crossword::Heuristic;
use domains::{Domains, Failure, Mark};
use index::Index;
use lopper::{Blame, Conflicts, FailureWeights, Failures, Kept, Problem, Restart};
use lopper_model::Heuristics;
use odds::Beliefs;
use std::sync::{Arc, OnceLock};

/// The tries of the shortest attempt.
const RESTART_INTERVAL: u64 = 200;

/// How much a score counts at first, and the share of that which is left each time the restarts
/// double.
const TASTE: f32 = 4.0;
const TASTE_KEPT: f32 = 0.75;

/// The share of a square's weight that outlasts a restart.
const WEIGHT_KEPT: f32 = 0.9;

/// A seed or a restart scales each letter's odds by up to e to this power.
const NOISE: f32 = 1.5;

/// Chooses a square, and offers the letters that it can still take.
#[derive(Clone, Debug)]
pub struct ByLetter {
    index: Arc<Index>,
    /// This and the beliefs wait for a search, as a plain obstacle may make it needless.
    root: Arc<OnceLock<(Domains, Option<Failure>)>>,
    heuristics: Heuristics,
    beliefs: Arc<OnceLock<Option<Beliefs>>>,
    taste: f32,
    /// For each square, how much it had to do with the failures of earlier attempts.
    weights: FailureWeights,
    restarts: u64,
    /// The attempt that is shown, once that is known.
    last_attempt: OnceLock<Box<Self>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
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
    /// It can use `fewest`, `likeliest`, `backjump` and `restarts`.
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
            taste: TASTE,
            weights,
            restarts: 0,
            last_attempt: OnceLock::new(),
        }
    }

    fn root(&self) -> &(Domains, Option<Failure>) {
        self.root.get_or_init(|| Domains::new(&self.index))
    }

    fn beliefs(&self) -> Option<&Beliefs> {
        let first = || {
            let (domains, failure) = self.root();
            (self.heuristics.has(Heuristic::Likeliest) && failure.is_none())
                .then(|| Beliefs::new(&self.index, domains, self.taste))
        };
        self.beliefs.get_or_init(first).as_ref()
    }

    /// In the slot with the fewest words for its weight, the square where the same holds of the
    /// crossing. This is the dom/wdeg rule of Boussemart, Hemery, Lecoutre and Sais.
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
        let mut room = vec![1.0; slots.len()];
        for slot in unfilled.clone() {
            room[slot] = domains.slots[slot].size as f32 / open(slot).map(weight).sum::<f32>();
        }
        let both = |square: usize| -> f32 {
            index.crossings[square].iter().map(|it| it.map_or(1e9, |it| room[it.0])).product()
        };
        let slot = unfilled.min_by(|&a, &b| room[a].total_cmp(&room[b]))?;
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
        let mut odds =
            self.beliefs().map_or([1.0; _], |it| it.of(&self.index, &state.domains, square));
        let is_plain = self.restarts == 0 && puzzle.seed == 0;
        if is_plain {
            puzzle.before[square].inspect(|&code| odds[usize::from(code)] = f32::MAX);
        } else {
            let mut rng = fastrand::Rng::with_seed(puzzle.seed);
            rng.seed(rng.clone().u64(..) ^ (self.restarts << 16 | square as u64));
            odds.iter_mut()
                .take(puzzle.list.alphabet.codes())
                .for_each(|own| *own *= (NOISE * rng.f32()).exp());
        }
        let mut letters: Vec<u8> = ones(letters).map(|letter| letter as u8).collect();
        letters.sort_by(|&a, &b| odds[usize::from(b)].total_cmp(&odds[usize::from(a)]));
        letters
    }

    fn test(&self, _: &State, _: u8) -> Result<(), ()> {
        Ok(())
    }

    fn choose(&self, state: &mut State, letter: u8) -> (usize, Mark) {
        let (square, mark) =
            (state.next.expect("a square that had candidates"), state.domains.mark());
        let accuse = &mut |square: usize| state.failures.record(square);
        state.failure = state
            .domains
            .write(&self.index, (square, letter), Blame::of(state.depth), accuse)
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
            (Some(Failure::SameWord([slot, twin])), _) => of(slot) | of(twin),
            // Either slot alone rules out the letters that were not offered.
            (None, Some(square)) => self.index.crossings[square]
                .iter()
                .flatten()
                .next()
                .map_or(Blame::ALL, |it| of(it.0)),
            (None, None) => Blame::ALL,
        };
        self.heuristics.has(Heuristic::Backjump) && state.conflicts.backjumps(state.depth, || blame)
    }
}

impl Restart for ByLetter {
    fn revised(&self, abandoned: &State) -> Self {
        let weights = self.weights.revised(&abandoned.failures, WEIGHT_KEPT, |count| count);
        let restarts = self.restarts + 1;
        // A grid that is hard to fill cannot afford to be choosy.
        let is_relaxed =
            restarts.is_power_of_two() && self.index.puzzle.list.range_of_scores().is_some();
        let (beliefs, taste) = match is_relaxed {
            true => (Arc::default(), self.taste * TASTE_KEPT),
            false => (Arc::clone(&self.beliefs), self.taste),
        };
        Self { weights, restarts, beliefs, taste, last_attempt: OnceLock::new(), ..self.clone() }
    }
}
