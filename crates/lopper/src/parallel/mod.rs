//! Depth-first search on several threads. A busy thread gives its shallowest untried candidates to
//! an idle one, so the load stays even however lopsided the tree is.

mod pool;
mod worker;

use crate::run::WATCH_EVERY;
use crate::{Problem, Report, Search, Solution, Status, Stop};
use pool::{Place, Pool};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Instant;
use worker::{Wanted, Worker};

/// Solutions that may wait for the caller. Threads that find more are held up.
const BACKLOG: usize = 1024;

/// A search on several threads, from [`Search::threads`].
///
/// Callbacks run on the caller's thread. Each thread has its own memo, and its share of the memory
/// limit. If the system refuses some threads, the rest do the work.
#[must_use]
pub struct Parallel<'p, P: Problem> {
    pub(crate) search: Search<'p, P>,
    pub(crate) threads: usize,
}

impl<P> Parallel<'_, P>
where
    P: Problem<State: Send, Choice: Send> + Sync,
{
    /// The same solution as one thread finds first, unless it is stopped before that is known.
    pub fn first(self) -> Report<Option<Solution<P>>> {
        self.least(Wanted::First, |place, _| place)
    }

    /// A cheapest solution, after [`Search::minimise`]. Which of equally cheap ones may vary.
    pub fn best(self) -> Report<Option<Solution<P>>> {
        self.least(Wanted::Each, |_, solution| solution.cost)
    }

    /// Hands each solution to `found`, in no fixed order. Reports their number.
    pub fn for_each(self, mut found: impl FnMut(Solution<P>) -> ControlFlow<()>) -> Report<u128> {
        let mut handed = 0;
        let report = self.run(Wanted::Each, |_, solution| {
            handed += 1;
            found(solution)
        });
        report.map(|_| handed)
    }

    /// The number of solutions.
    pub fn count(mut self) -> Report<u128> {
        self.search.rules.counting = true;
        self.run(Wanted::Count, |_, _| ControlFlow::Continue(()))
    }

    fn least<K: Ord>(
        self,
        wanted: Wanted,
        key: fn(Place, &Solution<P>) -> K,
    ) -> Report<Option<Solution<P>>> {
        let mut least: Option<(K, Solution<P>)> = None;
        let report = self.run(wanted, |place, solution| {
            let key = key(place, &solution);
            if least.as_ref().is_none_or(|(least, _)| key < *least) {
                least = Some((key, solution));
            }
            ControlFlow::Continue(())
        });
        report.map(|_| least.map(|(_, solution)| solution))
    }

    fn run(
        self,
        wanted: Wanted,
        mut found: impl FnMut(Place, Solution<P>) -> ControlFlow<()>,
    ) -> Report<u128> {
        let Search { problem, rules, limits, mut watcher, .. } = self.search;
        let began = Instant::now();
        let pool = &Pool::new(self.threads, limits.nodes, rules.ceiling);
        let out_of_time = || limits.time.is_some_and(|limit| began.elapsed() >= limit);
        if out_of_time() {
            pool.stop(Stop::Time);
        }
        let mut refused_a_solution = false;
        thread::scope(|scope| {
            let _stop_if_a_callback_panics = pool.guard();
            let (sender, receiver) = mpsc::sync_channel(BACKLOG);
            for index in 0..self.threads {
                let (bytes, sender) = (limits.bytes / self.threads, sender.clone());
                let work =
                    move || Worker { problem, rules, pool, index, wanted, bytes, sender }.run();
                let spawned = thread::Builder::new().spawn_scoped(scope, work);
                assert!(index > 0 || spawned.is_ok(), "the system refused to start any thread");
            }
            drop(sender);
            let mut last_watched = began;
            loop {
                match receiver.recv_timeout(WATCH_EVERY) {
                    Ok((place, solution)) => refused_a_solution = found(place, solution).is_break(),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                if refused_a_solution {
                    pool.stop(Stop::Caller);
                    break;
                }
                if last_watched.elapsed() >= WATCH_EVERY {
                    last_watched = Instant::now();
                    if out_of_time() {
                        pool.stop(Stop::Time);
                    } else if watcher
                        .as_mut()
                        .is_some_and(|watch| watch(pool.progress(problem)).is_break())
                    {
                        pool.stop(Stop::Caller);
                    }
                }
            }
        });
        let report = pool.report();
        // The threads may have finished with solutions still in the backlog.
        if refused_a_solution {
            Report { status: Status::Stopped(Stop::Caller), ..report }
        } else {
            report
        }
    }
}
