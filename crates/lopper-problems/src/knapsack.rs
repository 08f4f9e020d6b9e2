//! The 0/1 knapsack: the items of most value within a capacity. The cost is the value negated, as in
//! Horowitz and Sahni.

use crate::decimal::{Decimal, Scale, after_title, looks_numeric};
use crate::{Model, items, within};
use lopper::{Cost, Memoize, Optimise, Problem, Solution};
use lopper_view::scene::{Ground, Scene, Spot};
use lopper_view::text::{Line, counted, joined, uncommented};
use lopper_view::{At, Costing, Entry, Error, Explain, Guide, Script};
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct State {
    next: usize,
    value: i128,
    weight: i128,
}

fn pair(line: Line, expected: &str) -> Result<[Decimal; 2], Error> {
    let numbers =
        line.fields().map(|field| Decimal::read(field, line)).collect::<Result<Vec<_>, _>>()?;
    match numbers[..] {
        [first, second] if first.is_negative() || second.is_negative() => {
            Err(line.fault("a number is negative"))
        }
        [first, second] => Ok([first, second]),
        _ => {
            let hint = if numbers.len() > 2 && line.text.contains(',') {
                " (write 1234.5, with no comma)"
            } else {
                ""
            };
            Err(line.fault(format!(
                "expected {expected}, but found {}{hint}",
                counted(numbers.len(), "number")
            )))
        }
    }
}

impl Knapsack {
    /// Reads `n capacity`, then `value weight` for each item. Titles and headings are skipped.
    ///
    /// # Errors
    /// If a line is anything else, or the items are not `n`.
    pub fn read(text: &str) -> Result<Self, Error> {
        let is_title = |line: &Line| line.has_word();
        let is_heading = |line: &Line| line.has_word() && !line.fields().any(looks_numeric);
        let lines = uncommented(text).skip_while(is_title).filter(|line| !is_heading(line));
        Self::from_lines(lines)
            .map_err(|error| after_title(uncommented(text).take_while(is_title).last(), error))
    }

    fn from_lines<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<Self, Error> {
        let first = lines
            .next()
            .ok_or_else(|| Error::Input("there is no line with n and the capacity".into()))?;
        let [count, capacity] = pair(first, "the number of items and the capacity")?;
        let count = count.count().ok_or_else(|| first.fault("the number of items is not whole"))?;
        within(count, 100_000, "items").map_err(|error| first.fault(error))?;
        let pairs = lines.by_ref().take(count).map(|line| pair(line, "a value and a weight"));
        let pairs = pairs.collect::<Result<Vec<_>, _>>()?;
        if let Some(extra) = lines.next() {
            return Err(extra.fault(format!(
                "line {} announced only {}",
                first.number,
                counted(count, "item")
            )));
        } else if pairs.len() < count {
            return Err(first.fault(format!(
                "it announces {}, but {} follow",
                counted(count, "item"),
                pairs.len()
            )));
        }

        let value_scale = Scale::of(pairs.iter().map(|&[value, _]| value));
        let weight_scale = Scale::of(pairs.iter().map(|&[_, weight]| weight).chain([capacity]));
        let item = |(number, &[value, weight]): (usize, &[Decimal; 2])| {
            Ok(Item {
                number,
                value: value.in_units(value_scale)?.into(),
                weight: weight.in_units(weight_scale)?.into(),
            })
        };
        let items = pairs.iter().enumerate().map(item).collect::<Result<_, Error>>()?;
        let capacity = capacity.in_units(weight_scale)?.into();
        Ok(Self { items: Vec::new(), densest: Vec::new(), capacity, value_scale, weight_scale }
            .with(items))
    }

    fn with(&self, items: Vec<Item>) -> Self {
        let mut densest: Vec<usize> = (0..items.len()).collect();
        // Weightless items go first. Crosswise products would not order one of no value either.
        let density = |place: usize| {
            if items[place].weight == 0 {
                (1, 0)
            } else {
                (items[place].value, items[place].weight)
            }
        };
        densest.sort_by(|&a, &b| (density(b).0 * density(a).1).cmp(&(density(a).0 * density(b).1)));
        Self { items, densest, ..*self }
    }

    /// Decides the items in order of value for weight, which finds good solutions soonest.
    pub fn densest_first(self) -> Self {
        self.with(self.densest.iter().map(|&place| self.items[place]).collect())
    }

    pub(crate) fn size(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn first(&self, count: usize) -> Self {
        self.with(self.items[..count].into())
    }

    fn undecided(&self, state: &State) -> impl Iterator<Item = &Item> {
        self.densest.iter().filter(|&&place| place >= state.next).map(|&place| &self.items[place])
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
        [true, false].into_iter().take(if self.is_solution(state) { 0 } else { 2 })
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
        let (mut value, mut room) = (state.value, self.capacity - state.weight);
        for item in self.undecided(state) {
            if item.weight > room {
                return -(value + item.value * room / item.weight);
            }
            (value, room) = (value + item.value, room - item.weight);
        }
        -value
    }

    /// The greedy solution: take each item, densest first, if it fits.
    fn upper_bound(&self, state: &State) -> Option<Cost> {
        let add = |(value, room), item: &Item| {
            if item.weight <= room {
                (value + item.value, room - item.weight)
            } else {
                (value, room)
            }
        };
        Some(-self.undecided(state).fold((state.value, self.capacity - state.weight), add).0)
    }
}

impl Memoize for Knapsack {
    type Key = State;

    fn key(&self, state: &State) -> State {
        *state
    }
}

impl Explain for Knapsack {
    const ROUTINES: [&str; 2] = ["Knapsack", "Bound"];

    fn script(&self) -> Script {
        Script {
            name: "pack",
            level: "k",
            done: "this is the best load yet",
            each: "way to decide item k",
            refused: "it is too heavy",
            choose: "take or leave item k",
            undo: "forget that choice",
        }
    }

    fn title(&self) -> String {
        format!(
            "Knapsack of capacity {}, with {}",
            self.weight_scale.write(self.capacity),
            counted(self.size(), "item")
        )
    }

    fn remarks(&self) -> Vec<String> {
        vec!["xk is 1 if item k is taken. A cost is a value negated. ĉ may take part of an item, and u takes only whole ones.".into()]
    }

    fn value(&self, _: At<State>, taken: bool) -> String {
        u8::from(taken).to_string()
    }

    fn attempt(&self, at: At<State>, taken: bool) -> String {
        format!(
            "{} item {}",
            if taken { "taking" } else { "leaving" },
            self.items[at.depth].number + at.base
        )
    }

    fn refusal(&self, _: At<State>, _: bool, &weight: &i128) -> String {
        let [weight, capacity] =
            [weight, self.capacity].map(|units| self.weight_scale.write(units));
        format!("the weight, {weight}, is past the capacity, {capacity}")
    }

    fn scene(&self, at: At<State>, taken: &[bool]) -> Option<Scene> {
        let (weighs, worth) =
            (|units| self.weight_scale.write(units), |units| self.value_scale.write(units));
        let card = |(place, item): (usize, &Item)| {
            let text = format!("value {}", worth(item.value));
            let name = format!("item {}, weight {}", item.number + at.base, weighs(item.weight));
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

    fn shape(&self, state: &State) -> Option<u64> {
        Some(state.next as u64)
    }

    fn costing(&self) -> Option<Costing<Self>> {
        Some(Costing::default())
    }

    fn cost_text(&self, cost: Cost) -> String {
        self.value_scale.write(cost).replace('-', "−")
    }

    fn worth(&self, cost: Cost) -> String {
        self.value_scale.write(-cost)
    }

    fn memoizing(&self) -> Option<Guide<Self>> {
        Some(|search| search.memoize())
    }

    fn read(&self, text: &str, base: usize) -> Result<Vec<Entry>, Error> {
        Ok(items::fixed_tuple(items::read(text, self.size(), base)?, self.size()))
    }
}

impl Model for Knapsack {
    fn json(&self, solution: &Solution<Self>) -> Value {
        self.taken(solution).into()
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        let [weight, capacity] =
            [solution.state.weight, self.capacity].map(|units| self.weight_scale.write(units));
        Some(format!(
            "items {{{}}}: weight {weight} of {capacity}",
            joined(self.taken(solution), ", ")
        ))
    }
}
