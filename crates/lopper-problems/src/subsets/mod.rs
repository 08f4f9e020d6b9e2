//! Subsets of some items: all of them, or those whose weights sum to a target.

mod answer;
mod halves;
mod read;
mod spec;

pub use spec::{Heuristic, SPEC};

use crate::items;
use crate::read::number::Scale;
use lopper::{Memoize, Problem, Solution};
use lopper_model::answer::{Entry, Written};
use lopper_model::scene::{Ground, Scene, Spot};
use lopper_model::text::{joined, listed};
use lopper_model::{
    At, Describe, Diagnose, Draw, Error, Heuristics, Keys, Model, Overview, Present, ReadAnswer,
    Script, Techniques, within,
};

use halves::Reachable;
use serde_json::Value;
use std::ops::Range;
use std::sync::OnceLock;

const MOST_ITEMS: usize = 1_000_000;

/// A million of these still sum within 128 bits.
const HEAVIEST: u128 = 10u128.pow(30);

/// Subsets, as fixed tuples or as variable ones.
#[derive(Clone, Debug)]
pub struct Subsets {
    weights: Vec<i128>,
    /// Without one, every subset is a solution.
    target: Option<i128>,
    /// The unit of the weights and the target.
    scale: Scale,
    /// The least and the most that the items from each on can add.
    rest: Vec<(i128, i128)>,
    variable: bool,
    heuristics: Heuristics,
    /// Made when a search first asks, as a count may never need it.
    reachable: OnceLock<Reachable>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct State {
    /// Items before this one are decided.
    next: usize,
    sum: i128,
}

/// The nearest to the target that the sum could still come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Refusal {
    Over(i128),
    Short(i128),
    /// It is within reach, but no subset of the rest makes it up.
    Missed,
}

impl Subsets {
    /// Every subset of `count` items.
    ///
    /// # Errors
    /// Past a million items.
    pub fn all(count: usize) -> Result<Self, Error> {
        Ok(Self::new(vec![0; within(count, MOST_ITEMS, "items")?], None))
    }

    /// The subsets of these weights that sum to `target`.
    ///
    /// # Errors
    /// Past a million items, or a size of 10³⁰.
    pub fn summing(weights: Vec<i128>, target: i128) -> Result<Self, Error> {
        within(weights.len(), MOST_ITEMS, "weights")?;
        if let Some(weight) =
            weights.iter().chain([&target]).find(|weight| weight.unsigned_abs() > HEAVIEST)
        {
            return Err(Error::Input(format!("{weight} is too large: the limit is 10^30")));
        }
        Ok(Self::new(weights, Some(target)))
    }

    fn new(weights: Vec<i128>, target: Option<i128>) -> Self {
        let mut rest = vec![(0, 0); weights.len() + 1];
        for (item, &weight) in weights.iter().enumerate().rev() {
            rest[item] = (rest[item + 1].0 + weight.min(0), rest[item + 1].1 + weight.max(0));
        }
        Self {
            weights,
            target,
            scale: Scale::default(),
            rest,
            variable: false,
            heuristics: Heuristics::default(),
            reachable: OnceLock::new(),
        }
    }

    /// With `true` a child adds a later item. Otherwise it takes the next item (1) or leaves it (0).
    pub fn variable(self, variable: bool) -> Self {
        Self { variable, ..self }
    }

    /// It can use `halves`.
    pub fn with(self, heuristics: Heuristics) -> Self {
        Self { heuristics, ..self }
    }

    #[inline]
    fn rules_out(&self, next: usize, sum: i128) -> bool {
        let reachable = || self.reachable.get_or_init(|| Reachable::new(&self.weights));
        self.heuristics.has(Heuristic::Halves) && reachable().rules_out(self.size() - next, sum)
    }

    pub(crate) fn size(&self) -> usize {
        self.weights.len()
    }

    pub(crate) fn first(&self, count: usize) -> Self {
        Self { scale: self.scale, ..Self::new(self.weights[..count].into(), self.target) }
    }

    fn weight(&self, item: usize) -> String {
        self.scale.write(self.weights[item])
    }

    /// The item that a choice decides, and whether it takes it. A fixed tuple tries 1 first.
    fn decision(&self, state: &State, choice: usize) -> (usize, bool) {
        if self.variable { (choice, true) } else { (state.next, choice == 0) }
    }

    fn after(&self, state: &State, choice: usize) -> State {
        let (item, taken) = self.decision(state, choice);
        State { next: item + 1, sum: state.sum + if taken { self.weights[item] } else { 0 } }
    }

    fn taken(&self, choices: &[usize]) -> Vec<usize> {
        let choices = choices.iter().copied();
        if self.variable {
            choices.collect()
        } else {
            (0..).zip(choices).filter(|&(_, choice)| choice == 0).map(|(item, _)| item).collect()
        }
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
        if self.variable || state.next == self.size() { state.next..self.size() } else { 0..2 }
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
        self.variable || state.next == self.size()
    }

    fn count_at_once(&self) -> Option<(&'static str, u128, u64)> {
        let target = self.target.filter(|_| self.heuristics.has(Heuristic::Halves))?;
        halves::count(&self.weights, target)
            .map(|(count, work)| ("meet-in-the-middle", count, work))
    }
}

impl Describe for Subsets {
    fn overview(&self) -> Overview {
        let tuples = if self.variable {
            "Variable tuples: xk is the k-th item taken."
        } else {
            "Fixed tuples: xk is 1 if item k is taken, and 0 if not."
        };
        let bound = if self.rest[0].0 < 0 {
            "s is the sum so far. Negative weights weaken the bound: a sum past the target lives on while they could bring it back."
        } else {
            "s is the sum so far. A node is killed if that is past the target, or the rest cannot reach it."
        };
        let remarks = [tuples.into()]
            .into_iter()
            .chain(self.target.map(|_| bound.into()))
            .chain(self.heuristics.remark())
            .collect();
        Overview {
            title: match self.target {
                Some(target) => {
                    let weights = listed((0..self.size()).map(|item| self.weight(item)), 10);
                    format!("Subsets of ({weights}) that sum to {}", self.scale.write(target))
                }
                None => format!("Subsets of {} items", self.size()),
            },
            remarks,
            script: Script {
                name: "pick",
                level: "k",
                done: "the subset is an answer",
                each: "way to decide xk",
                refused: "the target is out of reach",
                choose: "take or leave the item",
                undo: "forget that choice",
            },
            routines: ["SumOfSub", "Bound"],
            ..Overview::default()
        }
    }

    fn value(&self, at: At<State>, choice: usize) -> String {
        if self.variable { choice + at.base } else { 1 - choice }.to_string()
    }

    fn attempt(&self, at: At<State>, choice: usize) -> String {
        let (item, taken) = self.decision(at.state, choice);
        let weight =
            self.target.map_or(String::new(), |_| format!(" (weight {})", self.weight(item)));
        format!("{} item {}{weight}", if taken { "taking" } else { "leaving" }, item + at.base)
    }

    fn refusal(&self, at: At<State>, choice: usize, refusal: &Refusal) -> String {
        let (sum, target) = (self.after(at.state, choice).sum, self.target.unwrap_or(0));
        let needed = self.scale.write(target - sum);
        let [sum, target] = [sum, target].map(|units| self.scale.write(units));
        let (Refusal::Over(nearest) | Refusal::Short(nearest)) = *refusal else {
            return format!("no subset of the rest makes up the {needed} that is needed");
        };
        let nearest = self.scale.write(nearest);
        match (matches!(refusal, Refusal::Over(_)), nearest == sum) {
            (true, true) => format!("the sum, {sum}, is past {target}"),
            (true, false) => {
                format!("even with every negative weight left, the sum is {nearest}, past {target}")
            }
            (false, true) => {
                format!("the sum, {sum}, is short of {target}, with nothing left to add")
            }
            (false, false) => {
                format!("the sum, {sum}, can only reach {nearest}, short of {target}")
            }
        }
    }
}

impl Draw for Subsets {
    fn note(&self, state: &State) -> Option<String> {
        self.target.map(|_| format!("s = {}", self.scale.write(state.sum)))
    }

    fn scene(&self, at: At<State>, choices: &[usize]) -> Option<Scene> {
        let mut fates = vec![None; self.size()];
        fates[..at.state.next].fill(Some(false));
        self.taken(choices).into_iter().for_each(|item| fates[item] = Some(true));
        let item = |(item, taken): (usize, Option<bool>)| match self.target {
            Some(_) => items::card(format!("item {}", item + at.base), self.weight(item), taken),
            None => items::card("item".into(), item + at.base, taken),
        };
        let (items, sum) = (fates.into_iter().enumerate().map(item).collect(), at.state.sum);
        let gauge =
            self.target.filter(|&target| target > 0).map(|target| sum as f64 / target as f64);
        let caption = self.target.map(|target| {
            format!("sum {}, target {}", self.scale.write(sum), self.scale.write(target))
        });
        Some(Scene {
            caption: caption.unwrap_or_default(),
            ..Scene::of(Ground::Items { items, gauge })
        })
    }

    fn spot(&self, at: At<State>, choice: usize) -> Option<Spot> {
        let (item, taken) = self.decision(at.state, choice);
        Some(items::spot(item, taken))
    }
}

impl Present for Subsets {
    /// A set's braces keep it from being read as a tuple of 0s and 1s.
    fn answer(&self, _: At<State>, items: &[&str]) -> Option<String> {
        let is_unclear = self.variable && items.iter().all(|item| ["0", "1"].contains(item));
        is_unclear.then(|| format!("{{{}}}", items.join(", ")))
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        self.taken(&solution.choices).iter().map(|item| item + 1).collect()
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        let taken = self.taken(&solution.choices);
        let items = format!("{{{}}}", joined(taken.iter().map(|item| item + 1), ", "));
        Some(match self.target.filter(|_| !taken.is_empty()) {
            Some(target) => format!(
                "items {items}: {} = {}",
                joined(taken.iter().map(|&item| self.weight(item)), " + "),
                self.scale.write(target)
            ),
            None => items,
        })
    }
}

impl Diagnose for Subsets {}

impl ReadAnswer for Subsets {
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        self.read_subset(answer)
    }
}
