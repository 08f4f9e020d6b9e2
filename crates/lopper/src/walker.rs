//! What every order of search does at a node: test it, bound it, and see if it is a solution.

use crate::memo::Memo;
use crate::rules::Rules;
use crate::{Bounds, Cost, Cut, Event, Observer, Problem, Solution};

/// Why a search hands control back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Solution,
    OutOfBudget,
    Finished,
}

/// What a node that was entered turns out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Cut,
    Open,
    Solution,
}

/// The one state that moves through the tree, with all that is needed to judge the node it is at.
///
/// A node is *sound* if every choice on its path passed the test. Only brute force visits others.
pub(crate) struct Walker<'p, P: Problem, O> {
    pub problem: &'p P,
    pub state: P::State,
    pub observer: O,
    pub rules: Rules<P>,
    pub memo: Option<Box<dyn Memo<P>>>,
    /// The number of candidates that failed the test.
    pub refused: u64,
    /// The number of solutions so far. It saturates, which can happen only with a memo.
    pub solutions: u128,
    /// The lower bound of the node that was entered last.
    pub lower_bound: Cost,
}

impl<'p, P: Problem, O: Observer<P>> Walker<'p, P, O> {
    /// A walker at the root.
    pub fn new(
        problem: &'p P,
        observer: O,
        rules: Rules<P>,
        memo: Option<Box<dyn Memo<P>>>,
    ) -> Self {
        let state = problem.start();
        Self { problem, state, observer, rules, memo, refused: 0, solutions: 0, lower_bound: 0 }
    }

    #[inline(always)]
    pub fn tell(&mut self, event: Event<'_, P>) {
        self.observer.observe(&self.state, event);
    }

    /// Tests a candidate of the current node. Returns `None` if it is refused, and otherwise whether
    /// the child is sound. `PLAIN` means that [`Rules::is_plain`] holds.
    #[inline(always)]
    pub fn test<const PLAIN: bool>(&mut self, choice: P::Choice, sound: bool) -> Option<bool> {
        let verdict = if PLAIN || sound { self.problem.test(&self.state, choice) } else { Ok(()) };
        let refusal = verdict.as_ref().err().filter(|_| PLAIN || self.rules.prune);
        self.tell(Event::Tried { choice, refusal });
        if refusal.is_some() {
            self.refused += 1;
            return None;
        }
        Some(sound && verdict.is_ok())
    }

    /// Judges the node whose choice has just been made.
    #[inline(always)]
    pub fn enter<const PLAIN: bool>(&mut self, sound: bool) -> Verdict {
        if PLAIN || !sound {
            self.tell(Event::Entered { bounds: None, ceiling: None });
        } else if let Some(cut) = self.bound().or_else(|| self.recall()) {
            self.tell(Event::Cut(cut));
            return Verdict::Cut;
        }
        if !(PLAIN || sound) || !self.problem.is_solution(&self.state) {
            return Verdict::Open;
        }
        let cost = if PLAIN { None } else { self.cost() };
        if let Some(cost) = cost {
            if cost > self.rules.ceiling {
                return Verdict::Open;
            } else if self.rules.improving {
                self.rules.ceiling = cost.saturating_sub(1);
            }
        }
        self.solutions = self.solutions.saturating_add(1);
        self.tell(Event::Solution { cost });
        Verdict::Solution
    }

    fn bound(&mut self) -> Option<Cut> {
        let bounds = self.rules.prune.then(|| self.bounds()).flatten();
        self.tell(Event::Entered { bounds, ceiling: self.rules.pruning_ceiling() });
        let Bounds { lower, upper } = bounds?;
        self.lower_bound = lower;
        let cut = self.cut_for(lower);
        if self.rules.improving {
            self.rules.ceiling = self.rules.ceiling.min(upper.unwrap_or(Cost::MAX));
        }
        cut
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.rules.costs.map(|costs| (costs.bounds)(self.problem, &self.state))
    }

    pub fn cut_for(&self, lower: Cost) -> Option<Cut> {
        let ceiling = self.rules.ceiling;
        (lower > ceiling).then_some(Cut::Bound { lower, ceiling })
    }

    /// Cuts a state that the memo knows. One with solutions can be cut only when they are merely
    /// counted. One with none can always be cut, since the ceiling never rises.
    fn recall(&mut self) -> Option<Cut> {
        let solutions = self.memo.as_ref()?.recall(self.problem, &self.state)?;
        if solutions > 0 && (!self.rules.counting || self.rules.improving) {
            return None;
        }
        self.solutions = self.solutions.saturating_add(solutions);
        Some(Cut::Seen { solutions })
    }

    /// Tells any memo that the state is finished, with so many solutions at or below it.
    pub fn remember(&mut self, solutions: u128) {
        if let Some(memo) = &mut self.memo {
            memo.remember(self.problem, &self.state, solutions);
        }
    }

    fn cost(&self) -> Option<Cost> {
        self.rules.costs.map(|costs| (costs.cost)(self.problem, &self.state))
    }

    /// The current state as a solution, given the choices that led to it.
    pub fn solution(&self, choices: Vec<P::Choice>) -> Solution<P> {
        Solution { choices, state: self.state.clone(), cost: self.cost() }
    }
}
