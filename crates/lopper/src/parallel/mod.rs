//! Search on several threads, by work donation.
//!
//! A busy thread gives an idle one half of its shallowest untried candidates, or some of its live
//! nodes. The load therefore stays even however lopsided the tree is.
//!
//! Only this file and `job` are compiled for each type of problem. The threads, the channel and the
//! pool of tasks see a problem through the `Searcher` trait, and are compiled once.

mod job;
mod pool;
mod searcher;
mod team;
mod worker;

use crate::{Cost, Optimise, Order, Problem, Report, Search, Solution};
use job::Job;
use pool::Place;
use std::ops::ControlFlow;
use team::Team;

/// A search on several threads, from [`Search::threads`].
///
/// Callbacks run on the caller's thread. Each thread has its own memo, and an equal share of the
/// memory limit. If the system refuses to start some of the threads, the rest do the work.
#[must_use]
pub struct Parallel<'p, P: Problem> {
    search: Search<'p, P>,
    threads: usize,
}

impl<'p, P: Problem> Search<'p, P> {
    /// Shares the search among this many threads, one at least. Each thread keeps to the
    /// [`order`](Self::order) within its own part of the tree.
    pub fn threads(self, threads: usize) -> Parallel<'p, P> {
        Parallel { search: self, threads: threads.max(1) }
    }
}

/// Which solution to keep, of all that the threads find.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    Earliest,
    Latest,
    Cheapest,
}

impl Keep {
    /// Of two equal solutions the new one wins, since one task finds its solutions in order.
    fn prefers(self, new: (&Place, Option<Cost>), old: (&Place, Option<Cost>)) -> bool {
        match self {
            Self::Earliest => new.0 <= old.0,
            Self::Latest => new.0 >= old.0,
            Self::Cheapest => new.1 <= old.1,
        }
    }
}

type Found<'a, P> = &'a mut dyn FnMut(&Place, Solution<P>) -> ControlFlow<()>;

impl<P> Parallel<'_, P>
where
    P: Problem<State: Send, Choice: Send> + Sync,
{
    /// The solution that one thread would find first. A search that is stopped may give a later one.
    ///
    /// In any order but depth first, this uses only one thread. There each E-node decides which is
    /// next, so only one thread can tell which solution comes first.
    pub fn first(self) -> Report<Option<Solution<P>>> {
        match self.search.order {
            Order::DepthFirst => self.keep(Keep::Earliest),
            _ => self.search.first(),
        }
    }

    /// The solution that one thread would find last. In any order but depth first, this uses only
    /// one thread.
    ///
    /// After [`Search::minimise`], it is a cheapest solution, and every order uses all the threads.
    pub fn last(self) -> Report<Option<Solution<P>>> {
        match self.search.order {
            _ if self.search.rules.improving => self.keep(Keep::Cheapest),
            Order::DepthFirst => self.keep(Keep::Latest),
            _ => self.search.last(),
        }
    }

    /// A cheapest solution. If several are equally cheap, different runs may give different ones.
    pub fn best(self) -> Report<Option<Solution<P>>>
    where
        P: Optimise,
    {
        Self { search: self.search.minimise(), ..self }.keep(Keep::Cheapest)
    }

    /// Hands each solution to `found`, in no fixed order, and reports how many it handed over.
    pub fn for_each(self, mut found: impl FnMut(Solution<P>) -> ControlFlow<()>) -> Report<u128> {
        let mut handed = 0;
        let report = self.run(false, &mut |_, solution| {
            handed += 1;
            found(solution)
        });
        Report { value: handed, ..report }
    }

    /// The number of solutions.
    pub fn count(mut self) -> Report<u128> {
        self.search.rules.counting = true;
        self.run(false, &mut |_, _| ControlFlow::Continue(()))
    }

    fn keep(self, keep: Keep) -> Report<Option<Solution<P>>> {
        let (mut kept, mut kept_place) = (None::<Solution<P>>, Place::new());
        let Report { status, stats, .. } = self.run(keep == Keep::Earliest, &mut |place, new| {
            let replaces =
                |old: &Solution<P>| keep.prefers((place, new.cost), (&kept_place, old.cost));
            if kept.as_ref().is_none_or(replaces) {
                kept = Some(new);
                kept_place.clone_from(place);
            }
            ControlFlow::Continue(())
        });
        Report { status, value: kept, stats }
    }

    fn run(self, first_only: bool, found: Found<P>) -> Report<u128> {
        let Self { search: Search { problem, order, rules, limits, watcher, .. }, threads } = self;
        let job = Job::new(problem, order, rules, limits.bytes / threads);
        let team = Team { threads, order, limits, ceiling: rules.ceiling, first_only };
        team.run(job.whole(), &|ticket| job.searcher(ticket), watcher, &mut |place, ticket| {
            for solution in job.take_solutions(ticket) {
                found(place, solution)?;
            }
            ControlFlow::Continue(())
        })
    }
}
