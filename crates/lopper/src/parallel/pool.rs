//! What the threads of a search share. Each takes the lock a few thousand times a second.

use crate::engine::Part;
use crate::progress::{DEPTH_READ, Position};
use crate::{Cost, Order, Problem, Progress, Report, Stats, Status, Stop};
use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Orders tasks as one thread would meet them. A task's gifts extend its place, so they follow it.
pub(super) type Place = Vec<isize>;

pub(super) struct Shared<C> {
    /// The parts of the tree that nobody has begun.
    pub tasks: BTreeMap<Place, Part<C>>,
    /// Where each busy thread stands.
    pub positions: Vec<Option<Position<C>>>,
    pub waiting: usize,
    pub nodes_left: u64,
    pub ceiling: Cost,
    /// Where the earliest solution so far lies, if only the first is wanted.
    pub first: Option<Place>,
    pub stats: Stats,
    pub solutions: u128,
    pub stop: Option<Stop>,
}

impl<C> Shared<C> {
    pub fn is_wanted(&self, place: &Place) -> bool {
        self.stop.is_none() && self.first.as_ref().is_none_or(|first| place < first)
    }

    fn is_over(&self) -> bool {
        self.stop.is_some() || (self.tasks.is_empty() && self.positions.iter().all(Option::is_none))
    }
}

pub(super) struct Pool<C> {
    shared: Mutex<Shared<C>>,
    pub changed: Condvar,
}

impl<C: Copy + PartialEq> Part<C> {
    /// Where a depth-first search of it begins.
    fn position(&self) -> Position<C> {
        let Self::Siblings { path, candidates } = self else {
            return Position { path: Vec::new(), floor: 0, siblings: 0 };
        };
        Position {
            path: path
                .iter()
                .chain(&candidates[..1])
                .take(DEPTH_READ)
                .map(|&it| (it, Some(0)))
                .collect(),
            floor: path.len() + 1,
            siblings: candidates.len() - 1,
        }
    }
}

impl<C: Copy + PartialEq> Pool<C> {
    pub fn new(threads: usize, nodes_left: u64, ceiling: Cost) -> Self {
        let shared = Shared {
            tasks: BTreeMap::from([(Place::new(), Part::Whole)]),
            positions: (0..threads).map(|_| None).collect(),
            waiting: 0,
            nodes_left,
            ceiling,
            first: None,
            stats: Stats::default(),
            solutions: 0,
            stop: None,
        };
        Self { shared: Mutex::new(shared), changed: Condvar::new() }
    }

    pub fn lock(&self) -> MutexGuard<'_, Shared<C>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the earliest task. `None` when the search is over.
    pub fn take(&self, thread: usize) -> Option<(Place, Part<C>)> {
        let mut shared = self.lock();
        shared.positions[thread] = None;
        while !shared.is_over() {
            match shared.tasks.pop_first() {
                Some(task) if shared.is_wanted(&task.0) => {
                    shared.positions[thread] = Some(task.1.position());
                    return Some(task);
                }
                Some(_) => {}
                None => {
                    shared.waiting += 1;
                    shared = self.changed.wait(shared).unwrap_or_else(PoisonError::into_inner);
                    shared.waiting -= 1;
                }
            }
        }
        self.changed.notify_all();
        None
    }

    /// Has no effect on a search that is already over.
    pub fn stop(&self, reason: Stop) {
        let mut shared = self.lock();
        if !shared.is_over() {
            shared.stop = Some(reason);
        }
        self.changed.notify_all();
    }

    /// Stops the search if its holder panics, so that the panic is not kept waiting for the rest.
    pub fn guard(&self) -> Guard<'_, C> {
        Guard(self)
    }

    pub fn report(&self) -> Report<u128> {
        let Shared { stop, solutions, stats, .. } = *self.lock();
        Report {
            status: stop.map_or(Status::finished(solutions), Status::Stopped),
            value: solutions,
            stats,
        }
    }

    pub fn progress<P: Problem<Choice = C>>(&self, problem: &P, order: Order) -> Progress {
        let shared = self.lock();
        let busy = shared.positions.iter().flatten().cloned();
        let positions: Vec<_> = shared.tasks.values().map(Part::position).chain(busy).collect();
        let Shared { solutions, stats, .. } = *shared;
        // The rest calls the problem, which may be slow, so the threads go on meanwhile.
        drop(shared);
        let ahead = || positions.iter().map(|at| at.share_ahead(problem)).sum::<f64>();
        let fraction = (order == Order::DepthFirst).then(|| (1.0 - ahead()).max(0.0));
        Progress { fraction, solutions, stats }
    }
}

pub(super) struct Guard<'a, C: Copy + PartialEq>(&'a Pool<C>);

impl<C: Copy + PartialEq> Drop for Guard<'_, C> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.stop(Stop::Caller);
        }
    }
}
