//! Numbers the generated nodes as they would be numbered in the full tree, without building it.

use crate::{Explain, Nodes};
use lopper::{Order, Ties};
use num_bigint::BigUint;
use std::collections::HashMap;
use std::rc::Rc;

/// Sizing recurses, and a deeper tree has numbers too long to be of use.
const DEEPEST: usize = 500;

/// The additions that sizing may take: about a second.
const EFFORT: usize = 20_000_000;

/// How many nodes a full subtree has at each depth. The first is its own root.
pub(crate) type Levels = Rc<[BigUint]>;

/// The size of an unpruned tree.
#[derive(Clone, Debug)]
pub struct FullSize {
    /// All its nodes.
    pub nodes: BigUint,
    /// Those at its greatest depth.
    pub tuples: BigUint,
}

impl FullSize {
    pub(crate) fn of(levels: &[BigUint]) -> Self {
        Self { nodes: levels.iter().sum(), tuples: levels.last().cloned().unwrap_or_default() }
    }
}

pub(crate) struct Sizer<'a, P> {
    problem: &'a P,
    by_shape: HashMap<u64, Levels>,
    effort_left: usize,
    depth: usize,
}

impl<'a, P: Explain> Sizer<'a, P> {
    pub fn new(problem: &'a P) -> Self {
        Self { problem, by_shape: HashMap::new(), effort_left: EFFORT, depth: 0 }
    }

    /// `None` if it is too hard, and the state is then spoilt.
    pub fn levels(&mut self, state: &mut P::State) -> Option<Levels> {
        let shape = self.problem.shape(state);
        if let Some(known) = shape.and_then(|shape| self.by_shape.get(&shape)) {
            return Some(Rc::clone(known));
        }
        if self.depth == DEEPEST {
            return None;
        }
        self.depth += 1;
        let mut levels = vec![BigUint::from(1u8)];
        for choice in self.problem.candidates(state) {
            let undo = self.problem.choose(state, choice);
            let below = self.levels(state)?;
            self.problem.undo(state, choice, undo);
            self.effort_left = self.effort_left.checked_sub(below.len() + 4)?;
            add(&mut levels, 1, &below);
        }
        self.depth -= 1;
        let levels: Levels = levels.into();
        self.by_shape.extend(shape.map(|shape| (shape, Rc::clone(&levels))));
        Some(levels)
    }
}

/// Adds `more` to the entries of `sums` from `first` on.
fn add(sums: &mut Vec<BigUint>, first: usize, more: &[BigUint]) {
    sums.resize(sums.len().max(first + more.len()), BigUint::ZERO);
    sums[first..].iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

/// `sizes` has the full subtree of each node. An unpruned search has no costs, so least cost is
/// numbered by its rule for ties.
pub(crate) fn as_in_full_tree(nodes: &Nodes, sizes: &[Levels], order: Order) -> Vec<BigUint> {
    let (children, mut ids) = (nodes.children(), vec![BigUint::from(1u8); nodes.len()]);
    let size = |node: usize| sizes[node].iter().sum::<BigUint>();
    match order {
        Order::Fifo | Order::LeastCost(Ties::Oldest) => breadth_first(&mut ids, &children, sizes),
        Order::DepthFirst => {
            for parent in 0..nodes.len() {
                let mut next = &ids[parent] + 1u8;
                for &child in &children[parent] {
                    ids[child] = next.clone();
                    next += size(child);
                }
            }
        }
        // Siblings are numbered together, and the last of them is expanded first.
        _ => {
            let mut first_child = vec![BigUint::from(2u8); nodes.len()];
            for parent in 0..nodes.len() {
                let first = std::mem::take(&mut first_child[parent]);
                let mut next = &first + children[parent].len();
                for (place, &child) in children[parent].iter().enumerate().rev() {
                    ids[child] = &first + place;
                    first_child[child] = next.clone();
                    next += size(child) - 1u8;
                }
            }
        }
    }
    ids
}

/// Walks the generated tree from the left, and keeps the next number at each depth. A subtree that
/// was not generated uses its numbers up all the same.
fn breadth_first(ids: &mut [BigUint], children: &[Vec<usize>], sizes: &[Levels]) {
    let mut first = BigUint::from(1u8);
    let first_of_level = |level: &BigUint| {
        first += level;
        &first - level
    };
    let mut next: Vec<BigUint> = sizes[0].iter().map(first_of_level).collect();
    // Each node comes off the stack twice: to be numbered, and when its subtree is done.
    let mut stack = vec![(0, 0, false)];
    while let Some((index, depth, done)) = stack.pop() {
        if done {
            let mut generated = vec![BigUint::from(1u8)];
            children[index].iter().for_each(|&child| add(&mut generated, 1, &sizes[child]));
            generated.resize(sizes[index].len(), BigUint::ZERO);
            let rest: Vec<BigUint> =
                sizes[index].iter().zip(generated).map(|(all, part)| all - part).collect();
            add(&mut next, depth, &rest);
        } else {
            ids[index] = next[depth].clone();
            next[depth] += 1u8;
            stack.push((index, depth, true));
            stack.extend(children[index].iter().rev().map(|&child| (child, depth + 1, false)));
        }
    }
}
