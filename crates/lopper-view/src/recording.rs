//! All that happened in a search, in words, with no trace of the problem's types.

use crate::Board;
use crate::text::{counted, grouped};
use lopper::{Order, Stats, Status, Ties};
use num_bigint::BigUint;

/// A search that has been run.
pub struct Recording {
    /// The name of the instance.
    pub title: String,
    /// The conventions, and the problem's remarks: a sentence each.
    pub conventions: Vec<String>,
    /// The names of the recursive procedure and of its test.
    pub routines: [&'static str; 2],
    /// Why a node's other candidates are skipped, where any are.
    pub why_skipped: &'static str,
    /// The order of the search.
    pub order: Order,
    /// The textbook's k at the root.
    pub first_level: usize,
    /// In the order generated. The root is first.
    pub nodes: Vec<Node>,
    /// In the order that they happened.
    pub steps: Vec<Step>,
    /// The strip of boards with their captions, if it was asked for.
    pub boards: Vec<(Board, String)>,
    /// Boards past the room of a strip.
    pub boards_left_out: usize,
    /// How it ended.
    pub status: Status,
    /// Its work.
    pub stats: Stats,
    /// What it found, in a sentence.
    pub outcome: String,
}

/// What became of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It was an E-node, or it is a leaf.
    Expanded,
    /// The bounding function refused it.
    Killed,
    /// It is a solution.
    Answer,
    /// It was generated, but never expanded.
    Live,
}

/// A node of the tree.
#[derive(Clone, Debug)]
pub struct Node {
    /// Its number.
    pub id: BigUint,
    /// Its parent's place among the nodes.
    pub parent: Option<usize>,
    /// The choices above it.
    pub depth: usize,
    /// What became of it.
    pub fate: Fate,
    /// Whether the path to it is a whole tuple, right or wrong.
    pub is_solution_state: bool,
    /// Whether all its children were generated.
    pub exhausted: bool,
    /// The label of the edge to it, such as `x1 = 2`.
    pub label: String,
    /// The value in that label. The root has one only if x1 is fixed.
    pub value: String,
    /// The choice that made it, in words.
    pub attempt: String,
    /// That choice as a learner's trace names it.
    pub coordinates: Vec<String>,
    /// The working of its test.
    pub working: String,
    /// Whether it was chosen when it was tried, and not pruned at once.
    pub accepted: bool,
    /// Why it was killed.
    pub reason: Option<String>,
    /// Its bounds, and anything else to write under it.
    pub notes: Vec<String>,
}

/// What a step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// One step of a search. Nodes are named by their place in [`Recording::nodes`].
#[derive(Clone, Debug)]
pub struct Step {
    /// What it did.
    pub kind: StepKind,
    /// The node that it did it to.
    pub node: usize,
    /// The E-node at the time, if there was one.
    pub e_node: Option<usize>,
    /// The first few of the other live nodes after it, the next to be expanded first.
    pub live: Vec<u32>,
    /// How many of those there were.
    pub live_count: usize,
    /// The work up to and with this step.
    pub counts: Counts,
}

/// The work of a search so far, counted as [`Stats`] counts it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

impl Fate {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Expanded => "expanded",
            Self::Killed => "killed",
            Self::Answer => "answer",
            Self::Live => "live",
        }
    }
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

impl Recording {
    /// What it found and the work that took, in two sentences.
    pub fn summary(&self) -> String {
        let Stats { tried, placed, removed, .. } = self.stats;
        let undone = if self.order == Order::DepthFirst {
            format!(", {} removed", grouped(removed))
        } else {
            String::new()
        };
        let nodes = counted(self.nodes.len(), "node");
        format!(
            "{} {nodes}: {} tried, {} placed{undone}.",
            self.outcome,
            grouped(tried),
            grouped(placed)
        )
    }

    /// The values on the path to a node, as `(2, 4, 1)`. A long one keeps only its end.
    pub fn tuple(&self, node: usize) -> String {
        tuple(&self.nodes, node)
    }
}

pub(crate) fn tuple(nodes: &[Node], node: usize) -> String {
    format!("({})", last_values(nodes, node, 100).join(", "))
}

/// Up to `most` values from the end of the path to a node, after a mark if there are more.
pub(crate) fn last_values(nodes: &[Node], node: usize, most: usize) -> Vec<&str> {
    let upwards = std::iter::successors(Some(&nodes[node]), |node| Some(&nodes[node.parent?]));
    let mut upwards = upwards.map(|node| &*node.value).filter(|value| !value.is_empty());
    let mut values: Vec<&str> = upwards.by_ref().take(most).collect();
    values.extend(upwards.next().map(|_| "…"));
    values.reverse();
    values
}

pub(crate) fn order_name(order: Order) -> &'static str {
    match order {
        Order::Fifo => "breadth first (FIFO)",
        Order::DSearch => "D-search (LIFO)",
        Order::LeastCost(Ties::Oldest) => "least cost, the oldest of equals first",
        Order::LeastCost(_) => "least cost, the newest of equals first",
        _ => "depth first",
    }
}
