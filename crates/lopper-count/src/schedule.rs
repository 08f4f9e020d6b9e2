//! Hands tiles of a plan to workers as they come free, and passes on what they find.

use crate::Error;
use crate::effort::Efforts;
use crate::plan::{Plan, Tile};
use crate::shape::Shape;
use crate::threads::{locked, supervise};
use std::iter::{Flatten, Peekable};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::vec;

/// A thread of a processor, or a GPU.
pub(crate) trait Worker: Send {
    /// How much work it wants at once, in steps of the wavefront. It gets one tile at least.
    fn appetite(&self) -> f64 {
        0.0
    }

    /// Does the slow set-up that it would otherwise do when it meets each shape.
    fn prepare(&mut self, _shapes: &[Shape]) -> Result<(), Error> {
        Ok(())
    }

    /// The boards that each of some tiles of one shape stands for, or `None` if it was stopped.
    /// `counted` hears of each number of units finished on the way.
    fn count(
        &mut self,
        tiles: &[Tile],
        counted: &mut dyn FnMut(usize),
    ) -> Result<Option<Vec<u128>>, Error>;
}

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
    /// For these runs of tiles, which are in order.
    pub fn new(
        plan: &'a Plan,
        efforts: &'a Efforts,
        left: Vec<Range<u64>>,
        stop: &'a AtomicBool,
    ) -> Self {
        let left = Mutex::new(left.into_iter().flatten().peekable());
        Self { plan, efforts, left, finished: Mutex::default(), stop }
    }

    /// Runs until the tiles are finished or `stop` is set. `tick` gets the effort spent, and is
    /// handed each finished tile, even if a worker then fails. If it fails itself, the run stops.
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
        while let Some((strip, numbers)) = self.take(worker.appetite()) {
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

    /// A strip, and some of its tiles.
    fn take(&self, appetite: f64) -> Option<(usize, Vec<u64>)> {
        let mut left = locked(&self.left);
        let next = left.peek().filter(|_| !self.stop.load(Ordering::Relaxed))?;
        let strip = self.plan.strip_of(*next);
        let (end, wanted) =
            (self.plan.strips[strip].tiles.end, self.efforts.tiles_for(self.plan, strip, appetite));
        Some((strip, (0..wanted).map_while(|_| left.next_if(|&tile| tile < end)).collect()))
    }
}
