//! All that happened in a search, in words, with no trace of the problem's types.
//!
//! A recording may have millions of nodes, so they are packed, and share their words. A [`Node`] or a
//! [`Step`] is unpacked when it is asked for.

mod nodes;
mod recorder;
mod steps;
mod texts;
mod words;

pub use nodes::{Fate, Id, Node, Nodes};
pub(crate) use recorder::Recorder;
pub(crate) use steps::LIVE_SHOWN;
pub use steps::{Counts, Step, StepKind, Steps};
pub(crate) use words::order_name;

use lopper::{Order, Stats, Status};
use lopper_model::Board;
use lopper_model::log::Header;
use lopper_model::scene::Scene;
use lopper_model::text::{counted, grouped};

/// The most nodes that a recording may hold. With its steps, each takes some seventy bytes.
pub const MAX_NODES: u64 = 2_000_000;

/// How nodes are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// By their place in the full tree, searched in the same order.
    Full,
    /// In the order that they are generated.
    Generated,
}

impl Numbering {
    /// Each, with its name on the command line.
    pub const NAMED: [(&str, Self); 2] = [("full", Self::Full), ("generated", Self::Generated)];
}

/// A search that has been run.
pub struct Recording {
    /// What was searched, and how.
    pub header: Header,
    /// The conventions, and the problem's remarks: a sentence each.
    pub conventions: Vec<String>,
    /// In the order generated. The root is first.
    pub nodes: Nodes,
    /// In the order that they happened.
    pub steps: Steps,
    /// The strip of boards with their captions, if it was asked for.
    pub boards: Vec<(Board, String)>,
    /// Where the problem is on a small graph: that graph, for each of those boards.
    pub(crate) graphs: Vec<Scene>,
    /// Boards past the room of a strip.
    pub(crate) boards_left_out: usize,
    /// How it ended.
    pub status: Status,
    /// Its work.
    pub stats: Stats,
    /// Solutions before this node are not answers: a search for the optimum has since beaten them.
    pub(crate) answers_from: usize,
    /// What it found, in a sentence.
    pub outcome: String,
    /// The run that it is of, if that is a user's own.
    pub(crate) program: Option<std::sync::Arc<crate::program::Program>>,
}

impl Recording {
    /// What it found and the work that took, in two sentences.
    pub fn summary(&self) -> String {
        if self.program.is_some() {
            return self.outcome.clone();
        }
        let Stats { tried, placed, removed, .. } = self.stats;
        let undone = if self.header.order == Order::DepthFirst {
            format!(", {} removed", grouped(removed))
        } else {
            String::new()
        };
        let is_call = |node: &Node| node.accepted && node.fate != Fate::Answer;
        let nodes = match self.header.draws_calls {
            true => counted(self.nodes.iter().filter(is_call).count(), "call"),
            false => counted(self.nodes.len(), "node"),
        };
        format!(
            "{} {nodes}: {} tried, {} placed{undone}.",
            self.outcome,
            grouped(tried),
            grouped(placed)
        )
    }

    /// The same for a picture, where a solution of more than `room` bytes is only mentioned.
    pub fn summary_within(&self, room: usize) -> String {
        match self.answers().last().filter(|answer| answer.len() > room) {
            Some(answer) => self.summary().replace(answer, "a solution"),
            None => self.summary(),
        }
    }

    /// The solutions that it ends with, as `check` reads them.
    pub fn answers(&self) -> impl Iterator<Item = &str> {
        (self.answers_from..self.nodes.len()).filter_map(|node| self.nodes.answer(node))
    }

    /// Whether each solution that it finds is cheaper than the one before.
    pub(crate) fn improves(&self) -> bool {
        self.header.has_costs && !self.header.all
    }

    /// For a node that was killed in a search with costs: whether it was feasible.
    pub fn is_bounded(&self, node: usize) -> bool {
        self.header.has_costs && self.nodes.packed[node].passed
    }

    /// The values on the path to a node, as `(2, 4, 1)`. A long one keeps only its end.
    pub fn tuple(&self, node: usize) -> String {
        self.nodes.tuple(node)
    }

    /// The first few live nodes after a step, without its E-node and with the next to be expanded
    /// first; and how many there are in all.
    pub fn live(&self, step: usize) -> (Vec<usize>, usize) {
        match self.steps.at(step).e_node {
            _ if self.header.order != Order::DepthFirst => self.steps.frontier(step),
            Some(e_node) => {
                let above = self.nodes.upwards(e_node).skip(1).take(LIVE_SHOWN);
                (above.collect(), self.nodes.packed[e_node].depth as usize)
            }
            None => (Vec::new(), 0),
        }
    }
}
