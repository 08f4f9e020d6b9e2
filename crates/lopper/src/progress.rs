//! Reads how far a search has come from its path, as Knuth's programs do.

use crate::{Problem, Stats};

/// Deeper choices are too small a share to matter.
pub(crate) const DEPTH_READ: usize = 32;

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the tree behind it, from 0 to 1, if siblings had subtrees of one size. Only a
    /// depth-first search has one.
    pub fraction: Option<f64>,
    /// The solutions so far.
    pub solutions: u128,
    /// The work so far.
    pub stats: Stats,
}

/// Where a depth-first search stands, and which of the nodes after that are its own.
#[derive(Clone)]
pub(crate) struct Position<C> {
    /// No longer than [`DEPTH_READ`].
    pub path: Vec<C>,
    /// The later siblings of the choices from this depth on are all its own.
    pub floor: usize,
    /// So are this many of the choice before those.
    pub siblings: usize,
}

impl<C: Copy + PartialEq> Position<C> {
    /// The share of the tree in its node, and in its own nodes after that.
    pub fn share_ahead<P: Problem<Choice = C>>(&self, problem: &P) -> f64 {
        let mut state = problem.start();
        let (mut share, mut ahead) = (1.0, 0.0);
        for (depth, &choice) in self.path.iter().enumerate() {
            let mut candidates = problem.candidates(&state).into_iter();
            let earlier = candidates.position(|own| own == choice).unwrap_or(0);
            let later = candidates.count();
            share /= (earlier + 1 + later) as f64;
            if depth >= self.floor {
                ahead += share * later as f64;
            } else if depth + 1 == self.floor {
                ahead += share * self.siblings as f64;
            }
            problem.choose(&mut state, choice);
        }
        ahead + share
    }
}
