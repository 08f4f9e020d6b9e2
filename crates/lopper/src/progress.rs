//! Estimates a search's progress from its current path, as Knuth's programs do.

use crate::path::Made;
use crate::{Problem, Stats};

/// Only this many choices of a path are read. Deeper ones are too small a share to matter.
pub(crate) const DEPTH_READ: usize = 32;

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the tree that has been searched, from 0 to 1. It assumes that siblings have
    /// subtrees of equal size. Only a depth-first search has one.
    pub fraction: Option<f64>,
    /// The solutions so far.
    pub solutions: u128,
    /// The work so far.
    pub stats: Stats,
}

/// Where a depth-first search stands, and which of the later nodes it still has to search. On
/// threads, the others belong to other tasks.
pub(crate) struct Position<C> {
    /// Up to [`DEPTH_READ`] choices. Each comes with the number of its later siblings, if that is
    /// known without listing them. That number is not used at depths less than `floor`.
    pub path: Vec<(Made<C>, Option<usize>)>,
    /// From this depth on, the search owns all the later siblings of each choice.
    pub floor: usize,
    /// The number of later siblings that it owns at depth `floor - 1`.
    pub siblings: usize,
}

impl<C: Copy + PartialEq> Position<C> {
    /// The share of the whole tree that lies below the current node, or below later nodes that this
    /// search owns.
    pub fn share_ahead<P: Problem<Choice = C>>(&self, problem: &P) -> f64 {
        let mut state = problem.start();
        let (mut share, mut ahead) = (1.0, 0.0);
        for (depth, &(made, later)) in self.path.iter().enumerate() {
            // Counting takes no time where the candidates are a range, however many they are.
            let mut candidates = problem.candidates(&state).into_iter();
            let (all, later) = match later {
                Some(later) => (candidates.count(), later),
                None => {
                    let so_far = candidates.position(|it| it == made.choice).map_or(0, |at| at + 1);
                    let later = candidates.count();
                    (so_far + later, later)
                }
            };
            share /= all.max(1) as f64;
            if depth >= self.floor {
                ahead += share * later as f64;
            } else if depth + 1 == self.floor {
                ahead += share * self.siblings as f64;
            }
            made.make(problem, &mut state);
        }
        ahead + share
    }
}
