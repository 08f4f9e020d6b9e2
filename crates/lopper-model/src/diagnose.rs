//! Says why a search found nothing.

use crate::Request;

/// Why there is no solution, and which parts of the instance are at fault.
#[derive(Clone, Debug, Default)]
pub struct Obstacle {
    /// The reason, in full sentences.
    pub reason: String,
    /// The places at fault, in the scene of the textbook model's root.
    pub places: Vec<usize>,
    /// The whole rows at fault, where that scene is a board.
    pub rows: Vec<usize>,
    /// The lines of the user's text that cannot hold together, counted from 1.
    pub lines: Vec<usize>,
}

impl Obstacle {
    /// One that lies at these places.
    pub fn at(places: impl IntoIterator<Item = usize>, reason: String) -> Self {
        Self { reason, places: places.into_iter().collect(), ..Self::default() }
    }

    /// One that lies in these rows.
    pub fn in_rows(rows: Vec<usize>, reason: String) -> Self {
        Self { reason, rows, ..Self::default() }
    }
}

impl From<String> for Obstacle {
    fn from(reason: String) -> Self {
        Self { reason, ..Self::default() }
    }
}

/// Explains a failure in the user's own terms. By default there is nothing to say.
pub trait Diagnose {
    /// Why there is no solution, where that is plain without a search.
    fn obstacle(&self) -> Option<Obstacle> {
        None
    }

    /// What to say when a search has proved that there is none.
    fn after_search(&self) -> Option<Obstacle> {
        None
    }

    /// An unsatisfiable core: a few parts of the instance that cannot hold together. It is `None` if
    /// none is found within these limits.
    fn unsat_core(&self, _limits: &Request) -> Option<Obstacle> {
        None
    }

    /// What to say of a last attempt that was stopped.
    fn after_stop(&self) -> Option<Obstacle> {
        None
    }
}
