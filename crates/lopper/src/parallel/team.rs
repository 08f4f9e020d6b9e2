//! Starts the worker threads, and hands their solutions to the caller on the caller's own thread.

use super::pool::{Place, Pool};
use super::searcher::{NewSearcher, Task, Ticket};
use super::worker::Worker;
use crate::clock::{Clock, WATCH_EVERY, Watcher};
use crate::limits::Limits;
use crate::{Cost, Order, Report, Status, Stop};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

/// The batches of solutions that may wait for the caller. A thread that finds more is held up.
const BACKLOG: usize = 16;

/// The options of a search on threads that do not depend on the problem's types.
pub(super) struct Team {
    pub threads: usize,
    pub order: Order,
    pub limits: Limits,
    /// The greatest cost that is wanted.
    pub ceiling: Cost,
    /// Whether only the earliest solution is wanted.
    pub first_only: bool,
}

impl Team {
    /// Searches until the end or a limit, or until `found` or the watcher breaks off.
    pub fn run<'a>(
        self,
        whole: Task<'a>,
        new_searcher: NewSearcher<'a>,
        mut watcher: Option<Watcher>,
        found: &mut dyn FnMut(&Place, Ticket) -> ControlFlow<()>,
    ) -> Report<u128> {
        let Self { threads, order, limits, ceiling, first_only } = self;
        let pool = &Pool::new(whole, threads, limits.nodes, ceiling);
        let mut clock = Clock::start(limits.time);
        let mut check_clock = || {
            if let Some(stop) = clock.check(&mut watcher, &|| pool.progress(order)) {
                pool.stop(stop);
            }
        };
        check_clock();
        let flow = thread::scope(|scope| {
            let _stop_if_a_callback_panics = pool.guard();
            let (sender, receiver) = mpsc::sync_channel(BACKLOG);
            for index in 0..threads {
                let (bytes, sender) = (limits.bytes / threads, sender.clone());
                let worker = Worker { pool, index, first_only, bytes, sender };
                let spawned =
                    thread::Builder::new().spawn_scoped(scope, move || worker.run(new_searcher));
                assert!(index > 0 || spawned.is_ok(), "the system refused to start any thread");
            }
            drop(sender);
            loop {
                match receiver.recv_timeout(WATCH_EVERY) {
                    Ok((place, batch)) => {
                        if found(&place, batch).is_break() {
                            pool.stop(Stop::Caller);
                            return ControlFlow::Break(());
                        }
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return ControlFlow::Continue(()),
                }
                check_clock();
            }
        });
        let mut report = pool.report();
        // The threads may have finished while solutions were still in the backlog.
        if flow.is_break() {
            report.status = Status::Stopped(Stop::Caller);
        }
        report
    }
}
