//! A constraint satisfaction problem, as its text states it.

use crate::constraint::Constraint;
use crate::expression::Expression;
use crate::store::{Store, Var};
use lopper_model::text::counted;
use serde_json::Value;
use std::ops::Range;
use std::sync::Arc;

/// One variable, or an array of them.
pub(crate) struct Declaration {
    pub name: String,
    pub variables: Range<Var>,
    /// The length of each dimension. The last index runs fastest.
    pub shape: Vec<usize>,
}

/// What is to be made least or greatest.
pub(crate) struct Objective {
    /// Negated if it is to be made greatest.
    pub cost: Expression,
    pub is_maximised: bool,
}

pub(crate) struct Csp {
    pub declarations: Vec<Declaration>,
    /// The name of each variable, with any indices.
    pub names: Vec<String>,
    /// For each variable, whether its values are among `symbols`.
    pub is_symbolic: Vec<bool>,
    /// The named values, in the order in which they first appear.
    pub symbols: Vec<String>,
    /// The names and then the symbols, which are all that a learner's trace may call by name.
    pub vocabulary: Vec<String>,
    /// The domains as they are declared.
    pub domains: Store,
    pub constraints: Vec<Arc<Constraint>>,
    pub objective: Option<Objective>,
}

impl Csp {
    /// Its size, to follow "a model of".
    pub fn description(&self) -> String {
        let variables = counted(self.names.len(), "variable");
        format!("{variables} and {}", counted(self.constraints.len(), "constraint"))
    }

    fn symbol(&self, var: Var, value: i64) -> Option<&String> {
        self.symbols.get(usize::try_from(value).ok()?).filter(|_| self.is_symbolic[var])
    }

    /// A value of a variable, as the user writes it.
    pub fn written(&self, var: Var, value: i64) -> String {
        self.symbol(var, value).map_or_else(|| value.to_string(), String::clone)
    }

    /// The value that a word stands for, whether or not the variable may take it.
    pub fn value_named(&self, var: Var, word: &str) -> Option<i64> {
        if !self.is_symbolic[var] {
            return word.parse().ok();
        }
        let exact = self.symbols.iter().position(|it| it == word);
        let loose = || self.symbols.iter().position(|it| it.to_lowercase() == word.to_lowercase());
        exact.or_else(loose).map(|place| place as i64)
    }

    /// The value of a declaration in a solution. An array is a list, or a list of lists.
    pub fn json(&self, declaration: &Declaration, solution: &Store) -> Value {
        self.nested(declaration.variables.start, &declaration.shape, solution)
    }

    fn nested(&self, first: Var, shape: &[usize], solution: &Store) -> Value {
        let Some((&length, rest)) = shape.split_first() else {
            let value = solution.min(first);
            return self.symbol(first, value).map_or(value.into(), |it| it.as_str().into());
        };
        let stride: usize = rest.iter().product();
        (0..length).map(|place| self.nested(first + place * stride, rest, solution)).collect()
    }

    /// The value of the objective for a cost.
    pub fn worth(&self, cost: lopper::Cost) -> String {
        let is_maximised = self.objective.as_ref().is_some_and(|it| it.is_maximised);
        if is_maximised { cost.saturating_neg() } else { cost }.to_string()
    }
}
