//! The part of a search on threads that knows the problem's types.

use super::searcher::{Searcher, ShareAhead, Task, Ticket, locked};
use crate::engine::{Engine, Traversal};
use crate::memo::Memo;
use crate::progress::Position;
use crate::rules::Rules;
use crate::subproblem::Subproblem;
use crate::walker::{Turn, Walker};
use crate::{Cost, Order, Problem, Solution, Unobserved};
use std::sync::{Arc, Mutex};

/// Holds values while their tickets pass between threads. It holds few at a time.
struct Slots<T>(Mutex<Vec<Option<T>>>);

impl<T> Slots<T> {
    fn put(&self, value: T) -> Ticket {
        let mut slots = locked(&self.0);
        let free = slots.iter().position(Option::is_none).unwrap_or(slots.len());
        if free == slots.len() {
            slots.push(None);
        }
        slots[free] = Some(value);
        Ticket(free)
    }

    fn take(&self, ticket: Ticket) -> T {
        locked(&self.0)[ticket.0].take().expect("a ticket cannot be copied, so it is used once")
    }
}

/// What all the threads share of the problem.
pub(super) struct Job<'p, P: Problem> {
    problem: &'p P,
    order: Order,
    rules: Rules<P>,
    /// The size to which each thread's memo may grow.
    memo_bytes: usize,
    subproblems: Slots<Subproblem<P::Choice>>,
    solutions: Slots<Vec<Solution<P>>>,
}

impl<'p, P: Problem<State: Send, Choice: Send> + Sync> Job<'p, P> {
    pub fn new(problem: &'p P, order: Order, rules: Rules<P>, memo_bytes: usize) -> Self {
        let (subproblems, solutions) = (Slots(Mutex::default()), Slots(Mutex::default()));
        Self { problem, order, rules, memo_bytes, subproblems, solutions }
    }

    /// The task of searching the whole tree.
    pub fn whole(&self) -> Task<'_> {
        self.task(Subproblem::Whole)
    }

    pub fn searcher(&self, subproblem: Ticket) -> Box<dyn Searcher<'_> + '_> {
        let engine = self.engine(subproblem, self.rules.memo(self.memo_bytes));
        Box::new(JobSearcher { job: self, engine })
    }

    pub fn take_solutions(&self, batch: Ticket) -> Vec<Solution<P>> {
        self.solutions.take(batch)
    }

    fn task(&self, subproblem: Subproblem<P::Choice>) -> Task<'_> {
        Task { ahead: self.ahead(subproblem.position()), ticket: self.subproblems.put(subproblem) }
    }

    fn ahead(&self, position: Position<P::Choice>) -> ShareAhead<'_> {
        let problem = self.problem;
        Arc::new(Mutex::new(move || position.share_ahead(problem)))
    }

    fn engine(&self, ticket: Ticket, memo: Option<Box<dyn Memo<P>>>) -> Engine<'p, P, Unobserved> {
        let walker = Walker::new(self.problem, Unobserved, self.rules, memo);
        Engine::of_part(walker, self.order, self.subproblems.take(ticket))
    }
}

struct JobSearcher<'a, 'p, P: Problem> {
    job: &'a Job<'p, P>,
    engine: Engine<'p, P, Unobserved>,
}

impl<'a, P: Problem<State: Send, Choice: Send> + Sync> Searcher<'a> for JobSearcher<'a, '_, P> {
    fn begin(&mut self, subproblem: Ticket) {
        self.engine = self.job.engine(subproblem, self.engine.walker_mut().memo.take());
    }

    fn search(&mut self, budget: &mut u64, most: usize) -> (Turn, Option<Ticket>) {
        let mut batch = Vec::new();
        let turn = loop {
            let turn = self.engine.advance(budget);
            if turn == Turn::Solution {
                batch.push(self.engine.solution());
            }
            if turn != Turn::Solution || batch.len() == most {
                break turn;
            }
        };
        (turn, if batch.is_empty() { None } else { Some(self.job.solutions.put(batch)) })
    }

    fn split(&mut self) -> Option<Task<'a>> {
        Some(self.job.task(self.engine.split()?))
    }

    fn ahead(&self) -> Option<ShareAhead<'a>> {
        Some(self.job.ahead(self.engine.position()?))
    }

    fn ceiling(&mut self) -> &mut Cost {
        &mut self.engine.walker_mut().rules.ceiling
    }

    fn traversal(&self) -> &dyn Traversal {
        &self.engine
    }
}
