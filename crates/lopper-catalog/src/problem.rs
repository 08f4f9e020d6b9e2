//! Finds a problem by its name, and loads an instance of it.

use crate::replay::{REPLAY, Replayed};
use lopper_model::input::{Fault, Input};
use lopper_model::text::quoted;
use lopper_model::{AnyModel, Error, Instance, IsDue, Reading, Solver, Spec, Style, Want};
use lopper_view::program::Program;
use lopper_view::replay::Replay;
use lopper_view::{Options, Recording};
use std::any::Any;
use std::sync::Arc;

/// Every problem, in the order of the help and of the page's menu.
pub static PROBLEMS: &[&Spec] = &{
    let mut all = [&lopper_constraints::SPEC; lopper_problems::ALL.len() + 2];
    let (own, others) = all.split_at_mut(lopper_problems::ALL.len());
    own.copy_from_slice(lopper_problems::ALL);
    others[0] = &lopper_regex::SPEC;
    // The last of them is `timetable`, which has more to it where there are files.
    #[cfg(not(target_family = "wasm"))]
    if let [.., timetable] = own {
        *timetable = &lopper_exams::SPEC;
    }
    all
};

/// The declaration of the problem with this name.
///
/// # Errors
/// If there is none.
pub fn spec(name: &str) -> Result<&'static Spec, Fault> {
    let unknown = || Error::Input(format!("there is no problem called {}", quoted(name)));
    let spec = PROBLEMS.iter().copied().chain([&REPLAY]).find(|spec| spec.name == name);
    spec.ok_or_else(|| Fault { field: "problem", error: unknown() })
}

/// The first example of the problem with this name. A name that is unknown fails when it is loaded.
pub fn example(name: &str) -> Input {
    spec(name).ok().and_then(|spec| spec.inputs().next()).unwrap_or_else(|| Input::of(name))
}

/// An instance, with the declaration of its problem.
pub struct Problem {
    /// The declaration.
    pub spec: &'static Spec,
    /// The data.
    pub instance: Box<dyn Instance>,
}

impl Problem {
    /// Reads the instance that an input describes.
    ///
    /// # Errors
    /// If the problem is unknown, or a field cannot be read or is past a limit.
    pub fn load(input: &Input) -> Result<Reading<Self, Fault>, Fault> {
        let spec = spec(input.get("problem"))?;
        Ok((spec.load)(input)?.map(|instance| Self { spec, instance }))
    }

    /// The model that a style asks for, with as much time to prepare as it takes.
    ///
    /// # Errors
    /// If the instance has no such model.
    pub fn model(&self, style: Style) -> Result<Box<dyn AnyModel>, Error> {
        self.instance.model(style, &|| false)
    }

    fn program(&self) -> Option<&Arc<Program>> {
        (&*self.instance as &dyn Any).downcast_ref::<Replayed>().map(|it| &it.0)
    }

    /// The search that a style asks for, with its model. A user's own program has none.
    ///
    /// # Errors
    /// If the instance has no such model, or the options do not suit it.
    pub fn record(
        &self,
        style: Style,
        is_due: IsDue,
        options: &Options,
    ) -> Result<(Recording, Option<Box<dyn AnyModel>>), Error> {
        if let Some(program) = self.program() {
            return Ok((program.record(options), None));
        }
        let model = self.instance.model(style, is_due)?;
        Ok((lopper_view::record(&*model, options)?, Some(model)))
    }

    /// The same, ready to be shown at any step.
    ///
    /// # Errors
    /// As for [`record`](Self::record).
    pub fn replay(&self, style: Style, is_due: IsDue, options: &Options) -> Result<Replay, Error> {
        match self.program() {
            Some(program) => Ok(Replay::of(program.record(options))),
            None => Replay::new(self.instance.model(style, is_due)?, options),
        }
    }

    /// The solver that the problem's command uses by default.
    ///
    /// # Errors
    /// If the instance is too large to search.
    pub fn solver(&self, want: Want, is_due: IsDue) -> Result<Box<dyn Solver>, Error> {
        self.instance.solver(want, self.spec.heuristics, is_due)
    }
}
