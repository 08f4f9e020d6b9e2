//! The search of a model whose objective may have no bound.

use crate::search::Labelling;
use lopper::Cost;
use lopper_model::{Error, Found, Request, Solver, Summary};

/// An optimum that is this far from 0 has most likely met the end of a variable that has no bounds.
const VAST: Cost = 1_000_000_000_000_000;

pub(super) const CAVEAT: &str =
    "The objective may have no bound: this is only the best within lopper's range of 10^18.";

pub(super) fn is_vast(summary: &Summary) -> bool {
    summary.cost.is_some_and(|it| it.abs() >= VAST)
}

/// Claims no proof for an optimum that only the range of the arithmetic makes one.
pub(crate) struct OpenEnded(pub Labelling);

impl Solver for OpenEnded {
    fn solve(&self, request: &Request, found: Found) -> Result<Summary, Error> {
        let mut summary = self.0.solve(request, found)?;
        let is_vast = is_vast(&summary);
        if let Some((_, is_proved @ true)) = summary.value.as_mut().filter(|_| is_vast) {
            *is_proved = false;
            summary.remarks.push(CAVEAT.into());
        }
        Ok(summary)
    }

    fn gains_by_threads(&self) -> bool {
        self.0.gains_by_threads()
    }
}
