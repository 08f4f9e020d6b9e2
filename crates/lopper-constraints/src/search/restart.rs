//! What one attempt hands to the next.
//!
//! - Constraints that have failed weigh more, as in the dom/wdeg of Boussemart, Hemery, Lecoutre and Sais.
//! - What has been searched is not searched again, by the nogoods of Lecoutre, Sais, Tabary and Vidal.
//! - The values of the best solution come first, as Demirović, Chu and Stuckey advise.

use super::{Choice, Labelling, Method, State};
use crate::graph::Graph;
use crate::store::{Cause, Narrowed, Store, Var};
use lopper::{FailureWeights, Restart};
use std::sync::Arc;

pub(super) const RESTART_INTERVAL: u64 = 250;

/// Each attempt is longer than the last by this factor.
const GROWTH: f64 = 1.4;

/// The share of what the weights have gained that a restart keeps.
const DECAY: f32 = 0.9;

/// The path of an attempt when it was abandoned. Each refutation in it holds wherever the guesses before it do.
#[derive(Clone)]
struct Nogoods {
    path: Arc<[Choice]>,
    /// The cell with the number of its choices that hold.
    followed: usize,
}

#[derive(Clone)]
pub(super) struct Learnt {
    weights: FailureWeights,
    /// For each variable, 1 over the weight of its constraints.
    pub lightness: Arc<[f32]>,
    /// Whether tasks get their times at once, the earliest first. That is the quickest way to a first schedule.
    pub is_greedy: bool,
    pub has_solution: bool,
    nogoods: Vec<Nogoods>,
    preferred: Arc<[Option<i64>]>,
}

fn lightness(graph: &Graph, weights: &FailureWeights) -> Arc<[f32]> {
    let weight = |var: Var| graph.touching[var].iter().map(|&it| weights[it]).sum::<f32>().max(0.5);
    (0..graph.touching.len()).map(|var| 1.0 / weight(var)).collect()
}

impl Learnt {
    pub fn new(graph: &Graph, is_weighted: bool) -> Self {
        let weights = FailureWeights::new(graph.scopes.len());
        let lightness = if is_weighted {
            lightness(graph, &weights)
        } else {
            vec![1.0; graph.touching.len()].into()
        };
        Self {
            weights,
            lightness,
            is_greedy: true,
            has_solution: false,
            nogoods: Vec::new(),
            preferred: Arc::default(),
        }
    }

    /// The value to try first.
    #[inline]
    pub fn preferred(&self, var: Var) -> Option<i64> {
        *self.preferred.get(var)?
    }

    pub fn hint(&mut self, values: &[(Var, i64)]) {
        let mut preferred = vec![None; values.iter().map(|it| it.0 + 1).max().unwrap_or(0)];
        values.iter().for_each(|&(var, value)| preferred[var] = Some(value));
        self.preferred = preferred.into();
    }

    #[inline]
    pub fn apply_nogoods(&self, store: &mut Store) -> Narrowed {
        for Nogoods { path, followed } in &self.nogoods {
            let mut place = store.cell(*followed) as usize;
            store.cause = Cause::NOGOOD;
            while let Some(&choice) = path.get(place) {
                match choice {
                    Choice::Refute(atom) => store.apply(atom)?,
                    Choice::Guess(atom) if store.entails(!atom) => place = path.len(),
                    Choice::Guess(atom) if !store.entails(atom) => break,
                    _ => {}
                }
                place += 1;
            }
            store.write(*followed, place as u64);
        }
        Ok(())
    }
}

impl Restart for Labelling {
    fn revised(&self, abandoned: &State) -> Self {
        let weights = self.learnt.weights.revised(&abandoned.failures, DECAY, |count| count);
        let is_greedy = !(self.learnt.is_greedy || self.learnt.has_solution);
        let learnt = Learnt {
            lightness: lightness(&self.graph, &weights),
            weights,
            is_greedy,
            ..self.learnt.clone()
        };
        let mut revised = Self { learnt, seed: self.seed.wrapping_add(1), ..self.clone() };
        let last = abandoned.path.iter().rposition(|it| matches!(it, Choice::Refute(_)));
        let (Method::Propagation(_), Some(last)) = (&self.method, last) else { return revised };
        let mut root = (*self.root).clone();
        let nogoods =
            Nogoods { path: abandoned.path[..=last].into(), followed: root.store.add_cells([0]) };
        revised.learnt.nogoods.push(nogoods);
        revised.propagated(root, None)
    }

    fn patience(&self, restarts: u64) -> u64 {
        GROWTH.powf(restarts as f64) as u64
    }
}

impl Labelling {
    /// Each task takes a try even when nothing fails.
    pub(super) fn interval(&self) -> u64 {
        RESTART_INTERVAL + self.schedule.tasks.count() as u64
    }

    /// An optimiser's last attempt finds nothing, as it only has to beat the best. So what is shown is a search
    /// in the order of that attempt, which knows nothing else.
    pub(super) fn as_last_attempted(&self) -> Self {
        let search = lopper_model::unseen(self);
        if !self.optimises {
            return search.first_with_restarts(self.interval()).value.problem;
        }
        let last = search.best_with_restarts(self.interval(), |_| {}).value.problem;
        Self {
            learnt: Learnt { nogoods: Vec::new(), ..last.learnt },
            seed: last.seed,
            ..self.clone()
        }
    }
}
