//! How the threads see a problem whose types they do not know.

use crate::Cost;
use crate::engine::Traversal;
use crate::walker::Turn;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Stands for a subproblem, or for a batch of solutions, while it passes between threads.
pub(super) struct Ticket(pub usize);

/// Computes the share of the tree that a task has still to search. That calls the problem, which may
/// be slow, so it is done only when a watcher asks.
pub(super) type ShareAhead<'a> = Arc<Mutex<dyn FnMut() -> f64 + Send + 'a>>;

/// A subproblem that no thread has begun.
pub(super) struct Task<'a> {
    pub ticket: Ticket,
    pub ahead: ShareAhead<'a>,
}

/// One thread's search of one subproblem after another.
pub(super) trait Searcher<'a> {
    /// Leaves the current subproblem and begins another. Only the memo is carried over.
    fn begin(&mut self, subproblem: Ticket);
    /// Searches until the budget is spent, or until it has a batch of `most` solutions. The ticket
    /// is for the solutions that it found, if there are any.
    fn search(&mut self, budget: &mut u64, most: usize) -> (Turn, Option<Ticket>);
    /// Gives away some of the work that it has not begun.
    fn split(&mut self) -> Option<Task<'a>>;
    /// Only a depth-first search has one.
    fn ahead(&self) -> Option<ShareAhead<'a>>;
    /// The greatest cost that is still wanted.
    fn ceiling(&mut self) -> &mut Cost;
    fn traversal(&self) -> &dyn Traversal;
}

/// Makes a thread's [`Searcher`] from its first subproblem.
pub(super) type NewSearcher<'a> = &'a (dyn Fn(Ticket) -> Box<dyn Searcher<'a> + 'a> + Sync);

/// A panic on any thread stops the search and reaches the caller, so a poisoned lock does no harm.
pub(super) fn locked<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
