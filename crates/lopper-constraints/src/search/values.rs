//! How a variable's values are divided among the children of a node. Ties go to the value that was declared first.

use super::{Choice, Heuristic, Labelling, Method, State};
use crate::plan::{Point, Split};
use crate::store::{Atom, LARGEST, Side, Sign, Store, Var, WIDEST_BIT_SET};
use std::cmp::Reverse;

/// With propagators, a domain of more numbers than this is halved.
const MOST_TRIED_SINGLY: i64 = 12;

/// Where a model asks for a child for each value, there are at most this many.
const MOST_CHILDREN: i64 = 1000;

/// A pair needs no memory of its own, and most nodes have one.
#[derive(Default)]
pub(crate) struct Candidates {
    pair: [Option<Choice>; 2],
    list: std::vec::IntoIter<Choice>,
}

impl Candidates {
    pub(super) fn of(list: Vec<Choice>) -> Self {
        Self { pair: [None; 2], list: list.into_iter() }
    }

    pub(super) fn either(atom: Atom) -> Self {
        Self { pair: [Some(Choice::Guess(atom)), Some(Choice::Refute(!atom))], ..Self::default() }
    }

    fn each(var: Var, values: impl IntoIterator<Item = i64>) -> Self {
        Self::of(values.into_iter().map(|value| Choice::Guess(Atom::equal(var, value))).collect())
    }
}

impl Iterator for Candidates {
    type Item = Choice;

    #[inline]
    fn next(&mut self) -> Option<Choice> {
        self.pair[0].take().or_else(|| self.pair[1].take()).or_else(|| self.list.next())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.pair.iter().flatten().count() + self.list.len();
        (count, Some(count))
    }
}

fn lower_half(var: Var, store: &Store) -> Atom {
    Atom::new(var, Sign::AtMost, store.min(var) + store.width(var) / 2)
}

/// An atom that leads to a value. A wide domain cannot lose one between its bounds, so it is cut there instead.
fn towards(var: Var, value: i64, store: &Store) -> Atom {
    let is_inside =
        store.min(var) < value && value < store.max(var) && store.width(var) >= WIDEST_BIT_SET;
    Atom::new(var, if is_inside { Sign::AtLeast } else { Sign::Equal }, value)
}

impl Labelling {
    /// The children of a node at which propagation has settled.
    #[inline]
    pub(super) fn branch(&self, state: &State) -> Option<Candidates> {
        if self.schedule.with_tasks.contains(&state.first_open)
            && let Some(candidates) = self.next_for_tasks(state)
        {
            return Some(candidates);
        }
        self.next_variable(state).map(|(var, split)| self.choices(var, split, state))
    }

    #[inline]
    fn choices(&self, var: Var, split: Split, state: &State) -> Candidates {
        let store = &state.store;
        let (min, max) = store.bounds(var);
        if let Method::Textbook(_) = self.method {
            return match max - min < WIDEST_BIT_SET {
                true => Candidates::each(var, self.ordered(var, state)),
                false => Candidates::either(lower_half(var, store)),
            };
        }
        Candidates::either(
            match (self.learnt.preferred(var).filter(|&it| store.has(var, it)), split) {
                (Some(value), _) => towards(var, value, store),
                // A variable that has no bounds is not meant to begin at the edge of arithmetic.
                _ if max.max(-min) > LARGEST / 2 && self.csp.is_flat => {
                    towards(var, 0.clamp(min, max), store)
                }
                (_, Split::Each) if store.size(var) <= MOST_CHILDREN => {
                    return Candidates::each(var, store.values(var));
                }
                (_, Split::Each) => Atom::equal(var, min),
                (_, Split::Try(point)) => towards(var, self.point(var, point, state), store),
                (_, Split::Avoid(point)) => !towards(var, self.point(var, point, state), store),
                (_, Split::FirstRun) if store.size(var) <= max - min => {
                    Atom::new(var, Sign::AtMost, store.runs(var)[0].1)
                }
                (_, Split::LowerHalf | Split::FirstRun) => lower_half(var, store),
                (_, Split::UpperHalf) => !lower_half(var, store),
                (_, Split::Free) => self.split_freely(var, state),
            },
        )
    }

    fn split_freely(&self, var: Var, state: &State) -> Atom {
        let store = &state.store;
        let cost = if let Method::Propagation(own) = &self.method { own.cost } else { None };
        match store.size(var) > MOST_TRIED_SINGLY && !self.csp.has_symbols(var) {
            _ if cost == Some(Side::of(var)) => Atom::equal(var, store.min(var)),
            _ if cost == Some(-Side::of(var)) => Atom::equal(var, store.max(var)),
            true => lower_half(var, store),
            false if self.has(Heuristic::LeastConstraining) => {
                towards(var, self.ordered(var, state)[0], store)
            }
            false => Atom::equal(var, store.min(var)),
        }
    }

    fn point(&self, var: Var, point: Point, State { store, path, .. }: &State) -> i64 {
        let (min, max) = store.bounds(var);
        let nth = |place: i64| {
            if store.has_no_holes(var) {
                min + place
            } else {
                store.values(var).nth(place as usize).unwrap_or(min)
            }
        };
        match point {
            Point::Min => min,
            Point::Max => max,
            Point::Median => nth((store.size(var) - 1) / 2),
            Point::Middle => {
                let middle = min + (max - min) / 2;
                let (below, above) = (
                    -store.next_value(-Side::of(var), -middle),
                    store.next_value(Side::of(var), middle + 1),
                );
                if below - min >= max - above { below } else { above }
            }
            // It depends on the node alone, so that the node can be reached again.
            Point::Random => {
                let seed = std::hash::BuildHasher::hash_one(
                    &rustc_hash::FxBuildHasher,
                    (self.seed, var, min, max, path.len(), path.last().and_then(|it| it.atom())),
                );
                nth(fastrand::Rng::with_seed(seed).i64(0..store.size(var)))
            }
        }
    }

    /// Its values, with any that is preferred first. The least constraining are those after which the other
    /// variables have the most values that fit.
    fn ordered(&self, var: Var, state: &State) -> Vec<i64> {
        let mut values = Vec::from_iter(state.store.values(var));
        if self.has(Heuristic::LeastConstraining) {
            let (mut trial, mut neighbours) = (state.clone(), self.graph.neighbours(var));
            neighbours.retain(|&it| self.is_open(it, &state.store));
            values.sort_by_cached_key(|&value| {
                let entailed = trial.agenda.mark();
                trial.store.open_level();
                let fits = match &self.method {
                    Method::Propagation(own) => self
                        .propagate(own, Choice::Guess(Atom::equal(var, value)), None, &mut trial)
                        .is_ok(),
                    Method::Textbook(rules) => {
                        trial.store.assign(var, value).is_ok()
                            && rules
                                .look_ahead(
                                    self.graph.touching[var].iter().copied(),
                                    &mut trial.store,
                                    None,
                                )
                                .is_ok()
                    }
                };
                let left: i128 =
                    neighbours.iter().map(|&it| i128::from(self.remaining(it, &trial.store))).sum();
                trial.store.settle();
                trial.store.undo();
                trial.agenda.undo(entailed);
                Reverse((fits, left))
            });
        }
        values.sort_by_key(|&value| self.learnt.preferred(var) != Some(value));
        values
    }
}
