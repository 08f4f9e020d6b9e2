//! Hands the tiles of a plan to workers as they come free, and adds up what they find.

use crate::Error;
use crate::effort::Efforts;
use crate::plan::{Plan, Tile};
use crate::shape::Shape;
use crate::threads::supervise;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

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

    /// The boards that some tiles of one shape stand for, or `None` if it was stopped. `counted`
    /// hears of each number of units finished on the way.
    fn count(
        &mut self,
        tiles: &[Tile],
        counted: &mut dyn FnMut(usize),
    ) -> Result<Option<u128>, Error>;
}

/// What a run found.
pub(crate) struct Sum {
    /// The boards of the finished tiles.
    pub boards: u128,
    pub complete: bool,
    /// The share of the work done, from 0 to 1.
    pub fraction: f64,
}

/// One worker's finished effort, on a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Meter(AtomicU64);

pub(crate) struct Schedule<'a> {
    plan: &'a Plan,
    efforts: &'a Efforts,
    next_tile: Mutex<u64>,
    stop: &'a AtomicBool,
}

impl<'a> Schedule<'a> {
    pub fn new(plan: &'a Plan, efforts: &'a Efforts, stop: &'a AtomicBool) -> Self {
        Self { plan, efforts, next_tile: Mutex::new(0), stop }
    }

    /// Runs until the plan is finished or `stop` is set. `tick` gets the share of the work done.
    pub fn run(
        &self,
        workers: Vec<Box<dyn Worker + '_>>,
        mut tick: impl FnMut(f64),
    ) -> Result<Sum, Error> {
        let meters: Vec<Meter> = workers.iter().map(|_| Meter::default()).collect();
        let fraction = || {
            let done = meters.iter().map(|meter| f64::from_bits(meter.0.load(Ordering::Relaxed)));
            (done.sum::<f64>() / self.efforts.total.max(1.0)).min(1.0)
        };
        let tasks = workers.into_iter().zip(&meters);
        let tasks = tasks.map(|(mut worker, meter)| move || self.work(&mut *worker, meter));
        let sums = supervise(tasks, self.stop, || tick(fraction()))?;
        Ok(Sum {
            boards: sums.iter().map(|&(boards, _)| boards).sum(),
            complete: sums.iter().map(|&(_, tiles)| tiles).sum::<u64>() == self.plan.tile_count(),
            fraction: fraction(),
        })
    }

    /// Returns the boards found, and the number of tiles finished.
    fn work(&self, worker: &mut dyn Worker, meter: &Meter) -> Result<(u128, u64), Error> {
        let (mut boards, mut finished, mut effort) = (0, 0, 0.0);
        worker.prepare(&self.plan.shapes)?;
        while let Some((strip, tiles)) = self.take(worker.appetite()) {
            let mut counted = |units: usize| {
                effort += units as f64 * self.efforts.per_unit[strip];
                meter.0.store(effort.to_bits(), Ordering::Relaxed);
            };
            let tiles: Vec<Tile> = tiles.map(|number| self.plan.tile(number)).collect();
            if let Some(found) = worker.count(&tiles, &mut counted)? {
                boards += found;
                finished += tiles.len() as u64;
            }
        }
        Ok((boards, finished))
    }

    fn take(&self, appetite: f64) -> Option<(usize, Range<u64>)> {
        let mut next = self.next_tile.lock().unwrap_or_else(PoisonError::into_inner);
        if *next == self.plan.tile_count() || self.stop.load(Ordering::Relaxed) {
            return None;
        }
        let strip = self.plan.strip_of(*next);
        let wanted = self.efforts.tiles_for(self.plan, strip, appetite);
        let tiles = *next..self.plan.strips[strip].tiles.end.min(*next + wanted);
        *next = tiles.end;
        Some((strip, tiles))
    }
}
