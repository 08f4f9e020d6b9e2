//! Sets up the shared colouring search for a session and a choice of heuristics.

use super::Heuristic;
use super::bound::Bound;
use super::session::{Session, Timetable};
use crate::common::colouring::{self, Described, Dsatur, Goal, VertexOrder};
use lopper_model::{Heuristics, IsDue};
use std::sync::Arc;

/// Takes the exams in the order of their names or, with `fewest`, in Brélaz's DSATUR order.
pub type Slotting = Described<About>;

/// What is needed to describe a search for a timetable.
#[derive(Clone, Debug)]
pub struct About {
    pub(super) session: Arc<Session>,
    pub(super) heuristics: Heuristics,
    /// There is none without the heuristic `clique`.
    pub(super) bound: Option<Bound>,
}

impl Slotting {
    /// The search with these heuristics. With none it is the textbook's.
    pub fn new(timetable: Timetable, heuristics: Heuristics) -> Self {
        Self::until(timetable, heuristics, &|| false)
    }

    /// The same, but once `is_due` says so it makes do with the bound and the guide that it has.
    pub(super) fn until(
        Timetable(session): Timetable,
        heuristics: Heuristics,
        is_due: IsDue,
    ) -> Self {
        let bound =
            heuristics.has(Heuristic::Clique).then(|| session.bound(&session.clique(is_due)));
        let mut search = Dsatur::new(&session.constraints, session.horizon);
        search.lower_bound = bound.as_ref().map_or(0, |bound| bound.slots);
        search.backjumps = heuristics.has(Heuristic::Backjump);
        if heuristics.has(Heuristic::Fewest) {
            search.order = VertexOrder::FewestThenDegree;
        }
        if heuristics.has(Heuristic::Symmetry) {
            // Kinds let a guide keep its own numbers for the slots, even where all are alike.
            search.symmetry = search.kinds();
        }
        if heuristics.has(Heuristic::Guide) {
            let guide =
                colouring::guide(session.goal(search.lower_bound.max(1)), session.seed, is_due);
            search = search.with_guide(guide.unwrap_or_default());
        }
        let minimises = session.slots.is_none();
        Self { search, minimises, about: About { session, heuristics, bound } }
    }
}

impl Session {
    /// The timetable that is wanted, given that none has fewer slots than `lower_bound`.
    pub(super) fn goal(&self, lower_bound: usize) -> Goal<'_> {
        let (colours, minimises) = (self.horizon, self.slots.is_none());
        Goal { constraints: &self.constraints, colours, minimises, lower_bound, start: None }
    }
}
