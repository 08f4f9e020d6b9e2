//! A part of the tree that one thread can hand to another.

use crate::Cost;
use crate::path::Made;
use crate::progress::{DEPTH_READ, Position};

/// Some subtrees, each named by the choices that lead to it from the root.
pub(crate) enum Subproblem<C> {
    /// The whole tree.
    Whole,
    /// The subtrees of some untried candidates of the node at the end of a path.
    Siblings { path: Vec<Made<C>>, candidates: Vec<C> },
    /// The subtrees below some live nodes.
    Live(Vec<LiveNode<C>>),
}

/// A live node on its way to another thread.
pub(crate) struct LiveNode<C> {
    pub path: Vec<C>,
    pub lower_bound: Cost,
    /// Whether every choice of the path passed the test.
    pub sound: bool,
}

impl<C: Copy> Subproblem<C> {
    /// Where a depth-first search of it begins.
    pub fn position(&self) -> Position<C> {
        let mut position = Position { path: Vec::new(), floor: 0, siblings: 0 };
        if let Self::Siblings { path, candidates } = self {
            for depth in 0..DEPTH_READ.min(path.len() + 1) {
                let made = path.get(depth).copied().unwrap_or(Made::plainly(candidates[0]));
                position.path.push((made, Some(0)));
            }
            (position.floor, position.siblings) = (path.len() + 1, candidates.len() - 1);
        }
        position
    }
}
