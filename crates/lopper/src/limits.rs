//! Holds a search on one thread to its limits of time, nodes and memory.
//!
//! The checks see the search through a trait object, so they are compiled once however many problems
//! a program has. Only [`Limiter::advance`] is generic, because it runs once for every solution.

use crate::clock::{Clock, LONGEST_SLICE, Watcher};
use crate::engine::Traversal;
use crate::walker::Turn;
use crate::{Progress, Status, Stop};
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub time: Option<Duration>,
    pub nodes: u64,
    pub bytes: usize,
}

/// Runs a search a slice of nodes at a time, and checks the limits between slices.
pub(crate) struct Limiter<'p> {
    nodes_left: u64,
    bytes: usize,
    watcher: Option<Watcher<'p>>,
    pub clock: Option<Clock>,
    /// The nodes that may be tried before the limits are checked again.
    slice_left: u64,
    /// How the search ended, once it has.
    pub status: Option<Status>,
}

impl<'p> Limiter<'p> {
    pub fn new(limits: Limits, watcher: Option<Watcher<'p>>) -> Self {
        let clock = Clock::if_needed(limits.time, &watcher);
        Self::with_clock(limits, watcher, clock)
    }

    /// For a search that goes on with the clock of an earlier one.
    pub fn with_clock(limits: Limits, watcher: Option<Watcher<'p>>, clock: Option<Clock>) -> Self {
        let Limits { nodes: nodes_left, bytes, .. } = limits;
        Self { nodes_left, bytes, watcher, clock, slice_left: 0, status: None }
    }

    /// Searches until the next solution, the end, or a limit, or until it has tried `budget`
    /// candidates.
    #[inline]
    pub fn advance(&mut self, search: &mut impl Traversal, mut budget: u64) -> Turn {
        while self.status.is_none() {
            if self.slice_left == 0 {
                self.begin_slice(search);
                continue;
            }
            let granted = budget.min(self.slice_left).min(self.nodes_left);
            let mut left = granted;
            let turn = search.advance(&mut left);
            let (tried, solutions) = (granted - left, search.solutions());
            budget -= tried;
            self.slice_left -= tried;
            self.nodes_left -= tried;
            self.status = match turn {
                _ if solutions == u128::MAX => Some(Status::Stopped(Stop::Overflow)),
                Turn::Finished => Some(Status::finished(solutions)),
                Turn::OutOfBudget if self.nodes_left == 0 => Some(Status::Stopped(Stop::Nodes)),
                Turn::OutOfBudget if budget > 0 => None,
                _ => return turn,
            };
        }
        Turn::Finished
    }

    pub fn progress(&self, search: &dyn Traversal) -> Progress {
        let is_finished = matches!(self.status, Some(Status::Solved | Status::Impossible));
        if is_finished { progress(search, Some(1.0)) } else { progress_so_far(search) }
    }

    fn begin_slice(&mut self, search: &dyn Traversal) {
        self.status = self.reason_to_stop(search).map(Status::Stopped);
        self.slice_left = self.clock.map_or(LONGEST_SLICE, |clock| clock.slice);
    }

    fn reason_to_stop(&mut self, search: &dyn Traversal) -> Option<Stop> {
        if search.bytes() > self.bytes {
            return Some(Stop::Memory);
        }
        self.clock.as_mut()?.check(&mut self.watcher, &|| progress_so_far(search))
    }
}

fn progress_so_far(search: &dyn Traversal) -> Progress {
    progress(search, search.share_ahead().map(|ahead| (1.0 - ahead).max(0.0)))
}

fn progress(search: &dyn Traversal, fraction: Option<f64>) -> Progress {
    Progress { fraction, solutions: search.solutions(), stats: search.stats() }
}
