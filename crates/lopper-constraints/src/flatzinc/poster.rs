//! Reads the arguments of a call as the variables, literals and numbers that a propagator takes.

use super::syntax::Value;
use crate::network::Builder;
use crate::propagators::Ranges;
use crate::store::{Cause, Literal, Var};
use std::collections::BTreeMap;

/// Why a call cannot be posted, to follow its name.
pub(super) type Posted<T = ()> = Result<T, String>;

pub(super) struct Poster {
    pub builder: Builder,
    /// The variable that each declaration has become. Those that are equal by definition share one.
    pub variables: Vec<Var>,
    /// For each list that is counted: the values, their totals, and the constraints that ask for them.
    pub counts: BTreeMap<Vec<Var>, Vec<(i64, Var, Cause)>>,
}

fn needs<T>(what: &str) -> Posted<T> {
    Err(format!("needs {what} where it has something else"))
}

pub(super) fn items<'v, 'a>(value: &'v Value<'a>) -> Posted<&'v [Value<'a>]> {
    if let Value::Array(items) = value { Ok(items) } else { needs("a list") }
}

pub(super) fn integer(value: &Value) -> Posted<i64> {
    if let Value::Integer(value) = value { Ok(*value) } else { needs("a number") }
}

pub(super) fn integers(value: &Value) -> Posted<Vec<i64>> {
    items(value)?.iter().map(integer).collect()
}

pub(super) fn set<'v>(value: &'v Value) -> Posted<&'v Ranges> {
    if let Value::Set(set) = value { Ok(set) } else { needs("a set of numbers") }
}

pub(super) fn require_alike(lengths: &[usize]) -> Posted {
    lengths
        .iter()
        .all(|&it| it == lengths[0])
        .then_some(())
        .ok_or_else(|| "needs lists of one length".into())
}

impl Poster {
    pub fn var(&mut self, value: &Value) -> Posted<Var> {
        match value {
            Value::Variable(place) => Ok(self.variables[*place]),
            Value::Integer(value) => Ok(self.builder.constant(*value)),
            _ => needs("a variable or a number"),
        }
    }

    pub fn vars(&mut self, value: &Value) -> Posted<Vec<Var>> {
        items(value)?.iter().map(|it| self.var(it)).collect()
    }

    pub fn each<const N: usize>(&mut self, values: [&Value; N]) -> Posted<[Var; N]> {
        let mut variables = [0; N];
        for (var, value) in variables.iter_mut().zip(values) {
            *var = self.var(value)?;
        }
        Ok(variables)
    }

    pub fn literal(&mut self, value: &Value) -> Posted<Literal> {
        let var = self.var(value)?;
        let (min, max) = self.builder.store.bounds(var);
        if min >= 0 && max <= 1 { Ok(Literal::of(var)) } else { needs("a Boolean") }
    }

    pub fn literals(&mut self, value: &Value) -> Posted<Vec<Literal>> {
        items(value)?.iter().map(|it| self.literal(it)).collect()
    }
}
