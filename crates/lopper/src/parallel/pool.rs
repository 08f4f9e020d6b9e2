//! The tasks and the totals that the threads of a search share. Each thread takes the lock a few
//! thousand times a second.

use super::searcher::{ShareAhead, Task, Ticket, locked};
use crate::{Cost, Order, Progress, Report, Stats, Status, Stop};
use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// A key that sorts tasks in the order in which one thread would reach them. The place of a donated
/// task is the donor's place with one more number, so it sorts after the donor.
pub(super) type Place = Vec<isize>;

pub(super) struct Shared<'a> {
    /// The parts of the tree that no thread has begun.
    pub tasks: BTreeMap<Place, Task<'a>>,
    /// For each thread, what it has still to search, or `None` if it is idle.
    pub busy: Vec<Option<ShareAhead<'a>>>,
    /// The number of threads that are waiting for a task.
    pub waiting: usize,
    pub nodes_left: u64,
    /// The greatest cost that is still wanted.
    pub ceiling: Cost,
    /// The place of the earliest solution so far, if only the first is wanted.
    pub first: Option<Place>,
    pub stats: Stats,
    pub solutions: u128,
    pub stop: Option<Stop>,
}

impl Shared<'_> {
    /// Whether the task at this place can still affect the result.
    pub fn is_wanted(&self, place: &Place) -> bool {
        self.stop.is_none() && self.first.as_ref().is_none_or(|first| place < first)
    }

    fn is_over(&self) -> bool {
        self.stop.is_some() || (self.tasks.is_empty() && self.busy.iter().all(Option::is_none))
    }
}

pub(super) struct Pool<'a> {
    shared: Mutex<Shared<'a>>,
    /// Wakes waiting threads when there is a new task, or the search is over.
    pub changed: Condvar,
}

impl<'a> Pool<'a> {
    pub fn new(whole: Task<'a>, threads: usize, nodes_left: u64, ceiling: Cost) -> Self {
        let shared = Shared {
            tasks: BTreeMap::from([(Place::new(), whole)]),
            busy: vec![None; threads],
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

    pub fn lock(&self) -> MutexGuard<'_, Shared<'a>> {
        locked(&self.shared)
    }

    /// Waits for a task, and takes the earliest. Returns `None` when the search is over.
    pub fn take(&self, thread: usize) -> Option<(Place, Ticket)> {
        let mut shared = self.lock();
        shared.busy[thread] = None;
        while !shared.is_over() {
            match shared.tasks.pop_first() {
                Some((place, task)) if shared.is_wanted(&place) => {
                    shared.busy[thread] = Some(task.ahead);
                    return Some((place, task.ticket));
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

    /// Stops the search, unless it is already over.
    pub fn stop(&self, reason: Stop) {
        let mut shared = self.lock();
        if !shared.is_over() {
            shared.stop = Some(reason);
        }
        self.changed.notify_all();
    }

    /// Stops the search if the guard's holder panics. Otherwise the panic would not reach the caller
    /// until the other threads had finished.
    pub fn guard(&self) -> Guard<'_, 'a> {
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

    pub fn progress(&self, order: Order) -> Progress {
        let shared = self.lock();
        let unbegun = shared.tasks.values().map(|task| &task.ahead);
        let shares: Vec<_> = unbegun.chain(shared.busy.iter().flatten()).cloned().collect();
        let Shared { solutions, stats, .. } = *shared;
        // The rest calls the problem, which may be slow, so the threads go on meanwhile.
        drop(shared);
        let ahead = || shares.iter().map(|share| locked(share)()).sum::<f64>();
        let fraction = (order == Order::DepthFirst).then(|| (1.0 - ahead()).max(0.0));
        Progress { fraction, solutions, stats }
    }
}

pub(super) struct Guard<'g, 'a>(&'g Pool<'a>);

impl Drop for Guard<'_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.stop(Stop::Caller);
        }
    }
}
