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
    /// Up to [`DEPTH_READ`] choices, each with the number of its later siblings if that is known
    /// without a walk through them. Above the floor that number is not used.
    pub path: Vec<(C, Option<usize>)>,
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
        for (depth, &(choice, later)) in self.path.iter().enumerate() {
            let candidates = || problem.candidates(&state).into_iter();
            let later = later
                .unwrap_or_else(|| candidates().skip_while(|&it| it != choice).skip(1).count());
            share /= candidates().count().max(1) as f64;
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
