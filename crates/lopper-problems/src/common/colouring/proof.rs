//! Decides when one uninterrupted search could cover the whole tree, and runs it then.
//!
//! Restarts throw away what has been searched, so they cannot finish a tree of millions of nodes.
//! A search without them can, but its time is wasted on a tree that is far larger. Knuth's estimate
//! tells the two apart.

use super::budget::Budget;
use super::dsatur::{Dsatur, VertexOrder};
use lopper::{Estimator, Report, Solution};
use lopper_model::IS_THE_PAGE;

/// An attempt may take this many times the estimate, which is usually too low.
const MARGIN: f64 = 16.0;

/// The first attempt may take this many times the work of a round of the other searches. Each
/// failure divides that by four, so a misleading estimate does not starve them.
const FIRST_SHARE: u64 = 1024;
const LEAST_SHARE: u64 = 4;

/// The estimate takes this fraction of a round's work.
const ESTIMATE_DIVISOR: u64 = 4;

pub(super) struct Proof {
    model: Dsatur,
    share: u64,
    /// The next attempt gets at least this many tries.
    least_tries: u64,
}

impl Proof {
    /// Searches the vertices of `model`, beginning with any that are in the clique.
    pub fn new(model: &Dsatur, clique: &[usize]) -> Self {
        let mut model = model.clone().with_clique_first(clique);
        (model.order, model.backjumps) = (VertexOrder::FewestThenUncolouredDegree, false);
        Self { model, share: FIRST_SHARE, least_tries: 0 }
    }

    /// Searches on this many threads, unless the tree looks too large for a round of this much work.
    pub fn attempt(
        &mut self,
        work: u64,
        threads: usize,
        budget: &mut Budget,
    ) -> Option<Report<Option<Solution<Dsatur>>>> {
        let most_tries = work.saturating_mul(self.share);
        if self.least_tries > most_tries {
            return None;
        }
        let limits = budget.request(work / ESTIMATE_DIVISOR);
        let estimator = Estimator::new(&self.model).node_limit(limits.node_limit);
        let estimator = limits.time_limit.into_iter().fold(estimator, Estimator::time_limit);
        let estimate = limits.watch.into_iter().fold(estimator, Estimator::watch).run(work, work);
        budget.account(estimate.stats);
        let tries = ((MARGIN * estimate.value.tried) as u64).max(self.least_tries);
        if estimate.value.samples == 0 || tries > most_tries {
            return None;
        }
        let search = budget.request(tries).search(&self.model);
        let is_shared = threads > 1 && !IS_THE_PAGE;
        let report = if is_shared { search.threads(threads).first() } else { search.first() };
        budget.account(report.stats);
        self.least_tries = tries.saturating_mul(4);
        self.share = (self.share / 4).max(LEAST_SHARE);
        Some(report)
    }
}
