//! Branch and bound: an E-node generates all its children, and a live node is then picked to be the
//! next. FIFO, D-search and least cost differ only in that pick.
//!
//! A live node stores its choice and its parent, not a state. The one state moves between nodes by
//! undoing and choosing, so the memory is known whatever a state holds.

use crate::problem::Untried;
use crate::walker::{Turn, Verdict, Walker};
use crate::{Cost, Event, Observer, Order, Problem, Stats, Ties};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const ROOT: usize = 0;

struct Node<C> {
    parent: usize,
    /// The root has none.
    choice: Option<C>,
    depth: usize,
    number: u64,
    lower_bound: Cost,
    sound: bool,
}

/// The greatest goes first: the least cost, then the rule for ties, and last the node.
type Priority = (Reverse<Cost>, isize, usize);

pub(crate) struct Frontier<'p, P: Problem, O> {
    pub walker: Walker<'p, P, O>,
    order: Order,
    nodes: Vec<Node<P::Choice>>,
    live: BinaryHeap<Priority>,
    /// The nodes that the state has passed through, below the root.
    path: Vec<(usize, P::Choice, P::Undo)>,
    /// The E-node, its candidates, and one drawn when the budget ran out.
    expanding: Option<(usize, Untried<P>, Option<P::Choice>)>,
    tried: u64,
}

impl<'p, P: Problem, O: Observer<P>> Frontier<'p, P, O> {
    pub fn new(walker: Walker<'p, P, O>, order: Order) -> Self {
        let (nodes, live, path) = Default::default();
        Self { walker, order, nodes, live, path, expanding: None, tried: 0 }
    }

    /// Searches until the next solution, or until it has tried `budget` candidates.
    pub fn advance(&mut self, budget: &mut u64) -> Turn {
        if self.nodes.is_empty() && self.enter(ROOT, None, true) == Verdict::Solution {
            return Turn::Solution;
        }
        while let Some((e_node, mut untried, mut pending)) =
            self.expanding.take().or_else(|| self.pick())
        {
            self.move_to(e_node);
            while let Some(choice) = pending.take().or_else(|| untried.next()) {
                if *budget == 0 {
                    self.expanding = Some((e_node, untried, Some(choice)));
                    return Turn::OutOfBudget;
                }
                *budget -= 1;
                if self.generate(e_node, choice) == Verdict::Solution {
                    self.expanding = Some((e_node, untried, None));
                    return Turn::Solution;
                }
                self.move_to(e_node);
            }
            self.walker.tell(Event::Exhausted);
        }
        Turn::Finished
    }

    /// Takes the next live node that can still improve on what is known.
    fn pick(&mut self) -> Option<(usize, Untried<P>, Option<P::Choice>)> {
        loop {
            let (.., index) = self.live.pop()?;
            let Node { number: node, lower_bound, .. } = self.nodes[index];
            if let Some(cut) = self.walker.cut_for(lower_bound).filter(|_| self.walker.rules.prune)
            {
                self.walker.tell(Event::Discarded { node, cut });
                continue;
            }
            self.move_to(index);
            self.walker.tell(Event::Expanding { node });
            return Some((
                index,
                self.walker.problem.candidates(&self.walker.state).into_iter(),
                None,
            ));
        }
    }

    /// Tries a candidate of the E-node, and leaves the state at the child if it passed.
    fn generate(&mut self, e_node: usize, choice: P::Choice) -> Verdict {
        self.tried += 1;
        let Some(sound) = self.walker.test::<false>(choice, self.nodes[e_node].sound) else {
            return Verdict::Cut;
        };
        let undo = self.walker.problem.choose(&mut self.walker.state, choice);
        self.path.push((self.nodes.len(), choice, undo));
        self.enter(e_node, Some(choice), sound)
    }

    /// Judges the node that the state is at. It stays live if it has children to give.
    fn enter(&mut self, parent: usize, choice: Option<P::Choice>, sound: bool) -> Verdict {
        let walker = &mut self.walker;
        let verdict = walker.enter::<false>(sound);
        let lives = verdict != Verdict::Cut
            && walker.problem.candidates(&walker.state).into_iter().next().is_some();
        let (index, lower_bound) = (self.nodes.len(), walker.lower_bound);
        if lives || index == ROOT {
            let (depth, number) = (self.path.len(), self.tried + 1);
            self.nodes.push(Node { parent, choice, depth, number, lower_bound, sound });
        }
        if lives {
            let (cost, newest_first) = match self.order {
                Order::LeastCost(ties) => (lower_bound, ties == Ties::Newest),
                order => (0, order == Order::DSearch),
            };
            let age = index as isize;
            self.live.push((Reverse(cost), if newest_first { age } else { -age }, index));
            walker.tell(Event::Queued);
        }
        verdict
    }

    /// Undoes choices back to an ancestor of `target`, then makes those that lead down to it.
    fn move_to(&mut self, target: usize) {
        let mut way_down = Vec::new();
        let mut index = target;
        while let Node { parent, choice: Some(choice), depth, .. } = self.nodes[index]
            && self.path.get(depth - 1).is_none_or(|step| step.0 != index)
        {
            way_down.push((index, choice));
            index = parent;
        }
        let (problem, state) = (self.walker.problem, &mut self.walker.state);
        for (_, choice, undo) in self.path.drain(self.nodes[index].depth..).rev() {
            problem.undo(state, choice, undo);
        }
        for (index, choice) in way_down.into_iter().rev() {
            self.path.push((index, choice, problem.choose(state, choice)));
        }
    }

    pub fn choices(&self) -> impl Iterator<Item = P::Choice> {
        self.path.iter().map(|&(_, choice, _)| choice)
    }

    pub fn stats(&self) -> Stats {
        Stats { tried: self.tried, placed: self.tried - self.walker.refused, removed: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * size_of::<Node<P::Choice>>() + self.live.len() * size_of::<Priority>()
    }
}
