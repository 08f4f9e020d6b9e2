//! The options of a count, and the steps of running it.

use crate::effort::Efforts;
use crate::forecast::Sampler;
use crate::journal::{self, Header};
use crate::plan::Plan;
use crate::schedule::Schedule;
use crate::work::Work;
use crate::{
    Backend, Error, Forecast, MAX_N, MAX_THREADS, NEWEST_PLAN, Outcome, Progress, Repairs, Report,
    Run, Shard, rotations,
};
use std::ops::{ControlFlow, Range};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Work is only estimated, so its share could reach 1 before it is done.
const MAX_UNFINISHED_FRACTION: f64 = 0.9999;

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
    plan: Option<u8>,
    shard: Shard,
    tiles: Option<Range<u64>>,
    checkpoint: Option<PathBuf>,
    repair: bool,
}

impl Counter {
    /// A count of every solution on an `n × n` board, on the fastest back end with all cores.
    pub fn new(n: u32) -> Self {
        Self {
            n,
            unique: false,
            threads: None,
            backend: Backend::Auto,
            time_limit: None,
            plan: None,
            shard: Shard::WHOLE,
            tiles: None,
            checkpoint: None,
            repair: false,
        }
    }

    /// Counts boards that differ only by rotation or reflection as one.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Uses this many of the processor's threads, from 1 to [`MAX_THREADS`].
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Runs on this back end. If the machine lacks it, the run fails.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Stops after this long.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Does only this part of the work. [`Journals`](crate::Journals) adds the parts up.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Cuts up the work by this plan, from 1 to [`NEWEST_PLAN`]. By default a count follows the plan of
    /// its checkpoint, or else the newest. Every plan gives the same total, from different searches.
    pub fn plan(self, plan: u8) -> Self {
        Self { plan: Some(plan), ..self }
    }

    /// Counts only these tiles, so that a [`Subtotal`](crate::Subtotal) or a [`Record`](crate::Record)
    /// can be repeated.
    pub fn tiles(self, tiles: Range<u64>) -> Self {
        Self { tiles: Some(tiles), ..self }
    }

    /// Saves the finished work in this journal, and skips any work that it already holds. The journal
    /// may have been written on any back end, with any number of threads.
    ///
    /// If the file is deleted during the run, it is written again. If another file takes its place,
    /// the run fails, and its error names a new journal with all the finished work.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// Drops the damaged records of the checkpoint and does their work again, instead of failing.
    pub fn repair(self, repair: bool) -> Self {
        Self { repair, ..self }
    }

    /// Runs the count, and returns when it is finished or out of time.
    ///
    /// # Errors
    /// If an option is out of range, the machine lacks the back end or fails, or the checkpoint cannot
    /// be used.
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
        let plan = self.checked_plan()?;
        let mut work = Work::new(&plan, self.shard, self.tiles.clone().unwrap_or(0..u64::MAX));
        self.checkpoint.iter().try_for_each(|path| work.open_journal(path, self.repair))?;
        let efforts = Efforts::new(&plan, machine.kernel_chooser());
        let (reused, left) = (work.fraction(&efforts), work.left().collect::<Vec<_>>());
        let effort_left = efforts.of(&plan, left.iter().cloned()).max(1.0);
        let tiles_left: u64 = left.iter().map(|run| run.end - run.start).sum();

        let workers = tiles_left.min(threads as u64) as usize;
        work.begin_run(|| Run {
            version: env!("CARGO_PKG_VERSION").into(),
            backend: machine.backend().name().into(),
            threads: machine.width(workers),
            processor: machine.model(),
            ..Run::default()
        })?;

        let mut flow = |fraction: f64, repairs: Repairs| {
            watch(Progress { fraction, elapsed: began.elapsed(), reused, repairs })?;
            self.within_the_limit(began)
        };
        let stop = AtomicBool::new(false);
        let workers = machine.workers(&plan, workers, &stop)?;
        let ran = Schedule::new(&plan, &efforts, left, &stop).run(workers, |spent, finished| {
            let fraction =
                reused + (1.0 - reused) * (spent / effort_left).min(MAX_UNFINISHED_FRACTION);
            stop.fetch_or(flow(fraction, work.repairs()).is_break(), Ordering::Relaxed);
            work.finish(finished)
        });
        // What a GPU finished before it failed is kept too.
        ran.and(work.close())?;

        let (boards, repairs) = (work.boards(), work.repairs());
        let outcome = if work.left().next().is_some() {
            Outcome::Stopped { partial: boards, fraction: work.fraction(&efforts) }
        } else if self.shard != Shard::WHOLE || self.tiles.is_some() {
            Outcome::ShardDone { partial: boards }
        } else if !self.unique {
            Outcome::Solved { count: boards, boards }
        } else {
            match rotations::count(self.n, threads, || flow(1.0, repairs))? {
                Some(fixed) => Outcome::Solved { count: fixed.unique(boards), boards },
                None => Outcome::Stopped { partial: boards, fraction: 1.0 },
            }
        };
        Ok(Report {
            outcome,
            backend: machine.backend(),
            plan: plan.number,
            elapsed: began.elapsed(),
            reused,
            repairs,
        })
    }

    /// Forecasts how long the count would take on this machine. For a shard, that is the time of an
    /// average shard.
    ///
    /// It times random samples of the work for about `sampling`, or until the
    /// [`time_limit`](Self::time_limit). Four times as much sampling halves the error.
    ///
    /// The forecast leaves out the work that is already in the checkpoint, which is only read. It
    /// also leaves out the short search that [`unique`](Self::unique) adds.
    ///
    /// # Errors
    /// As for [`run`](Self::run), and [`Error::TooFewSamples`] if it was cut too short.
    pub fn forecast(&self, sampling: Duration) -> Result<Forecast, Error> {
        self.forecast_with(sampling, || ControlFlow::Continue(()))
    }

    /// Like [`forecast`](Self::forecast), and calls `watch` on this thread many times a second. The
    /// sampling stops soon after `watch` returns [`ControlFlow::Break`].
    ///
    /// # Errors
    /// As for [`forecast`](Self::forecast).
    pub fn forecast_with(
        &self,
        sampling: Duration,
        mut watch: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Forecast, Error> {
        let began = Instant::now();
        let (threads, machine) = (self.checked_threads()?, self.backend.open()?);
        let plan = self.checked_plan()?;
        let mut work = Work::new(&plan, self.shard, self.tiles.clone().unwrap_or(0..u64::MAX));
        self.checkpoint.iter().try_for_each(|path| work.read_journal(path, self.repair))?;
        let efforts = Efforts::new(&plan, machine.kernel_chooser());
        let reused = work.fraction(&efforts);
        let sampling = if work.left().next().is_some() { sampling } else { Duration::ZERO };
        let sampler = Sampler { plan: &plan, efforts: &efforts, sampling };
        let whole = sampler.forecast(&machine, threads, || {
            watch()?;
            self.within_the_limit(began)
        })?;
        let share = match self.tiles {
            Some(_) => efforts.of(&plan, work.left()) / efforts.total,
            None => (1.0 - reused) / f64::from(self.shard.of()),
        };
        let [seconds, standard_error] = [whole.seconds, whole.standard_error].map(|it| it * share);
        Ok(Forecast { seconds, standard_error, reused, ..whole })
    }

    fn within_the_limit(&self, began: Instant) -> ControlFlow<()> {
        let is_late = self.time_limit.is_some_and(|limit| began.elapsed() >= limit);
        if is_late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// The plan that was asked for, or else that of the checkpoint, or else the newest.
    fn checked_plan(&self) -> Result<Plan, Error> {
        let header = Header::new(self.n, NEWEST_PLAN, self.shard);
        let stored = || journal::stored_plan(self.checkpoint.as_ref()?, header);
        let plan = match self.plan.or_else(stored).unwrap_or(NEWEST_PLAN) {
            number @ 1..=NEWEST_PLAN => Plan::new(self.n, number),
            number => return Err(Error::Plan(number)),
        };
        match &self.tiles {
            Some(_) if self.checkpoint.is_some() || self.shard != Shard::WHOLE || self.unique => {
                Err(Error::TilesAlone)
            }
            Some(tiles) if tiles.is_empty() || tiles.end > plan.tile_count() => {
                Err(Error::Tiles(plan.tile_count()))
            }
            _ => Ok(plan),
        }
    }

    /// Checks the options, and returns the number of threads.
    fn checked_threads(&self) -> Result<usize, Error> {
        if self.n > MAX_N {
            return Err(Error::BoardSize(self.n));
        } else if self.unique && self.shard != Shard::WHOLE {
            return Err(Error::UniqueShard);
        }
        match self.threads {
            Some(threads @ 1..=MAX_THREADS) => Ok(threads),
            Some(threads) => Err(Error::ThreadCount(threads)),
            None => Ok(crate::threads::cores()),
        }
    }
}
