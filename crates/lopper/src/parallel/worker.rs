//! One thread of a search: it works a slice at a time, and meets the others between slices.

use super::pool::{Place, Pool, Shared};
use crate::clock::next_slice;
use crate::engine::Engine;
use crate::walker::{Rules, Turn, Walker};
use crate::{Order, Problem, Solution, Stats, Stop, Unobserved};
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

/// Slices grow or shrink to take about this long, whatever a node costs.
const SLICE_TIME: Duration = Duration::from_micros(300);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    First,
    Each,
    Count,
}

pub(super) struct Worker<'a, P: Problem> {
    pub problem: &'a P,
    pub order: Order,
    pub rules: Rules<P>,
    pub pool: &'a Pool<P::Choice>,
    pub index: usize,
    pub wanted: Wanted,
    pub bytes: usize,
    pub sender: SyncSender<(Place, Solution<P>)>,
}

struct Task<'a, P: Problem> {
    search: Engine<'a, P, Unobserved>,
    place: Place,
    gifts: isize,
    /// What the pool has been told of.
    reported: (Stats, u128),
}

impl<'a, P: Problem> Worker<'a, P> {
    pub fn run(self) {
        let _stop_if_the_problem_panics = self.pool.guard();
        let (mut used, mut slice) = (None::<Walker<P, _>>, 1);
        while let Some((place, part)) = self.pool.take(self.index) {
            let new = || Walker::new(self.problem, Unobserved, self.rules, self.bytes);
            let search = Engine::new(used.map_or_else(new, Walker::afresh), self.order, part);
            let mut task = Task { search, place, gifts: 0, reported: Default::default() };
            self.work(&mut task, &mut slice);
            used = Some(task.search.into_walker());
        }
    }

    fn work(&self, task: &mut Task<'a, P>, slice: &mut u64) {
        let mut granted = self.meet(&mut self.pool.lock(), task, *slice);
        while let Some(mut budget) = granted {
            let began = Instant::now();
            let turn = self.search(task, &mut budget);
            let mut shared = self.pool.lock();
            shared.nodes_left += budget;
            self.report(&mut shared, task);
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
            granted = self.meet(&mut shared, task, *slice);
        }
    }

    /// Spends a budget. It stops at a solution only if that is the only one wanted.
    fn search(&self, task: &mut Task<'a, P>, budget: &mut u64) -> Turn {
        loop {
            let turn = task.search.advance(budget);
            if turn == Turn::Solution && self.wanted != Wanted::Count {
                let solution = task.search.solution();
                // It fails only if the caller has left, and the pool then has a stop to tell of.
                let _ = self.sender.send((task.place.clone(), solution));
            }
            if turn != Turn::Solution || self.wanted == Wanted::First {
                return turn;
            }
        }
    }

    fn report(&self, shared: &mut Shared<P::Choice>, task: &mut Task<'a, P>) {
        let now = (task.search.stats(), task.search.walker().solutions);
        let before = std::mem::replace(&mut task.reported, now);
        shared.stats.tried += now.0.tried - before.0.tried;
        shared.stats.placed += now.0.placed - before.0.placed;
        shared.stats.removed += now.0.removed - before.0.removed;
        shared.solutions = shared.solutions.saturating_add(now.1 - before.1);
        shared.ceiling = shared.ceiling.min(task.search.walker().rules.ceiling);
        if shared.solutions == u128::MAX {
            shared.stop.get_or_insert(Stop::Overflow);
        }
    }

    /// Shares work out, and returns the next budget unless the task is no longer wanted.
    fn meet(
        &self,
        shared: &mut Shared<P::Choice>,
        task: &mut Task<'a, P>,
        slice: u64,
    ) -> Option<u64> {
        let search = &mut task.search;
        if search.bytes() > self.bytes {
            shared.stop.get_or_insert(Stop::Memory);
        }
        if !shared.is_wanted(&task.place) {
            return None;
        }
        if shared.waiting > shared.tasks.len()
            && let Some(part) = search.split()
        {
            // A later gift lies earlier in the tree.
            task.gifts -= 1;
            shared.tasks.insert([&task.place[..], &[task.gifts]].concat(), part);
            self.pool.changed.notify_one();
        }
        if let Some(position) = search.position() {
            shared.positions[self.index] = Some(position);
        }
        search.walker_mut().rules.ceiling = shared.ceiling;
        // A share of what is left, so that no thread runs dry while another sits on a large budget.
        let granted = slice.min(shared.nodes_left.div_ceil(2 * shared.positions.len() as u64));
        shared.nodes_left -= granted;
        Some(granted)
    }
}
