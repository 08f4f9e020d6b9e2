//! Depth-first search and branch and bound, behind one set of methods.

use crate::depth_first::DepthFirst;
use crate::frontier::Frontier;
use crate::progress::Position;
use crate::subproblem::Subproblem;
use crate::walker::{Turn, Walker};
use crate::{Observer, Order, Problem, Solution, Stats};

pub(crate) enum Engine<'p, P: Problem, O> {
    DepthFirst(DepthFirst<'p, P, O>),
    Frontier(Frontier<'p, P, O>),
}

/// An [`Engine`] with its problem's types hidden, for code that runs between slices of nodes.
pub(crate) trait Traversal {
    /// Searches until it has tried `budget` candidates, and takes those off the budget. It stops
    /// early at a solution, unless solutions are only being counted.
    fn advance(&mut self, budget: &mut u64) -> Turn;
    fn stats(&self) -> Stats;
    /// The number of solutions so far.
    fn solutions(&self) -> u128;
    /// The memory that the path or the live nodes take.
    fn bytes(&self) -> usize;
    /// The share of the tree that it has still to search. Only a depth-first search knows it.
    fn share_ahead(&self) -> Option<f64>;
}

macro_rules! either {
    ($engine:expr, $name:ident => $work:expr) => {
        match $engine {
            Engine::DepthFirst($name) => $work,
            Engine::Frontier($name) => $work,
        }
    };
}

impl<'p, P: Problem, O: Observer<P>> Engine<'p, P, O> {
    /// A search of the whole tree. The walker must be at the root.
    pub fn new(walker: Walker<'p, P, O>, order: Order) -> Self {
        match order {
            Order::DepthFirst => Self::DepthFirst(DepthFirst::new(walker)),
            _ => Self::Frontier(Frontier::new(walker, order)),
        }
    }

    /// A search of part of the tree. The walker must be at the root.
    pub fn of_part(walker: Walker<'p, P, O>, order: Order, part: Subproblem<P::Choice>) -> Self {
        match part {
            Subproblem::Whole => Self::new(walker, order),
            Subproblem::Siblings { path, candidates } => {
                Self::DepthFirst(DepthFirst::below(walker, &path, candidates))
            }
            Subproblem::Live(nodes) => Self::Frontier(Frontier::below(walker, order, nodes)),
        }
    }

    /// Gives away some of the work that it has not begun.
    pub fn split(&mut self) -> Option<Subproblem<P::Choice>> {
        either!(self, it => it.split())
    }

    pub fn walker(&self) -> &Walker<'p, P, O> {
        either!(self, it => &it.walker)
    }

    pub fn walker_mut(&mut self) -> &mut Walker<'p, P, O> {
        either!(self, it => &mut it.walker)
    }

    /// The solution that it has just found.
    pub fn solution(&self) -> Solution<P> {
        self.walker().solution(either!(self, it => it.choices()))
    }

    /// Where a depth-first search stands. The other orders have no one place.
    pub fn position(&self) -> Option<Position<P::Choice>> {
        if let Self::DepthFirst(search) = self { Some(search.position()) } else { None }
    }
}

impl<P: Problem, O: Observer<P>> Traversal for Engine<'_, P, O> {
    fn advance(&mut self, budget: &mut u64) -> Turn {
        let is_counting = self.walker().rules.counting;
        loop {
            let turn = either!(&mut *self, it => it.advance(budget));
            if turn != Turn::Solution || !is_counting {
                return turn;
            }
        }
    }

    fn stats(&self) -> Stats {
        either!(self, it => it.stats())
    }

    fn solutions(&self) -> u128 {
        self.walker().solutions
    }

    fn bytes(&self) -> usize {
        either!(self, it => it.bytes())
    }

    fn share_ahead(&self) -> Option<f64> {
        Some(self.position()?.share_ahead(self.walker().problem))
    }
}
