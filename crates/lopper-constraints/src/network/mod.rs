//! Propagators joined by their variables, and the queue that runs them until nothing changes.
//!
//! Events, priorities and idempotence follow Schulte and Stuckey, "Efficient constraint propagation engines".

mod builder;
mod cycle;
mod propagator;
mod trigger;

pub(crate) use builder::{Builder, Built, Disjunction, Precedence};
pub(crate) use propagator::{Open, Outcome, Priority, Propagated, Propagator, Wake};

use crate::lists::Lists;
use crate::store::{Cause, Failure, MAX_FELL, MIN_ROSE, Narrowed, Store, Var, Wipeout};
use propagator::{ANY, BOUNDS, CLASSES, FIXED, MAX, MIN};
use std::collections::VecDeque;
use trigger::Consequence;

/// Bounds can creep towards each other a step at a time. So a propagation pauses after this many runs, and
/// as many more for each propagator, and the search can then be stopped.
const MOST_RUNS: [usize; 2] = [200_000, 50];

/// The last runs before a pause are searched for a cycle.
const RUNS_EXAMINED: usize = 4000;

pub(crate) struct Network {
    propagators: Vec<(Box<dyn Propagator>, Cause)>,
    priorities: Vec<Priority>,
    /// For each variable, a list for each class of change. An entry is a propagator's number, times 4, plus its
    /// priority.
    watchers: Lists<u32>,
    /// What follows at once when a variable is fixed: a list for the values up to 0, and one for the rest.
    /// Each is in order of value.
    implications: Lists<(i64, Consequence)>,
    /// For each variable, the others that may not equal it plus an offset.
    differences: Lists<(u32, Cause, i64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Standing {
    Idle,
    Waiting,
    Entailed,
}

/// The propagators that wait to run, and those that have nothing more to do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Agenda {
    standings: Vec<Standing>,
    queues: [VecDeque<u32>; 4],
    /// The variables that have been fixed, and whose consequences have not been drawn.
    fixed: Vec<Var>,
    entailed: Vec<u32>,
}

impl Agenda {
    /// A point for [`undo`](Self::undo) to go back to.
    pub fn mark(&self) -> usize {
        self.entailed.len()
    }

    pub fn undo(&mut self, mark: usize) {
        self.entailed.drain(mark..).for_each(|it| self.standings[it as usize] = Standing::Idle);
    }

    #[inline(always)]
    fn wake(&mut self, watchers: &[u32]) {
        for &watcher in watchers {
            let standing = &mut self.standings[watcher as usize / 4];
            if *standing == Standing::Idle {
                *standing = Standing::Waiting;
                self.queues[watcher as usize % 4].push_back(watcher / 4);
            }
        }
    }

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        self.queues.iter_mut().find_map(VecDeque::pop_front).map(|it| it as usize)
    }

    fn clear(&mut self) {
        self.fixed.clear();
        for waiting in self.queues.iter_mut().flat_map(|queue| queue.drain(..)) {
            self.standings[waiting as usize] = Standing::Idle;
        }
    }
}

impl Network {
    pub fn propagators(&self) -> usize {
        self.propagators.len()
    }

    /// Makes the next propagation look at everything, as it must at the root and after a pause.
    pub fn wake_all(&self, store: &Store, agenda: &mut Agenda) {
        agenda.standings.resize(self.propagators.len(), Standing::Idle);
        agenda.wake(&Vec::from_iter(
            (0..).zip(&self.priorities).map(|(it, &own)| 4 * it + own as u32),
        ));
        agenda.fixed.extend(store.variables().filter(|&var| store.is_fixed(var)));
    }

    /// Draws the consequences of the store's changes. It returns `false` if it has only paused.
    pub fn propagate(&self, store: &mut Store, agenda: &mut Agenda) -> Result<bool, Failure> {
        let result = self.run(store, agenda).map_err(|wipeout| store.failure(wipeout));
        if result != Ok(true) {
            agenda.clear();
        }
        store.settle();
        result
    }

    fn run(&self, store: &mut Store, agenda: &mut Agenda) -> Result<bool, Wipeout> {
        let (mut left, mut last) =
            (MOST_RUNS[0] + MOST_RUNS[1] * self.propagators.len(), Vec::new());
        self.notify(store, agenda);
        loop {
            while let Some(var) = agenda.fixed.pop() {
                self.follow(var, store)?;
                self.notify(store, agenda);
            }
            if left == 0 {
                return cycle::refute(last.into_iter().map(|it| &self.propagators[it]), store)
                    .map(|()| false);
            }
            let Some(number) = agenda.next() else { return Ok(true) };
            left -= 1;
            if left < RUNS_EXAMINED {
                last.push(number);
            }
            let (propagator, cause) = &self.propagators[number];
            store.cause = *cause;
            let outcome = propagator.propagate(store);
            // One that is at its fixpoint still counts as waiting, so that its own changes do not wake it.
            agenda.standings[number] = match outcome {
                Ok(Outcome::Fixpoint) => Standing::Waiting,
                Ok(Outcome::Entailed) => Standing::Entailed,
                _ => Standing::Idle,
            };
            let outcome = outcome?;
            self.notify(store, agenda);
            match outcome {
                Outcome::Fixpoint => agenda.standings[number] = Standing::Idle,
                Outcome::Entailed => agenda.entailed.push(number as u32),
                Outcome::Unsettled => {}
            }
        }
    }

    /// Wakes the propagators that wait for the store's changes.
    #[inline(always)]
    fn notify(&self, store: &mut Store, agenda: &mut Agenda) {
        store.take_changes(|var, changes, is_fixed| {
            let (first, last) = match (changes & MIN_ROSE != 0, changes & MAX_FELL != 0) {
                (true, has_fallen) => (MIN, if has_fallen { MAX } else { ANY }),
                (false, true) => (BOUNDS, MAX),
                (false, false) => (ANY, ANY),
            };
            if is_fixed {
                agenda.fixed.push(var);
                agenda.wake(&self.watchers[CLASSES * var + FIXED]);
            }
            agenda.wake(self.watchers.joined(CLASSES * var + first, CLASSES * var + last + 1));
        });
    }

    /// The consequences of a variable's value that need no propagator.
    #[inline(always)]
    fn follow(&self, var: Var, store: &mut Store) -> Narrowed {
        let value = store.min(var);
        let mut implications = &self.implications[2 * var + usize::from(value > 0)];
        if implications.first().is_some_and(|it| it.0 < value) {
            implications = &implications[implications.partition_point(|it| it.0 < value)..];
        }
        implications.iter().take_while(|it| it.0 == value).try_for_each(|it| it.1.draw(store))?;
        self.differences[var].iter().try_for_each(|&(other, cause, offset)| {
            store.cause = cause;
            store.remove(other as Var, value + offset)
        })
    }
}
