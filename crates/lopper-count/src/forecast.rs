//! Forecasts the time of a count from timed samples of its work.

use crate::effort::Efforts;
use crate::machine::Machine;
use crate::plan::{Plan, Tile};
use crate::threads::supervise;
use crate::worker::Worker;
use crate::{Backend, Error};
use fastrand::Rng;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Unless it is stopped, each worker takes this many samples at least, so that they have a spread.
const FEWEST_SAMPLES: usize = 4;

/// A processor's tile is cut down to about this many steps, a few hundredths of a second.
const LARGEST_SAMPLE: f64 = 3e7;

/// How long a count would take. It leaves out the time to start a GPU.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Forecast {
    /// The expected time.
    pub seconds: f64,
    /// The standard error of `seconds`. It covers only the randomness of the samples.
    pub standard_error: f64,
    /// The number of samples timed.
    pub samples: usize,
    /// The back end that ran the samples.
    pub backend: Backend,
    /// The number of threads or, on GPUs, of devices that the time is for.
    pub threads: usize,
    /// The share of the work, from 0 to 1, that is in the checkpoint already, and is not in `seconds`.
    pub reused: f64,
}

pub(crate) struct Sampler<'a> {
    pub plan: &'a Plan,
    pub efforts: &'a Efforts,
    pub sampling: Duration,
}

impl Sampler<'_> {
    /// Forecasts the whole count. If `watch` stops it, unfinished samples are dropped.
    pub fn forecast(
        &self,
        machine: &Machine,
        threads: usize,
        mut watch: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Forecast, Error> {
        let backend = machine.backend();
        let nothing = Forecast {
            seconds: 0.0,
            standard_error: 0.0,
            samples: 0,
            backend,
            threads: machine.width(threads),
            reused: 0.0,
        };
        if self.plan.tile_count() == 0 {
            return Ok(nothing);
        }
        let stop = AtomicBool::new(false);
        // All workers sample at once, so that they slow one another as they would in the count.
        let workers = machine.workers(self.plan, threads, &stop)?.into_iter().zip(0..);
        let tasks = workers.map(|(mut worker, seed)| move || self.run(&mut *worker, seed));
        let mut by_worker = supervise(tasks, &stop, || {
            stop.fetch_or(watch().is_break(), Ordering::Relaxed);
        })?;

        let (samples, mut workers_per_list) = (by_worker.iter().map(Vec::len).sum(), 1.0);
        if samples < 2 {
            return Err(Error::TooFewSamples);
        } else if by_worker.iter().any(|seconds| seconds.len() < FEWEST_SAMPLES) {
            // That is too few to tell one worker's speed from another's, so the samples are pooled.
            (workers_per_list, by_worker) = (by_worker.len() as f64, vec![by_worker.concat()]);
        }
        // Workers may differ in speed. Their rates add, and each is taken as its mean over its time.
        let (mut rate, mut variance) = (0.0, 0.0);
        for seconds in &by_worker {
            let count = seconds.len() as f64;
            let mean = seconds.iter().sum::<f64>() / count;
            let squares: f64 = seconds.iter().map(|sample| (sample - mean).powi(2)).sum();
            rate += workers_per_list / mean;
            variance += workers_per_list.powi(2) * squares / (count - 1.0) / count / mean.powi(4);
        }
        let standard_error = variance.sqrt() / rate.powi(2);
        Ok(Forecast { seconds: 1.0 / rate, standard_error, samples, ..nothing })
    }

    /// Takes samples. Each estimates the seconds that this worker alone would need for the count.
    fn run(&self, worker: &mut dyn Worker, seed: u64) -> Result<Vec<f64>, Error> {
        worker.prepare(&self.plan.shapes)?;
        let mut random = Rng::with_seed(seed);
        // The first sample pays for memory that the rest reuse.
        self.time_one(worker, random.f64(), &mut random)?;
        // Golden-ratio steps from a random start cover the strips more evenly than chance would.
        let mut place = random.f64();
        let began = Instant::now();
        let mut estimates = Vec::new();
        while estimates.len() < FEWEST_SAMPLES || began.elapsed() < self.sampling {
            place = (place + 0.618_033_988_749_895).fract();
            let Some(seconds) = self.time_one(worker, place, &mut random)? else { break };
            estimates.push(seconds);
        }
        Ok(estimates)
    }

    /// Takes one sample, by importance sampling. Returns `None` if the worker was stopped.
    ///
    /// `place`, from 0 to 1, picks a strip in proportion to its estimated work. Some of its tiles are
    /// picked uniformly and timed, and the time is divided by the chance of picking them. A poor
    /// estimate of the work therefore adds noise, but no bias.
    fn time_one(
        &self,
        worker: &mut dyn Worker,
        place: f64,
        random: &mut Rng,
    ) -> Result<Option<f64>, Error> {
        let mut point = place * self.efforts.total;
        let reached = |effort: &f64| {
            point -= effort;
            point < 0.0
        };
        let strip = self.efforts.per_strip.iter().position(reached).unwrap_or(0);
        let all = &self.plan.strips[strip].tiles;
        let size = all.end - all.start;
        let (first, taken) = (
            random.u64(..size),
            self.efforts.tiles_for(self.plan, strip, worker.effort_per_call()),
        );
        let numbers = (first..first + taken).map(|place| all.start + place % size);
        let mut tiles: Vec<Tile> = numbers.map(|number| self.plan.tile(number)).collect();
        let mut share =
            self.efforts.per_strip[strip] / self.efforts.total * taken as f64 / size as f64;

        if worker.effort_per_call() == 0.0 {
            let tile = &mut tiles[0];
            let effort = self.efforts.per_strip[strip] / size as f64;
            let parts = ((effort / LARGEST_SAMPLE) as usize).clamp(1, tile.re.len());
            let rows: Vec<&[usize]> = tile.re.chunks(tile.re.len().div_ceil(parts)).collect();
            tile.re = rows[random.usize(..rows.len())];
            share /= rows.len() as f64;
        }
        Ok(worker.time(&tiles)?.map(|time| time.as_secs_f64() / share))
    }
}
