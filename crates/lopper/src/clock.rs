//! When to look at the time limit, and when to call the watcher.

use crate::{Progress, Stop};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// The most nodes between looks. Reading the clock costs as much as ten of the quickest.
pub(crate) const LONGEST_SLICE: u64 = 512;

/// Slices grow or shrink to take about this long, whatever a node costs.
const SLICE_TIME: Duration = Duration::from_millis(1);

pub(crate) const WATCH_EVERY: Duration = Duration::from_millis(20);
const WATCH_AT_LEAST_EVERY: Duration = Duration::from_millis(250);

pub(crate) type Watcher<'p> = Box<dyn FnMut(Progress) -> ControlFlow<()> + 'p>;

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    began: Instant,
    limit: Option<Duration>,
    /// These two count from `began`.
    last_look: Duration,
    next_watch: Duration,
    /// The nodes to try before the next look.
    pub slice: u64,
}

impl Clock {
    pub fn start(limit: Option<Duration>) -> Self {
        let (last_look, next_watch) = (Duration::ZERO, WATCH_EVERY);
        Self { began: Instant::now(), limit, last_look, next_watch, slice: 1 }
    }

    /// `None` if nothing needs one. A browser has no clock to read.
    pub fn if_needed(limit: Option<Duration>, watcher: &Option<Watcher>) -> Option<Self> {
        (limit.is_some() || watcher.is_some()).then(|| Self::start(limit))
    }

    /// Why to stop now, if there is a reason.
    pub fn look(
        &mut self,
        watcher: &mut Option<Watcher>,
        progress: impl FnOnce() -> Progress,
    ) -> Option<Stop> {
        let now = self.began.elapsed();
        let took = now - std::mem::replace(&mut self.last_look, now);
        self.slice = next_slice(self.slice, took, SLICE_TIME).min(LONGEST_SLICE);
        if self.limit.is_some_and(|limit| now >= limit) {
            return Some(Stop::Time);
        }
        let watch = watcher.as_mut().filter(|_| now >= self.next_watch)?;
        let flow = watch(progress());
        // Progress is slow to read where a node has millions of candidates. It gets a tenth of the time.
        self.last_look = self.began.elapsed();
        let rest = (10 * (self.last_look - now)).clamp(WATCH_EVERY, WATCH_AT_LEAST_EVERY);
        self.next_watch = self.last_look + rest;
        flow.is_break().then_some(Stop::Caller)
    }
}

/// The nodes that should take the `wanted` time. It falls at once, but only doubles, as quick nodes
/// may be followed by slow ones.
pub(crate) fn next_slice(slice: u64, took: Duration, wanted: Duration) -> u64 {
    if took < wanted {
        return slice.saturating_mul(2);
    }
    ((slice as f64 * wanted.div_duration_f64(took)) as u64).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slice_follows_the_pace_of_the_nodes() {
        let after = |slice, micros| next_slice(slice, Duration::from_micros(micros), SLICE_TIME);
        assert_eq!([after(8, 0), after(512, 4000), after(512, 5_000_000)], [16, 128, 1]);
    }
}
