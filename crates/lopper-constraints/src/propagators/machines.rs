//! Finds the machines of a schedule that is written as pairs of tasks, of which one or the other comes first.
//! All the tasks of a machine together say far more than their pairs do.

use crate::network::{Builder, Disjunction};
use crate::store::{Cause, LARGEST, Var};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// For fewer tasks, the pairs are quicker.
const FEWEST_TASKS: usize = 4;

/// For each task, the others that it cannot overlap, each with the time that it needs before that one.
type Rivals = BTreeMap<Var, BTreeMap<Var, i64>>;

/// Greedy cliques. No pair is in two of them, so there are few.
fn machines(rivals: &Rivals) -> Vec<Vec<(Var, i64)>> {
    let (mut machines, mut covered) = (Vec::new(), FxHashSet::default());
    for (&task, own) in rivals {
        for &second in own.keys() {
            let is_open =
                |a: Var, b: Var| rivals[&a].contains_key(&b) && !covered.contains(&(a, b));
            if !is_open(task, second) {
                continue;
            }
            let mut tasks = vec![task, second];
            for &next in own.range(second + 1..).map(|it| it.0) {
                tasks.extend(tasks.iter().all(|&it| is_open(it, next)).then_some(next));
            }
            covered.extend(tasks.iter().flat_map(|&a| tasks.iter().map(move |&b| (a, b))));
            let length =
                |task: &Var| tasks.iter().filter_map(|it| rivals[task].get(it)).min().copied();
            machines
                .push(Vec::from_iter(tasks.iter().filter_map(|task| Some((*task, length(task)?)))));
        }
    }
    machines
}

impl Builder {
    /// Adds a propagator for each machine, and returns the pairs.
    pub fn find_disjunctions(&mut self) -> Vec<Disjunction> {
        let is_time = |var: Var| self.store.min(var) > -LARGEST / 2;
        let orders = self.precedences.iter().filter(|it| is_time(it.before) && is_time(it.after));
        let orders = FxHashMap::from_iter(orders.map(|it| (it.literal, *it)));
        let both = |[a, b]: [_; 2]| Some([*orders.get(&a)?, *orders.get(&b)?]);
        let disjunctions =
            Vec::from_iter(std::mem::take(&mut self.pairs).into_iter().filter_map(both));
        let mut rivals = Rivals::new();
        for [a, b] in &disjunctions {
            if (a.before, a.after) == (b.after, b.before) && a.gap > 0 && b.gap > 0 {
                self.store.cause = a.cause;
                self.clause(vec![!a.literal, !b.literal]);
                rivals.entry(a.before).or_default().insert(a.after, a.gap);
                rivals.entry(b.before).or_default().insert(b.after, b.gap);
            }
        }
        self.store.cause = Cause::MACHINE;
        for tasks in machines(&rivals).into_iter().filter(|it| it.len() >= FEWEST_TASKS) {
            if tasks.iter().map(|it| i128::from(it.1)).sum::<i128>() <= LARGEST.into() {
                let tasks = Vec::from_iter(tasks.iter().map(|it| (it.0, self.constant(it.1))));
                self.disjunctive(&tasks);
            }
        }
        disjunctions
    }
}
