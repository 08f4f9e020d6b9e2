//! When to check the time limit, and when to call the watcher.
//!
//! A search runs a *slice* of nodes at a time, and reads the clock only between slices.

use crate::{Progress, Stop};
use std::ops::ControlFlow;
use std::time::Duration;
#[cfg(not(feature = "web-time"))]
use std::time::Instant;
#[cfg(feature = "web-time")]
use web_time::Instant;

/// The most nodes in a slice. Reading the clock costs as much as ten of the quickest nodes.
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
    last_check: Duration,
    next_watch: Duration,
    /// The number of nodes to try before the next check.
    pub slice: u64,
}

impl Clock {
    pub fn start(limit: Option<Duration>) -> Self {
        let (last_check, next_watch) = (Duration::ZERO, WATCH_EVERY);
        Self { began: Instant::now(), limit, last_check, next_watch, slice: 1 }
    }

    /// Starts a clock only if there is a limit or a watcher, because a browser may have none.
    pub fn if_needed(limit: Option<Duration>, watcher: &Option<Watcher>) -> Option<Self> {
        (limit.is_some() || watcher.is_some()).then(|| Self::start(limit))
    }

    /// Reads the clock, sizes the next slice, and calls the watcher if that is due. Returns the
    /// reason to stop, if there is one.
    pub fn check(
        &mut self,
        watcher: &mut Option<Watcher>,
        progress: &dyn Fn() -> Progress,
    ) -> Option<Stop> {
        let now = self.began.elapsed();
        let took = now - std::mem::replace(&mut self.last_check, now);
        self.slice = next_slice(self.slice, took, SLICE_TIME).min(LONGEST_SLICE);
        if self.limit.is_some_and(|limit| now >= limit) {
            return Some(Stop::Time);
        }
        let watch = watcher.as_mut().filter(|_| now >= self.next_watch)?;
        let flow = watch(progress());
        // Progress is slow to compute where a node has millions of candidates, so it is kept to about
        // a tenth of the search's time.
        self.last_check = self.began.elapsed();
        let rest = (10 * (self.last_check - now)).clamp(WATCH_EVERY, WATCH_AT_LEAST_EVERY);
        self.next_watch = self.last_check + rest;
        flow.is_break().then_some(Stop::Caller)
    }
}

/// The size of a slice that should take the `wanted` time. It shrinks at once but at most doubles,
/// because quick nodes may be followed by slow ones.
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
