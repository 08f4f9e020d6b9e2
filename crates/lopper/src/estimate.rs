//! Knuth's estimate of the size of a backtrack tree (1975).

use crate::clock::{Clock, Watcher};
use crate::{Problem, Progress, Report, Stats, Status, Stop};
use fastrand::Rng;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;
use std::time::Duration;

/// The estimated size of a search tree, as the mean over some random probes. A probe is one random
/// path from the root to a leaf.
///
/// Each figure is unbiased, but a tree with a few huge subtrees is usually underestimated.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The nodes that pass the test, with the root.
    pub nodes: f64,
    /// The standard error of `nodes`, if there were at least two probes.
    pub standard_error: Option<f64>,
    /// The candidates that a search for all solutions would test.
    pub tried: f64,
    /// The solutions.
    pub solutions: f64,
    /// The probes that were finished. With none, the other figures mean nothing.
    pub samples: u64,
    /// How heavy the tail of the probes' figures is, by Hill's estimator, if there were enough of them.
    /// From about 0.5 on, a few rare paths decide the mean, and the standard error is too small.
    pub tail_index: Option<f64>,
}

impl Estimate {
    /// Whether the probes agree well enough to be believed: there are at least 100, their tail is not
    /// heavy, and two standard errors are less than half of the estimate.
    ///
    /// A huge subtree that no probe has entered cannot show here. [`Estimator::count`] may find one.
    pub fn is_steady(&self) -> bool {
        let is_narrow = self.standard_error.is_some_and(|error| 4.0 * error < self.nodes);
        is_narrow && self.tail_index.is_some_and(|index| index < 0.6)
    }
}

/// The largest figures of the probes. The bits of a positive number are in its order.
struct Tail(BinaryHeap<Reverse<u64>>, usize);

impl Tail {
    fn add(&mut self, figure: f64) {
        self.0.push(Reverse(figure.to_bits()));
        if self.0.len() > self.1 {
            self.0.pop();
        }
    }

    /// Vehtari, Simpson, Gelman, Yao and Gabry take the largest 3√n for the same purpose.
    fn size(samples: u64) -> usize {
        (3 * samples.isqrt()).min(samples / 5) as usize + 1
    }

    fn index(mut self, samples: u64) -> Option<f64> {
        while self.0.len() > Self::size(samples) {
            self.0.pop();
        }
        let least = f64::from_bits(self.0.pop().filter(|_| samples >= 100)?.0);
        let excess = self.0.iter().map(|it| (f64::from_bits(it.0) / least).ln());
        Some(excess.sum::<f64>() / self.0.len() as f64)
    }
}

/// Estimates the tree from `samples` random paths, one at least, without searching it.
///
/// If the nodes on a path have d₁, d₂, … children that pass, the tree is taken to have
/// 1 + d₁ + d₁d₂ + … nodes. Costs and memos are ignored. The same seed gives the same estimate.
///
/// A tree of more than 10³⁰⁸ nodes comes out as infinite. [`Estimator`] adds limits.
pub fn estimate<P: Problem>(problem: &P, samples: u64, seed: u64) -> Estimate {
    Estimator::new(problem).run(samples, seed).value
}

/// [`estimate`], with the limits of a search.
#[must_use]
pub struct Estimator<'p, P> {
    problem: &'p P,
    time_limit: Option<Duration>,
    node_limit: u64,
    watcher: Option<Watcher<'p>>,
}

impl<'p, P: Problem> Estimator<'p, P> {
    /// An estimator with no limits.
    pub fn new(problem: &'p P) -> Self {
        Self { problem, time_limit: None, node_limit: u64::MAX, watcher: None }
    }

    /// Stops this long after it began.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Stops rather than test more than this many candidates, in all the probes together.
    pub fn node_limit(self, limit: u64) -> Self {
        Self { node_limit: limit, ..self }
    }

    /// Calls `watch` many times a second with the share of the probes that is done, and stops if it
    /// returns [`ControlFlow::Break`].
    pub fn watch(self, watch: impl FnMut(Progress) -> ControlFlow<()> + 'p) -> Self {
        Self { watcher: Some(Box::new(watch)), ..self }
    }

    /// Makes `samples` probes, one at least. If it is stopped, the estimate is from those that were
    /// finished. Its status is never [`Status::Impossible`].
    pub fn run(self, samples: u64, seed: u64) -> Report<Estimate> {
        let problem = self.problem;
        self.prober(seed).mean(samples.max(1), &|prober| prober.probe(problem))
    }

    /// Counts the nodes of the tree that [`run`](Self::run) estimates. If a limit stops it, the tree has
    /// at least that many, which is a check on an estimate.
    pub fn count(self) -> Report<u64> {
        let (problem, mut prober) = (self.problem, self.prober(0));
        let status = prober.walk(problem).map_or_else(Status::Stopped, |()| Status::Solved);
        let stats = prober.progress.stats;
        Report { status, value: stats.placed + 1, stats }
    }

    fn prober(self, seed: u64) -> Prober<'p> {
        let Self { time_limit, node_limit, watcher, .. } = self;
        let clock = Clock::if_needed(time_limit, &watcher);
        let (random, progress) = (Rng::with_seed(seed), Progress::default());
        Prober { node_limit, watcher, random, progress, clock, slice_left: 0 }
    }
}

/// The state of an estimate that does not depend on the problem's types.
struct Prober<'p> {
    node_limit: u64,
    watcher: Option<Watcher<'p>>,
    random: Rng,
    progress: Progress,
    clock: Option<Clock>,
    slice_left: u64,
}

impl Prober<'_> {
    fn mean(
        mut self,
        samples: u64,
        probe: &dyn Fn(&mut Self) -> Result<Estimate, Stop>,
    ) -> Report<Estimate> {
        let (mut mean, mut squares, mut status) = (Estimate::default(), 0.0, Status::Solved);
        let mut tail = Tail(BinaryHeap::new(), Tail::size(samples));
        for count in 1..=samples {
            self.progress.fraction = Some((count - 1) as f64 / samples as f64);
            let probe = match probe(&mut self) {
                Ok(probe) => probe,
                Err(stop) => {
                    status = Status::Stopped(stop);
                    break;
                }
            };
            tail.add(probe.nodes);
            // Welford's running mean and variance.
            let deviation = probe.nodes - mean.nodes;
            mean.nodes += deviation / count as f64;
            mean.tried += (probe.tried - mean.tried) / count as f64;
            mean.solutions += (probe.solutions - mean.solutions) / count as f64;
            mean.samples = count;
            squares += deviation * (probe.nodes - mean.nodes);
            if mean.tried.is_infinite() {
                break;
            }
        }
        let count = mean.samples as f64;
        let standard_error = (count > 1.0).then(|| (squares / (count - 1.0) / count).sqrt());
        let value = Estimate { standard_error, tail_index: tail.index(mean.samples), ..mean };
        Report { status, value, stats: self.progress.stats }
    }

    /// Visits every node, with no bound, memo or jump.
    fn walk<P: Problem>(&mut self, problem: &P) -> Result<(), Stop> {
        let mut state = problem.start();
        let mut path = vec![(problem.candidates(&state).into_iter(), None)];
        while let Some((candidates, _)) = path.last_mut() {
            let Some(choice) = candidates.next() else {
                if let Some((_, Some((choice, undo)))) = path.pop() {
                    problem.undo(&mut state, choice, undo);
                }
                continue;
            };
            self.count_a_try()?;
            if problem.test(&state, choice).is_ok() {
                let undo = problem.choose(&mut state, choice);
                self.progress.stats.placed += 1;
                path.push((problem.candidates(&state).into_iter(), Some((choice, undo))));
            }
        }
        Ok(())
    }

    /// Follows one random path. `width` is the estimated number of nodes at the current depth.
    fn probe<P: Problem>(&mut self, problem: &P) -> Result<Estimate, Stop> {
        let mut state = problem.start();
        let (mut sum, mut width) = (Estimate::default(), 1.0);
        let mut passed = Vec::new();
        loop {
            self.check_clock()?;
            sum.nodes += width;
            if problem.is_solution(&state) {
                sum.solutions += width;
            }
            for choice in problem.candidates(&state) {
                self.count_a_try()?;
                sum.tried += width;
                passed.extend(problem.test(&state, choice).is_ok().then_some(choice));
            }
            if passed.is_empty() || sum.nodes.is_infinite() {
                return Ok(sum);
            }
            width *= passed.len() as f64;
            problem.choose(&mut state, passed[self.random.u64(..passed.len() as u64) as usize]);
            self.progress.stats.placed += 1;
            passed.clear();
        }
    }

    #[inline]
    fn count_a_try(&mut self) -> Result<(), Stop> {
        let Stats { tried, .. } = &mut self.progress.stats;
        if *tried == self.node_limit {
            return Err(Stop::Nodes);
        }
        *tried += 1;
        self.check_clock()
    }

    #[inline]
    fn check_clock(&mut self) -> Result<(), Stop> {
        let Some(clock) = &mut self.clock else { return Ok(()) };
        if self.slice_left == 0 {
            clock.check(&mut self.watcher, &|| self.progress).map_or(Ok(()), Err)?;
            self.slice_left = clock.slice;
        }
        self.slice_left -= 1;
        Ok(())
    }
}
