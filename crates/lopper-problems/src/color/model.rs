//! Sets up the shared colouring search for a graph and a choice of heuristics.

use super::Heuristic;
use crate::common::colouring::{
    self, Constraints, Described, Dsatur, Goal, VertexOrder, clique, until,
};
use crate::common::graph::Graph;
use lopper::{Report, Solution, Status, Stop};
use lopper_model::{Heuristics, IsDue, Request, Want};
use std::sync::Arc;

/// The tries of a short search, besides those that one path to a solution can take. They take a few
/// milliseconds, and settle most small graphs.
const SHORT_SEARCH: u64 = 50_000;

/// The heuristics that need no local search and learn nothing.
pub(super) fn dsatur() -> Heuristics {
    Heuristic::ALL.but(Heuristic::Guide).but(Heuristic::Backjump)
}

/// Colours the vertices in the order of their numbers or, with `fewest`, in Brélaz's DSATUR order.
pub type Colouring = Described<About>;

/// What is needed to describe a search of a graph.
#[derive(Clone, Debug)]
pub struct About {
    pub(super) graph: Arc<Graph>,
    pub(super) heuristics: Heuristics,
    /// The largest clique that is known. It is empty without the heuristic `clique`.
    pub(super) clique: Vec<usize>,
}

impl Colouring {
    /// The textbook's search, with this many colours or, given none, for the fewest.
    pub fn new(graph: Graph, colours: Option<usize>) -> Self {
        let neighbours = |vertex| graph.neighbours(vertex).iter().map(|&it| it as u32).collect();
        let constraints = Arc::new(Constraints::new((0..graph.size()).map(neighbours).collect()));
        let search = Dsatur::new(&constraints, colours.unwrap_or(graph.size()));
        Self {
            search: if colours.is_none() { search.breaking_symmetry() } else { search },
            minimises: colours.is_none(),
            about: About { graph: graph.into(), heuristics: Heuristics::default(), clique: vec![] },
        }
    }

    /// Adds heuristics to the textbook's search.
    pub fn with(self, heuristics: Heuristics) -> Self {
        self.with_until(heuristics, &|| false)
    }

    /// The same, but once `is_due` says so it makes do with the guide that it has.
    pub(super) fn with_until(self, heuristics: Heuristics, is_due: IsDue) -> Self {
        let mut model = self.clone();
        model.about.heuristics = heuristics;
        model.search.backjumps = heuristics.has(Heuristic::Backjump);
        if heuristics.has(Heuristic::Fewest) {
            model.search.order = VertexOrder::FewestThenUncolouredDegree;
        }
        if heuristics.has(Heuristic::Symmetry) {
            model.search = model.search.breaking_symmetry();
        }
        if heuristics.has(Heuristic::Clique) {
            let clique = clique::greedy(model.search.constraints());
            model.search = model.search.with_clique_first(&clique);
            model.bound_by(clique);
        }
        if heuristics.has(Heuristic::Guide) {
            let mut quick = self.with(dsatur());
            let guide = match until(is_due, |request| quick.short_search(&request)) {
                Report { status: Status::Stopped(_), value, .. } => quick.guide(value, is_due),
                Report { value, .. } => value.map(|found| found.state.colouring().into()),
            };
            if heuristics.has(Heuristic::Clique) {
                model.bound_by(quick.about.clique);
            }
            model.search = model.search.with_guide(guide.unwrap_or_default());
        }
        model
    }

    /// The model that answers a request soonest. It has a guide only if a short search finds the
    /// graph hard, so the colourings of an easy graph come in DSATUR's own order.
    pub(super) fn strongest(self, want: Want, is_due: IsDue) -> Self {
        let mut model = self.with(dsatur());
        // A count with a given number of colours walks the whole tree, so its order is no matter.
        if want == Want::Count && !model.minimises {
            return model;
        }
        let short = until(is_due, |request| model.short_search(&request));
        if short.status == Status::Stopped(Stop::Nodes) {
            let guide = model.guide(short.value, is_due);
            model.search = model.search.with_guide(guide.unwrap_or_default());
        }
        model
    }

    /// A search for the one best colouring, within the request's limits and a few milliseconds' work.
    pub(super) fn short_search(&self, request: &Request) -> Report<Option<Solution<Self>>> {
        let graph = &self.about.graph;
        let tries = (graph.size() + 2 * graph.edges()) as u64 + SHORT_SEARCH;
        let search = Request { node_limit: tries.min(request.node_limit), ..*request }.search(self);
        if self.minimises { search.best() } else { search.first() }
    }

    /// Looks for a larger clique by tabu search. The order of the vertices stays as it is.
    pub(super) fn improve_bound(&mut self, is_due: IsDue) {
        let clique = std::mem::take(&mut self.about.clique);
        self.bound_by(clique::improved(self.search.constraints(), clique, is_due));
    }

    /// What is left to find after a short search, which may have found a colouring.
    pub(super) fn goal<'a>(&'a self, found: Option<&'a Solution<Self>>) -> Goal<'a> {
        Goal {
            constraints: self.search.constraints(),
            colours: self.search.colours(),
            minimises: self.minimises,
            lower_bound: self.search.lower_bound,
            start: found.map(|found| found.state.colouring()),
        }
    }

    fn guide(&mut self, found: Option<Solution<Self>>, is_due: IsDue) -> Option<Vec<usize>> {
        self.improve_bound(is_due);
        colouring::guide(self.goal(found.as_ref()), 0, is_due)
    }

    fn bound_by(&mut self, clique: Vec<usize>) {
        (self.search.lower_bound, self.about.clique) = (clique.len(), clique);
    }
}
