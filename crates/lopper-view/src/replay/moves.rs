//! Lets a learner make the search's next move, and says why each other move is wrong.

use super::Replay;
use super::node_view::Candidate;
use crate::{Step, StepKind};
use lopper::Order;
use serde::Serialize;

/// At most this many candidates are offered: those nearest to the right one.
const OFFERED: usize = 100;

/// The learner's turn.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Turn {
    /// What is asked.
    pub prompt: String,
    /// Exactly one is right.
    pub moves: Vec<Move>,
    /// The step that the right one leads to.
    pub landing: usize,
}

/// Something that the learner may do.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Move {
    /// What it is.
    pub label: String,
    /// Whether the search does it next.
    pub right: bool,
    /// Why, or why not.
    pub reason: String,
    /// Where it can be clicked in the picture.
    #[serde(skip)]
    place: Option<usize>,
}

impl Turn {
    /// The places of the moves, if those are enough to tell them apart.
    pub(super) fn targets(&self) -> Vec<(usize, usize)> {
        let placed =
            self.moves.iter().zip(0..).filter_map(|(it, number)| Some((it.place?, number)));
        let targets: Vec<(usize, usize)> = placed.collect();
        if targets.windows(2).any(|pair| pair[0].0 == pair[1].0) { Vec::new() } else { targets }
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Replay {
    /// Asks for the next choice, undo or change of E-node after a step. A candidate that is pruned is
    /// not a move: the learner has to see that it fails, and pass over it.
    pub fn turn(&self, step: usize) -> Option<Turn> {
        let (steps, nodes) = (&self.recording.steps, &self.recording.nodes);
        let is_move = |step: Step| match step.kind {
            StepKind::Place | StepKind::Undo => nodes.at(step.node).accepted,
            kind => kind == StepKind::Expand,
        };
        let due = (step + 1..steps.len()).find(|&later| is_move(steps.at(later)))?;
        let Step { kind, node, .. } = steps.at(due);
        let e_node = match kind {
            StepKind::Place => nodes.at(node).parent,
            StepKind::Undo => Some(node),
            _ => steps.at(step).e_node,
        };
        let mut moves = e_node.map_or(Vec::new(), |e_node| self.choices(e_node, step, due));
        let not_yet = || format!("Not yet: {} still fits.", nodes.at(node).attempt);
        let prompt = if self.recording.header.order == Order::DepthFirst {
            let e_node = nodes.at(e_node?);
            moves.extend(e_node.parent.map(|_| Move {
                label: "Backtrack".into(),
                right: kind == StepKind::Undo,
                reason: match kind {
                    StepKind::Undo if steps.at(due - 1).kind == StepKind::Skip => {
                        format!(
                            "The other candidates are skipped: {}.",
                            self.recording.header.why_skipped
                        )
                    }
                    StepKind::Undo => format!("Nothing new fits here, so undo {}.", e_node.attempt),
                    _ => not_yet(),
                },
                place: None,
            }));
            "Choose the next candidate that fits, or backtrack."
        } else {
            let (mut live, _) = self.recording.live(step);
            live.extend((kind == StepKind::Expand).then_some(node));
            // In the order that they wait, the list would give the answer away.
            live.sort_unstable();
            live.dedup();
            moves.extend(live.into_iter().map(|other| Move {
                label: format!("Expand node {}", nodes.at(other).id),
                right: kind == StepKind::Expand && other == node,
                reason: match kind {
                    StepKind::Expand => self.whose_turn(node, other, due),
                    _ => not_yet(),
                },
                place: None,
            }));
            "Give the E-node its next child that fits, or pick the next E-node."
        };
        let solves = due < self.last() && steps.at(due + 1).kind == StepKind::Solution;
        Some(Turn { prompt: prompt.into(), moves, landing: due + usize::from(solves) })
    }

    /// A move for each candidate of the E-node. The right move is the step `due`.
    fn choices(&self, e_node: usize, step: usize, due: usize) -> Vec<Move> {
        let (nodes, children) = (&self.recording.nodes, &self.histories[e_node].children);
        let right = children.iter().position(|&child| self.histories[child].generated == due);
        let first = right.unwrap_or(0).saturating_sub(OFFERED / 2);
        let choice = |(Candidate { attempt, spot, refusal }, rank): (Candidate, usize)| {
            let label = capitalised(&attempt);
            let earlier =
                children.get(rank).filter(|&&child| self.histories[child].generated < due);
            let killed = earlier.filter(|&&child| !nodes.at(child).accepted);
            let refusal = refusal.map(|(reason, _)| reason);
            let reason = match refusal.or_else(|| nodes.at(*killed?).reason.map(String::from)) {
                Some(reason) => format!("{label} is pruned: {reason}."),
                None if right == Some(rank) => format!("{label} is the next candidate that fits."),
                None if earlier.is_some_and(|&child| self.histories[child].generated <= step) => {
                    format!("{label} has been tried already. The search never tries one twice.")
                }
                None if self.recording.steps.at(due - 1).kind == StepKind::Skip => {
                    format!(
                        "{label} is skipped with the rest: {}.",
                        self.recording.header.why_skipped
                    )
                }
                None => format!("{label} passes the test, but an earlier candidate does too."),
            };
            Move { label, right: right == Some(rank), reason, place: spot.map(|spot| spot.place) }
        };
        let candidates = self.view_of(e_node, first..first + OFFERED).candidates;
        candidates.into_iter().zip(first..).map(choice).collect()
    }

    /// Why `next` is expanded at the step `due`, and not `other`.
    fn whose_turn(&self, next: usize, other: usize, due: usize) -> String {
        let rule = match self.recording.header.order {
            Order::Fifo => "the live node that has waited longest",
            Order::DSearch => "the newest live node",
            _ => "the live node with the least ĉ, by the rule for ties",
        };
        let node = self.recording.nodes.at(other);
        let is_killed = self.histories[other].settled.is_some_and(|(when, _)| when < due);
        match &node.reason {
            _ if other == next => format!("Node {} is {rule}.", node.id),
            Some(reason) if is_killed => format!("Node {} is killed: {reason}.", node.id),
            _ => format!("Node {} must wait: the next E-node is {rule}.", node.id),
        }
    }
}
