//! When each node was generated, and what became of it.

use crate::{Recording, StepKind};
use lopper::Order;
use serde::Serialize;

/// What has become of a node by some step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum NodeStatus {
    /// It may get more children.
    Live,
    /// It failed its test or, in a search without costs, was killed by a memo.
    Pruned,
    /// It is feasible, but cannot improve on the best solution.
    Bounded,
    /// Nothing fitted below it.
    DeadEnd,
    /// All its children are generated.
    Finished,
    /// It is a solution.
    Answer,
    /// It is a solution, but a better one has been found since.
    Bettered,
}

/// The steps at which things happened to one node.
pub(super) struct History {
    /// The step that generated it.
    pub generated: usize,
    /// The step at which it got its last status, and that status.
    pub settled: Option<(usize, NodeStatus)>,
    /// The step that found a better solution than this node.
    bettered: Option<usize>,
    /// Its children, from the left.
    pub children: Vec<usize>,
}

impl History {
    /// The history of each node of a recording.
    pub fn of_each_node(recording: &Recording) -> Vec<Self> {
        let new = |children| Self { generated: 0, settled: None, bettered: None, children };
        let mut histories: Vec<Self> = recording.nodes.children().into_iter().map(new).collect();
        let mut best = None;
        for (number, step) in recording.steps.iter().enumerate() {
            if step.kind == StepKind::Solution
                && recording.improves()
                && let Some(worse) = best.replace(step.node)
            {
                histories[worse].bettered = Some(number);
            }
            let history = &mut histories[step.node];
            if matches!(step.kind, StepKind::Place | StepKind::Prune) {
                history.generated = number;
            }
            // Branch and bound never expands a leaf, so no later step says that it is a dead end.
            let is_last_visit = recording.header.order != Order::DepthFirst
                && recording.nodes.at(step.node).exhausted
                && history.children.is_empty();
            let status = match step.kind {
                _ if matches!(history.settled, Some((_, NodeStatus::Answer))) => continue,
                StepKind::Prune | StepKind::Discard if recording.is_bounded(step.node) => {
                    NodeStatus::Bounded
                }
                StepKind::Prune | StepKind::Discard => NodeStatus::Pruned,
                StepKind::Solution => NodeStatus::Answer,
                StepKind::DeadEnd => NodeStatus::DeadEnd,
                StepKind::Place if is_last_visit => NodeStatus::DeadEnd,
                StepKind::Exhausted | StepKind::Skip => NodeStatus::Finished,
                _ => continue,
            };
            history.settled = Some((number, status));
        }
        histories
    }

    /// The node's status after a step.
    pub fn status(&self, step: usize) -> NodeStatus {
        if self.bettered.is_some_and(|when| when <= step) {
            return NodeStatus::Bettered;
        }
        self.settled.filter(|&(when, _)| when <= step).map_or(NodeStatus::Live, |it| it.1)
    }
}
