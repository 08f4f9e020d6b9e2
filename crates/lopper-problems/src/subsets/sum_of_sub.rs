//! Horowitz and Sahni's SumOfSub. Its weights are positive and ascend, so it can look one item ahead,
//! and it stops as soon as the sum is reached.

use super::Subsets;
use super::model::{Refusal as OutOfReach, State};
use crate::common::items;
use lopper::{Memoize, Problem, Solution};
use lopper_model::answer::{Entry, Written};
use lopper_model::scene::{Scene, Spot};
use lopper_model::text::listed;
use lopper_model::{
    At, Describe, Diagnose, Draw, Error, Keys, Model, Overview, Present, ReadAnswer, Space,
    Techniques,
};
use serde_json::Value;
use std::ops::Range;

pub(crate) const SUM_OF_SUB: Space = Space::new(
    "sum-of-sub",
    "The textbook's SumOfSub: each level takes or leaves the next lightest item, and looks one item ahead.",
);

/// The choice that takes an item, as in the fixed tuples of [`Subsets`].
const TAKE: usize = 0;

pub(super) struct SumOfSub {
    /// The instance as it was given.
    given: Subsets,
    /// The same with its weights in ascending order.
    sorted: Subsets,
    /// For each of those weights, its item.
    items: Vec<usize>,
    target: i128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    /// The sum falls short of the target, and the next item would take it past.
    NoRoom,
    OutOfReach(OutOfReach),
}

impl SumOfSub {
    pub(super) fn new(given: Subsets) -> Result<Self, Error> {
        let is_positive = |&target: &i128| target > 0 && given.weights.iter().all(|&it| it > 0);
        let why = "SumOfSub needs a target and weights that are all above 0; choose another tree";
        let target = given.target.filter(is_positive).ok_or_else(|| Error::Input(why.into()))?;
        let mut items = Vec::from_iter(0..given.weights.len());
        items.sort_by_key(|&item| given.weights[item]);
        let weights = items.iter().map(|&item| given.weights[item]).collect();
        let sorted =
            Subsets::new(weights, Some(target)).in_units(given.scale).with(given.heuristics);
        Ok(Self { given, sorted, items, target })
    }

    /// For each item in the given order, whether these choices take it, if they decide it.
    fn fates(&self, choices: &[usize]) -> Vec<Option<bool>> {
        let mut fates = vec![None; self.items.len()];
        self.items.iter().zip(choices).for_each(|(&item, &it)| fates[item] = Some(it == TAKE));
        fates
    }

    /// An entry for each item, from the given order to that of the tree. A fault stays as it is.
    fn reordered(&self, entries: Vec<Entry>) -> Vec<Entry> {
        match entries.len() == self.items.len() {
            true => {
                without_last_zeros(self.items.iter().map(|&item| entries[item].clone()).collect())
            }
            false => entries,
        }
    }

    fn taken(&self, choices: &[usize]) -> Vec<usize> {
        let fates = self.fates(choices);
        (0..fates.len()).filter(|&item| fates[item] == Some(true)).collect()
    }
}

impl Problem for SumOfSub {
    type State = State;
    type Choice = usize;
    type Candidates = Range<usize>;
    type Refusal = Refusal;
    type Undo = State;

    fn start(&self) -> State {
        self.sorted.start()
    }

    fn candidates(&self, state: &State) -> Range<usize> {
        if self.is_solution(state) { 0..0 } else { self.sorted.candidates(state) }
    }

    fn test(&self, state: &State, choice: usize) -> Result<(), Refusal> {
        let State { next, sum } = self.sorted.after(state, choice);
        // The book does not test whether the rest is enough when it takes an item.
        let is_exempt = |refusal: &OutOfReach| {
            choice == TAKE && next < self.items.len() && matches!(refusal, OutOfReach::Short(_))
        };
        let has_no_room = self.sorted.weights.get(next).is_some_and(|it| sum + it > self.target);
        match self.sorted.test(state, choice) {
            Err(refusal) if !is_exempt(&refusal) => Err(Refusal::OutOfReach(refusal)),
            _ if sum < self.target && has_no_room => Err(Refusal::NoRoom),
            _ => Ok(()),
        }
    }

    fn choose(&self, state: &mut State, choice: usize) -> State {
        self.sorted.choose(state, choice)
    }

    fn undo(&self, state: &mut State, _: usize, before: State) {
        *state = before;
    }

    fn is_solution(&self, state: &State) -> bool {
        state.sum == self.target
    }
}

impl Memoize for SumOfSub {
    type Key = State;

    fn key(&self, state: &State) -> State {
        *state
    }
}

impl Model for SumOfSub {
    fn techniques(&self) -> Techniques<Self> {
        Techniques { keys: Some(Keys::default()), ..Techniques::default() }
    }
}

impl Diagnose for SumOfSub {}

impl ReadAnswer for SumOfSub {
    /// A tuple of 1s and 0s is in the order of the tree. Any other answer names the items as they were given.
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        let figures = answer.text.split(|it: char| !it.is_alphanumeric() && it != '.');
        let figures =
            Vec::from_iter(figures.filter(|it| it.starts_with(|it: char| it.is_ascii_digit())));
        let is_tuple = figures.len() > 1
            && figures.iter().all(|it| ["0", "1"].contains(&it.trim_end_matches('.')));
        Ok(match is_tuple && !answer.text.contains('{') {
            true => without_last_zeros(self.sorted.read(answer)?),
            false => self.reordered(self.given.read(answer)?),
        })
    }

    fn other_readings(&self, answer: &Written) -> Vec<(&'static str, Vec<Entry>)> {
        let entries = self.given.read(answer).ok().filter(|_| !self.items.is_sorted());
        let convention = "the weights in the order that they were given, but SumOfSub sorts them";
        Vec::from_iter(entries.map(|entries| (convention, self.reordered(entries))))
    }
}

/// The search stops at the last item that is taken.
fn without_last_zeros(mut entries: Vec<Entry>) -> Vec<Entry> {
    while entries.pop_if(|entry| entry.value.as_deref() == Ok("0")).is_some() {}
    entries
}

impl Describe for SumOfSub {
    fn overview(&self) -> Overview {
        let weights = listed(self.sorted.weights.iter().map(|&it| self.given.scale.write(it)), 10);
        let items = match self.items.is_sorted() {
            true => "xk is 1 if the k-th weight is taken, and 0 if not.".into(),
            false => format!(
                "The weights are sorted to ({weights}). xk is 1 if the k-th of those is taken, and 0 if not."
            ),
        };
        let calls = "Each node is a call SumOfSub(s, k, r), where k counts from 1, s is the sum so far and r is the sum of the weights from k on. A call is made only if the target is within reach and the next weight fits.";
        let remarks = [items, calls.into()].into_iter();
        let remarks = remarks.chain(self.given.heuristics.remark()).collect();
        Overview { remarks, draws_calls: true, ..self.given.overview() }
    }

    fn level(&self, at: At<State>) -> usize {
        at.depth + 1
    }

    fn working(&self, at: At<State>, choice: usize, refusal: Option<&Refusal>) -> String {
        let (State { next, sum }, write) =
            (self.sorted.after(at.state, choice), |it| self.given.scale.write(it));
        let (s, m, rest) = (write(sum), write(self.target), self.sorted.rest[next].1);
        match (refusal, self.sorted.weights.get(next).filter(|_| sum < self.target)) {
            (Some(refusal), _) => self.refusal(at, choice, refusal),
            (None, None) => format!("the sum is {m}"),
            (None, Some(&weight)) if choice == TAKE => format!("{s} + {} ≤ {m}", write(weight)),
            (None, Some(&weight)) => {
                format!("{s} + {} ≥ {m}, and {s} + {} ≤ {m}", write(rest), write(weight))
            }
        }
    }

    fn value(&self, at: At<State>, choice: usize) -> String {
        self.sorted.value(at, choice)
    }

    fn attempt(&self, at: At<State>, choice: usize) -> String {
        self.given
            .attempt(At { state: &State { next: self.items[at.depth], sum: 0 }, ..at }, choice)
    }

    fn refusal(&self, at: At<State>, choice: usize, refusal: &Refusal) -> String {
        let (State { next, sum }, scale) = (self.sorted.after(at.state, choice), self.given.scale);
        match refusal {
            Refusal::OutOfReach(refusal) => self.sorted.refusal(at, choice, refusal),
            Refusal::NoRoom => {
                let [sum, next, target] =
                    [sum, self.sorted.weights[next], self.target].map(|it| scale.write(it));
                format!("the sum, {sum}, and the next weight, {next}, are past {target}")
            }
        }
    }
}

impl Draw for SumOfSub {
    fn instance_scene(&self, root: At<State>) -> Option<Scene> {
        self.given.instance_scene(root)
    }

    fn note(&self, state: &State) -> Option<String> {
        let [s, r] =
            [state.sum, self.sorted.rest[state.next].1].map(|it| self.given.scale.write(it));
        Some(match self.is_solution(state) {
            true => format!("s = {s}"),
            false => format!("{s}, {}, {r}", state.next + 1),
        })
    }

    fn scene(&self, at: At<State>, choices: &[usize]) -> Option<Scene> {
        Some(self.given.cards(self.fates(choices), at))
    }

    fn spot(&self, at: At<State>, choice: usize) -> Option<Spot> {
        Some(items::spot(self.items[at.depth], choice == TAKE))
    }
}

impl Present for SumOfSub {
    /// The book leaves out the 0s at the end. One or two figures alone could be taken for the numbers of
    /// items, so those keep theirs.
    fn answer(&self, _: At<State>, bits: &[&str]) -> Option<String> {
        let zeros = if bits.len() > 2 { 0 } else { self.items.len() - bits.len() };
        Some(format!("({})", [bits, &vec!["0"; zeros]].concat().join(", ")))
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        self.taken(&solution.choices).iter().map(|item| item + 1).collect()
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(self.given.sum_of(&self.taken(&solution.choices)))
    }
}
