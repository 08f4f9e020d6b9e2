//! The log of a search: everything that happened, as plain data.
//!
//! A recording is built from a log alone, so the log may come from the engine, from a file or from
//! another program. Nodes are numbered as they are generated, and the root is node 1.

use crate::Script;
use lopper::{Cost, Order, Status};
use serde::{Deserialize, Serialize};

/// A tree of more nodes than this is drawn without their matrices.
pub const MOST_MATRICES: usize = 400;

/// What a log says before its first event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The name of the instance.
    pub title: String,
    /// What a reader must know of the model, a sentence each.
    pub remarks: Vec<String>,
    /// What was known of the result before the search, a sentence each.
    #[serde(default)]
    pub findings: Vec<String>,
    /// The problem's words in the pseudocode.
    pub script: Script<String>,
    /// The names of the recursive procedure and of its test.
    pub routines: [String; 2],
    /// Why a node's other candidates are skipped, where any are.
    pub why_skipped: String,
    /// The value of x1 where that is settled before the search, and otherwise empty.
    pub fixed: String,
    /// The textbook's k at the root.
    pub first_level: usize,
    /// What rows, columns, items and vertices count from.
    pub base: usize,
    /// The order of the search.
    pub order: Order,
    /// Whether it looks for every solution, or every optimal one.
    pub all: bool,
    /// Whether it prunes. Otherwise it is brute force.
    pub prune: bool,
    /// Whether it was asked to skip states that it has met before.
    pub memoize: bool,
    /// Whether solutions have costs.
    pub has_costs: bool,
    /// [`Overview::draws_calls`](crate::Overview::draws_calls).
    #[serde(default)]
    pub draws_calls: bool,
}

/// One thing that happened in a search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LogEvent {
    /// A candidate of the E-node was tested, which generates the next node.
    Try(Choice),
    /// The search reached the root, or made the choice that it had just tried.
    Enter {
        /// Whether the node has no candidates.
        is_leaf: bool,
        /// Whether the path to it is a whole tuple, right or wrong.
        is_solution_state: bool,
        /// A short line to write under it.
        note: Option<String>,
        /// The rows of a matrix to draw under it. Only the first [`MOST_MATRICES`] nodes have one.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        matrix: Vec<Vec<String>>,
        /// Its bounds, in a search with costs.
        bounds: Option<Bounds>,
    },
    /// The node just entered is killed by a bound or a memo, for this reason.
    Cut(String),
    /// The node just entered is a solution.
    Solution {
        /// The solution as `check` reads it. Of very many long ones, only the first are written out.
        answer: Option<String>,
        /// Its value, in a search with costs.
        value: Option<String>,
    },
    /// The E-node has no candidate left.
    Exhausted,
    /// The E-node's other candidates are skipped by a backjump.
    Skip,
    /// A depth-first search took its last choice back.
    Undo,
    /// The node just entered joined the live nodes.
    Queue,
    /// The live node with this number became the E-node.
    Expand(usize),
    /// The turn of the live node with this number came, but it was killed for this reason.
    Discard(usize, String),
    /// The search ended.
    End(Status),
}

impl LogEvent {
    /// Whether it is more than a detail of the event before it.
    pub fn begins_a_step(&self) -> bool {
        !matches!(self, Self::Enter { .. } | Self::Cut(_) | Self::Queue | Self::End(_))
    }
}

/// A candidate that was tried.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choice {
    /// The label of its edge in the tree, such as `x1 = 2`.
    pub label: String,
    /// The value in that label.
    pub value: String,
    /// The choice, worded to follow "Try".
    pub attempt: String,
    /// How a line of a learner's trace names it.
    pub coordinates: String,
    /// The working of its test.
    pub working: String,
    /// Why it failed the test, if it did.
    pub refusal: Option<String>,
}

/// The bounds of a node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    /// The number by which a least-cost search orders it.
    pub priority: Cost,
    /// Its ĉ, as it is written.
    pub lower: String,
    /// Its u, if it has one.
    pub upper: Option<String>,
    /// The ceiling that its choice was made within, for [`lopper::Problem::choose_within`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ceiling: Option<Cost>,
}
