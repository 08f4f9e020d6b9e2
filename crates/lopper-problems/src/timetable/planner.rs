//! The solver of the command `timetable`, which finds one good timetable and says how good it is.

use super::Heuristic;
use super::model::Slotting;
use super::plan::Plan;
use super::report::Report;
use super::session::Timetable;
use crate::common::colouring::Budget;
use lopper::Status;
use lopper_model::text::counted;
use lopper_model::{Answer, Error, Export, Found, Request, Solver, Summary, Want};
use serde_json::Value;
use std::time::Duration;

/// The least number of slots cannot always be proved, so without a limit some runs would not end.
const USUAL_TIME: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub(super) struct Planner {
    pub timetable: Timetable,
    /// The effort to spread the exams out.
    pub effort: f64,
}

impl Planner {
    /// Whether a request is for the usual way to find one timetable. The engine answers any other.
    pub fn takes(request: &Request) -> bool {
        request.want == Want::First && request.backtracks()
    }
}

impl Solver for Planner {
    fn solve(&self, request: &Request, found: Found) -> Result<Summary, Error> {
        if !Self::takes(request) {
            let budget = Budget::new(request, 0);
            let model =
                Slotting::until(self.timetable.clone(), Heuristic::ALL, &|| budget.is_over());
            return model.solve(&budget.request(u64::MAX), found);
        }
        let plan = self.timetable.plan(request, self.effort);
        let remarks = remarks(&plan);
        let _ = plan.report.as_ref().map(|report| found(report));
        let details = vec![
            ("lower_bound", plan.lower_bound.into()),
            ("bound_exams", plan.exams.into()),
            ("proximity", plan.report.as_ref().map(Report::proximity).into()),
        ];
        Ok(Summary { remarks, details, ..plan.summary })
    }

    fn default_time_limit(&self, request: &Request) -> Option<Duration> {
        (Self::takes(request) && self.timetable.minimises()).then_some(USUAL_TIME)
    }
}

fn remarks(Plan { summary, report, lower_bound, reason, .. }: &Plan) -> Vec<String> {
    let Some(report) = report else { return Vec::new() };
    let (used, least) = (counted(report.slots(), "slot"), counted(lower_bound, "slot"));
    let verdict = match (&summary.value, summary.status) {
        (None, _) => format!("No timetable has fewer than {least}."),
        (_, Status::Solved) => format!("It has {used}, which is proved the fewest."),
        _ => format!(
            "It has {used}, which is not proved the fewest. No timetable has fewer than {least}."
        ),
    };
    vec![format!("{verdict} {reason}"), report.spread()]
}

impl Answer for Report<'_> {
    fn json(&self) -> Value {
        Report::json(self)
    }

    fn lines(&self) -> Vec<String> {
        Report::lines(self)
    }

    fn export(&self, extension: &str) -> Result<Export, Error> {
        Ok(Report::export(self, extension))
    }
}
