//! A recording that can be shown at any step: its picture, tree, stack and line of pseudocode.

mod code;
mod fitted_tree;
mod history;
mod moves;
mod node_view;
mod picture;
mod program;
mod stack;
mod video;
mod visible_tree;

pub use fitted_tree::{Folds, Room};
pub use history::NodeStatus;
pub use moves::{Move, Turn};
pub use stack::Waiting;
pub use video::{Panel, VIDEO_SIZE, VideoFrame};
pub use visible_tree::{Folded, VisibleNode, VisibleTree};

use crate::show::Shown;
use crate::{Counts, Options, Recording, Step, StepKind};
use history::History;
use lopper_model::{Error, Watch};

/// A search that has been recorded, ready to be shown at any step.
pub struct Replay {
    /// All that happened.
    pub recording: Recording,
    /// The model that was searched, which draws the nodes. A log from elsewhere has none.
    model: Option<Box<dyn Watch>>,
    /// One for each node.
    histories: Vec<History>,
    /// For each step, the work up to and including it.
    counts: Vec<Counts>,
    /// The greatest depth of a node, and the most children of one.
    depth: usize,
    breadth: usize,
}

impl Replay {
    /// Records the search.
    ///
    /// # Errors
    /// If the options do not suit the problem.
    pub fn new(model: Box<dyn Watch>, options: &Options) -> Result<Self, Error> {
        let shown = Shown::new(&*model, options)?;
        let recording = shown.record(&*model, options)?;
        Ok(Self { model: shown.variant.or(Some(model)), ..Self::of(recording) })
    }

    /// The replay of a recording alone, which draws each node as its tuple.
    pub fn of(recording: Recording) -> Self {
        let mut work = Counts::default();
        let count = |step: Step| {
            match step.kind {
                StepKind::Place | StepKind::Prune if step.node > 0 => {
                    work.tried += 1;
                    work.placed += u32::from(recording.nodes.packed[step.node].passed);
                }
                StepKind::Undo => work.removed += 1,
                StepKind::Solution => work.solutions += 1,
                _ => {}
            }
            work
        };
        let counts = recording.steps.iter().map(count).collect();
        let histories = History::of_each_node(&recording);
        let depth = recording.nodes.packed.iter().map(|it| it.depth as usize).max().unwrap_or(0);
        let breadth = histories.iter().map(|it| it.children.len()).max().unwrap_or(0);
        Self { histories, recording, model: None, counts, depth, breadth }
    }

    /// The work up to and including a step.
    pub fn counts(&self, step: usize) -> Counts {
        self.counts[step]
    }

    /// The number of the last step. The first is 0.
    pub fn last(&self) -> usize {
        self.recording.steps.len() - 1
    }

    /// The steps of these kinds.
    pub fn steps_of<'a>(
        &'a self,
        kinds: &'a [StepKind],
    ) -> impl DoubleEndedIterator<Item = usize> + 'a {
        (0..=self.last()).filter(|&step| kinds.contains(&self.recording.steps.at(step).kind))
    }

    /// The steps that generated the parent, the first child, and the siblings before and after the
    /// node of a step.
    pub fn neighbours(&self, step: usize) -> [Option<usize>; 4] {
        let node = self.recording.steps.at(step).node;
        let (history, parent) = (&self.histories[node], self.recording.nodes.at(node).parent);
        let sibling = |offset: isize| {
            let rank = self.recording.nodes.rank(node).checked_add_signed(offset)?;
            self.histories[parent?].children.get(rank).copied()
        };
        [parent, history.children.first().copied(), sibling(-1), sibling(1)]
            .map(|node| Some(self.histories[node?].generated))
    }

    /// A node and its ancestors, from the root down.
    fn path(&self, node: usize) -> Vec<usize> {
        let mut path: Vec<usize> = self.recording.nodes.upwards(node).collect();
        path.reverse();
        path
    }

    /// The node whose state is shown after a step.
    pub fn shown(&self, step: usize) -> usize {
        let step = self.recording.steps.at(step);
        match (step.kind, self.recording.nodes.at(step.node).parent) {
            (StepKind::Prune | StepKind::Undo, Some(parent)) => parent,
            _ => step.node,
        }
    }
}
