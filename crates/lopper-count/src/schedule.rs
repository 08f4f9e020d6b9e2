//! Hands tiles of a plan to workers as they come free, and passes on what they find.

use crate::Error;
use crate::effort::Efforts;
use crate::plan::{Plan, Tile};
use crate::threads::{locked, supervise};
use crate::worker::Worker;
use std::iter::{Flatten, Peekable};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::vec;

/// One worker's finished effort, on a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Meter(AtomicU64);

pub(crate) struct Schedule<'a> {
    plan: &'a Plan,
    efforts: &'a Efforts,
    left: Mutex<Peekable<Flatten<vec::IntoIter<Range<u64>>>>>,
    /// Tiles with their boards, since the last were passed on.
    finished: Mutex<Vec<(u64, u128)>>,
    stop: &'a AtomicBool,
}

impl<'a> Schedule<'a> {
    /// A schedule for the runs of tiles in `left`, which must be ascending.
    pub fn new(
        plan: &'a Plan,
        efforts: &'a Efforts,
        left: Vec<Range<u64>>,
        stop: &'a AtomicBool,
    ) -> Self {
        let left = Mutex::new(left.into_iter().flatten().peekable());
        Self { plan, efforts, left, finished: Mutex::default(), stop }
    }

    /// Runs until the tiles are finished or `stop` is set.
    ///
    /// `tick` is called often, with the effort spent so far and the tiles finished since its last
    /// call. It gets those even if a worker later fails. If `tick` fails, the run stops.
    pub fn run(
        &self,
        workers: Vec<Box<dyn Worker + '_>>,
        mut tick: impl FnMut(f64, Vec<(u64, u128)>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let meters: Vec<Meter> = workers.iter().map(|_| Meter::default()).collect();
        let mut failure = None;
        let mut pass_on = || {
            let spent = meters.iter().map(|meter| f64::from_bits(meter.0.load(Ordering::Relaxed)));
            let finished = std::mem::take(&mut *locked(&self.finished));
            failure = failure.take().or_else(|| tick(spent.sum(), finished).err());
            self.stop.fetch_or(failure.is_some(), Ordering::Relaxed);
        };
        let tasks = workers.into_iter().zip(&meters);
        let tasks = tasks.map(|(mut worker, meter)| move || self.work(&mut *worker, meter));
        let ended = supervise(tasks, self.stop, &mut pass_on);
        pass_on();
        failure.map_or(ended.map(drop), Err)
    }

    fn work(&self, worker: &mut dyn Worker, meter: &Meter) -> Result<(), Error> {
        let mut effort = 0.0;
        worker.prepare(&self.plan.shapes)?;
        while let Some((strip, numbers)) = self.take(worker.effort_per_call()) {
            let mut counted = |units: usize| {
                effort += units as f64 * self.efforts.per_unit[strip];
                meter.0.store(effort.to_bits(), Ordering::Relaxed);
            };
            let tiles: Vec<Tile> = numbers.iter().map(|&number| self.plan.tile(number)).collect();
            if let Some(boards) = worker.count(&tiles, &mut counted)? {
                locked(&self.finished).extend(numbers.into_iter().zip(boards));
            }
        }
        Ok(())
    }

    /// Takes the next tiles, all from one strip, and returns that strip's index with them.
    fn take(&self, effort_per_call: f64) -> Option<(usize, Vec<u64>)> {
        let mut left = locked(&self.left);
        let next = left.peek().filter(|_| !self.stop.load(Ordering::Relaxed))?;
        let strip = self.plan.strip_of(*next);
        let (end, wanted) = (
            self.plan.strips[strip].tiles.end,
            self.efforts.tiles_for(self.plan, strip, effort_per_call),
        );
        Some((strip, (0..wanted).map_while(|_| left.next_if(|&tile| tile < end)).collect()))
    }
}
