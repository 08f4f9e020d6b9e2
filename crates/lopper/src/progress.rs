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

/// The share of the tree in the node at the end of `path`, and in the later siblings of the
/// choices from `floor` on.
pub(crate) fn share_ahead<P: Problem>(problem: &P, path: &[P::Choice], floor: usize) -> f64 {
    let mut state = problem.start();
    let (mut share, mut ahead) = (1.0, 0.0);
    for (depth, &choice) in path.iter().enumerate().take(DEPTH_READ) {
        let siblings: Vec<P::Choice> = problem.candidates(&state).into_iter().collect();
        share /= siblings.len() as f64;
        if depth >= floor {
            ahead +=
                share * siblings.iter().rev().take_while(|&&later| later != choice).count() as f64;
        }
        problem.choose(&mut state, choice);
    }
    ahead + share
}
