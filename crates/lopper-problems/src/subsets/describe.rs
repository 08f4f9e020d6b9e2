//! How a search for subsets is worded and drawn.

use super::Subsets;
use super::model::{Refusal, State};
use crate::common::items;
use lopper::Solution;
use lopper_model::scene::{Ground, Scene, Spot};
use lopper_model::text::{joined, listed};
use lopper_model::{At, Describe, Diagnose, Draw, Overview, Present, Script};
use serde_json::Value;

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
        let title = match self.target {
            Some(target) => {
                let weights = listed((0..self.weights.len()).map(|item| self.weight(item)), 10);
                format!("Subsets of ({weights}) that sum to {}", self.scale.write(target))
            }
            None => format!("Subsets of {} items", self.weights.len()),
        };
        Overview {
            title,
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
    fn instance_scene(&self, root: At<State>) -> Option<Scene> {
        let target = self.target.map(|target| format!("target {}", self.scale.write(target)));
        Some(items::instance(self.scene(root, &[])?, target.unwrap_or_default()))
    }

    fn note(&self, state: &State) -> Option<String> {
        self.target.map(|_| format!("s = {}", self.scale.write(state.sum)))
    }

    fn scene(&self, at: At<State>, choices: &[usize]) -> Option<Scene> {
        let mut fates = vec![None; self.weights.len()];
        fates[..at.state.next].fill(Some(false));
        self.taken(choices).into_iter().for_each(|item| fates[item] = Some(true));
        Some(self.cards(fates, at))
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
        Some(self.sum_of(&self.taken(&solution.choices)))
    }
}

impl Diagnose for Subsets {}

impl Subsets {
    /// A card for each item, with whether it is taken if that is decided.
    pub(super) fn cards(&self, fates: Vec<Option<bool>>, at: At<State>) -> Scene {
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
        Scene { caption: caption.unwrap_or_default(), ..Scene::of(Ground::Items { items, gauge }) }
    }

    /// Some items, and how their weights add up.
    pub(super) fn sum_of(&self, taken: &[usize]) -> String {
        let items = format!("{{{}}}", joined(taken.iter().map(|item| item + 1), ", "));
        match self.target.filter(|_| !taken.is_empty()) {
            Some(target) => format!(
                "items {items}: {} = {}",
                joined(taken.iter().map(|&item| self.weight(item)), " + "),
                self.scale.write(target)
            ),
            None => items,
        }
    }

    fn weight(&self, item: usize) -> String {
        self.scale.write(self.weights[item])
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
