//! The options of a count, and what comes of running it.

use crate::effort::Efforts;
use crate::plan::Plan;
use crate::schedule::Schedule;
use crate::{Backend, Error, Forecast, MAX_N, MAX_THREADS, forecast, rotations};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A count, with its options.
///
/// ```
/// use lopper_count::{Counter, Outcome};
/// use std::time::Duration;
///
/// let counter = Counter::new(12).unique(true).time_limit(Duration::from_secs(60));
/// match counter.run()?.outcome {
///     Outcome::Solved { count, .. } => assert_eq!(count, 1787),
///     other => println!("not finished: {other:?}"),
/// }
/// # Ok::<(), lopper_count::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Counter {
    n: u32,
    unique: bool,
    threads: Option<usize>,
    backend: Backend,
    time_limit: Option<Duration>,
}

/// How far a running count has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the work done, from 0 to 1. Each unit is weighed by an estimate of its work.
    pub fraction: f64,
    /// The time since the count began.
    pub elapsed: Duration,
}

/// What came of a count.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The count, unless it was stopped.
    pub outcome: Outcome,
    /// What it ran on. Never [`Backend::Auto`].
    pub backend: Backend,
    /// The time it took.
    pub elapsed: Duration,
}

/// Whether a count finished.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// It finished.
    #[non_exhaustive]
    Solved {
        /// The exact number of boards, or of boards up to symmetry if that was asked for.
        count: u128,
    },
    /// The time limit or the caller stopped it.
    #[non_exhaustive]
    Stopped {
        /// The boards in the work that was finished, symmetric ones counted apart.
        partial: u128,
        /// The share of the work done, from 0 to 1.
        fraction: f64,
    },
}

impl Progress {
    /// The time still needed at the pace so far, once some work is done.
    pub fn remaining(&self) -> Option<Duration> {
        let seconds = self.elapsed.as_secs_f64() * (1.0 - self.fraction) / self.fraction;
        Duration::try_from_secs_f64(seconds).ok()
    }
}

impl Counter {
    /// A count of every solution on an `n × n` board, on the fastest back end with all cores.
    pub fn new(n: u32) -> Self {
        Self { n, unique: false, threads: None, backend: Backend::Auto, time_limit: None }
    }

    /// Counts boards that differ only by rotation or reflection as one.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Uses this many of the processor's threads, from 1 to [`MAX_THREADS`].
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Runs on this back end, or fails.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Stops after this long.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Runs the count, and returns when it is finished or out of time.
    ///
    /// # Errors
    /// If an option is out of range, or the machine lacks the back end or fails.
    pub fn run(&self) -> Result<Report, Error> {
        self.run_with(|_| ControlFlow::Continue(()))
    }

    /// Like [`run`](Self::run), and calls `watch` on this thread many times a second. The count
    /// stops soon after `watch` returns [`ControlFlow::Break`].
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with(
        &self,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Report, Error> {
        let began = Instant::now();
        let threads = self.checked_threads()?;
        let machine = self.backend.open()?;
        let report =
            |outcome| Report { outcome, backend: machine.backend(), elapsed: began.elapsed() };
        if self.n < 2 {
            // These boards have no odd lines to split by. The empty board and the lone queen are
            // each one solution.
            return Ok(report(Outcome::Solved { count: 1 }));
        }

        let stop = AtomicBool::new(false);
        let mut tick = |fraction: f64| {
            let elapsed = began.elapsed();
            let out_of_time = self.time_limit.is_some_and(|limit| elapsed >= limit);
            if watch(Progress { fraction, elapsed }).is_break() || out_of_time {
                stop.store(true, Ordering::Relaxed);
            }
        };
        let plan = Plan::new(self.n);
        let efforts = Efforts::new(&plan, machine.chooser());
        let workers = machine.workers(threads.min(plan.tile_count() as usize), &stop)?;
        let sum = Schedule::new(&plan, &efforts, &stop).run(workers, &mut tick)?;
        let count = match (sum.complete, self.unique) {
            (false, _) => None,
            (true, false) => Some(sum.boards),
            (true, true) => rotations::unique(self.n, sum.boards, threads, &stop, || tick(1.0))?,
        };
        Ok(report(match count {
            Some(count) => Outcome::Solved { count },
            None => Outcome::Stopped { partial: sum.boards, fraction: sum.fraction },
        }))
    }

    /// Forecasts the time of the count on this machine, by timing random samples of its work for
    /// about `sampling`. The forecast's error falls with the square root of that time.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn forecast(&self, sampling: Duration) -> Result<Forecast, Error> {
        let threads = self.checked_threads()?;
        forecast::sample(self.n, &self.backend.open()?, threads, sampling)
    }

    /// Checks the options, and returns the number of threads.
    fn checked_threads(&self) -> Result<usize, Error> {
        if self.n > MAX_N {
            return Err(Error::BoardSize(self.n));
        }
        match self.threads {
            Some(threads @ 1..=MAX_THREADS) => Ok(threads),
            Some(threads) => Err(Error::ThreadCount(threads)),
            None => Ok(std::thread::available_parallelism().map_or(1, usize::from)),
        }
    }
}
