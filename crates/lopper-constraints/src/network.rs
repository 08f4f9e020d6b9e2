//! Constraints joined by their variables, and the queue that propagates changes among them.

use crate::constraint::{Constraint, Strength};
use crate::store::{Store, Var, Wipeout};
use std::collections::VecDeque;
use std::sync::Arc;

/// Bounds can creep towards each other a step at a time, as they do for x < y and y < x. So a propagation
/// makes at most this many revisions, and as many more for each constraint. It then only checks.
const MOST_REVISIONS: [usize; 2] = [10_000, 50];

/// A constraint, by its place in the network, that cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Failure {
    pub constraint: usize,
    /// The variable that it left with no value, if there is one.
    pub emptied: Option<Var>,
}

pub(crate) struct Network {
    pub constraints: Vec<Arc<Constraint>>,
    /// For each variable, the constraints that it is in.
    pub touching: Vec<Vec<usize>>,
    /// The same without the disequalities, which a narrowing solver wakes only for a fixed variable.
    eager: Vec<Vec<usize>>,
}

/// The constraints that wait to be revised, first in and first out.
#[derive(Default)]
pub(crate) struct Queue {
    waiting: VecDeque<usize>,
    is_waiting: Vec<bool>,
}

impl Queue {
    fn push(&mut self, constraint: usize) {
        if constraint >= self.is_waiting.len() {
            self.is_waiting.resize(constraint + 1, false);
        }
        if !std::mem::replace(&mut self.is_waiting[constraint], true) {
            self.waiting.push_back(constraint);
        }
    }

    fn pop(&mut self) -> Option<usize> {
        self.waiting.pop_front().inspect(|&constraint| self.is_waiting[constraint] = false)
    }
}

impl Network {
    pub fn new(variables: usize, constraints: Vec<Arc<Constraint>>) -> Self {
        let (mut touching, mut eager) = (vec![Vec::new(); variables], vec![Vec::new(); variables]);
        for (place, constraint) in constraints.iter().enumerate() {
            for &var in &constraint.scope {
                touching[var].push(place);
                eager[var].extend((!constraint.is_disequality()).then_some(place));
            }
        }
        Self { constraints, touching, eager }
    }

    fn blame(constraint: usize) -> impl Fn(Wipeout) -> Failure {
        move |Wipeout(emptied)| Failure { constraint, emptied }
    }

    /// Revises each constraint once, in order.
    pub fn revise_all(&self, strength: Strength, store: &mut Store) -> Result<(), Failure> {
        let mut constraints = self.constraints.iter().enumerate();
        constraints
            .try_for_each(|(place, it)| it.revise(strength, store).map_err(Self::blame(place)))
    }

    /// Forward checking: revises the constraints of a variable that has just been assigned, and no others.
    /// It goes on after a failure, so that every domain is as in the textbook's table.
    pub fn look_ahead(
        &self,
        var: Var,
        strength: Strength,
        store: &mut Store,
    ) -> Result<(), Failure> {
        let revised = self.touching[var].iter().map(|&place| {
            let constraint = &self.constraints[place];
            let spread = constraint.spread(var, store);
            spread.and_then(|()| constraint.revise(strength, store)).map_err(Self::blame(place))
        });
        revised.reduce(Result::and).unwrap_or(Ok(()))
    }

    /// Revises the constraints of the variables that have changed, until nothing changes, as Mackworth's
    /// AC-3 does.
    pub fn propagate(
        &self,
        strength: Strength,
        store: &mut Store,
        queue: &mut Queue,
    ) -> Result<(), Failure> {
        while queue.pop().is_some() {}
        let mut left = MOST_REVISIONS[0] + MOST_REVISIONS[1] * self.constraints.len();
        loop {
            while let Some((var, is_fixed)) = store.events.pop() {
                let woken =
                    if is_fixed || !strength.narrows { &self.touching } else { &self.eager };
                for &place in &woken[var] {
                    if is_fixed {
                        self.constraints[place].spread(var, store).map_err(Self::blame(place))?;
                    }
                    queue.push(place);
                }
            }
            let Some(place) = queue.pop() else { return Ok(()) };
            left = left.saturating_sub(1);
            let strength = if left > 0 { strength } else { Strength::CHECK };
            self.constraints[place].revise(strength, store).map_err(Self::blame(place))?;
        }
    }
}
