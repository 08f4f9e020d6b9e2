//! The call stack at a step or, in branch and bound, the list of live nodes.

use super::Replay;
use lopper::Order;
use serde::Serialize;

/// At most this many calls of a stack are listed.
const CALLS: usize = 60;

/// An entry of the call stack, or of the list of live nodes.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Waiting {
    /// The step that generated its node.
    pub step: usize,
    /// The call, or the node.
    pub name: String,
    /// The choice that the call is exploring, or the node's tuple.
    pub detail: String,
}

impl Replay {
    /// In a depth-first search this is the call stack, from its top. Otherwise it is the live nodes, in
    /// the order that they will be expanded. A long list is cut, so its full length comes with it.
    pub fn waiting(&self, step: usize) -> (Vec<Waiting>, usize) {
        let (nodes, now) = (&self.recording.nodes, self.recording.steps.at(step));
        if self.recording.header.order != Order::DepthFirst {
            let (front, size) = self.recording.live(step);
            let entry = |node: usize| {
                let generated = self.histories[node].generated;
                let notes = nodes.at(node).notes.lines().map(|note| format!(", {note}"));
                let detail = self.recording.tuple(node) + &notes.collect::<String>();
                Waiting { step: generated, name: format!("node {}", nodes.at(node).id), detail }
            };
            return (front.into_iter().map(entry).collect(), size);
        }
        let (path, name) = (self.path(now.node), &self.recording.header.script.name);
        let calls = nodes.at(self.shown(step)).depth + 1;
        let call = |depth: usize| Waiting {
            step: self.histories[path[depth]].generated,
            name: format!("{name}({})", depth + self.recording.header.first_level),
            detail: path
                .get(depth + 1)
                .map(|&next| nodes.at(next).label.into())
                .unwrap_or_default(),
        };
        let call = |depth: usize| match self.program() {
            Some(_) => Waiting {
                name: nodes.at(path[depth]).attempt.into(),
                detail: String::new(),
                ..call(depth)
            },
            None => call(depth),
        };
        ((0..calls).rev().take(CALLS).map(call).collect(), calls)
    }
}
