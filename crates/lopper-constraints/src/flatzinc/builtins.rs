//! The constraints that every FlatZinc solver has. Each that is a test may be required, reified or implied.

use super::poster::{Posted, Poster, integer, integers, require_alike, set};
use super::syntax::{Call, Constraint, Value};
use crate::propagators::Comparison;
use crate::store::{Literal, Var};

/// Something that is true or false.
enum Test {
    Linear(Vec<(i64, Var)>, Comparison, i64),
    Any(Vec<Literal>),
    NoneOf(Vec<Literal>),
    Odd(Vec<Literal>),
    Member(Var, crate::propagators::Ranges),
}

/// These take their truth as a last argument, with no `_reif` in their names.
const ALWAYS_REIFIED: [&str; 4] = ["array_bool_and", "array_bool_or", "bool_and", "bool_or"];

fn negated(literals: Vec<Literal>) -> Vec<Literal> {
    literals.into_iter().map(|it| !it).collect()
}

fn compared(sign: &str, mut terms: Vec<(i64, Var)>, bound: i64) -> Option<Test> {
    let (comparison, factor, gap) = match sign {
        "eq" => (Comparison::Equal, 1, 0),
        "ne" => (Comparison::Unequal, 1, 0),
        "le" => (Comparison::AtMost, 1, 0),
        "lt" => (Comparison::AtMost, 1, 1),
        "ge" => (Comparison::AtMost, -1, 0),
        "gt" => (Comparison::AtMost, -1, 1),
        _ => return None,
    };
    terms.iter_mut().for_each(|term| term.0 *= factor);
    Some(Test::Linear(terms, comparison, factor * bound - gap))
}

impl Poster {
    fn test(&mut self, name: &str, arguments: &[Value]) -> Posted<Option<Test>> {
        let (family, sign) = name.rsplit_once('_').unwrap_or_default();
        Ok(Some(match (family, sign, arguments) {
            ("int", _, [a, b]) => {
                return Ok(compared(sign, vec![(1, self.var(a)?), (-1, self.var(b)?)], 0));
            }
            ("int_lin" | "bool_lin", _, [times, variables, bound]) => {
                let (times, variables) = (integers(times)?, self.vars(variables)?);
                require_alike(&[times.len(), variables.len()])?;
                let mut terms = Vec::from_iter(times.into_iter().zip(variables));
                let bound = integer(bound)
                    .or_else(|_| self.var(bound).map(|var| terms.push((-1, var))).map(|()| 0))?;
                return Ok(compared(sign, terms, bound));
            }
            ("set", "in", [var, members]) => Test::Member(self.var(var)?, set(members)?.clone()),
            ("bool", "clause", [positive, negative]) => {
                Test::Any([self.literals(positive)?, negated(self.literals(negative)?)].concat())
            }
            ("array_bool", "or", [all]) => Test::Any(self.literals(all)?),
            ("array_bool", "and", [all]) => Test::NoneOf(negated(self.literals(all)?)),
            ("array_bool", "xor", [all]) => Test::Odd(self.literals(all)?),
            ("bool", _, [a, b]) => {
                let (a, b) = (self.literal(a)?, self.literal(b)?);
                match sign {
                    "or" => Test::Any(vec![a, b]),
                    "le" => Test::Any(vec![!a, b]),
                    "ge" => Test::Any(vec![a, !b]),
                    "and" => Test::NoneOf(vec![!a, !b]),
                    "lt" => Test::NoneOf(vec![a, !b]),
                    "gt" => Test::NoneOf(vec![!a, b]),
                    "eq" => Test::Odd(vec![a, !b]),
                    "ne" | "not" | "xor" => Test::Odd(vec![a, b]),
                    _ => return Ok(None),
                }
            }
            _ => return Ok(None),
        }))
    }

    /// If `truth` is true, the test holds. With `is_reified`, the reverse is so too.
    fn post_test(&mut self, test: Test, truth: Literal, is_reified: bool) {
        let builder = &mut self.builder;
        match (test, is_reified) {
            (Test::Linear(terms, comparison, bound), true) => {
                builder.reify_linear(truth, &terms, comparison, bound)
            }
            (Test::Linear(terms, comparison, bound), false) => {
                builder.linear(truth, &terms, comparison, bound)
            }
            (Test::Any(literals), true) => builder.reify_any(truth, &literals),
            (Test::Any(literals), false) => builder.imply_any(truth, &literals),
            (Test::NoneOf(literals), true) => builder.reify_any(!truth, &literals),
            (Test::NoneOf(literals), false) => builder.imply_none(truth, &literals),
            (Test::Member(var, set), _) => {
                builder.member(truth, var, &set);
                if is_reified {
                    builder.member(!truth, var, &set.complement());
                }
            }
            (Test::Odd(literals), false) if literals.len() == 2 => {
                builder.imply_any(truth, &literals);
                builder.imply_any(truth, &negated(literals));
            }
            (Test::Odd(literals), _) => {
                let is_odd = if is_reified { truth } else { builder.new_literal() };
                builder.imply(truth, is_odd);
                builder.odd(&[&literals[..], &[!is_odd]].concat());
            }
        }
    }

    /// An equation of three variables that asks for domain consistency becomes a grid or a table.
    fn tabulates(&mut self, test: &Test) -> bool {
        let Test::Linear(terms, Comparison::Equal, bound) = test else { return false };
        let Ok(mut terms) = <[(i64, Var); 3]>::try_from(&terms[..]) else { return false };
        if self.builder.grid(terms, *bound) {
            return true;
        }
        terms.sort_by_key(|it| self.builder.store.size(it.1));
        let [a, b, c] = terms.map(|it| i128::from(it.0));
        let third = |pair: &[i64]| {
            let rest = i128::from(*bound) - a * i128::from(pair[0]) - b * i128::from(pair[1]);
            (rest % c == 0).then(|| i64::try_from(rest / c).ok()).flatten()
        };
        c != 0 && self.builder.tabulate(&[terms[0].1, terms[1].1], terms[2].1, &third)
    }

    /// It returns whether there is such a function.
    fn post_function(&mut self, name: &str, arguments: &[Value]) -> Posted<bool> {
        match (name, arguments) {
            ("bool2int", [a, b]) => {
                let terms = [(1, self.literal(a)?.0.var()), (-1, self.var(b)?)];
                self.builder.require_linear(&terms, Comparison::Equal, 0);
            }
            ("int_abs", [a, b]) => {
                let [a, b] = self.each([a, b])?;
                self.builder.abs(a, b);
            }
            ("array_int_maximum" | "array_int_minimum", [result, items]) => {
                let (result, items) = (self.var(result)?, self.vars(items)?);
                self.builder.extreme(name.ends_with("maximum"), &items, result);
            }
            (
                "array_int_element"
                | "array_bool_element"
                | "array_var_int_element"
                | "array_var_bool_element",
                [index, items, result],
            ) => {
                self.post_element(index, 1, items, result)?;
            }
            (_, [a, b, c]) if name.starts_with("int_") => {
                let [a, b, c] = self.each([a, b, c])?;
                match &name["int_".len()..] {
                    "plus" => self.builder.require_linear(
                        &[(1, a), (1, b), (-1, c)],
                        Comparison::Equal,
                        0,
                    ),
                    "times" => self.builder.product(a, b, c),
                    "div" => self.builder.divide(a, b, Some(c), None),
                    "mod" => self.builder.divide(a, b, None, Some(c)),
                    "pow" | "pow_fixed" => self.builder.power(a, b, c),
                    "max" | "min" => self.builder.extreme(name == "int_max", &[a, b], c),
                    _ => return Ok(false),
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn post_element(
        &mut self,
        index: &Value,
        first: i64,
        items: &Value,
        result: &Value,
    ) -> Posted {
        let [index, result] = self.each([index, result])?;
        match integers(items) {
            Ok(values) => self.builder.lookup(index, first, &values, result),
            Err(_) => {
                self.vars(items).map(|items| self.builder.element(index, first, &items, result))?
            }
        }
        Ok(())
    }

    pub fn post(
        &mut self,
        Constraint { call: Call { name, arguments }, wants_domains, .. }: &Constraint,
    ) -> Posted {
        let is_reified =
            ALWAYS_REIFIED.contains(name) || *name == "bool_xor" && arguments.len() == 3;
        let stem = name.strip_suffix("_reif").or(is_reified.then_some(*name)).map(|it| (it, true));
        if let Some(((stem, is_reified), (truth, rest))) =
            stem.or(name.strip_suffix("_imp").map(|it| (it, false))).zip(arguments.split_last())
        {
            if let Some(test) = self.test(stem, rest)? {
                return self.literal(truth).map(|truth| self.post_test(test, truth, is_reified));
            }
        } else if let Some(test) = self.test(name, arguments)? {
            if !(*wants_domains && self.tabulates(&test)) {
                let truth = self.builder.truth();
                self.post_test(test, truth, false);
            }
            return Ok(());
        } else if self.post_function(name, arguments)? || self.post_global(name, arguments)? {
            return Ok(());
        }
        let arguments = lopper_model::text::counted(arguments.len(), "argument");
        Err(format!(
            "with {arguments} is no constraint that lopper knows; flatten the model with its library, which lopper minizinc DIR writes"
        ))
    }
}
