//! A constraint satisfaction problem, as its text states it.

use crate::constraint::Relation;
use crate::expression::Expression;
use crate::store::{Atom, Store, Var};
use lopper_model::text::{counted, joined, quoted};
use serde_json::Value;
use std::sync::Arc;

/// One variable, or an array of them.
pub(crate) struct Declaration {
    pub name: String,
    pub variables: Vec<Var>,
    /// The first and last index of each dimension. The last dimension runs fastest.
    pub indices: Vec<(i64, i64)>,
    /// Whether its values are written as false and true.
    pub is_boolean: bool,
}

/// The statement that a constraint comes from.
#[derive(Clone, Default)]
pub(crate) struct Source {
    pub line: usize,
    pub text: Arc<str>,
    /// The values of its loops' indices, as in `i = 1, j = 2`.
    pub indices: String,
}

/// What is to be made least or greatest.
pub(crate) struct Objective {
    /// Negated if it is to be made greatest.
    pub cost: Expression,
    pub is_maximised: bool,
}

#[derive(Default)]
pub(crate) struct Csp {
    pub declarations: Vec<Declaration>,
    /// The name of each variable, with any indices. Those that the solver adds come later, and have none.
    pub names: Vec<String>,
    /// For each variable, whether its values are among `symbols`.
    pub is_symbolic: Vec<bool>,
    /// The named values, in the order in which they first appear.
    pub symbols: Vec<String>,
    /// The names and then the symbols, which are all that a learner's trace may call by name.
    pub vocabulary: Vec<String>,
    /// The variables that pictures and tables show.
    pub shown: Vec<Var>,
    /// One for each constraint.
    pub sources: Vec<Source>,
    pub objective: Option<Objective>,
    /// Whether it was read from FlatZinc. Its constraints then became propagators at once, and the next two are empty.
    pub is_flat: bool,
    pub relations: Vec<Relation>,
    /// The domains as they are declared.
    pub domains: Store,
}

pub(crate) fn length(&(first, last): &(i64, i64)) -> usize {
    usize::try_from((last - first + 1).max(0)).unwrap_or(usize::MAX)
}

/// The name of the item at a place of an array, as in `grid[2,3]`.
pub(crate) fn item_name(array: &str, indices: &[(i64, i64)], mut place: usize) -> String {
    let mut own = Vec::from_iter(indices.iter().rev().map(|range| {
        let index = range.0 + (place % length(range)) as i64;
        place /= length(range);
        index
    }));
    own.reverse();
    if own.is_empty() { array.into() } else { format!("{array}[{}]", joined(own, ",")) }
}

impl Csp {
    /// Its size, to follow "a model of".
    pub fn description(&self) -> String {
        let variables = counted(self.names.len(), "variable");
        format!("{variables} and {}", counted(self.sources.len(), "constraint"))
    }

    pub fn has_symbols(&self, var: Var) -> bool {
        self.is_symbolic.get(var) == Some(&true)
    }

    fn symbol(&self, var: Var, value: i64) -> Option<&String> {
        self.symbols.get(usize::try_from(value).ok()?).filter(|_| self.has_symbols(var))
    }

    /// A value of a variable, as the user writes it.
    pub fn written(&self, var: Var, value: i64) -> String {
        self.symbol(var, value).map_or_else(|| value.to_string(), String::clone)
    }

    /// The value that a word stands for, whether or not the variable may take it. A name may be cut to its first letter.
    pub fn value_named(&self, var: Var, word: &str) -> Option<i64> {
        if !self.has_symbols(var) {
            return word
                .replace('−', "-")
                .parse()
                .ok()
                .filter(|it: &i64| it.unsigned_abs() <= crate::store::LARGEST as u64);
        }
        let begins = |&value: &i64| {
            self.symbols[value as usize].to_lowercase().starts_with(&word.to_lowercase())
        };
        let mut own = self.domains.values(var).filter(begins);
        let initial = own.next().filter(|_| word.chars().count() == 1 && own.next().is_none());
        let named = place_of(&self.symbols, word).map(|place| place as i64);
        named.filter(|&it| self.domains.has(var, it)).or(initial).or(named)
    }

    /// The variable with a name, however that is spaced.
    pub fn variable_named(&self, name: &str) -> Option<Var> {
        place_of(&self.names, &name.replace("][", ",").replace(' ', ""))
    }

    /// The atom that a text such as `WA = red` states.
    pub fn assignment(&self, text: &str) -> Result<Atom, String> {
        let (name, value) = text
            .split_once('=')
            .ok_or_else(|| format!("{} has no =; write NAME=VALUE", quoted(text.trim())))?;
        let (name, value) = (name.trim(), value.trim());
        let var = self
            .variable_named(name)
            .ok_or_else(|| format!("{} is not a variable of the model", quoted(name)))?;
        let value = self
            .value_named(var, value)
            .ok_or_else(|| format!("{name} cannot be {}", quoted(value)))?;
        Ok(Atom::equal(var, value))
    }

    /// A domain as its values, with each run of three numbers or more as a range.
    pub fn domain(&self, var: Var, runs: &[(i64, i64)]) -> String {
        if runs.is_empty() {
            return "none".into();
        }
        let run = |&(first, last): &(i64, i64)| match last - first {
            2.. if !self.has_symbols(var) => format!("{first}..{last}"),
            _ => joined((first..=last).map(|it| self.written(var, it)), ", "),
        };
        joined(runs.iter().map(run), ", ")
    }

    /// The value of a declaration in a solution. An array is a list, or a list of lists.
    pub fn json(&self, declaration: &Declaration, solution: &Store) -> Value {
        let value = |&var: &Var| match (solution.min(var), self.symbol(var, solution.min(var))) {
            (_, Some(symbol)) => symbol.as_str().into(),
            (value, _) if declaration.is_boolean => (value == 1).into(),
            (value, _) => value.into(),
        };
        nested(&mut declaration.variables.iter().map(value), &declaration.indices)
    }

    /// The value of the objective for a cost.
    pub fn worth(&self, cost: lopper::Cost) -> String {
        let is_maximised = self.objective.as_ref().is_some_and(|it| it.is_maximised);
        if is_maximised { cost.saturating_neg() } else { cost }.to_string()
    }
}

/// The place of a word in a list. Its case matters only if two there differ by that alone.
fn place_of(words: &[String], word: &str) -> Option<usize> {
    let loose = || words.iter().position(|it| it.to_lowercase() == word.to_lowercase());
    words.iter().position(|it| it == word).or_else(loose)
}

fn nested(values: &mut dyn Iterator<Item = Value>, indices: &[(i64, i64)]) -> Value {
    match indices.split_first() {
        Some((range, rest)) => (0..length(range)).map(|_| nested(values, rest)).collect(),
        None => values.next().unwrap_or_default(),
    }
}
