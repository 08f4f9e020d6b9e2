//! Marks a learner's answer against a model, and against the instance's other state spaces.

use crate::{Heuristics, Instance, Request, Solver, Space, Style, Summary, Want};
use lopper::{Cost, Status, Stop};
use lopper_view::check::{self, Least, Oracle, Rival, Verdict};
use lopper_view::{Error, Options, Show};
use std::cell::{Cell, OnceCell};
use std::ops::ControlFlow;

/// A search for the optimum is looked at after this many tries, as it may have beaten the answer long
/// before it can prove anything.
const FIRST_LOOK: u64 = 20_000;

/// What an answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    instance: &'a Instance,
    style: Style,
    plain: Box<dyn Solver>,
    threads: usize,
}

impl<'a> Marker<'a> {
    /// One that searches on one thread.
    ///
    /// # Errors
    /// If the style is another problem's.
    pub fn new(instance: &'a Instance, style: Style) -> Result<Self, Error> {
        style.heuristics.among(instance.heuristics())?;
        // Without heuristics, which would refuse a solution that is only not the best.
        let bare = Style { heuristics: Heuristics::default(), ..style };
        let plain: Box<dyn Solver> = match instance {
            // A tour is only walked, so the limit on the textbook's search does not apply.
            Instance::Tsp(model) if bare == Style::default() => Box::new(model.clone()),
            _ => instance.model(bare)?,
        };
        Ok(Self { instance, style, plain, threads: 1 })
    }

    /// The threads for the searches that the mark of a solution or a count depends on.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The verdict on an answer.
    ///
    /// # Errors
    /// If the text cannot be read, or a search that the verdict needs is stopped.
    pub fn mark(&self, kind: Marked, text: &str, options: &Options) -> Result<Verdict, Error> {
        let quickest =
            Quickest { marker: self, options, model: OnceCell::new(), least: Cell::new(None) };
        match (kind, self.instance) {
            (Marked::Solution, Instance::Regex(model)) => model.mark(text, options),
            (Marked::Solution, _) => {
                self.plain.check_solution(text, &Options { oracle: Some(&quickest), ..*options })
            }
            (Marked::Count, _) => Ok(check::count(check::read_count(text)?, quickest.count()?)),
            (Marked::Order, _) => self.against_rivals(check::order, text, options),
            (Marked::Trace, _) => self.against_rivals(check::trace, text, options),
        }
    }

    /// A learner may have had another state space in mind.
    fn against_rivals(
        &self,
        mark: impl Fn(&dyn Show, &[Rival], &str, &Options) -> Result<Verdict, Error>,
        text: &str,
        options: &Options,
    ) -> Result<Verdict, Error> {
        let (instance, style) = (self.instance, self.style);
        let own = style.space.or(instance.spaces().first().copied());
        let spaces =
            instance.spaces().iter().filter(|&&it| Some(it) != own && style.heuristics.is_empty());
        let other =
            |&space: &Space| Ok((space, instance.model(Style { space: Some(space), ..style })?));
        let others = spaces.map(other).collect::<Result<Vec<_>, Error>>()?;
        let rivals =
            others.iter().map(|(space, model)| Rival { space: space.name(), model: &**model });
        mark(&*instance.model(style)?, &Vec::from_iter(rivals), text, options)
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
        let watch = |_| match self.options.interrupted.is_some_and(|asked| asked()) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        let is_divisible = !model.has_memo() && !matches!(self.marker.instance, Instance::Regex(_));
        let request = Request {
            threads: if is_divisible { self.marker.threads } else { 1 },
            time_limit: self.options.time_left(),
            node_limit: self.options.node_limit.unwrap_or(u64::MAX).min(most_tries),
            watch: self.options.interrupted.map(|_| &watch as _),
            ..Request::new(want)
        };
        let mut found = 0;
        model.solve(&request, &mut |_| {
            found += 1;
            if found < most_solutions { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    }

    fn should_stop(&self) -> bool {
        self.options.interrupted.is_some_and(|asked| asked())
            || self.options.time_left().is_some_and(|left| left.is_zero())
    }

    fn count(&self) -> Result<u128, Error> {
        let model = self.marker.instance.solver(Want::Count);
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
        let model = self
            .model
            .get_or_init(|| self.marker.instance.strongest(Want::First, &|| self.should_stop()));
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
        let model = self.marker.instance.strongest(Want::All, &|| self.should_stop());
        match self.solve(&*model, Want::All, u64::MAX, count + 1)? {
            summary if summary.count > count as u128 => Ok(true),
            Summary { status: Status::Stopped(stop), .. } => Err(Error::Stopped(stop)),
            _ => Ok(false),
        }
    }
}
