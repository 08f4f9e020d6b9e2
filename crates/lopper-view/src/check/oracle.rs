//! What a mark needs to know of all the solutions, and not only of those that were given.

use crate::{Error, Explain, Options};
use lopper::{Cost, Status};

/// The cheapest solution that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Least {
    /// Its cost. Without costs, that is 0.
    pub cost: Cost,
    /// Whether none is cheaper.
    pub is_proved: bool,
}

/// A search that a mark depends on. It may use a quicker model than the one that is shown.
pub trait Oracle {
    /// The cheapest solution, if there is one. The search may end at any that costs less than `rival`.
    ///
    /// # Errors
    /// If it is stopped before that.
    fn least(&self, rival: Option<Cost>) -> Result<Option<Least>, Error>;

    /// Whether there are more solutions, or optimal ones, than this.
    ///
    /// # Errors
    /// If the search is stopped before it knows.
    fn has_more_than(&self, count: usize) -> Result<bool, Error>;
}

/// The search of the model itself.
pub(crate) struct Plain<'a, P>(pub &'a P, pub &'a Options<'a>);

impl<P: Explain> Oracle for Plain<'_, P> {
    fn least(&self, _: Option<Cost>) -> Result<Option<Least>, Error> {
        let Self(problem, options) = *self;
        let report = match problem.costing() {
            Some(costing) => (costing.minimise)(options.limited(problem)).last(),
            None => options.limited(problem).first(),
        };
        match report.status {
            Status::Stopped(stop) => Err(Error::Stopped(stop)),
            _ => Ok(report.value.map(|it| Least { cost: it.cost.unwrap_or(0), is_proved: true })),
        }
    }

    fn has_more_than(&self, count: usize) -> Result<bool, Error> {
        let every = self.0.with_every_solution();
        let problem = every.as_ref().unwrap_or(self.0);
        let mut search = self.1.limited(problem);
        if let Some(costing) = problem.costing() {
            let Some(least) = self.least(None)? else { return Ok(false) };
            search = (costing.at_most)(search, least.cost);
        }
        let mut run = search.solutions();
        match (run.nth(count), run.status()) {
            (None, Some(Status::Stopped(stop))) => Err(Error::Stopped(stop)),
            (next, _) => Ok(next.is_some()),
        }
    }
}
