//! The two ways to walk a tree, behind one set of methods.

use crate::depth_first::DepthFirst;
use crate::frontier::{Frontier, LiveNode};
use crate::progress::Position;
use crate::walker::{Turn, Walker};
use crate::{Observer, Order, Problem, Solution, Stats};

pub(crate) enum Engine<'p, P: Problem, O> {
    DepthFirst(DepthFirst<'p, P, O>),
    Frontier(Frontier<'p, P, O>),
}

/// A part of the tree, which one thread can hand to another.
pub(crate) enum Part<C> {
    Whole,
    /// The subtrees of some candidates of the node at the end of a path. None has been tried.
    Siblings {
        path: Vec<C>,
        candidates: Vec<C>,
    },
    /// What lies below some live nodes.
    Live(Vec<LiveNode<C>>),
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
    /// The walker is at the root.
    pub fn new(walker: Walker<'p, P, O>, order: Order, part: Part<P::Choice>) -> Self {
        match part {
            Part::Whole if order == Order::DepthFirst => Self::DepthFirst(DepthFirst::new(walker)),
            Part::Whole => Self::Frontier(Frontier::new(walker, order)),
            Part::Siblings { path, candidates } => {
                Self::DepthFirst(DepthFirst::below(walker, &path, candidates))
            }
            Part::Live(nodes) => Self::Frontier(Frontier::below(walker, order, nodes)),
        }
    }

    /// Searches until the next solution, or until it has tried `budget` candidates.
    pub fn advance(&mut self, budget: &mut u64) -> Turn {
        either!(self, it => it.advance(budget))
    }

    /// Gives away some of the work that it has not begun.
    pub fn split(&mut self) -> Option<Part<P::Choice>> {
        either!(self, it => it.split())
    }

    pub fn walker(&self) -> &Walker<'p, P, O> {
        either!(self, it => &it.walker)
    }

    pub fn walker_mut(&mut self) -> &mut Walker<'p, P, O> {
        either!(self, it => &mut it.walker)
    }

    pub fn into_walker(self) -> Walker<'p, P, O> {
        either!(self, it => it.walker)
    }

    /// The solution that it has just found.
    pub fn solution(&self) -> Solution<P> {
        either!(self, it => it.walker.solution(it.choices().collect()))
    }

    /// Only a depth-first search has one.
    pub fn position(&self) -> Option<Position<P::Choice>> {
        if let Self::DepthFirst(search) = self { Some(search.position()) } else { None }
    }

    pub fn stats(&self) -> Stats {
        either!(self, it => it.stats())
    }

    pub fn bytes(&self) -> usize {
        either!(self, it => it.bytes())
    }
}
