//! Marks a learner's answer against a model, and against the instance's other state spaces.

use crate::{Heuristics, Instance, Request, Solver, Space, Style, Want};
use lopper::{Cost, Status, Stop};
use lopper_view::check::{self, Rival, Verdict};
use lopper_view::{Error, Options};
use std::cell::OnceCell;
use std::ops::ControlFlow;

/// What an answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marked {
    /// A solution, or all of them.
    Solution,
    /// The nodes' numbers, as they are generated.
    Order,
    /// A line for each candidate tried, with its verdict.
    Trace,
}

/// A model, with those that a learner may have had in mind instead.
pub struct Marker {
    instance: Instance,
    /// With no heuristics, which would refuse a solution that is only not the best.
    plain: Box<dyn Solver>,
    model: Box<dyn Solver>,
    others: Vec<(Space, Box<dyn Solver>)>,
}

impl Marker {
    /// For one of an instance's textbook models.
    ///
    /// # Errors
    /// If the style is another problem's.
    pub fn new(instance: &Instance, style: Style) -> Result<Self, Error> {
        let model = instance.model(style)?;
        let own = style.space.or(instance.spaces().first().copied());
        let others = instance.spaces().iter().filter(|&&space| Some(space) != own);
        let other = |&space| Ok((space, instance.model(Style { space: Some(space), ..style })?));
        let plain = instance.model(Style { heuristics: Heuristics::default(), ..style })?;
        let others = others
            .filter(|_| style.heuristics.is_empty())
            .map(other)
            .collect::<Result<_, Error>>()?;
        Ok(Self { instance: instance.clone(), plain, model, others })
    }

    /// The verdict on an answer.
    ///
    /// # Errors
    /// If the text cannot be read, or a search that the verdict needs is stopped.
    pub fn mark(&self, kind: Marked, text: &str, options: &Options) -> Result<Verdict, Error> {
        let rivals: Vec<Rival> = self
            .others
            .iter()
            .map(|(space, model)| Rival { space: space.name(), model: &**model })
            .collect();
        match kind {
            Marked::Solution => {
                if let Instance::Regex(model) = &self.instance {
                    return model.mark(text, options);
                }
                let least = OnceCell::new();
                let oracle =
                    || (*least.get_or_init(|| self.least_cost(options))).map_err(Error::Stopped);
                self.plain.check_solution(text, &Options { oracle: Some(&oracle), ..*options })
            }
            Marked::Order => check::order(&*self.model, &rivals, text, options),
            Marked::Trace => check::trace(&*self.model, &rivals, text, options),
        }
    }

    /// By the quickest model, as the plain one could take for ever.
    fn least_cost(&self, options: &Options) -> Result<Option<Cost>, Stop> {
        let watch = |_| match options.interrupted.is_some_and(|asked| asked()) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        let request = Request {
            time_limit: options.time_limit,
            node_limit: options.node_limit.unwrap_or(u64::MAX),
            watch: options.interrupted.map(|_| &watch as _),
            ..Request::new(Want::First)
        };
        let summary = self
            .instance
            .strongest(Want::First)
            .solve(&request, &mut |_| ControlFlow::Continue(()));
        let summary = summary.expect("a plain request suits every problem");
        match summary.status {
            Status::Stopped(stop) => Err(stop),
            status => Ok((status == Status::Solved).then(|| summary.cost.unwrap_or(0))),
        }
    }
}
