//! The oracle that marking uses by default. It finds the optimum, or more solutions, by searching the
//! model that is shown.

use crate::Options;
use lopper::{Cost, Status};
use lopper_model::answer::{Least, Oracle};
use lopper_model::{Error, Watch, Watched};

pub(crate) struct Searched<'a> {
    pub model: &'a dyn Watch,
    pub options: &'a Options<'a>,
}

impl Oracle for Searched<'_> {
    fn least(&self, _: Option<Cost>) -> Result<Option<Least>, Error> {
        let problem = Watched::new(self.model, 1);
        let search = self.options.limits().search(&problem);
        let report = if self.model.abilities().has_costs { search.best() } else { search.first() };
        match report.status {
            Status::Stopped(stop) => Err(Error::Stopped(stop)),
            _ => Ok(report.value.map(|it| Least { cost: it.cost.unwrap_or(0), is_proved: true })),
        }
    }

    fn has_more_than(&self, count: usize) -> Result<bool, Error> {
        let every = self.model.widened();
        let problem = Watched::new(every.as_deref().unwrap_or(self.model), 1);
        let mut search = self.options.limits().search(&problem);
        if self.model.abilities().has_costs {
            let Some(least) = self.least(None)? else { return Ok(false) };
            search = search.cost_at_most(least.cost);
        }
        let mut run = search.solutions();
        match (run.nth(count), run.status()) {
            (None, Some(Status::Stopped(stop))) => Err(Error::Stopped(stop)),
            (next, _) => Ok(next.is_some()),
        }
    }
}
