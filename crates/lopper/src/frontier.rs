//! Branch and bound: an E-node generates all its children, and a live node is then picked to be the
//! next. FIFO, D-search and least cost differ only in that pick.
//!
//! A live node stores its choice and its parent, not a state. The one state moves between nodes by
//! undoing and choosing, so the memory is known whatever a state holds.

use crate::problem::Untried;
use crate::subproblem::{LiveNode, Subproblem};
use crate::walker::{Turn, Verdict, Walker};
use crate::{Cost, Event, Observer, Order, Problem, Stats, Ties};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const ROOT: usize = 0;

/// The most live nodes that one thread gives to another at once.
const LARGEST_DONATION: usize = 256;

struct Node<C> {
    parent: usize,
    /// The root has none.
    choice: Option<C>,
    depth: usize,
    /// Its place in the order of generation, by which events name it.
    number: u64,
    lower_bound: Cost,
    sound: bool,
}

/// What a memo needs to know of a node.
struct Tally {
    /// The number of its unfinished children, plus one while it is live. At zero it is finished.
    unfinished: usize,
    solutions: u128,
}

/// A live node's lower bound, its tie-break and its index. The heap pops the greatest first.
type Priority = (Reverse<Cost>, isize, usize);

/// Removes every second one of the live nodes that are next, so that both the donor and the receiver
/// get some of the most promising. Returns their indices, ascending.
fn take_alternate(live: &mut BinaryHeap<Priority>) -> Vec<usize> {
    let next = Vec::from_iter(std::iter::from_fn(|| live.pop()).take(2 * LARGEST_DONATION));
    live.extend(next.iter().step_by(2));
    let mut taken = Vec::from_iter(next.iter().skip(1).step_by(2).map(|&(.., index)| index));
    taken.sort_unstable();
    taken
}

pub(crate) struct Frontier<'p, P: Problem, O> {
    pub walker: Walker<'p, P, O>,
    order: Order,
    nodes: Vec<Node<P::Choice>>,
    /// With a memo: one for each node.
    tallies: Vec<Tally>,
    live: BinaryHeap<Priority>,
    /// The nodes that the state has passed through, below the root.
    path: Vec<(usize, P::Choice, P::Undo)>,
    /// The E-node, its candidates, and one drawn when the budget ran out.
    expanding: Option<(usize, Untried<P>, Option<P::Choice>)>,
    tried: u64,
}

impl<'p, P: Problem, O: Observer<P>> Frontier<'p, P, O> {
    pub fn new(walker: Walker<'p, P, O>, order: Order) -> Self {
        let (nodes, tallies, live, path) = Default::default();
        Self { walker, order, nodes, tallies, live, path, expanding: None, tried: 0 }
    }

    /// A search that begins with these live nodes. Another thread has counted any solutions at them
    /// and at their ancestors, so here they never count as finished.
    pub fn below(walker: Walker<'p, P, O>, order: Order, given: Vec<LiveNode<P::Choice>>) -> Self {
        let mut search = Self::new(walker, order);
        let root =
            Node { parent: ROOT, choice: None, depth: 0, number: 0, lower_bound: 0, sound: true };
        search.keep(Node { ..root }, 0);
        for LiveNode { path, lower_bound, sound } in given {
            let mut index = ROOT;
            for &choice in &path {
                let (parent, choice, depth) = (index, Some(choice), search.nodes[index].depth + 1);
                index = search.keep(Node { parent, choice, depth, lower_bound, sound, ..root }, 0);
            }
            if let Some(tally) = search.tallies.get_mut(index) {
                tally.unfinished += 1;
            }
            search.queue(index);
        }
        search
    }

    /// Gives away some of the live nodes.
    pub fn split(&mut self) -> Option<Subproblem<P::Choice>> {
        let mut given = Vec::new();
        for mut index in take_alternate(&mut self.live) {
            let Node { lower_bound, sound, .. } = self.nodes[index];
            let mut path = Vec::new();
            while let Node { parent, choice: Some(choice), .. } = self.nodes[index] {
                path.push(choice);
                index = parent;
            }
            path.reverse();
            given.push(LiveNode { path, lower_bound, sound });
        }
        if given.is_empty() { None } else { Some(Subproblem::Live(given)) }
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
            self.retire(e_node);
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
                self.retire(index);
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
        let (walker, is_root) = (&mut self.walker, self.nodes.is_empty());
        let before = walker.solutions;
        let verdict = walker.enter::<false>(sound);
        let found = walker.solutions - before;
        let lives = verdict != Verdict::Cut
            && walker.problem.candidates(&walker.state).into_iter().next().is_some();
        if !lives && !is_root {
            self.credit(parent, found);
            return verdict;
        }
        // Brute force cuts nothing, but least cost still goes by the bounds.
        let lower_bound = match self.order {
            Order::LeastCost(_) if !sound => self.nodes[parent].lower_bound,
            Order::LeastCost(_) if !walker.rules.prune => walker.bounds().map_or(0, |it| it.lower),
            _ => walker.lower_bound,
        };
        let (depth, number) = (self.path.len(), self.tried + 1);
        let index = self.keep(Node { parent, choice, depth, number, lower_bound, sound }, found);
        if lives {
            self.queue(index);
            self.walker.tell(Event::Queued);
        }
        verdict
    }

    /// Stores a node and returns its index. `solutions` were counted when it was entered.
    fn keep(&mut self, node: Node<P::Choice>, solutions: u128) -> usize {
        if self.walker.memo.is_some() {
            if let Some(parent) = self.tallies.get_mut(node.parent) {
                parent.unfinished += 1;
            }
            self.tallies.push(Tally { unfinished: 1, solutions });
        }
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    fn queue(&mut self, index: usize) {
        let (cost, newest_first) = match self.order {
            Order::LeastCost(ties) => (self.nodes[index].lower_bound, ties == Ties::Newest),
            order => (0, order == Order::DSearch),
        };
        let age = index as isize;
        self.live.push((Reverse(cost), if newest_first { age } else { -age }, index));
    }

    fn credit(&mut self, index: usize, solutions: u128) {
        if let Some(tally) = self.tallies.get_mut(index) {
            tally.solutions = tally.solutions.saturating_add(solutions);
        }
    }

    /// Records that a node is no longer live. If that finishes it or any ancestors, they go into the
    /// memo.
    fn retire(&mut self, mut index: usize) {
        while let Some(tally) = self.tallies.get_mut(index) {
            tally.unfinished -= 1;
            if tally.unfinished > 0 || index == ROOT {
                return;
            }
            let (solutions, Node { parent, sound, .. }) = (tally.solutions, &self.nodes[index]);
            let parent = *parent;
            if *sound {
                self.move_to(index);
                self.walker.remember(solutions);
            }
            self.credit(parent, solutions);
            index = parent;
        }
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

    pub fn choices(&self) -> Vec<P::Choice> {
        self.path.iter().map(|&(_, choice, _)| choice).collect()
    }

    pub fn stats(&self) -> Stats {
        Stats { tried: self.tried, placed: self.tried - self.walker.refused, removed: 0 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.tallies[..])
            + size_of_val(self.live.as_slice())
    }
}
