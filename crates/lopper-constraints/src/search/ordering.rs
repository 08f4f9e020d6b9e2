//! Which variable comes next, and in which order its values are tried. Ties go to what was declared first.

use super::{Choice, FORWARD, Heuristic, Labelling, State};
use crate::constraint::Relation;
use crate::store::{Store, Var, WIDEST_BIT_SET};
use std::cmp::Reverse;

/// With bounds, a domain of numbers is halved if it has more values than this.
const MOST_TRIED_SINGLY: i64 = 12;

impl Labelling {
    pub(super) fn next_variable(&self, State { store, failure, .. }: &State) -> Option<Var> {
        let mut open =
            store.variables().filter(|&var| failure.is_none() && self.is_open(var, store));
        let [by_size, by_degree] = [Heuristic::Fewest, Heuristic::Degree].map(|it| self.has(it));
        if !(by_size || by_degree || self.has(Heuristic::Restarts)) {
            return open.next();
        }
        // Positive floats are ordered as their bits are.
        let score = |var| {
            (if by_size { self.remaining(var, store) as f32 } else { 1.0 } / self.weights[var])
                .to_bits()
        };
        open.min_by_key(|&var| {
            (score(var), Reverse(if by_degree { self.degree(var, store) } else { 0 }))
        })
    }

    /// The number of values that fit the assignments so far.
    fn remaining(&self, var: Var, store: &Store) -> i64 {
        if self.propagates() || self.has(Heuristic::Forward) || store.size(var) > WIDEST_BIT_SET {
            return store.size(var);
        }
        let constraints =
            || self.network.touching[var].iter().map(|&it| &self.network.constraints[it]);
        let fits = |&value: &i64| constraints().all(|it| it.conflict(var, value, store).is_none());
        store.values(var).filter(fits).count() as i64
    }

    /// `all_different` counts as a constraint with each other variable.
    fn degree(&self, var: Var, store: &Store) -> usize {
        let count = |&place: &usize| {
            let constraint = &self.network.constraints[place];
            let others =
                constraint.scope.iter().filter(|&&it| it != var && self.is_open(it, store));
            let is_pairwise = matches!(constraint.relation, Relation::AllDifferent(_));
            others.take(if is_pairwise { usize::MAX } else { 1 }).count()
        };
        self.network.touching[var].iter().map(count).sum()
    }

    pub(super) fn choices(&self, var: Var, store: &Store) -> Vec<Choice> {
        let halves = self.has(Heuristic::Bounds) && !self.csp.is_symbolic[var];
        let (min, max) = (store.min(var), store.max(var));
        let mut choices = if store.size(var)
            > if halves { MOST_TRIED_SINGLY } else { WIDEST_BIT_SET }
        {
            let middle = min + (max - min) / 2;
            vec![Choice { var, low: min, high: middle }, Choice { var, low: middle + 1, high: max }]
        } else {
            store.values(var).map(|value| Choice { var, low: value, high: value }).collect()
        };
        if self.has(Heuristic::LeastConstraining) && choices.iter().all(|it| it.low == it.high) {
            self.sort_by_constraint(var, &mut choices, store);
        }
        if let Some(guide) = &self.guide {
            choices.sort_by_key(|it| !(it.low..=it.high).contains(&guide.min(var)));
        }
        choices
    }

    /// Puts first the values after which the other variables have the most values that fit.
    fn sort_by_constraint(&self, var: Var, choices: &mut [Choice], store: &Store) {
        let mut trial = store.clone();
        let mark = trial.mark();
        let scopes =
            self.network.touching[var].iter().flat_map(|&it| &self.network.constraints[it].scope);
        let mut neighbours =
            Vec::from_iter(scopes.copied().filter(|&it| it != var && self.is_open(it, store)));
        neighbours.sort_unstable();
        neighbours.dedup();
        choices.sort_by_cached_key(|choice| {
            let fits = trial.assign(var, choice.low).is_ok()
                && self.network.look_ahead(var, FORWARD, &mut trial).is_ok();
            let left: i128 =
                neighbours.iter().map(|&it| i128::from(self.remaining(it, &trial))).sum();
            trial.undo(mark);
            trial.events.clear();
            Reverse((fits, left))
        });
    }
}
