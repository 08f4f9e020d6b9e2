//! How a search for the best load is worded and drawn.

use super::model::State;
use super::{Item, Knapsack, PARTS};
use crate::common::items;
use lopper::{Cost, Solution};
use lopper_model::scene::{Ground, Scene, Spot};
use lopper_model::text::{counted, joined};
use lopper_model::{At, Describe, Diagnose, Draw, Overview, Present, Script};
use serde_json::Value;

impl Describe for Knapsack {
    fn overview(&self) -> Overview {
        let order = if self.sums.is_empty() { "item k" } else { "the k-th densest item" };
        let own = format!(
            "xk is 1 if {order} is taken. A cost is a value negated. ĉ may take part of an item, and u takes only whole ones."
        );
        let remarks = [own].into_iter().chain(self.heuristics.remark()).collect();
        let capacity = self.weight_scale.write(self.capacity);
        let items = counted(self.items.len(), "item");
        Overview {
            title: format!("Knapsack of capacity {capacity}, with {items}"),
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
    fn instance_scene(&self, root: At<State>) -> Option<Scene> {
        let capacity = format!("capacity {}", self.weight_scale.write(self.capacity));
        Some(items::instance(self.scene(root, &[])?, capacity))
    }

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
    /// A bound's fraction is rounded to two more places than values have, or to as many more as it
    /// takes not to look whole.
    fn cost_text(&self, cost: Cost) -> String {
        let rounded = |places: u32| {
            let unit = PARTS / 10i128.pow(places);
            (places, (cost.abs() + unit / 2) / unit)
        };
        let shows_it = |&(places, units): &(u32, i128)| {
            (units % 10i128.pow(places) == 0) == (cost % PARTS == 0)
        };
        let (places, units) = (2..PARTS.ilog10()).map(rounded).find(shows_it).unwrap_or(rounded(9));
        self.value_scale.finer(places).write(cost.signum() * units).replace('-', "−")
    }

    fn worth(&self, cost: Cost) -> String {
        self.value_scale.write(-cost / PARTS)
    }

    /// In the order of the items, whatever order they were decided in.
    fn answer(&self, _: At<State>, bits: &[&str]) -> Option<String> {
        let mut ordered = vec!["0"; self.items.len()];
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

impl Knapsack {
    fn taken(&self, solution: &Solution<Self>) -> Vec<usize> {
        let taken = self.items.iter().zip(&solution.choices).filter(|(_, taken)| **taken);
        let mut numbers: Vec<usize> = taken.map(|(item, _)| item.number + 1).collect();
        numbers.sort_unstable();
        numbers
    }
}
