//! The steps of a recording.

use serde::Serialize;

/// The live nodes that are kept for each step.
pub(crate) const LIVE_SHOWN: usize = 12;

const NO_NODE: u32 = u32::MAX;

/// What a step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum StepKind {
    /// Generated the root.
    Start,
    /// Tried a candidate, and chose it.
    Place,
    /// Tried a candidate, and killed it.
    Prune,
    /// Found a solution.
    Solution,
    /// Ran out of candidates, having chosen none.
    DeadEnd,
    /// Ran out of candidates.
    Exhausted,
    /// Left a node's other candidates untried, to jump further back.
    Skip,
    /// Took a choice back.
    Undo,
    /// Made a live node the E-node.
    Expand,
    /// Killed a live node when its turn came.
    Discard,
}

impl StepKind {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Place => "place",
            Self::Prune => "prune",
            Self::Solution => "solution",
            Self::DeadEnd => "dead-end",
            Self::Exhausted => "exhausted",
            Self::Skip => "skip",
            Self::Undo => "undo",
            Self::Expand => "expand",
            Self::Discard => "discard",
        }
    }
}

/// One step of a search. Nodes are named by their place among the [`Nodes`](super::Nodes).
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// What it did.
    pub kind: StepKind,
    /// The node that it did it to.
    pub node: usize,
    /// The E-node at the time, if there was one.
    pub e_node: Option<usize>,
}

/// The work of a search so far, counted as [`lopper::Stats`] counts it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Counts {
    /// Candidates tested.
    pub tried: u32,
    /// Those that passed the test.
    pub placed: u32,
    /// Choices taken back.
    pub removed: u32,
    /// Solutions found.
    pub solutions: u32,
}

/// The steps of a search, in the order that they happened.
#[derive(Default)]
pub struct Steps {
    /// Each one's kind, node and E-node.
    packed: Vec<(StepKind, u32, u32)>,
    /// Unless the search is depth first, for each step: the place of its frontier's front, and the size
    /// of that frontier.
    frontiers: Vec<(u32, u32)>,
    fronts: Vec<[u32; LIVE_SHOWN]>,
}

impl Steps {
    pub(crate) fn push(&mut self, Step { kind, node, e_node }: Step) {
        self.packed.push((kind, node as u32, e_node.map_or(NO_NODE, |node| node as u32)));
    }

    /// Makes the last step a prune, as a bound has killed the node that it placed.
    pub(crate) fn prune_the_last(&mut self) {
        self.packed.last_mut().into_iter().for_each(|step| step.0 = StepKind::Prune);
    }

    /// Sets the frontier of the steps from `first` on.
    pub(crate) fn set_frontier(
        &mut self,
        first: usize,
        live: impl ExactSizeIterator<Item = usize>,
    ) {
        let (size, mut front) = (live.len() as u32, [NO_NODE; LIVE_SHOWN]);
        front.iter_mut().zip(live).for_each(|(place, node)| *place = node as u32);
        if self.fronts.last() != Some(&front) {
            self.fronts.push(front);
        }
        self.frontiers.truncate(first);
        self.frontiers.resize(self.packed.len(), (self.fronts.len() as u32 - 1, size));
    }

    pub(super) fn frontier(&self, index: usize) -> (Vec<usize>, usize) {
        let (front, size) = self.frontiers[index];
        let nodes = self.fronts[front as usize].iter().take(size as usize);
        (nodes.map(|&node| node as usize).collect(), size as usize)
    }

    /// How many there are.
    #[expect(clippy::len_without_is_empty, reason = "there is always a start")]
    pub fn len(&self) -> usize {
        self.packed.len()
    }

    /// The one at a place.
    ///
    /// # Panics
    /// If there are not so many.
    pub fn at(&self, index: usize) -> Step {
        let (kind, node, e_node) = self.packed[index];
        Step { kind, node: node as usize, e_node: (e_node != NO_NODE).then_some(e_node as usize) }
    }

    /// Each in turn.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Step> + ExactSizeIterator {
        (0..self.len()).map(|index| self.at(index))
    }
}
