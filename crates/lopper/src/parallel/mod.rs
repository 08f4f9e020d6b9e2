//! Search on several threads. A busy thread gives half of its shallowest untried candidates, or some
//! of its live nodes, to an idle one, so the load stays even however lopsided the tree is.

mod pool;
mod worker;

use crate::clock::{Clock, WATCH_EVERY};
use crate::{Optimise, Order, Problem, Report, Search, Solution, Status, Stop};
use pool::{Place, Pool};
use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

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
    ///
    /// In any order but depth first, each E-node decides which is next. So only one thread can tell
    /// which solution comes first, and the others stay idle.
    pub fn first(self) -> Report<Option<Solution<P>>> {
        match self.search.order {
            Order::DepthFirst => self.least(Wanted::First, |place, _| place),
            _ => self.search.first(),
        }
    }

    /// After [`Search::minimise`], a cheapest solution. Otherwise the one that one thread finds last,
    /// which in any order but depth first leaves the other threads idle.
    pub fn last(self) -> Report<Option<Solution<P>>> {
        match self.search.order {
            _ if self.search.rules.improving => self.least(Wanted::Each, |_, found| found.cost),
            Order::DepthFirst => self.least(Wanted::Each, |place, _| Reverse(place)),
            _ => self.search.last(),
        }
    }

    /// A cheapest solution. Which of equally cheap ones may vary.
    pub fn best(self) -> Report<Option<Solution<P>>>
    where
        P: Optimise,
    {
        Self { search: self.search.minimise(), ..self }.last()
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

    /// Of solutions with equal keys, it keeps the last to come.
    fn least<K: Ord>(
        self,
        wanted: Wanted,
        key: fn(Place, &Solution<P>) -> K,
    ) -> Report<Option<Solution<P>>> {
        let mut least: Option<(K, Solution<P>)> = None;
        let report = self.run(wanted, |place, solution| {
            let key = key(place, &solution);
            if least.as_ref().is_none_or(|(least, _)| key <= *least) {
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
        let Search { problem, order, rules, limits, mut watcher, .. } = self.search;
        let pool = &Pool::new(self.threads, limits.nodes, rules.ceiling);
        let mut clock = Clock::start(limits.time);
        let mut look = || {
            let stop = clock.look(&mut watcher, || pool.progress(problem, order));
            stop.inspect(|&stop| pool.stop(stop));
        };
        look();
        let mut refused_a_solution = false;
        thread::scope(|scope| {
            let _stop_if_a_callback_panics = pool.guard();
            let (sender, receiver) = mpsc::sync_channel(BACKLOG);
            for index in 0..self.threads {
                let (bytes, sender) = (limits.bytes / self.threads, sender.clone());
                let work = move || {
                    Worker { problem, order, rules, pool, index, wanted, bytes, sender }.run()
                };
                let spawned = thread::Builder::new().spawn_scoped(scope, work);
                assert!(index > 0 || spawned.is_ok(), "the system refused to start any thread");
            }
            drop(sender);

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
                look();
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
