//! The edges that are taken or left so far, and all that follows from them.
//!
//! The taken edges form separate paths, as in the multi-path method of Rubin (1974) and Kocay (1992).

use super::network::{Network, Split};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Open,
    Taken,
    Left,
}

/// Why the edges that are decided cannot be part of a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::hamilton) enum Failure {
    /// This vertex has fewer than two usable edges.
    Stranded(usize),
    /// This vertex would need a third edge.
    Overused(usize),
    /// The edges close a cycle at this vertex, which leaves others out.
    ShortCycle(usize),
    Split(Split),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Paths {
    pub status: Vec<Status>,
    /// For each vertex: its edges that are taken, and those that are not left.
    pub taken: Vec<u8>,
    pub usable: Vec<u32>,
    /// For a vertex at the end of a path: the other end. One with no taken edge is its own.
    pub far_end: Vec<usize>,
    pub length: usize,
    /// Each edge that was decided. One that was taken comes with the ends of the path that it made.
    pub trail: Vec<(usize, [usize; 2])>,
}

impl Failure {
    pub(super) fn vertex(self) -> usize {
        let (Self::Stranded(vertex)
        | Self::Overused(vertex)
        | Self::ShortCycle(vertex)
        | Self::Split(Split::Unreached(vertex) | Split::CutVertex(vertex))) = self;
        vertex
    }
}

impl Paths {
    pub fn new(network: &Network) -> Self {
        Self {
            status: vec![Status::Open; network.ends.len()],
            taken: vec![0; network.links.len()],
            usable: network.links.iter().map(|links| links.len() as u32).collect(),
            far_end: (0..network.links.len()).collect(),
            length: 0,
            trail: Vec::new(),
        }
    }

    /// Decides what the degrees of the vertices force.
    pub fn begin(&mut self, network: &Network) -> Result<(), Failure> {
        (0..network.links.len()).try_for_each(|vertex| self.settle(network, vertex))?;
        self.propagate(network, 0)
    }

    /// Decides an open edge, and then whatever that forces.
    pub fn decide(
        &mut self,
        network: &Network,
        edge: usize,
        is_taken: bool,
    ) -> Result<(), Failure> {
        let first = self.trail.len();
        if is_taken {
            self.take(network, edge)?
        } else {
            self.leave(network, edge)
        }
        self.propagate(network, first)
    }

    /// Opens every edge again that was decided since the trail had this length.
    pub fn undo(&mut self, network: &Network, length: usize) {
        for (edge, far_ends) in self.trail.drain(length..).rev() {
            let was_taken =
                std::mem::replace(&mut self.status[edge], Status::Open) == Status::Taken;
            self.length -= usize::from(was_taken);
            for (end, far_end) in network.ends[edge].into_iter().zip(far_ends) {
                if was_taken {
                    self.taken[end] -= 1;
                    self.far_end[far_end] = end;
                } else {
                    self.usable[end] += 1;
                }
            }
        }
    }

    /// The trail is its own queue: the ends of each edge on it are looked at in turn.
    fn propagate(&mut self, network: &Network, mut next: usize) -> Result<(), Failure> {
        while let Some(&(edge, _)) = self.trail.get(next) {
            network.ends[edge].into_iter().try_for_each(|end| self.settle(network, end))?;
            next += 1;
        }
        Ok(())
    }

    /// A vertex with two taken edges leaves its others, and one with two usable edges takes both.
    fn settle(&mut self, network: &Network, vertex: usize) -> Result<(), Failure> {
        let takes = match (self.taken[vertex], self.usable[vertex]) {
            (_, 0 | 1) => return Err(Failure::Stranded(vertex)),
            (2, 3..) => false,
            (..2, 2) => true,
            _ => return Ok(()),
        };
        for &(_, edge) in &network.links[vertex] {
            match self.status[edge] {
                Status::Open if takes => self.take(network, edge)?,
                Status::Open => self.leave(network, edge),
                _ => {}
            }
        }
        Ok(())
    }

    fn leave(&mut self, network: &Network, edge: usize) {
        self.status[edge] = Status::Left;
        network.ends[edge].into_iter().for_each(|end| self.usable[end] -= 1);
        self.trail.push((edge, [0; 2]));
    }

    fn take(&mut self, network: &Network, edge: usize) -> Result<(), Failure> {
        let (ends, vertices) = (network.ends[edge], network.links.len());
        if let Some(full) = ends.into_iter().find(|&end| self.taken[end] == 2) {
            return Err(Failure::Overused(full));
        }
        let [one, other] = ends.map(|end| self.far_end[end]);
        if one == ends[1] && self.length + 1 < vertices {
            return Err(Failure::ShortCycle(one));
        }
        self.status[edge] = Status::Taken;
        ends.into_iter().for_each(|end| self.taken[end] += 1);
        (self.far_end[one], self.far_end[other]) = (other, one);
        self.length += 1;
        self.trail.push((edge, [one, other]));
        // An edge between the ends of the new path would close it too soon.
        let closing = network.edge(one, other).filter(|&it| self.status[it] == Status::Open);
        if let Some(closing) = closing.filter(|_| self.length + 1 < vertices) {
            self.leave(network, closing);
        }
        Ok(())
    }

    /// The cycle from the first vertex, towards the lower of its two neighbours on it.
    pub fn cycle(&self, network: &Network) -> Vec<usize> {
        let onwards = |&(from, at): &(usize, usize)| {
            let is_next =
                |&&(to, edge): &&(usize, usize)| to != from && self.status[edge] == Status::Taken;
            network.links[at].iter().find(is_next).map(|&(to, _)| (at, to))
        };
        let steps = std::iter::successors(Some((0, 0)), onwards);
        steps.map(|(_, at)| at).take(network.links.len()).collect()
    }
}
