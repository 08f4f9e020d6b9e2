//! The model: each item in turn is taken or left, and Dantzig's fractional bound prunes the search.

use super::{Item, Knapsack, PARTS};
use lopper::{Cost, Memoize, Optimise, Problem};
use lopper_model::{Costs, Keys, Model, Techniques};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    next: usize,
    pub(super) value: i128,
    pub(super) weight: i128,
}

impl Knapsack {
    /// Packs undecided items, densest first, for as long as prefix sums show that they all fit.
    /// Returns the value, the room that is left, and the items that are still to be considered.
    fn greedy(&self, state: &State) -> (i128, i128, impl Iterator<Item = &Item>) {
        let (mut value, mut room, mut first) = (state.value, self.capacity - state.weight, 0);
        if let Some(&(value_before, weight_before)) = self.sums.get(state.next) {
            first =
                self.sums.partition_point(|sum| sum.1 - weight_before <= room).max(state.next + 1)
                    - 1;
            (value, room) = (
                value + self.sums[first].0 - value_before,
                room - self.sums[first].1 + weight_before,
            );
        }
        let (next, places) = (state.next, self.densest[first..].iter());
        (value, room, places.filter(move |&&place| place >= next).map(|&place| &self.items[place]))
    }
}

impl Problem for Knapsack {
    type State = State;
    /// Whether the next item is taken.
    type Choice = bool;
    type Candidates = std::iter::Take<std::array::IntoIter<bool, 2>>;
    /// The total weight that the item would bring the load to.
    type Refusal = i128;
    type Undo = State;

    fn start(&self) -> State {
        State { next: 0, value: 0, weight: 0 }
    }

    fn candidates(&self, state: &State) -> Self::Candidates {
        let guided = self.guide.as_ref().zip(self.items.get(state.next));
        let first = guided.is_none_or(|(guide, item)| guide.taken[item.number]);
        [first, !first].into_iter().take(if self.is_solution(state) { 0 } else { 2 })
    }

    fn test(&self, state: &State, taken: bool) -> Result<(), i128> {
        let weight = state.weight + self.items[state.next].weight;
        if taken && weight > self.capacity { Err(weight) } else { Ok(()) }
    }

    fn choose(&self, state: &mut State, taken: bool) -> State {
        let (before, item) = (*state, self.items[state.next]);
        state.next += 1;
        if taken {
            state.value += item.value;
            state.weight += item.weight;
        }
        before
    }

    fn undo(&self, state: &mut State, _: bool, before: State) {
        *state = before;
    }

    fn is_solution(&self, state: &State) -> bool {
        state.next == self.items.len()
    }
}

impl Optimise for Knapsack {
    fn cost(&self, state: &State) -> Cost {
        -state.value * PARTS
    }

    /// Dantzig's bound: fill up with the densest items, and a part of the first that does not fit.
    /// No load is worth a fraction of a unit, so with any heuristic the bound is rounded down.
    fn lower_bound(&self, state: &State) -> Cost {
        let ((mut value, mut room, rest), mut parts) = (self.greedy(state), 0);
        for item in rest {
            if item.weight > room {
                let (share, weight) = (item.value * room, item.weight.max(1));
                value += share / weight;
                if self.heuristics.is_empty() {
                    parts = share % weight * PARTS / weight;
                }
                break;
            }
            (value, room) = (value + item.value, room - item.weight);
        }
        -(self.guide.as_ref().map_or(value, |guide| value.min(guide.bound)) * PARTS + parts)
    }

    /// The greedy solution: take each item, densest first, if it fits.
    fn upper_bound(&self, state: &State) -> Option<Cost> {
        if let Some(guide) = &self.guide {
            return (state.next == 0).then_some(-guide.value * PARTS);
        }
        let add = |(value, room), item: &Item| {
            if item.weight <= room {
                (value + item.value, room - item.weight)
            } else {
                (value, room)
            }
        };
        let (value, room, rest) = self.greedy(state);
        Some(-rest.fold((value, room), add).0 * PARTS)
    }
}

impl Memoize for Knapsack {
    type Key = State;

    fn key(&self, state: &State) -> State {
        *state
    }
}

impl Model for Knapsack {
    fn techniques(&self) -> Techniques<Self> {
        Techniques {
            costs: Some(Costs::default()),
            keys: Some(Keys::default()),
            has_guide: self.guide.is_some(),
            ..Techniques::default()
        }
    }

    fn shape(&self, state: &State) -> Option<u64> {
        Some(state.next as u64)
    }
}
