//! Which variable comes next. Ties go to the one that was declared first.

use super::tasks::Tasks;
use super::{Heuristic, Labelling, Method, State};
use crate::plan::{Phase, Pick, Split};
use crate::store::{Side, Store, Var, WIDEST_BIT_SET};
use std::cmp::Reverse;

/// The phases of a search, joined into one list.
#[derive(Clone, Default)]
pub(super) struct Schedule {
    pub order: Vec<Var>,
    /// Where each phase ends in that list, and its rules.
    pub phases: Vec<(usize, Pick, Split)>,
    /// The place of the first variable that only completes a solution.
    pub hidden_from: usize,
    /// Whether those can do so in more than one way.
    pub is_loose: bool,
    /// Whether the model has asked for its own search.
    pub is_annotated: bool,
    /// The variables that a neighbourhood keeps or frees.
    pub decisions: Vec<Var>,
    pub tasks: Tasks,
    /// The places in the list at which those come first.
    pub with_tasks: std::ops::Range<usize>,
}

impl Schedule {
    pub fn new(own: Vec<Phase>, hidden: Vec<Var>) -> Self {
        let (mut order, mut phases) = (Vec::new(), Vec::new());
        let hidden_from = own.iter().map(|it| it.variables.len()).sum();
        for phase in own.into_iter().chain([Phase { pick: Pick::First, ..Phase::free(hidden) }]) {
            order.extend(phase.variables);
            phases.push((order.len(), phase.pick, phase.split));
        }
        Self { order, phases, hidden_from, ..Self::default() }
    }
}

impl Labelling {
    pub(super) fn next_variable(
        &self,
        State { store, first_open, .. }: &State,
    ) -> Option<(Var, Split)> {
        let Schedule { order, phases, .. } = &*self.schedule;
        let &(end, pick, split) = phases.get(phases.partition_point(|it| it.0 <= *first_open))?;
        let mut open =
            order[*first_open..end].iter().copied().filter(|&var| self.is_open(var, store));
        let regret = |var| store.next_value(Side::of(var), store.min(var) + 1) - store.min(var);
        let degree = |var: Var| self.graph.touching[var].len();
        let var = match pick {
            Pick::Free => self.pick_freely(open, store),
            Pick::First => open.next(),
            Pick::FewestValues => {
                let mut fewest = (i64::MAX, None);
                // None that is open has fewer than two.
                while let Some(var) = open.next().filter(|_| fewest.0 > 2) {
                    fewest = std::cmp::min_by_key(fewest, (store.size(var), Some(var)), |it| it.0);
                }
                fewest.1
            }
            Pick::MostValues => open.min_by_key(|&var| -store.size(var)),
            Pick::LeastMin => open.min_by_key(|&var| store.min(var)),
            Pick::GreatestMax => open.min_by_key(|&var| -store.max(var)),
            Pick::MostConstraints => open.min_by_key(|&var| Reverse(degree(var))),
            Pick::MostConstrained => {
                open.min_by_key(|&var| (store.size(var), Reverse(degree(var))))
            }
            Pick::GreatestRegret => open.min_by_key(|&var| -regret(var)),
        };
        Some((var?, split))
    }

    fn pick_freely(&self, mut open: impl Iterator<Item = Var>, store: &Store) -> Option<Var> {
        let [by_size, by_degree] = [Heuristic::Fewest, Heuristic::Degree].map(|it| self.has(it));
        if !(by_size || by_degree || self.has(Heuristic::Restarts)) {
            return open.next();
        }
        open.min_by_key(|&var| {
            let size = if by_size { self.remaining(var, store) as f32 } else { 1.0 };
            // Floats that are not negative are ordered as their bits are.
            (
                (size * self.learnt.lightness[var]).to_bits(),
                Reverse(if by_degree { self.degree(var, store) } else { 0 }),
            )
        })
    }

    /// The number of values that fit the assignments so far.
    #[inline]
    pub(super) fn remaining(&self, var: Var, store: &Store) -> i64 {
        let infers = || self.has(Heuristic::Forward) || self.has(Heuristic::Arcs);
        match &self.method {
            Method::Textbook(rules) if !infers() && store.width(var) < WIDEST_BIT_SET => store
                .values(var)
                .filter(|&value| rules.broken_by(var, value, store).is_none())
                .count()
                as i64,
            _ => store.size(var),
        }
    }

    fn degree(&self, var: Var, store: &Store) -> usize {
        let has_another = |&&it: &&usize| {
            self.graph.scopes[it].iter().any(|&it| it != var && self.is_open(it, store))
        };
        self.graph.touching[var].iter().filter(has_another).count()
    }
}
