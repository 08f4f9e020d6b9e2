//! A request's limits, shared among the engine and the local searches.

use lopper::{Progress, Stats, Stop};
use lopper_model::{Deadline, IS_THE_PAGE, IsDue, Request, Want};
use std::ops::ControlFlow;
use std::time::Duration;

/// Runs a job with a request for one solution, whose only limit is that it stops when `is_due`.
pub fn until<T>(is_due: IsDue, job: impl FnOnce(Request) -> T) -> T {
    let watch = |_| if is_due() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    job(Request { watch: Some(&watch), ..Request::new(Want::First) })
}

/// What is left of a request's limits. A move of a local search counts as a try.
pub struct Budget<'a> {
    request: &'a Request<'a>,
    deadline: Deadline,
    /// Time that may not be used yet.
    reserve: Duration,
    pub stats: Stats,
    /// For the local searches.
    pub seed: u64,
}

impl<'a> Budget<'a> {
    pub fn new(request: &'a Request<'a>, seed: u64) -> Self {
        let (deadline, stats) = (Deadline::after(request.time_limit), Stats::default());
        Self { request, deadline, reserve: Duration::ZERO, stats, seed }
    }

    /// Lets only this share of the whole time be used, and keeps the rest for a later phase.
    pub fn allow(&mut self, share: f64) {
        self.reserve = self.request.time_limit.unwrap_or_default().mul_f64(1.0 - share);
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.left().map(|left| left.saturating_sub(self.reserve))
    }

    /// A browser has no threads, and this keeps the code for them out of the page.
    #[inline]
    pub fn threads(&self) -> usize {
        if IS_THE_PAGE { 1 } else { self.request.threads }
    }

    pub fn tries_left(&self) -> u64 {
        self.request.node_limit.saturating_sub(self.stats.tried)
    }

    /// The limits for one search of up to this many tries.
    pub fn request(&self, tries: u64) -> Request<'a> {
        Request {
            time_limit: self.time_left(),
            node_limit: tries.min(self.tries_left()),
            ..*self.request
        }
    }

    /// Counts the work of a search against the limits.
    pub fn account(&mut self, stats: Stats) {
        self.stats = self.stats + stats;
    }

    /// Reports the work so far and `tries` more to the caller, and tells whether it wants to stop.
    pub(super) fn is_cancelled(&self, tries: u64) -> bool {
        let mut progress = Progress::default();
        progress.stats = self.stats;
        progress.stats.tried += tries;
        self.request.watch.is_some_and(|watch| watch(progress).is_break())
    }

    /// Whether the caller wants to stop, or the time is up.
    pub fn is_over(&self) -> bool {
        self.is_cancelled(0) || self.time_left() == Some(Duration::ZERO)
    }

    /// How many of these moves may be made, which is at least one.
    pub fn grant(&self, moves: u64) -> Result<u64, Stop> {
        if self.is_cancelled(0) {
            Err(Stop::Caller)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(Stop::Time)
        } else if self.tries_left() == 0 {
            Err(Stop::Nodes)
        } else {
            Ok(moves.min(self.tries_left()))
        }
    }
}
