//! Which search to show, and by which conventions.

use crate::{MAX_NODES, Numbering};
use lopper::{Order, Progress};
use lopper_model::answer::Oracle;
use lopper_model::{Request, Want};
use std::ops::ControlFlow;
use std::time::Instant;

/// Which search to show, and by which conventions.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The order of the search.
    pub order: Order,
    /// Whether it goes on after the first solution, or finds every optimal one.
    pub all: bool,
    /// Without pruning it is brute force. With `all` too, that is the full tree.
    pub prune: bool,
    /// Whether it skips states that it has already searched in vain.
    pub memoize: bool,
    /// How nodes are numbered.
    pub numbering: Numbering,
    /// What rows, columns, items and vertices count from.
    pub base: usize,
    /// Whether to record the strip of boards.
    pub boards: bool,
    /// Where a recording is cut, if not at 200,000 nodes.
    pub node_limit: Option<u64>,
    /// The last step to record, counted from 0, if the recording is to end before the search does.
    pub last_step: Option<usize>,
    /// When any search is cut. One command may run several.
    pub deadline: Option<Instant>,
    /// Hears of the progress of any search, and can stop it.
    pub watch: Option<&'a dyn Fn(Progress) -> ControlFlow<()>>,
    /// Finds the optimum or the number of solutions for a mark, sooner than this search would.
    pub oracle: Option<&'a dyn Oracle>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            order: Order::DepthFirst,
            all: false,
            prune: true,
            memoize: false,
            numbering: Numbering::Generated,
            base: 1,
            boards: false,
            node_limit: None,
            last_step: None,
            deadline: None,
            watch: None,
            oracle: None,
        }
    }
}

impl<'a> Options<'a> {
    /// The candidates that a recording may try.
    pub fn recorded_nodes(&self) -> u64 {
        self.node_limit.unwrap_or(200_000).min(MAX_NODES)
    }

    /// Plain backtracking within these limits, for a search that is not shown.
    pub fn limits(&self) -> Request<'a> {
        Request {
            time_limit: self.deadline.map(|it| it.saturating_duration_since(Instant::now())),
            node_limit: self.node_limit.unwrap_or(u64::MAX),
            watch: self.watch,
            ..Request::new(if self.all { Want::All } else { Want::First })
        }
    }

    /// The search that is shown, with no limit on its nodes.
    pub(crate) fn request(&self) -> Request<'a> {
        let Self { order, prune, memoize, .. } = *self;
        Request { order, prune, memoize, node_limit: u64::MAX, ..self.limits() }
    }
}
