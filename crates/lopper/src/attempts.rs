//! Holds a series of searches to one set of limits, and reports their work as one.

use crate::clock::{Clock, Watcher};
use crate::engine::{Engine, Traversal};
use crate::limits::{Limiter, Limits};
use crate::rules::Rules;
use crate::walker::{Turn, Walker};
use crate::{Order, Problem, Progress, Search, Stats, Status, Stop, Unobserved};

pub(crate) struct Attempts<'w> {
    order: Order,
    limits: Limits,
    clock: Option<Clock>,
    watcher: Option<Watcher<'w>>,
    pub stats: Stats,
}

/// The work of a search between two of its totals.
fn between(before: Stats, after: Stats) -> Stats {
    Stats {
        tried: after.tried - before.tried,
        placed: after.placed - before.placed,
        removed: after.removed - before.removed,
    }
}

impl<'w> Attempts<'w> {
    pub fn of<P: Problem>(Search { order, limits, watcher, .. }: Search<'w, P>) -> Self {
        let clock = Clock::if_needed(limits.time, &watcher);
        Self { order, limits, clock, watcher, stats: Stats::default() }
    }

    pub fn begin<'p, P: Problem>(
        &self,
        problem: &'p P,
        rules: Rules<P>,
    ) -> Engine<'p, P, Unobserved> {
        let walker = Walker::new(problem, Unobserved, rules, rules.memo(self.limits.bytes));
        Engine::new(walker, self.order)
    }

    /// Takes a search to its next solution, or its end, unless that needs more than `budget` tries. Those
    /// that it makes are taken off the budget.
    pub fn advance(&mut self, search: &mut impl Traversal, budget: &mut u64) -> Result<Turn, Stop> {
        let (before, total) = (search.stats(), self.stats);
        let watcher = self.watcher.as_mut().map(|watch| {
            Box::new(move |now: Progress| {
                let stats = total + between(before, now.stats);
                watch(Progress { fraction: None, stats, ..now })
            }) as Watcher
        });
        let limits = Limits { nodes: self.limits.nodes - total.tried, ..self.limits };
        let mut limiter = Limiter::with_clock(limits, watcher, self.clock);
        let turn = limiter.advance(search, *budget);
        let work = between(before, search.stats());
        (self.stats, self.clock) = (total + work, limiter.clock);
        *budget -= work.tried;
        if let Some(Status::Stopped(stop)) = limiter.status { Err(stop) } else { Ok(turn) }
    }
}
