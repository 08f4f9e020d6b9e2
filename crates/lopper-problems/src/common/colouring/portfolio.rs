//! A parallel portfolio: each thread runs the same randomised search with a seed of its own.

use super::budget::Budget;
use lopper_model::{Request, Want};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// How often the caller hears of the progress, and can stop the threads.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Runs the job on each of the budget's threads, and returns the results in the order of their seeds.
///
/// The first thread has the budget's own seed. A result that `is_final` stops the other threads.
pub fn run<T: Send>(
    budget: &mut Budget,
    job: impl Fn(&mut Budget) -> T + Sync,
    is_final: impl Fn(&T) -> bool + Sync,
) -> Vec<T> {
    let Request { time_limit, node_limit, memory_limit, .. } = budget.request(u64::MAX);
    let threads = budget.threads();
    if threads == 1 {
        return vec![job(budget)];
    }
    let (seed, is_over) = (budget.seed, AtomicBool::new(false));
    let tries = Vec::from_iter((0..threads).map(|_| AtomicU64::new(0)));
    let work = |place: usize| {
        let watch = |progress: lopper::Progress| {
            tries[place].fetch_max(progress.stats.tried, Relaxed);
            if is_over.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        // The shares add up to the limit.
        let node_limit = node_limit.saturating_add((threads - 1 - place) as u64) / threads as u64;
        let limits = Request { time_limit, node_limit, memory_limit, ..Request::new(Want::First) };
        let request = Request { watch: Some(&watch), ..limits };
        let mut own = Budget::new(&request, seed.wrapping_add((place as u64) << 32));
        let result = job(&mut own);
        is_over.fetch_or(is_final(&result), Relaxed);
        (result, own.stats)
    };
    let results: Vec<_> = std::thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last thread ends.
        let (alive, ended) = mpsc::channel::<()>();
        let spawn = |place| {
            let (alive, work) = (alive.clone(), &work);
            scope.spawn(move || (work(place), drop(alive)).0)
        };
        let workers = Vec::from_iter((0..threads).map(spawn));
        drop(alive);
        while ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            let tried = tries.iter().map(|tries| tries.load(Relaxed)).sum();
            is_over.fetch_or(budget.is_cancelled(tried), Relaxed);
        }
        let joined = workers.into_iter().map(|worker| worker.join());
        joined
            .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    results.iter().for_each(|&(_, stats)| budget.account(stats));
    results.into_iter().map(|(result, _)| result).collect()
}
