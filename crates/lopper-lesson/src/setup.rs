//! A search as a share link names it: a problem's fields, and the conventions to show it by.

use crate::wording::without_flags;
use lopper::Stats;
use lopper_catalog::{Problem, Settings};
use lopper_model::input::{Fault, Input};
use lopper_model::text::quoted;
use lopper_model::{AnyModel, Error, Reading, Request, Want};
use lopper_view::Options;
use lopper_view::replay::Replay;
use std::ops::ControlFlow;

/// A search that is ready to be shown.
pub struct Setup {
    /// The instance.
    pub problem: Problem,
    /// How it is searched and shown.
    pub settings: Settings,
    /// How its text was understood, if it has one.
    pub read: String,
    /// What was odd in its text.
    pub warnings: Vec<String>,
}

/// What a whole depth-first search took.
pub struct Work {
    /// Its tries, choices and undos.
    pub stats: Stats,
    /// What it found.
    pub solutions: u128,
}

impl Setup {
    /// The defaults are those of the command line.
    ///
    /// # Errors
    /// If a field is unknown, cannot be read, or does not suit the problem.
    pub fn read(input: &Input) -> Result<Self, Fault> {
        let Reading { value: problem, how: read, warnings } = Problem::load(input)?;
        problem.instance.can_be_shown()?;
        let reworded = |warning: &Fault| without_flags(&warning.to_string(), Some(problem.spec));
        let warnings = warnings.iter().map(reworded).collect();
        let is_known = |key: &str| {
            let own = || problem.spec.fields.iter().filter(|field| !field.label.is_empty());
            key == "problem" || Settings::KEYS.contains(&key) || own().any(|field| field.key == key)
        };
        if let Some(key) = input.0.keys().find(|key| !is_known(key)) {
            return Err(Error::Input(format!("this problem has no setting {}", quoted(key))).into());
        }
        let mut settings = Settings::read(problem.spec, input)?;
        // A browser's tab has no room for more than the default.
        let most = Options::default().recorded_nodes();
        settings.node_limit = settings.node_limit.map(|limit| limit.min(most));
        Ok(Self { problem, settings, read, warnings })
    }

    /// The model that is shown.
    ///
    /// # Errors
    /// If the instance has no such model.
    pub fn model(&self) -> Result<Box<dyn AnyModel>, Error> {
        self.problem.model(self.settings.shown_style())
    }

    /// The fields for a link: those that it was read from, with only what the search needs.
    pub fn essentials(&self, input: &Input) -> Input {
        let bare = self.problem.instance.essentials(input);
        Settings::KEYS.iter().fold(bare, |bare, &key| bare.maybe(key, input.0.get(key)))
    }

    /// Records it.
    ///
    /// # Errors
    /// If the conventions do not suit the problem.
    pub fn replay(&self) -> Result<Replay, Error> {
        self.problem.replay(self.settings.shown_style(), &|| false, &self.settings.options())
    }

    /// Runs it depth first, without a recording.
    ///
    /// # Errors
    /// If the conventions do not suit the problem.
    pub fn work(&self) -> Result<Work, Error> {
        let want = if self.settings.all { Want::Count } else { Want::First };
        let request = Request { prune: self.settings.prune, ..Request::new(want) };
        let summary = self.model()?.solve(&request, &mut |_| ControlFlow::Continue(()))?;
        Ok(Work { stats: summary.stats, solutions: summary.count })
    }
}
