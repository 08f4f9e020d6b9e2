//! One thread of a search. It searches a slice of nodes at a time, and synchronises with the other
//! threads between slices.

use super::pool::{Place, Pool, Shared};
use super::searcher::{NewSearcher, Searcher, Ticket};
use crate::clock::next_slice;
use crate::walker::Turn;
use crate::{Stats, Stop};
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

/// Slices grow or shrink to take about this long, whatever a node costs.
const SLICE_TIME: Duration = Duration::from_micros(300);

/// The most solutions that go to the caller in one message. None waits past the end of its slice.
const BATCH: usize = 64;

pub(super) struct Worker<'w, 'a> {
    pub pool: &'w Pool<'a>,
    pub index: usize,
    /// Whether only the earliest solution is wanted.
    pub first_only: bool,
    /// This thread's share of the memory limit.
    pub bytes: usize,
    pub sender: SyncSender<(Place, Ticket)>,
}

/// The task that a worker has in hand.
struct Current<'s, 'a> {
    searcher: &'s mut dyn Searcher<'a>,
    place: Place,
    /// The number of subproblems that it has given away.
    donations: isize,
    /// The work and the solutions that have been added to the pool's totals.
    reported: (Stats, u128),
}

impl<'a> Worker<'_, 'a> {
    /// Takes one task after another until the search is over.
    pub fn run(self, new_searcher: NewSearcher<'a>) {
        let _stop_if_the_problem_panics = self.pool.guard();
        let Some((mut place, first)) = self.pool.take(self.index) else { return };
        let (mut searcher, mut slice) = (new_searcher(first), 1);
        loop {
            let reported = Default::default();
            let mut task = Current { searcher: &mut *searcher, place, donations: 0, reported };
            self.work(&mut task, &mut slice);
            let Some((next_place, next)) = self.pool.take(self.index) else { return };
            place = next_place;
            searcher.begin(next);
        }
    }

    fn work(&self, task: &mut Current<'_, 'a>, slice: &mut u64) {
        let mut granted = self.synchronise(&mut self.pool.lock(), task, *slice);
        while let Some(mut budget) = granted {
            let began = Instant::now();
            let turn = self.search(task, &mut budget);
            let mut shared = self.pool.lock();
            shared.nodes_left += budget;
            task.report(&mut shared);
            match turn {
                Turn::Finished => return,
                Turn::Solution => {
                    if shared.is_wanted(&task.place) {
                        shared.first = Some(task.place.clone());
                    }
                    return;
                }
                Turn::OutOfBudget if granted == Some(0) => {
                    _ = shared.stop.get_or_insert(Stop::Nodes)
                }
                Turn::OutOfBudget => *slice = next_slice(*slice, began.elapsed(), SLICE_TIME),
            }
            granted = self.synchronise(&mut shared, task, *slice);
        }
    }

    /// Spends a budget. It stops at a solution only if no later one is wanted.
    fn search(&self, task: &mut Current, budget: &mut u64) -> Turn {
        loop {
            let (turn, batch) =
                task.searcher.search(budget, if self.first_only { 1 } else { BATCH });
            if let Some(batch) = batch {
                // This fails only if the caller has broken off, and the pool then says to stop.
                let _ = self.sender.send((task.place.clone(), batch));
            }
            if turn != Turn::Solution || self.first_only {
                return turn;
            }
        }
    }

    /// Gives work to an idle thread, and learns the best cost so far. Returns the budget for the next
    /// slice, or `None` if the task is no longer wanted.
    fn synchronise(
        &self,
        shared: &mut Shared<'a>,
        task: &mut Current<'_, 'a>,
        slice: u64,
    ) -> Option<u64> {
        let searcher = &mut *task.searcher;
        if searcher.traversal().bytes() > self.bytes {
            shared.stop.get_or_insert(Stop::Memory);
        }
        if !shared.is_wanted(&task.place) {
            return None;
        }
        if shared.waiting > shared.tasks.len()
            && let Some(donated) = searcher.split()
        {
            // Each donation lies earlier in the tree than the one before it.
            task.donations += 1;
            shared.tasks.insert([&task.place[..], &[-task.donations]].concat(), donated);
            self.pool.changed.notify_one();
        }
        if let Some(ahead) = searcher.ahead() {
            shared.busy[self.index] = Some(ahead);
        }
        *searcher.ceiling() = shared.ceiling;
        // It takes only a share of what is left, so that no thread runs dry while another sits on a
        // large budget.
        let granted = slice.min(shared.nodes_left.div_ceil(2 * shared.busy.len() as u64));
        shared.nodes_left -= granted;
        Some(granted)
    }
}

impl Current<'_, '_> {
    /// Adds what is new since the last report to the totals of all the threads.
    fn report(&mut self, shared: &mut Shared) {
        let search = self.searcher.traversal();
        let now = (search.stats(), search.solutions());
        let before = std::mem::replace(&mut self.reported, now);
        shared.stats.tried += now.0.tried - before.0.tried;
        shared.stats.placed += now.0.placed - before.0.placed;
        shared.stats.removed += now.0.removed - before.0.removed;
        shared.solutions = shared.solutions.saturating_add(now.1 - before.1);
        shared.ceiling = shared.ceiling.min(*self.searcher.ceiling());
        if shared.solutions == u128::MAX {
            shared.stop.get_or_insert(Stop::Overflow);
        }
    }
}
