//! The model: items are decided in order, and a branch is pruned once the target is out of reach.

use super::meet_in_the_middle::{self, Reachable};
use super::{Heuristic, Subsets};
use lopper::{Memoize, Problem};
use lopper_model::{Keys, Model, Techniques};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    /// Items before this one are decided.
    pub(super) next: usize,
    pub(super) sum: i128,
}

/// Why the target is out of reach. A number is the nearest that the sum could still come to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Over(i128),
    Short(i128),
    /// The target is within the bounds, but no subset of the remaining items reaches it exactly.
    Missed,
}

impl Subsets {
    #[inline]
    fn rules_out(&self, next: usize, sum: i128) -> bool {
        let reachable = || self.reachable.get_or_init(|| Reachable::new(&self.weights));
        self.heuristics.has(Heuristic::Halves)
            && reachable().rules_out(self.weights.len() - next, sum)
    }

    /// The item that a choice decides, and whether it takes it. A fixed tuple tries 1 first.
    pub(super) fn decision(&self, state: &State, choice: usize) -> (usize, bool) {
        if self.variable { (choice, true) } else { (state.next, choice == 0) }
    }

    pub(super) fn after(&self, state: &State, choice: usize) -> State {
        let (item, taken) = self.decision(state, choice);
        State { next: item + 1, sum: state.sum + if taken { self.weights[item] } else { 0 } }
    }
}

impl Problem for Subsets {
    type State = State;
    type Choice = usize;
    type Candidates = Range<usize>;
    type Refusal = Refusal;
    type Undo = State;

    fn start(&self) -> State {
        State { next: 0, sum: 0 }
    }

    fn candidates(&self, state: &State) -> Range<usize> {
        if self.variable || state.next == self.weights.len() {
            state.next..self.weights.len()
        } else {
            0..2
        }
    }

    fn test(&self, state: &State, choice: usize) -> Result<(), Refusal> {
        let State { next, sum } = self.after(state, choice);
        let (least, most) = (sum + self.rest[next].0, sum + self.rest[next].1);
        match self.target {
            Some(target) if least > target => Err(Refusal::Over(least)),
            Some(target) if most < target => Err(Refusal::Short(most)),
            Some(target) if self.rules_out(next, target - sum) => Err(Refusal::Missed),
            _ => Ok(()),
        }
    }

    fn choose(&self, state: &mut State, choice: usize) -> State {
        std::mem::replace(state, self.after(state, choice))
    }

    fn undo(&self, state: &mut State, _: usize, before: State) {
        *state = before;
    }

    fn is_solution(&self, state: &State) -> bool {
        self.is_solution_state(state) && self.target.is_none_or(|target| state.sum == target)
    }
}

impl Memoize for Subsets {
    type Key = State;

    fn key(&self, state: &State) -> State {
        *state
    }
}

impl Model for Subsets {
    fn techniques(&self) -> Techniques<Self> {
        Techniques { keys: Some(Keys::default()), ..Techniques::default() }
    }

    fn shape(&self, state: &State) -> Option<u64> {
        Some(state.next as u64)
    }

    fn is_solution_state(&self, state: &State) -> bool {
        self.variable || state.next == self.weights.len()
    }

    fn count_at_once(&self) -> Option<(&'static str, u128, u64)> {
        let target = self.target.filter(|_| self.heuristics.has(Heuristic::Halves))?;
        meet_in_the_middle::count(&self.weights, target)
            .map(|(count, work)| ("meet-in-the-middle", count, work))
    }
}
