//! Job sequencing with deadlines: choose jobs that one machine can finish on time, so that the
//! penalties of the others are least. Schedulers know it as 1||ΣwU.

mod answer;
mod describe;
mod headings;
mod layouts;
mod list;
mod model;
mod phrases;
mod read;
mod relaxation;
mod schedule;
mod sheet;
mod table;
#[cfg(test)]
mod tests;

use crate::common::fields::DECIMAL;
use list::JobList;
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::{
    AnyModel, Error, Field, Heuristics, Instance, IsDue, Kind, Loaded, Solver, Space, Spec, Style,
    Want,
};
use model::{Heuristic, Method, Sequencing};
use std::sync::Arc;

const VARIABLE: Space = Space::new(
    "variable",
    "A child adds a later job to those that are chosen. This is the default without heuristics.",
);
const FIXED: Space = Space::new(
    "fixed",
    "A child takes the next job, or leaves it. This is the default with any heuristic.",
);

/// The declaration of `jobs`.
pub static SPEC: Spec = Spec {
    title: "Job sequencing",
    summary: "Choose jobs that meet their deadlines, for the least penalty",
    fields: &[
        Field::positional(TEXT, Kind::File, "FILE")
            .help(
                "A line of \"penalty deadline time\" for each job, or a sheet with those headings. One \
                 machine does the jobs in turn, and each job that is left out costs its penalty. \
                 Profits can stand in for penalties",
            )
            .label("Penalty, deadline and time of each job"),
        Field::flag("columns", Kind::Line, "LIST")
            .help(
                "Say what each column holds, as in name,deadline,profit. A column can be a name, \
                 a penalty, a profit, a deadline or a time, and skip ignores it. If none is a \
                 time, each job takes 1 unit",
            )
            .reading("Columns"),
        DECIMAL,
    ],
    examples: &[&[(TEXT, "penalty deadline time\n5 1 1\n10 3 2\n6 2 1\n3 1 1")]],
    spaces: &[VARIABLE, FIXED],
    heuristics: Heuristic::ALL,
    has_keys: true,
    ..Spec::new("jobs", load)
};

struct Jobs(Arc<JobList>);

fn load(input: &Input) -> Result<Loaded, Fault> {
    Ok(read::read(input)?.map(|list| Jobs(Arc::new(list))).boxed())
}

impl Instance for Jobs {
    /// The heuristics are quickest with fixed tuples, so those are their default.
    fn model(&self, style: Style, is_due: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        let Style { space, heuristics, .. } = style;
        let variable = space.map_or(heuristics.is_empty(), |space| *space == VARIABLE);
        let method = Method { variable, heuristics, keeps_ties: true };
        Ok(Box::new(Sequencing::new(self.0.clone(), method, is_due)))
    }

    fn strongest(
        &self,
        want: Want,
        all: Heuristics,
        is_due: IsDue,
    ) -> Result<Box<dyn Solver>, Error> {
        let method = Method { variable: false, heuristics: all, keeps_ties: want != Want::First };
        Ok(Box::new(Sequencing::new(self.0.clone(), method, is_due)))
    }

    fn essentials(&self, input: &Input) -> Input {
        input.without(&["columns", "decimal"]).with(TEXT, read::written(&self.0))
    }

    fn own_names(&self) -> Option<&[String]> {
        self.0.names.are_given().then(|| self.0.names.all())
    }

    fn size(&self) -> Option<usize> {
        Some(self.0.jobs.len())
    }

    fn smaller(&self, count: usize) -> Option<Box<dyn Instance>> {
        let (jobs, names) = (self.0.jobs[..count].into(), self.0.names.first(count));
        Some(Box::new(Self(Arc::new(JobList { jobs, names, ..*self.0 }))))
    }
}
