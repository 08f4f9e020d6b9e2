//! What every order of search does at a node: test it, bound it, and see if it is a solution.

use crate::memo::Memo;
use crate::{Bounds, Cost, Cut, Event, Observer, Optimise, Problem, Solution};

/// The methods of [`Optimise`], kept where the bound on `P` is not known.
pub(crate) struct Costs<P: Problem> {
    cost: fn(&P, &P::State) -> Cost,
    bounds: fn(&P, &P::State) -> Bounds,
}

impl<P: Optimise> Costs<P> {
    pub fn new() -> Self {
        let bounds = |problem: &P, state: &P::State| Bounds {
            lower: problem.lower_bound(state),
            upper: problem.upper_bound(state),
        };
        Self { cost: P::cost, bounds }
    }
}

pub(crate) type NewMemo<P> = fn(usize) -> Box<dyn Memo<P>>;

/// The options that decide which nodes a search generates.
pub(crate) struct Rules<P: Problem> {
    pub prune: bool,
    pub costs: Option<Costs<P>>,
    /// The greatest cost wanted.
    pub ceiling: Cost,
    /// Whether each solution lowers the ceiling.
    pub improving: bool,
    pub new_memo: Option<NewMemo<P>>,
    /// Whether solutions are only counted, so that a memo may skip those it knows.
    pub counting: bool,
}

impl<P: Problem> Copy for Costs<P> {}
impl<P: Problem> Clone for Costs<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Problem> Copy for Rules<P> {}
impl<P: Problem> Clone for Rules<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Problem> Rules<P> {
    pub const PLAIN: Self = Self {
        prune: true,
        costs: None,
        ceiling: Cost::MAX,
        improving: false,
        new_memo: None,
        counting: false,
    };

    /// Whether the test alone decides, so that the search can take its fast loop.
    pub fn is_plain(&self) -> bool {
        self.prune && self.costs.is_none() && self.new_memo.is_none()
    }
}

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

pub(crate) struct Walker<'p, P: Problem, O> {
    pub problem: &'p P,
    pub state: P::State,
    pub observer: O,
    pub rules: Rules<P>,
    pub memo: Option<Box<dyn Memo<P>>>,
    pub refused: u64,
    /// It saturates. Only a memo can take it that far.
    pub solutions: u128,
    /// Of the node last entered.
    pub lower_bound: Cost,
}

impl<'p, P: Problem, O: Observer<P>> Walker<'p, P, O> {
    /// Any memo may grow to `bytes`.
    pub fn new(problem: &'p P, observer: O, rules: Rules<P>, bytes: usize) -> Self {
        let state = problem.start();
        Self {
            problem,
            state,
            observer,
            rules,
            memo: rules.new_memo.map(|new| new(bytes)),
            refused: 0,
            solutions: 0,
            lower_bound: 0,
        }
    }

    /// Back at the root with nothing counted, but with its memo.
    pub fn afresh(self) -> Self {
        Self { state: self.problem.start(), refused: 0, solutions: 0, ..self }
    }

    #[inline(always)]
    pub fn tell(&mut self, event: Event<'_, P>) {
        self.observer.observe(&self.state, event);
    }

    /// `None` if the candidate is refused. Otherwise, whether its whole path has passed the test:
    /// without pruning the search goes on below a failure, though it finds nothing there.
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
            self.tell(Event::Entered { bounds: None });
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
        self.tell(Event::Entered { bounds });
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

    /// A state without solutions can always be skipped: the ceiling never rises.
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

    /// The solution that the state is.
    pub fn solution(&self, choices: Vec<P::Choice>) -> Solution<P> {
        Solution { choices, state: self.state.clone(), cost: self.cost() }
    }
}
