//! The picture of a step.

use super::Replay;
use super::moves::Turn;
use super::node_view::{Candidate, NodeView};
use crate::StepKind;
use crate::picture::Palette;
use crate::scene::{self, Action, Drawing, Trial};

/// At most this many of a node's earlier candidates are crossed out.
const CROSSED: usize = 200;

impl Replay {
    /// The state after a step, with what the step did. A turn's moves can be clicked in it.
    pub fn picture(&self, step: usize, turn: Option<&Turn>, palette: &Palette) -> Drawing {
        let (kind, node) = (self.recording.steps.at(step).kind, self.recording.steps.at(step).node);
        let (shown, rank) = (self.shown(step), self.recording.nodes.rank(node));
        let tried = match kind {
            _ if shown != node => rank + 1,
            StepKind::DeadEnd | StepKind::Exhausted | StepKind::Skip => {
                self.histories[node].children.len()
            }
            _ => 0,
        };
        let NodeView { scene, mut candidates } =
            self.view_of(shown, tried.saturating_sub(CROSSED)..tried);
        let trial = match (kind, self.recording.nodes.at(node).parent) {
            (StepKind::Place, Some(parent)) => {
                let chosen = self.view_of(parent, rank..rank + 1).candidates.pop();
                chosen.and_then(|chosen| Some((chosen.spot?, Trial::Chosen)))
            }
            _ if shown == node => None,
            _ => candidates.pop().and_then(|Candidate { spot, refusal, .. }| {
                let refused = Trial::Refused(refusal.and_then(|(_, conflict)| conflict));
                Some((spot?, if kind == StepKind::Undo { Trial::Undone } else { refused }))
            }),
        };
        let action = Action {
            trial,
            crossed: candidates.into_iter().filter_map(|tried| Some(tried.spot?.place)).collect(),
            solved: kind == StepKind::Solution,
            targets: turn.map(Turn::targets).unwrap_or_default(),
        };
        scene::draw(&scene, &action, self.recording.header.base, palette)
    }
}
