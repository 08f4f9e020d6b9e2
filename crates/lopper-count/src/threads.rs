//! Runs tasks on their own threads while the caller's thread watches them.

use crate::Error;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(20);

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// A panic elsewhere is passed on by [`supervise`], so a poisoned lock is no further harm.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs the tasks to their end, and calls `tick` before they start and often while they run. If
/// one fails, `stop` is set for the others.
pub(crate) fn supervise<T: Send>(
    tasks: impl IntoIterator<Item = impl FnOnce() -> Result<T, Error> + Send>,
    stop: &AtomicBool,
    mut tick: impl FnMut(),
) -> Result<Vec<T>, Error> {
    tick();
    thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last task ends.
        let (running, watcher) = mpsc::channel::<()>();
        let watching = StopIfDropped(Some(stop));
        let mut handles = Vec::new();
        for task in tasks {
            let running = running.clone();
            let handle = thread::Builder::new().spawn_scoped(scope, move || {
                let (_running, working) = (running, StopIfDropped(Some(stop)));
                task().inspect(|_| working.defuse())
            });
            handles.push(handle.map_err(Error::Spawn)?);
        }
        drop(running);
        while watcher.recv_timeout(TICK) != Err(RecvTimeoutError::Disconnected) {
            tick();
        }
        watching.defuse();
        let results = handles.into_iter().map(|handle| handle.join());
        results
            .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

/// Without this, an error or a panic would surface only when the other threads had finished,
/// which may be days later.
struct StopIfDropped<'a>(Option<&'a AtomicBool>);

impl StopIfDropped<'_> {
    fn defuse(mut self) {
        self.0 = None;
    }
}

impl Drop for StopIfDropped<'_> {
    fn drop(&mut self) {
        if let Some(stop) = self.0 {
            stop.store(true, Ordering::Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_stops_the_other_tasks() {
        let stop = &AtomicBool::new(false);
        let tasks = (0..3).map(|index| {
            move || {
                while index != 1 && !stop.load(Ordering::Relaxed) {
                    thread::yield_now();
                }
                if index == 1 { Err(Error::BoardSize(99)) } else { Ok(()) }
            }
        });
        assert!(matches!(supervise(tasks, stop, || ()), Err(Error::BoardSize(99))));
    }
}
