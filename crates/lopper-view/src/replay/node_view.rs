//! What a replay shows of one node.

use super::Replay;
use crate::position::Position;
use lopper_model::scene::{Scene, Spot};
use std::ops::Range;

/// A node, and some of its candidates.
pub(super) struct NodeView {
    pub scene: Scene,
    pub candidates: Vec<Candidate>,
}

/// A candidate, in words.
pub(super) struct Candidate {
    /// The choice, worded to follow "Try".
    pub attempt: String,
    /// Where it would go.
    pub spot: Option<Spot>,
    /// Why it fails the test, and the place that it conflicts with.
    pub refusal: Option<(String, Option<usize>)>,
}

impl Replay {
    /// Looks at a node, and at the candidates with these ranks. Without a model, only what the log said
    /// is known: the node's tuple, and the candidates that were tried.
    pub(super) fn view_of(&self, node: usize, ranks: Range<usize>) -> NodeView {
        let nodes = &self.recording.nodes;
        let tuple = || Scene::squares(nodes.board(node, &[]));
        let Some(model) = &self.model else {
            let logged = |&child: &usize| Candidate {
                attempt: nodes.at(child).attempt.into(),
                spot: None,
                refusal: (nodes.at(child).reason.filter(|_| !nodes.packed[child].passed))
                    .map(|reason| (reason.into(), None)),
            };
            let children = self.histories[node].children.iter().take(ranks.end).skip(ranks.start);
            return NodeView { scene: tuple(), candidates: children.map(logged).collect() };
        };
        let mut position = Position::new(&self.recording, &**model);
        let cursor = position.at(node);
        let candidate = |rank| {
            let words = cursor.candidate(rank, self.recording.header.prune);
            let refusal = words.refusal.map(|refusal| (refusal.reason, refusal.conflict));
            Candidate { attempt: words.attempt, spot: cursor.spot(rank), refusal }
        };
        let candidates = (ranks.start..ranks.end.min(cursor.candidates())).map(candidate).collect();
        NodeView { scene: cursor.scene().unwrap_or_else(tuple), candidates }
    }
}
