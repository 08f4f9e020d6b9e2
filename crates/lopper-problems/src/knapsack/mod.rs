//! The 0/1 knapsack: the items of most value within a capacity. The cost is the value negated, as in
//! Horowitz and Sahni.

mod answer;
mod core;
mod file;
mod labels;
mod layouts;
mod spec;

pub use spec::{Heuristic, SPEC};

pub use file::{LAYOUTS, Layout};

use crate::items;
use crate::read::Names;
use crate::read::number::Scale;
use lopper::{Cost, Memoize, Optimise, Problem, Solution};
use lopper_model::answer::{Entry, Written};
use lopper_model::scene::{Ground, Scene, Spot};
use lopper_model::text::{counted, joined};
use lopper_model::{
    At, Costs, Describe, Diagnose, Draw, Error, Heuristics, Keys, Model, Overview, Present,
    ReadAnswer, Script, Techniques,
};
use serde_json::Value;

#[derive(Clone, Copy, Debug)]
struct Item {
    /// Its place in the file.
    number: usize,
    value: i128,
    weight: i128,
}

/// A knapsack, whose items are decided one after another.
#[derive(Clone, Debug)]
pub struct Knapsack {
    items: Vec<Item>,
    /// Places in `items`, by value for weight.
    densest: Vec<usize>,
    capacity: i128,
    value_scale: Scale,
    weight_scale: Scale,
    heuristics: Heuristics,
    /// Where the items are densest first: the value and weight of those before each.
    sums: Vec<(i128, i128)>,
    guide: Option<core::Best>,
    pub(crate) names: Names,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct State {
    next: usize,
    value: i128,
    weight: i128,
}

impl Item {
    /// The densest first. Weightless items lead: crosswise products would not order one of no value.
    fn by_density(&self, other: &Self) -> std::cmp::Ordering {
        let [own, other] =
            [self, other].map(|it| if it.weight == 0 { (1, 0) } else { (it.value, it.weight) });
        (other.0 * own.1).cmp(&(own.0 * other.1))
    }
}

impl Knapsack {
    fn new(
        items: Vec<Item>,
        capacity: i128,
        [value_scale, weight_scale]: [Scale; 2],
        names: Names,
    ) -> Self {
        let mut densest: Vec<usize> = (0..items.len()).collect();
        densest.sort_by(|&a, &b| items[a].by_density(&items[b]));
        let (heuristics, sums, guide) = Default::default();
        Self { items, densest, capacity, value_scale, weight_scale, heuristics, sums, guide, names }
    }

    fn of(&self, items: Vec<Item>) -> Self {
        Self::new(items, self.capacity, [self.value_scale, self.weight_scale], self.names.clone())
    }

    /// It can use `densest` and `guide`. Once `stop` says so, it makes do with the guide that it has.
    pub fn with(mut self, heuristics: Heuristics, stop: &dyn Fn() -> bool) -> Self {
        let sorted: Vec<Item> = self.densest.iter().map(|&place| self.items[place]).collect();
        let guide =
            heuristics.has(Heuristic::Guide).then(|| core::best(&sorted, self.capacity, stop));
        if heuristics.has(Heuristic::Densest) {
            self = self.of(sorted);
            self.sums = vec![(0, 0)];
            for (place, item) in self.items.iter().enumerate() {
                self.sums.push((self.sums[place].0 + item.value, self.sums[place].1 + item.weight));
            }
        }
        Self { heuristics, guide, ..self }
    }

    pub(crate) fn size(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn first(&self, count: usize) -> Self {
        self.of(self.items[..count].into())
    }

    /// The value and the room once the undecided items have gone in, densest first, as far as they
    /// all fit; and the items after that.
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

    fn taken(&self, solution: &Solution<Self>) -> Vec<usize> {
        let taken = self.items.iter().zip(&solution.choices).filter(|(_, taken)| **taken);
        let mut numbers: Vec<usize> = taken.map(|(item, _)| item.number + 1).collect();
        numbers.sort_unstable();
        numbers
    }
}

impl Problem for Knapsack {
    type State = State;
    /// Whether the next item is taken.
    type Choice = bool;
    type Candidates = std::iter::Take<std::array::IntoIter<bool, 2>>;
    /// The weight that it would come to.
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
        -state.value
    }

    /// Dantzig's bound: fill up with the densest items, and a part of the first that does not fit.
    fn lower_bound(&self, state: &State) -> Cost {
        let (mut value, mut room, rest) = self.greedy(state);
        for item in rest {
            if item.weight > room {
                value += item.value * room / item.weight.max(1);
                break;
            }
            (value, room) = (value + item.value, room - item.weight);
        }
        -self.guide.as_ref().map_or(value, |guide| value.min(guide.bound))
    }

    /// The greedy solution: take each item, densest first, if it fits.
    fn upper_bound(&self, state: &State) -> Option<Cost> {
        if let Some(guide) = &self.guide {
            return (state.next == 0).then_some(-guide.value);
        }
        let add = |(value, room), item: &Item| {
            if item.weight <= room {
                (value + item.value, room - item.weight)
            } else {
                (value, room)
            }
        };
        let (value, room, rest) = self.greedy(state);
        Some(-rest.fold((value, room), add).0)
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

impl Describe for Knapsack {
    fn overview(&self) -> Overview {
        let order = if self.sums.is_empty() { "item k" } else { "the k-th densest item" };
        let own = format!(
            "xk is 1 if {order} is taken. A cost is a value negated. ĉ may take part of an item, and u takes only whole ones."
        );
        let remarks = [own].into_iter().chain(self.heuristics.remark()).collect();
        Overview {
            title: format!(
                "Knapsack of capacity {}, with {}",
                self.weight_scale.write(self.capacity),
                counted(self.size(), "item")
            ),
            remarks,
            script: Script {
                name: "pack",
                level: "k",
                done: "this is the best load yet",
                each: "way to decide item k",
                refused: "it is too heavy",
                choose: "take or leave item k",
                undo: "forget that choice",
            },
            routines: ["Knapsack", "Bound"],
            ..Overview::default()
        }
    }

    fn value(&self, _: At<State>, taken: bool) -> String {
        u8::from(taken).to_string()
    }

    fn attempt(&self, at: At<State>, taken: bool) -> String {
        format!(
            "{} item {}",
            if taken { "taking" } else { "leaving" },
            self.names.of(self.items[at.depth].number, at.base)
        )
    }

    fn refusal(&self, _: At<State>, _: bool, &weight: &i128) -> String {
        let [weight, capacity] =
            [weight, self.capacity].map(|units| self.weight_scale.write(units));
        format!("the weight, {weight}, is past the capacity, {capacity}")
    }
}

impl Draw for Knapsack {
    fn scene(&self, at: At<State>, taken: &[bool]) -> Option<Scene> {
        let (weighs, worth) =
            (|units| self.weight_scale.write(units), |units| self.value_scale.write(units));
        let card = |(place, item): (usize, &Item)| {
            let text = format!("value {}", worth(item.value));
            let noun = if self.names.are_given() { "" } else { "item " };
            let name = format!(
                "{noun}{}, weight {}",
                self.names.of(item.number, at.base),
                weighs(item.weight)
            );
            items::card(name, text, taken.get(place).copied())
        };
        let (items, state) = (self.items.iter().enumerate().map(card).collect(), at.state);
        let gauge = (self.capacity > 0).then(|| state.weight as f64 / self.capacity as f64);
        let (weight, capacity) = (weighs(state.weight), weighs(self.capacity));
        let caption = format!("weight {weight} of {capacity}, value {}", worth(state.value));
        Some(Scene { caption, ..Scene::of(Ground::Items { items, gauge }) })
    }

    fn spot(&self, at: At<State>, taken: bool) -> Option<Spot> {
        Some(items::spot(at.depth, taken))
    }
}

impl Present for Knapsack {
    fn cost_text(&self, cost: Cost) -> String {
        self.value_scale.write(cost).replace('-', "−")
    }

    fn worth(&self, cost: Cost) -> String {
        self.value_scale.write(-cost)
    }

    /// In the order of the items, whatever order they were decided in.
    fn answer(&self, _: At<State>, bits: &[&str]) -> Option<String> {
        let mut ordered = vec!["0"; self.size()];
        self.items.iter().zip(bits).for_each(|(item, bit)| ordered[item.number] = bit);
        Some(format!("({})", ordered.join(", ")))
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        self.taken(solution).into()
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        let [weight, capacity] =
            [solution.state.weight, self.capacity].map(|units| self.weight_scale.write(units));
        Some(format!(
            "items {{{}}}: weight {weight} of {capacity}",
            joined(self.taken(solution).iter().map(|number| self.names.of(number - 1, 1)), ", ")
        ))
    }
}

impl Diagnose for Knapsack {}

impl ReadAnswer for Knapsack {
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        Ok(items::fixed_tuple(self.read_load(answer)?, self.size()))
    }
}
