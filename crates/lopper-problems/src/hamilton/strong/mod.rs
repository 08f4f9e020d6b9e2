//! The strong model: each choice takes or leaves one edge, and then all that this forces is decided.

mod describe;
mod network;
mod paths;

use super::{Hamilton, Heuristic};
use lopper::{FailureWeights, Failures, Problem, Restart};
use lopper_model::{Model, Techniques};
use network::Network;
use paths::{Failure, Paths, Status};
use std::sync::Arc;

/// Up to this many vertices, each node looks at the whole graph: for its next vertex, and for a cut
/// vertex. In a larger graph it looks only round the edges that it has just decided.
const MOST_SCANNED: usize = 5000;

/// The tries of the shortest attempt.
const RESTART_INTERVAL: u64 = 1000;

/// What is left of a vertex's weight after a restart.
const WEIGHT_DECAY: f32 = 0.9;

#[derive(Clone, Debug)]
pub(super) struct ByEdges {
    hamilton: Arc<Hamilton>,
    network: Arc<Network>,
    weights: FailureWeights,
    /// It breaks ties in another way in each attempt.
    restarts: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    paths: Paths,
    /// The edge to decide. There is none in a cycle, or after a failure.
    next: Option<usize>,
    failure: Option<Failure>,
    failures: Failures,
}

impl ByEdges {
    pub(super) fn new(hamilton: Hamilton) -> Self {
        let (network, weights) =
            (Network::new(&hamilton.graph), FailureWeights::new(hamilton.graph.size()));
        Self { hamilton: Arc::new(hamilton), network: Arc::new(network), weights, restarts: 0 }
    }

    fn size(&self) -> usize {
        self.network.links.len()
    }

    /// Finishes a node, whose edges are those on the trail from `first` on.
    fn conclude(&self, state: &mut State, decided: Result<(), Failure>, first: usize) {
        let paths = &state.paths;
        let seeks_cuts =
            self.hamilton.heuristics.has(Heuristic::Cuts) && self.size() <= MOST_SCANNED;
        let split =
            || self.network.split(|edge| paths.status[edge] != Status::Left).map(Failure::Split);
        state.failure = decided.err().or_else(|| seeks_cuts.then(split)?);
        state.next = match state.failure {
            None => self.next_vertex(paths, first).and_then(|vertex| self.next_edge(paths, vertex)),
            Some(failure) => {
                state.failures.record(failure.vertex());
                None
            }
        };
    }

    /// The vertex with the fewest ways to get its two edges, for its weight.
    fn next_vertex(&self, paths: &Paths, first: usize) -> Option<usize> {
        let is_open = |&vertex: &usize| paths.taken[vertex] < 2;
        let urgency = |&vertex: &usize| {
            let open = (paths.usable[vertex] - u32::from(paths.taken[vertex])) as f32;
            let ways = if paths.taken[vertex] == 1 { open } else { open * (open - 1.0) / 2.0 };
            ((ways / self.weights[vertex]).to_bits(), self.lot(vertex))
        };
        if self.size() <= MOST_SCANNED {
            return (0..self.size()).filter(is_open).min_by_key(urgency);
        }
        let decided = &paths.trail[first..];
        let near = decided
            .iter()
            .flat_map(|&(edge, far_ends)| self.network.ends[edge].into_iter().chain(far_ends));
        let last = decided.last().map_or(0, |&(edge, _)| self.network.ends[edge][0]);
        near.filter(is_open)
            .min_by_key(urgency)
            .or_else(|| (last..self.size()).chain(0..last).find(is_open))
    }

    /// The open edge to the neighbour that has the fewest other edges.
    fn next_edge(&self, paths: &Paths, vertex: usize) -> Option<usize> {
        let open =
            self.network.links[vertex].iter().filter(|link| paths.status[link.1] == Status::Open);
        open.min_by_key(|&&(other, _)| (paths.usable[other], self.lot(other))).map(|link| link.1)
    }

    /// Breaks ties: by number in the first attempt, and then at random.
    fn lot(&self, vertex: usize) -> u64 {
        match self.restarts {
            0 => vertex as u64,
            restarts => fastrand::Rng::with_seed(restarts << 32 | vertex as u64).u64(..),
        }
    }
}

impl Problem for ByEdges {
    type State = State;
    /// Whether the next edge is taken.
    type Choice = bool;
    type Candidates = std::iter::Take<std::array::IntoIter<bool, 2>>;
    type Refusal = std::convert::Infallible;
    /// The length of the trail, and the edge that was to be decided.
    type Undo = (usize, Option<usize>);

    fn start(&self) -> State {
        let (paths, failures) = (Paths::new(&self.network), Failures::default());
        let mut state = State { paths, next: None, failure: None, failures };
        let decided = state.paths.begin(&self.network);
        self.conclude(&mut state, decided, 0);
        state
    }

    fn candidates(&self, state: &State) -> Self::Candidates {
        [true, false].into_iter().take(if state.next.is_some() { 2 } else { 0 })
    }

    fn test(&self, _: &State, _: bool) -> Result<(), Self::Refusal> {
        Ok(())
    }

    fn choose(&self, state: &mut State, is_taken: bool) -> Self::Undo {
        let (first, next) = (state.paths.trail.len(), state.next);
        let decided = next.map_or(Ok(()), |edge| state.paths.decide(&self.network, edge, is_taken));
        self.conclude(state, decided, first);
        (first, next)
    }

    fn undo(&self, state: &mut State, _: bool, (first, next): Self::Undo) {
        state.paths.undo(&self.network, first);
        (state.next, state.failure) = (next, None);
    }

    fn is_solution(&self, state: &State) -> bool {
        state.failure.is_none() && state.paths.length == self.size() && self.size() >= 3
    }
}

impl Restart for ByEdges {
    fn revised(&self, abandoned: &State) -> Self {
        let weights = self.weights.revised(&abandoned.failures, WEIGHT_DECAY, f32::sqrt);
        Self { weights, restarts: self.restarts + 1, ..self.clone() }
    }
}

impl Model for ByEdges {
    fn techniques(&self) -> Techniques<Self> {
        let restarts = self.hamilton.heuristics.has(Heuristic::Restarts);
        Techniques {
            restarts: restarts.then_some(|search| search.first_with_restarts(RESTART_INTERVAL)),
            ..Techniques::default()
        }
    }

    fn is_solution_state(&self, state: &State) -> bool {
        state.next.is_none() && state.failure.is_none()
    }
}
