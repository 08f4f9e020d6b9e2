//! Says why a search found nothing.

use crate::Request;

/// Explains a failure in the user's own terms. By default there is nothing to say.
pub trait Diagnose {
    /// Why there is no solution, where that is plain without a search.
    fn obstacle(&self) -> Option<String> {
        None
    }

    /// What to say when a search has proved that there is none.
    fn after_search(&self) -> Option<String> {
        None
    }

    /// A sentence that names an unsatisfiable core: a few parts of the instance that cannot hold
    /// together. It is `None` if none is found within these limits.
    fn unsat_core(&self, _limits: &Request) -> Option<String> {
        None
    }

    /// What to say of a last attempt that was stopped.
    fn after_stop(&self) -> Option<String> {
        None
    }
}
