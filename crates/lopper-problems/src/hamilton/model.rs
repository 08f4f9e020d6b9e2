//! The model: a path grows from the first vertex, one vertex at a time.

use super::{Hamilton, Heuristic};
use crate::common::trail::Trail;
use lopper::Problem;
use lopper_model::Model;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub(super) trail: Trail,
    /// For each vertex, the number of its neighbours that are off the path or at one of its ends.
    /// Only the heuristic `dead-ends` keeps this.
    ways: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    NoEdge,
    Visited,
    NoWayBack,
    Reversal,
    /// This vertex could no longer be both entered and left.
    Strands(usize),
}

impl Hamilton {
    pub(super) fn looks_ahead(&self) -> bool {
        self.heuristics.has(Heuristic::DeadEnds)
    }

    /// The vertices that lose a usable edge when the path moves on from its last vertex.
    fn passed(&self, trail: &Trail) -> &[usize] {
        let head = trail.head().filter(|_| trail.len() > 1 && self.looks_ahead());
        head.map_or(&[], |head| self.graph.neighbours(head))
    }

    /// A vertex that the cycle could no longer pass through if the path went on to `next`.
    fn stranded(&self, State { trail, ways }: &State, next: usize) -> Option<usize> {
        let is_cut_off =
            |other: &&usize| **other != next && !trail.has(**other) && ways[**other] <= 2;
        // A cycle is only found in the direction that ends on the higher neighbour of its start.
        let second = trail.path.get(1).copied().unwrap_or(next);
        let mut lasts = self.graph.neighbours(0).iter().rev().take_while(|&&last| last > second);
        let can_return = lasts.any(|&last| last != next && !trail.has(last));
        self.passed(trail).iter().find(is_cut_off).copied().or((!can_return).then_some(0))
    }
}

impl Problem for Hamilton {
    type State = State;
    type Choice = usize;
    /// The textbook offers every vertex. With `dead-ends`, only unvisited neighbours are offered.
    type Candidates = std::iter::Chain<Range<usize>, std::vec::IntoIter<usize>>;
    type Refusal = Refusal;
    type Undo = ();

    fn start(&self) -> State {
        let counted = 0..if self.looks_ahead() { self.graph.size() } else { 0 };
        let ways = counted.map(|vertex| self.graph.neighbours(vertex).len() as u32).collect();
        State { trail: Trail::new(self.graph.size().max(1), Some(0)), ways }
    }

    fn candidates(&self, State { trail, .. }: &State) -> Self::Candidates {
        match trail.head().filter(|_| trail.len() < self.graph.size()) {
            Some(head) if self.looks_ahead() => {
                let free = self.graph.neighbours(head).iter().copied().filter(|&it| !trail.has(it));
                (0..0).chain(Vec::from_iter(free))
            }
            head => (0..head.map_or(0, |_| self.graph.size())).chain(Vec::new()),
        }
    }

    fn test(&self, state @ State { trail, .. }: &State, vertex: usize) -> Result<(), Refusal> {
        let (path, last) = (&trail.path, trail.len() + 1 == self.graph.size());
        match () {
            () if trail.has(vertex) => Err(Refusal::Visited),
            () if !self.graph.joins(path[path.len() - 1], vertex) => Err(Refusal::NoEdge),
            () if last && !self.graph.joins(vertex, 0) => Err(Refusal::NoWayBack),
            () if last && path.get(1).is_some_and(|&second| vertex < second) => {
                Err(Refusal::Reversal)
            }
            () if last || !self.looks_ahead() => Ok(()),
            () => self.stranded(state, vertex).map_or(Ok(()), |other| Err(Refusal::Strands(other))),
        }
    }

    fn choose(&self, State { trail, ways }: &mut State, vertex: usize) {
        self.passed(trail).iter().for_each(|&other| ways[other] -= 1);
        trail.push(vertex);
    }

    fn undo(&self, State { trail, ways }: &mut State, _: usize, (): ()) {
        trail.pop();
        self.passed(trail).iter().for_each(|&other| ways[other] += 1);
    }

    fn is_solution(&self, state: &State) -> bool {
        state.trail.len() == self.graph.size() && self.graph.size() >= 3
    }
}

impl Model for Hamilton {
    fn shape(&self, state: &State) -> Option<u64> {
        (!self.looks_ahead()).then(|| state.trail.len() as u64)
    }
}
