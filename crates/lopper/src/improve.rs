//! Optimises a problem that may be too large to prove. Three searches take turns:
//!
//! - branch and bound with restarts, which in the end proves the optimum;
//! - Shaw's large neighbourhood search, which keeps most of the best solution and searches the rest;
//! - probes, which ask for a cost between the bound and the best, and so move one towards the other.

use crate::attempts::Attempts;
use crate::engine::Engine;
use crate::restart::tries;
use crate::rules::Rules;
use crate::walker::Turn;
use crate::{Cost, Optimise, Report, Restart, Search, Solution, Status, Stop, Unobserved};

/// Branch and bound gives way to the neighbourhoods after this many restart intervals.
const INTERVALS_PER_TURN: u64 = 4;

/// The neighbourhoods' tries for each try of branch and bound: when they last gained, and at the least.
const EFFORT: [f64; 2] = [8.0, 0.25];

/// A neighbourhood that is searched to its end was too small, and any other was too large. The next
/// differs by this factor.
const RESIZING: f64 = 1.1;

/// The probes get one try for this many of an attempt.
const TRIES_PER_PROBING_TRY: u64 = 4;

/// A problem whose best solution so far can lead to a better one, for [`Search::best_with_restarts`].
pub trait Improve: Optimise + Restart {
    /// The same problem, ordered so that it tries the choices of this solution first.
    fn guided(&self, _best: &Solution<Self>) -> Self {
        self.clone()
    }

    /// A smaller problem that leaves about the share `freed` of a solution open, and keeps the rest. Its
    /// solutions must be solutions of this problem, at the same costs. `seed` picks the part that is open.
    ///
    /// With `None`, the default, no neighbourhoods are searched.
    fn neighbourhood(&self, _best: &Solution<Self>, _freed: f64, _seed: u64) -> Option<Self> {
        None
    }
}

/// The result of [`Search::best_with_restarts`].
#[non_exhaustive]
pub struct Best<P: Improve> {
    /// The cheapest solution found. If it comes from a neighbourhood, its choices begin at the root of that.
    pub solution: Option<Solution<P>>,
    /// No solution costs less.
    pub bound: Cost,
    /// The problem as revised for the last attempt.
    pub problem: P,
}

impl<P: Improve> Best<P> {
    /// The cost less the bound. It is 0 when the solution is proved the cheapest.
    pub fn gap(&self) -> Option<Cost> {
        Some(self.solution.as_ref()?.cost?.saturating_sub(self.bound))
    }
}

/// Why the searches end.
enum End {
    /// No solution is left within the ceiling.
    Proved,
    Stopped(Stop),
}

struct Improver<'w, 'b, P: Improve> {
    attempts: Attempts<'w>,
    /// Their ceiling is one less than the best cost.
    rules: Rules<P>,
    interval: u64,
    better: &'b mut dyn FnMut(&Solution<P>),
    best: Option<Solution<P>>,
    bound: Cost,
    freed: f64,
    effort: f64,
    /// The tries that the neighbourhoods may still make.
    credit: f64,
    seed: u64,
}

impl<P: Improve> Improver<'_, '_, P> {
    /// Takes a search to its next solution, and keeps that.
    fn advance(
        &mut self,
        search: &mut Engine<P, Unobserved>,
        budget: &mut u64,
    ) -> Result<Turn, End> {
        let ceiling = &mut search.walker_mut().rules.ceiling;
        *ceiling = self.rules.ceiling.min(*ceiling);
        let turn = self.attempts.advance(search, budget).map_err(End::Stopped)?;
        if turn == Turn::Solution {
            self.rules.ceiling = search.walker().rules.ceiling;
            (self.better)(self.best.insert(search.solution()));
        }
        if self.rules.ceiling < self.bound { Err(End::Proved) } else { Ok(turn) }
    }

    /// Whether a search reaches its end within a budget.
    fn finishes(
        &mut self,
        search: &mut Engine<P, Unobserved>,
        mut budget: u64,
    ) -> Result<bool, End> {
        loop {
            match self.advance(search, &mut budget)? {
                Turn::Solution => {}
                turn => return Ok(turn == Turn::Finished),
            }
        }
    }

    /// One attempt of branch and bound, with neighbourhoods between its turns. It returns the revised problem.
    fn attempt(&mut self, problem: &P, mut left: u64) -> Result<P, End> {
        let mut search = self.attempts.begin(problem, self.rules);
        while left > 0 {
            let turn = left.min(self.interval.saturating_mul(INTERVALS_PER_TURN));
            if self.finishes(&mut search, turn)? {
                return Err(End::Proved);
            }
            left -= turn;
            self.search_neighbourhoods(problem, turn)?;
        }
        let revised = problem.revised(&search.walker().state);
        Ok(self.best.as_ref().map(|best| revised.guided(best)).unwrap_or(revised))
    }

    fn search_neighbourhoods(&mut self, problem: &P, turn: u64) -> Result<(), End> {
        self.credit = self.credit.min(0.0) + self.effort * turn as f64;
        self.effort = (self.effort * 0.9).max(EFFORT[1]);
        while self.credit > 0.0 {
            self.seed += 1;
            let near = |best| problem.neighbourhood(best, self.freed, self.seed);
            let Some(near) = self.best.as_ref().and_then(near) else { break };
            let (ceiling, tried) = (self.rules.ceiling, self.attempts.stats.tried);
            let is_small =
                self.finishes(&mut self.attempts.begin(&near, self.rules), self.interval)?;
            self.freed = (if is_small { self.freed * RESIZING } else { self.freed / RESIZING })
                .clamp(1e-6, 1.0);
            // Making a neighbourhood takes time too.
            self.credit -= (self.attempts.stats.tried - tried + self.interval.div_ceil(2)) as f64;
            if self.rules.ceiling < ceiling {
                self.effort = EFFORT[0];
            }
        }
        Ok(())
    }

    /// Bisects between the bound and the best cost. After a probe that is too hard it asks for less, as that
    /// is easier to refute.
    fn probe(&mut self, problem: &P, mut left: u64) -> Result<(), End> {
        let (each, mut most) = (left.div_ceil(4), self.rules.ceiling);
        while self.best.is_some() && left > 0 && self.bound < most {
            let ceiling = self.bound.midpoint(most - 1);
            let (granted, mut budget) = (each.min(left), each.min(left));
            let mut search = self.attempts.begin(problem, Rules { ceiling, ..self.rules });
            match self.advance(&mut search, &mut budget)? {
                Turn::Finished => self.bound = ceiling + 1,
                Turn::Solution => most = self.rules.ceiling,
                Turn::OutOfBudget => most = ceiling,
            }
            left -= (granted - budget).max(1);
        }
        Ok(())
    }
}

impl<P: Improve> Search<'_, P> {
    /// Seeks a cheapest solution with restarts and large neighbourhood search, and calls `better` with each
    /// solution that is cheaper than all before it.
    ///
    /// Given time it proves the optimum, and its status is then [`Status::Solved`]. At a limit it has the
    /// best solution found, and a bound that no solution beats. `interval` is the restart interval, as for
    /// [`first_with_restarts`](Self::first_with_restarts), and also the most tries in one neighbourhood.
    ///
    /// ```
    #[doc = include_str!("../examples/improve.rs")]
    /// ```
    pub fn best_with_restarts(
        self,
        interval: u64,
        mut better: impl FnMut(&Solution<P>),
    ) -> Report<Best<P>> {
        let search = self.minimise();
        let (mut problem, rules) = (search.problem.clone(), search.rules);
        let mut improver = Improver {
            attempts: Attempts::of(search),
            rules,
            interval: interval.max(1),
            better: &mut better,
            best: None,
            bound: problem.lower_bound(&problem.start()),
            freed: 0.2,
            effort: 1.0,
            credit: 0.0,
            seed: 0,
        };
        let mut restarts = 0;
        let end = loop {
            let granted = tries(&problem, interval, restarts);
            let round = improver.attempt(&problem, granted).and_then(|revised| {
                problem = revised;
                improver.probe(&problem, granted / TRIES_PER_PROBING_TRY)
            });
            match round {
                Ok(()) => restarts += 1,
                Err(end) => break end,
            }
        };
        let Improver { attempts, rules, best: solution, bound, .. } = improver;
        let (status, bound) = match end {
            End::Proved => {
                (Status::finished(solution.is_some().into()), rules.ceiling.saturating_add(1))
            }
            End::Stopped(stop) => (Status::Stopped(stop), bound),
        };
        Report { status, value: Best { solution, bound, problem }, stats: attempts.stats }
    }
}
