//! Restarts: abandons a search that has taken too long, and begins again with what it has learnt.

use crate::attempts::Attempts;
use crate::walker::Turn;
use crate::{Problem, Report, Search, Solution, Status};

/// A problem whose order of search can be improved by a search that failed, for
/// [`Search::first_with_restarts`].
///
/// For weighted ordering, count in a [`Kept`](crate::Kept) which constraints cause dead ends, and
/// have the revised problem decide those first.
pub trait Restart: Problem + Clone {
    /// The problem to search next, given the state where this one was abandoned. It must have the
    /// same solutions, except those in the part of the tree that was searched.
    fn revised(&self, abandoned: &Self::State) -> Self;

    /// The length of an attempt, in restart intervals, after this many restarts. It must grow without
    /// end. The default is Luby's sequence, which suits a search that may be lucky; a geometric one is
    /// quicker at proofs.
    fn patience(&self, restarts: u64) -> u64 {
        luby(restarts + 1)
    }
}

/// The last attempt of a search with restarts.
#[non_exhaustive]
pub struct Attempt<P: Problem> {
    /// The problem as revised for this attempt. A plain search of it repeats the attempt.
    pub problem: P,
    /// The solution that the attempt found, if any.
    pub solution: Option<Solution<P>>,
    /// The attempts that were abandoned before it.
    pub restarts: u64,
}

impl<P: Restart> Search<'_, P> {
    /// Finds one solution, restarting on the schedule of Luby, Sinclair and Zuckerman.
    ///
    /// `interval` is the restart interval: the attempts may try 1, 1, 2, 1, 1, 2, 4, … times that
    /// many candidates, unless [`Restart::patience`] gives another schedule. The sequence grows without
    /// end, so the search can still prove that there is no solution.
    ///
    /// The limits, and the work that is reported, are for all the attempts together.
    pub fn first_with_restarts(self, interval: u64) -> Report<Attempt<P>> {
        let mut attempt = Attempt { problem: self.problem.clone(), solution: None, restarts: 0 };
        let (rules, mut attempts) = (self.rules, Attempts::of(self));
        let status = loop {
            let mut search = attempts.begin(&attempt.problem, rules);
            let mut budget = tries(&attempt.problem, interval, attempt.restarts);
            let revised = match attempts.advance(&mut search, &mut budget) {
                Ok(Turn::OutOfBudget) => attempt.problem.revised(&search.walker().state),
                Ok(Turn::Solution) => {
                    attempt.solution = Some(search.solution());
                    break Status::Solved;
                }
                Ok(Turn::Finished) => break Status::Impossible,
                Err(stop) => break Status::Stopped(stop),
            };
            drop(search);
            (attempt.problem, attempt.restarts) = (revised, attempt.restarts + 1);
        };
        Report { status, value: attempt, stats: attempts.stats }
    }
}

/// The tries that an attempt is granted.
pub(crate) fn tries(problem: &impl Restart, interval: u64, restarts: u64) -> u64 {
    interval.max(1).saturating_mul(problem.patience(restarts).max(1))
}

/// A term of Luby's sequence, counting from 1.
fn luby(mut term: u64) -> u64 {
    while !(term + 1).is_power_of_two() {
        term -= (1 << term.ilog2()) - 1;
    }
    term.div_ceil(2)
}
