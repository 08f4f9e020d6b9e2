//! The orders in which a search can visit the nodes of a tree.

/// Which node a search works on next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Order {
    /// Backtracking: each child becomes the E-node as soon as it is generated. Memory grows only
    /// with the depth. The other orders keep every live node.
    #[default]
    DepthFirst,
    /// An E-node generates all its children, and the oldest live node is next: breadth first.
    Fifo,
    /// An E-node generates all its children, and the newest live node is next.
    DSearch,
    /// The live node with the least lower bound is next: best first.
    ///
    /// A search has bounds only if it uses [`best`](crate::Search::best),
    /// [`minimise`](crate::Search::minimise) or [`cost_at_most`](crate::Search::cost_at_most).
    /// Otherwise all nodes tie.
    LeastCost(Ties),
}

/// Which of the live nodes with the same bound goes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Ties {
    /// The last generated. That tends to reach a solution sooner.
    #[default]
    Newest,
    /// The first generated.
    Oldest,
}
