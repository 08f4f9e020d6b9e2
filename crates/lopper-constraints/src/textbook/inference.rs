//! Forward checking, and Mackworth's AC-3, one arc at a time.

use super::Rules;
use crate::constraint::Relation;
use crate::store::{Cause, Failure, Narrowed, Store, Var, WIDEST_BIT_SET, Wipeout};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// An arc is revised only if that means at most this many tuples: with one other open variable, and with more.
const MOST_TUPLES: [i64; 2] = [1_000_000, 20_000];

/// AC-3 gives up after this many tuples, so that the search can be stopped. The test of each value is then enough.
const MOST_TUPLES_IN_ALL: i64 = 20_000_000;

/// A variable whose values must each have a support in a rule.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Arc {
    pub var: Var,
    pub rule: usize,
}

/// An arc that has just been revised.
pub(crate) struct Revision<'a> {
    pub arc: Arc,
    /// The values that its variable had before.
    pub before: &'a [i64],
    pub is_emptied: bool,
    pub queue: &'a VecDeque<Arc>,
    pub store: &'a Store,
}

/// Hears of each revision.
pub(crate) type Witness<'a, 'b> = Option<&'a mut (dyn FnMut(Revision) + 'b)>;

impl Rules {
    /// Whether some values of the open variables satisfy a rule. `tuple` has a value for each of its variables.
    fn has_support(&self, rule: usize, open: &[usize], tuple: &mut [i64], store: &Store) -> bool {
        let scope = &self.graph.scopes[rule];
        let Some((&place, rest)) = open.split_first() else {
            return self.holds(rule, &|var| tuple[scope.partition_point(|&it| it < var)]);
        };
        store.values(scope[place]).any(|value| {
            tuple[place] = value;
            self.has_support(rule, rest, tuple, store)
        })
    }

    /// Removes the values that have no support, unless that is too much work. It adds its work to `spent`.
    fn revise(&self, Arc { var, rule }: Arc, store: &mut Store, spent: &mut i64) -> Narrowed {
        let scope = &self.graph.scopes[rule];
        store.cause = Cause::of(rule);
        if store.width(var) >= WIDEST_BIT_SET {
            return Ok(());
        } else if let Relation::Table(variables, cells) = &self.csp.relations[self.constraint(rule)]
        {
            let column = variables.iter().position(|&it| it == var).unwrap_or_default();
            let rows = cells
                .chunks(variables.len())
                .filter(|row| variables.iter().zip(*row).all(|it| store.has(*it.0, *it.1)));
            let supported = FxHashSet::from_iter(rows.map(|row| row[column]));
            *spent += cells.len() as i64;
            return store.retain(var, |_, value| supported.contains(&value));
        }
        let open = Vec::from_iter(
            (0..scope.len()).filter(|&it| scope[it] != var && !store.is_fixed(scope[it])),
        );
        let tuples =
            open.iter().fold(store.size(var), |all, &it| store.size(scope[it]).saturating_mul(all));
        if tuples > MOST_TUPLES[usize::from(open.len() > 1)] {
            return Ok(());
        }
        *spent += tuples;
        let mut tuple = Vec::from_iter(scope.iter().map(|&it| store.min(it)));
        store.retain(var, |store, value| {
            tuple[scope.partition_point(|&it| it < var)] = value;
            self.has_support(rule, &open, &mut tuple, store)
        })
    }

    /// The arcs of some rules, but for those of variables that are assigned.
    pub fn arcs(&self, rules: impl IntoIterator<Item = usize>, store: &Store) -> Vec<Arc> {
        let own = |rule: usize| self.graph.scopes[rule].iter().map(move |&var| Arc { var, rule });
        rules.into_iter().flat_map(own).filter(|arc| !store.is_assigned(arc.var)).collect()
    }

    /// Fails if a rule that has no variables is false.
    pub fn check_constants(&self) -> Result<(), Failure> {
        let broken = self
            .all()
            .find(|&rule| self.graph.scopes[rule].is_empty() && !self.holds(rule, &|_| 0));
        broken.map_or(Ok(()), |rule| Err(Failure { cause: Cause::of(rule), emptied: None }))
    }

    /// Revises each of some rules that has one unassigned variable. It goes on after a failure, so that every
    /// domain is as in the textbook's table.
    pub fn look_ahead(
        &self,
        rules: impl IntoIterator<Item = usize>,
        store: &mut Store,
        mut witness: Witness,
    ) -> Result<(), Failure> {
        let mut result = Ok(());
        for rule in rules {
            let mut open = self.graph.scopes[rule].iter().filter(|&&it| !store.is_assigned(it));
            if let (Some(&var), None) = (open.next(), open.next()) {
                let revised = self.revise(Arc { var, rule }, store, &mut 0);
                let (arc, queue) = (Arc { var, rule }, &VecDeque::new());
                witness.iter_mut().for_each(|tell| {
                    tell(Revision { arc, before: &[], is_emptied: revised.is_err(), queue, store })
                });
                result = result.and(revised.map_err(|it| store.failure(it)));
            }
        }
        result
    }

    /// Revises arcs until none is left. When a variable loses a value, the arcs that point at it join the queue.
    pub fn make_consistent(
        &self,
        arcs: Vec<Arc>,
        store: &mut Store,
        mut witness: Witness,
    ) -> Result<(), Failure> {
        let (mut waiting, mut queue) =
            (FxHashSet::from_iter(arcs.iter().copied()), VecDeque::from(arcs));
        let mut spent = 0;
        while let Some(arc) = queue.pop_front().filter(|_| spent < MOST_TUPLES_IN_ALL) {
            waiting.remove(&arc);
            let (size, is_listed) =
                (store.size(arc.var), witness.is_some() && store.width(arc.var) < WIDEST_BIT_SET);
            let before = if is_listed { store.values(arc.var).collect() } else { Vec::new() };
            let revised = self.revise(arc, store, &mut spent).map_err(|_| Wipeout::of(arc.var));
            if revised.is_ok() && store.size(arc.var) < size {
                let others =
                    self.graph.touching[arc.var].iter().copied().filter(|&rule| rule != arc.rule);
                queue.extend(
                    self.arcs(others, store)
                        .into_iter()
                        .filter(|it| it.var != arc.var && waiting.insert(*it)),
                );
            }
            let (before, is_emptied, queue) = (&before[..], revised.is_err(), &queue);
            witness
                .iter_mut()
                .for_each(|tell| tell(Revision { arc, before, is_emptied, queue, store }));
            revised.map_err(|it| store.failure(it))?;
        }
        Ok(())
    }
}
