//! The limits of a request, as the phases and the threads of a search share them.

use lopper::{Progress, Stop};
use lopper_model::{Deadline, Request};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// What all the threads see.
pub struct Limits {
    deadline: Deadline,
    node_limit: u64,
    pub tried: AtomicU64,
    is_cancelled: AtomicBool,
}

/// One thread's view of the limits. Only the first thread talks to the caller.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    pub limits: &'a Limits,
    pub watch: Option<&'a dyn Fn(Progress) -> ControlFlow<()>>,
}

impl Limits {
    pub fn of(request: &Request) -> Self {
        let (deadline, tried, is_cancelled) =
            (Deadline::after(request.time_limit), 0.into(), false.into());
        Self { deadline, node_limit: request.node_limit, tried, is_cancelled }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.left()
    }

    pub fn tries_left(&self) -> u64 {
        self.node_limit.saturating_sub(self.tried.load(Relaxed))
    }
}

impl Effort<'_> {
    /// Counts some tries, and says whether to stop. A move of a local search counts as a try.
    pub fn spend(&self, tries: u64) -> Result<(), Stop> {
        let mut progress = Progress::default();
        progress.stats.tried = self.limits.tried.fetch_add(tries, Relaxed) + tries;
        if self.watch.is_some_and(|watch| watch(progress).is_break()) {
            self.limits.is_cancelled.store(true, Relaxed);
        }
        match () {
            _ if self.limits.is_cancelled.load(Relaxed) => Err(Stop::Caller),
            _ if self.limits.time_left() == Some(Duration::ZERO) => Err(Stop::Time),
            _ if self.limits.tries_left() == 0 => Err(Stop::Nodes),
            _ => Ok(()),
        }
    }

    /// Runs a search of the engine for at most so many tries. It returns what it has found, and its work.
    pub fn search<T>(&self, tries: u64, run: impl FnOnce(&Request) -> (T, u64)) -> T {
        let watch = |_| {
            if self.spend(0).is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let node_limit = tries.min(self.limits.tries_left());
        let (found, tried) = run(&Request {
            node_limit,
            watch: Some(&watch),
            ..Request::new(lopper_model::Want::First)
        });
        self.limits.tried.fetch_add(tried, Relaxed);
        found
    }
}
