//! The picture of a step.

use super::Replay;
use super::moves::Turn;
use super::node_view::{Candidate, NodeView};
use crate::StepKind;
use crate::picture::Palette;
use crate::scene::{self, Action, Drawing, Trial};
use lopper::Status;

/// At most this many of a node's earlier candidates are crossed out.
const CROSSED: usize = 200;

impl Replay {
    /// A search for an optimum goes on after finding it, so its last step shows the optimum again. For
    /// that step, this is the step that found it.
    pub fn optimum_after(&self, step: usize) -> Option<usize> {
        let has_ended = step == self.last() && self.recording.status == Status::Solved;
        if !(has_ended && self.recording.improves()) {
            return None;
        }
        self.steps_of(&[StepKind::Solution]).next_back().filter(|&found| found < step)
    }

    /// The state after a step, with what the step did. A turn's moves can be clicked in it.
    pub fn picture(&self, step: usize, turn: Option<&Turn>, palette: &Palette) -> Drawing {
        let targets = turn.map(Turn::targets).unwrap_or_default();
        let action = Action { hides_attacks: turn.is_some(), targets, ..Action::default() };
        self.draw(self.optimum_after(step).unwrap_or(step), action, palette)
    }

    /// The same without the dots on attacked squares, so that a learner has to find them.
    pub fn picture_to_ask_about(&self, step: usize, palette: &Palette) -> Drawing {
        self.draw(step, Action { hides_attacks: true, ..Action::default() }, palette)
    }

    /// Adds what a step does to an action, and draws it.
    fn draw(&self, step: usize, action: Action, palette: &Palette) -> Drawing {
        let (kind, node) = (self.recording.steps.at(step).kind, self.recording.steps.at(step).node);
        if let Some(scene) = self.program_scene(step) {
            return scene::draw(
                &scene,
                &Action { solved: kind == StepKind::Solution, ..action },
                0,
                palette,
            );
        }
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
            ..action
        };
        scene::draw(&scene, &action, self.recording.header.base, palette)
    }
}
