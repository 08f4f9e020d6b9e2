//! Marks a learner's answer against a model, and against the instance's other state spaces.

use crate::Problem;
use lopper::{Cost, Progress, Status, Stop};
use lopper_model::answer::{Least, Oracle, Verdict};
use lopper_model::{Error, Heuristics, Request, Solver, Space, Style, Summary, Want, Watch};
use lopper_view::Options;
use lopper_view::check::{self, OtherSpace};
use serde::{Deserialize, Serialize};
use std::cell::{Cell, OnceCell};
use std::ops::ControlFlow;

/// A search for the optimum is looked at after this many tries, as it may have beaten the answer long
/// before it can prove anything.
const FIRST_LOOK: u64 = 20_000;

/// Marks an order of nodes, or a trace.
type MarkSequence = fn(&dyn Watch, &[OtherSpace], &str, &Options) -> Result<Verdict, Error>;

/// What an answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Task"))]
#[serde(rename_all = "lowercase")]
pub enum Marked {
    /// A solution, or all of them.
    Solution,
    /// The number of solutions.
    Count,
    /// The nodes' numbers, as they are generated.
    Order,
    /// A line for each candidate tried, with its verdict.
    Trace,
}

impl Marked {
    /// Each, with its name.
    pub const NAMED: [(&str, Self); 4] = [
        ("solution", Self::Solution),
        ("order", Self::Order),
        ("trace", Self::Trace),
        ("count", Self::Count),
    ];
}

/// Marks answers to one instance, as one of its models has it.
pub struct Marker<'a> {
    /// The instance.
    pub problem: &'a Problem,
    /// The model.
    pub style: Style,
    /// The threads for the searches that the mark of a solution or a count depends on.
    pub threads: usize,
}

impl<'a> Marker<'a> {
    /// One that searches on one thread.
    pub fn new(problem: &'a Problem, style: Style) -> Self {
        Self { problem, style, threads: 1 }
    }

    /// The verdict on an answer.
    ///
    /// # Errors
    /// If the text cannot be read, or a search that the verdict needs is stopped.
    pub fn mark(&self, kind: Marked, text: &str, options: &Options) -> Result<Verdict, Error> {
        let quickest =
            Quickest { marker: self, options, model: OnceCell::new(), least: Cell::new(None) };
        let instance = &self.problem.instance;
        match kind {
            Marked::Solution => instance.mark(text, &options.limits()).unwrap_or_else(|| {
                // Heuristics would refuse a solution that is only not the best.
                let bare = Style { heuristics: Heuristics::default(), ..self.style };
                let oracle = instance.oracle().or(Some(&quickest));
                check::solution(
                    &*instance.model_to_mark(bare)?,
                    text,
                    &Options { oracle, ..*options },
                )
            }),
            Marked::Count => Ok(check::count(check::read_count(text)?, quickest.count()?)),
            Marked::Order => self.against_other_spaces(check::order, text, options),
            Marked::Trace => self.against_other_spaces(check::trace, text, options),
        }
    }

    /// A learner may have had another state space in mind.
    fn against_other_spaces(
        &self,
        mark: MarkSequence,
        text: &str,
        options: &Options,
    ) -> Result<Verdict, Error> {
        let (problem, style, spaces) = (self.problem, self.style, self.problem.spec.spaces);
        let own = style.space.or(spaces.first());
        let spaces = spaces.iter().filter(|&it| Some(it) != own && style.heuristics.is_empty());
        let other = |space: &'static Space| {
            Some((space.name, problem.model(Style { space: Some(space), ..style }).ok()?))
        };
        let others = Vec::from_iter(spaces.filter_map(other));
        let other_spaces =
            others.iter().map(|(space, model)| OtherSpace { space, model: &**model });
        mark(&*problem.model(style)?, &Vec::from_iter(other_spaces), text, options)
    }
}

/// Searches with every heuristic, as the plain model could take for ever.
struct Quickest<'a> {
    marker: &'a Marker<'a>,
    options: &'a Options<'a>,
    model: OnceCell<Box<dyn Solver>>,
    /// The cheapest solution that has been found, or that there is none.
    least: Cell<Option<Option<Least>>>,
}

impl Quickest<'_> {
    /// Searches within the limits and `most_tries`, until `most_solutions` have been found.
    fn solve(
        &self,
        model: &dyn Solver,
        want: Want,
        most_tries: u64,
        most_solutions: usize,
    ) -> Result<Summary, Error> {
        let limits = self.options.limits();
        let request = Request {
            want,
            threads: if model.gains_by_threads() { self.marker.threads } else { 1 },
            node_limit: limits.node_limit.min(most_tries),
            ..limits
        };
        let mut found = 0;
        model.solve(&request, &mut |_| {
            found += 1;
            if found < most_solutions { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    }

    fn is_due(&self) -> bool {
        let Request { watch, time_limit, .. } = self.options.limits();
        watch.is_some_and(|watch| watch(Progress::default()).is_break())
            || time_limit.is_some_and(|left| left.is_zero())
    }

    fn strongest(&self, want: Want) -> Result<Box<dyn Solver>, Error> {
        let Problem { spec, instance } = self.marker.problem;
        instance.strongest(want, spec.heuristics, &|| self.is_due())
    }

    fn count(&self) -> Result<u128, Error> {
        let model = self.marker.problem.solver(Want::Count, &|| self.is_due())?;
        match self.solve(&*model, Want::Count, u64::MAX, usize::MAX)? {
            Summary { status: Status::Stopped(stop), .. } => Err(Error::Stopped(stop)),
            summary => Ok(summary.count),
        }
    }
}

impl Oracle for Quickest<'_> {
    fn least(&self, rival: Option<Cost>) -> Result<Option<Least>, Error> {
        let settles = |least: &Option<Least>| {
            least.is_none_or(|it| it.is_proved || rival.is_some_and(|rival| it.cost < rival))
        };
        if let Some(known) = self.least.get().filter(settles) {
            return Ok(known);
        }
        let model = match self.model.get() {
            Some(model) => model,
            None => self.strongest(Want::First).map(|model| self.model.get_or_init(|| model))?,
        };
        let search = |most_tries| {
            let summary = self.solve(&**model, Want::First, most_tries, usize::MAX)?;
            let found = |is_proved| Some(Least { cost: summary.cost.unwrap_or(0), is_proved });
            match summary.status {
                Status::Solved => Ok(found(true)),
                Status::Impossible => Ok(None),
                Status::Stopped(_) if summary.cost.is_some() && settles(&found(false)) => {
                    Ok(found(false))
                }
                Status::Stopped(stop) => Err(Error::Stopped(stop)),
            }
        };
        let least = match search(FIRST_LOOK) {
            Err(Error::Stopped(Stop::Nodes)) => search(u64::MAX)?,
            least => least?,
        };
        self.least.set(Some(least));
        Ok(least)
    }

    fn has_more_than(&self, count: usize) -> Result<bool, Error> {
        let model = self.strongest(Want::All)?;
        match self.solve(&*model, Want::All, u64::MAX, count + 1)? {
            summary if summary.count > count as u128 => Ok(true),
            Summary { status: Status::Stopped(stop), .. } => Err(Error::Stopped(stop)),
            _ => Ok(false),
        }
    }
}
