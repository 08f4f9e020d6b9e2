//! Marks a learner's answer against a model, and against the instance's other state spaces.

use crate::{Instance, Solver, Space, Style};
use lopper_view::check::{self, Rival, Verdict};
use lopper_view::{Error, Options};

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
        Ok(Self { model, others: others.map(other).collect::<Result<_, Error>>()? })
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
            Marked::Solution => self.model.check_solution(text, options),
            Marked::Order => check::order(&*self.model, &rivals, text, options),
            Marked::Trace => check::trace(&*self.model, &rivals, text, options),
        }
    }
}
