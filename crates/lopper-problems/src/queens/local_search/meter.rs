//! Counts the work of a local search, and stops it at the limits of a request.

use lopper::{Progress, Stats, Stop};
use lopper_model::{Deadline, Request};

/// The number of steps between two checks of the clock. It suits the slowest steps, which are moves
/// among a thousand stuck rows.
pub(super) const STEPS_A_POLL: u32 = 1 << 13;

/// Counts the work, and holds it to the limits of a request.
pub(super) struct Meter<'a> {
    limits: &'a Request<'a>,
    deadline: Deadline,
    pub(super) stats: Stats,
    steps: u32,
}

impl<'a> Meter<'a> {
    pub(super) fn new(limits: &'a Request<'a>) -> Self {
        let deadline = Deadline::after(limits.time_limit);
        Self { limits, deadline, stats: Stats::default(), steps: 0 }
    }

    /// Counts a square that is tried, or a move.
    #[inline(always)]
    pub(super) fn attempt(&mut self) -> Result<(), Stop> {
        if self.stats.tried == self.limits.node_limit {
            return Err(Stop::Nodes);
        }
        self.stats.tried += 1;
        self.step()
    }

    #[inline(always)]
    pub(super) fn step(&mut self) -> Result<(), Stop> {
        self.steps = (self.steps + 1) % STEPS_A_POLL;
        if self.steps == 1 { self.poll() } else { Ok(()) }
    }

    #[cold]
    pub(super) fn poll(&self) -> Result<(), Stop> {
        let mut progress = Progress::default();
        progress.stats = self.stats;
        match self.limits.watch {
            _ if self.deadline.left().is_some_and(|left| left.is_zero()) => Err(Stop::Time),
            Some(watch) if watch(progress).is_break() => Err(Stop::Caller),
            _ => Ok(()),
        }
    }
}
