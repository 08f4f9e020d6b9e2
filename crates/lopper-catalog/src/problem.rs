//! Finds a problem by its name, and loads an instance of it.

use lopper_model::input::{Fault, Input};
use lopper_model::text::quoted;
use lopper_model::{AnyModel, Error, Instance, IsDue, Reading, Solver, Spec, Style, Want};

/// Every problem, in the order of the help and of the page's menu.
pub static PROBLEMS: &[&Spec] = &{
    let mut all = [&lopper_constraints::SPEC; lopper_problems::ALL.len() + 1];
    all.split_at_mut(lopper_problems::ALL.len()).0.copy_from_slice(lopper_problems::ALL);
    all
};

/// The declaration of the problem with this name.
///
/// # Errors
/// If there is none.
pub fn spec(name: &str) -> Result<&'static Spec, Fault> {
    let unknown = || Error::Input(format!("there is no problem called {}", quoted(name)));
    let spec = PROBLEMS.iter().copied().find(|spec| spec.name == name);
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

    /// The solver that the problem's command uses by default.
    ///
    /// # Errors
    /// If the instance is too large to search.
    pub fn solver(&self, want: Want, is_due: IsDue) -> Result<Box<dyn Solver>, Error> {
        self.instance.solver(want, self.spec.heuristics, is_due)
    }
}
