//! Runs a search that is shown only by its progress and its latest solution.

use crate::request::Objective;
use crate::scene::Scene;
use crate::{Error, Model, Request, Want};
use lopper::{Progress, Solution, Status, Step};

/// The number of tries between two reports.
const SLICE: u64 = 2000;

/// Hears how far a search has come, can ask for a picture of its latest solution, and is told whether
/// it has ended.
pub type Listener<'a> = &'a mut dyn FnMut(Progress, &dyn Fn() -> Option<Scene>, bool);

/// A search that is not recorded.
pub struct Unrecorded<'a> {
    /// Its order and its limits. Unless all solutions are wanted, a model without costs stops at the first.
    pub request: Request<'a>,
    /// What it does with costs.
    pub objective: Objective,
    /// What its pictures count rows, columns and items from.
    pub base: usize,
}

impl Unrecorded<'_> {
    pub(crate) fn run<M: Model>(
        &self,
        model: &M,
        scene: &dyn Fn(&Solution<M>) -> Option<Scene>,
        listener: Listener,
    ) -> Result<Status, Error> {
        let wants_one = self.request.want == Want::First && model.techniques().costs.is_none();
        let mut run = self.request.set_up_for(model, self.objective)?.solutions();
        let mut latest = None;
        loop {
            let status = match run.advance(SLICE) {
                Step::Solution(solution) => {
                    latest = Some(solution);
                    wants_one.then_some(Status::Solved)
                }
                _ => run.status(),
            };
            listener(run.progress(), &|| scene(latest.as_ref()?), status.is_some());
            if let Some(status) = status {
                return Ok(status);
            }
        }
    }
}
