//! Arithmetic and logic over variables. True is 1 and false is 0, so "and" is a minimum, and "or" a maximum.

use crate::store::{Store, Var, hull};

/// Each has a value everywhere. Where the user's expression has none, a condition beside it says so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expression {
    Constant(i64),
    Variable(Var),
    /// Terms with their coefficients, none of which is 0, and a constant.
    Sum(Vec<(i64, Expression)>, i64),
    Product(Box<[Expression; 2]>),
    /// It rounds towards zero. For a divisor of 0 it is 0.
    Quotient(Box<[Expression; 2]>),
    /// It has the sign of the dividend. For a divisor of 0 it is 0.
    Remainder(Box<[Expression; 2]>),
    Abs(Box<Expression>),
    Min(Vec<Expression>),
    Max(Vec<Expression>),
    /// The item at a place that counts from 0. A place past either end stands for that end.
    Element(Box<Expression>, Vec<Expression>),
    IsZero(Box<Expression>),
    IsAtMostZero(Box<Expression>),
    Not(Box<Expression>),
}

use Expression::*;

fn place_within(index: i64, items: &[Expression]) -> usize {
    index.clamp(0, items.len() as i64 - 1) as usize
}

impl Expression {
    /// A sum with no sum among its terms, and with one term for each variable.
    pub fn sum(terms: impl IntoIterator<Item = (i64, Self)>, mut constant: i64) -> Self {
        let (mut variables, mut others) = (Vec::new(), Vec::new());
        let mut add = |coefficient: i64, term| match term {
            Variable(var) => variables.push((var, coefficient)),
            term => others.push((coefficient, term)),
        };
        for (coefficient, term) in terms.into_iter().filter(|it| it.0 != 0) {
            match term {
                Constant(value) => constant += coefficient * value,
                Sum(terms, own) => {
                    constant += coefficient * own;
                    terms.into_iter().for_each(|(inner, term)| add(coefficient * inner, term));
                }
                term => add(coefficient, term),
            }
        }
        variables.sort_unstable();
        let merged = |run: &[(Var, i64)]| (run.iter().map(|it| it.1).sum(), Variable(run[0].0));
        others.extend(variables.chunk_by(|a, b| a.0 == b.0).map(merged).filter(|it| it.0 != 0));
        match (&others[..], constant) {
            ([], _) => Constant(constant),
            ([(1, _)], 0) => others.swap_remove(0).1,
            _ => Sum(others, constant),
        }
    }

    /// The variable and the constant, if it is a variable plus a constant.
    pub fn as_offset(&self) -> Option<(Var, i64)> {
        match self {
            Variable(var) => Some((*var, 0)),
            Sum(terms, constant) => match terms[..] {
                [(1, Variable(var))] => Some((var, *constant)),
                _ => None,
            },
            _ => None,
        }
    }

    /// Visits the expressions that it is directly made of.
    pub fn for_each_part(&self, mut visit: impl FnMut(&Self)) {
        match self {
            Constant(_) | Variable(_) => {}
            Sum(terms, _) => terms.iter().for_each(|(_, term)| visit(term)),
            Product(pair) | Quotient(pair) | Remainder(pair) => pair.iter().for_each(visit),
            Abs(part) | IsZero(part) | IsAtMostZero(part) | Not(part) => visit(part),
            Min(items) | Max(items) => items.iter().for_each(visit),
            Element(index, items) => items.iter().chain([&**index]).for_each(visit),
        }
    }

    pub fn add_variables_to(&self, variables: &mut Vec<Var>) {
        match self {
            Variable(var) => variables.push(*var),
            _ => self.for_each_part(|part| part.add_variables_to(variables)),
        }
    }

    pub fn value(&self, of: &impl Fn(Var) -> i64) -> i64 {
        match self {
            Constant(value) => *value,
            Variable(var) => of(*var),
            Sum(terms, constant) => {
                terms.iter().map(|(times, term)| times * term.value(of)).sum::<i64>() + constant
            }
            Product(pair) => pair[0].value(of) * pair[1].value(of),
            Quotient(pair) => pair[0].value(of).checked_div(pair[1].value(of)).unwrap_or(0),
            Remainder(pair) => pair[0].value(of).checked_rem(pair[1].value(of)).unwrap_or(0),
            Abs(part) => part.value(of).abs(),
            Min(items) => hull(items.iter().map(|item| item.value(of))).0,
            Max(items) => hull(items.iter().map(|item| item.value(of))).1,
            Element(index, items) => items[place_within(index.value(of), items)].value(of),
            IsZero(part) => (part.value(of) == 0).into(),
            IsAtMostZero(part) => (part.value(of) <= 0).into(),
            Not(part) => 1 - part.value(of),
        }
    }

    /// Bounds on its value. They are exact once its variables are fixed.
    pub fn bounds(&self, store: &Store) -> (i64, i64) {
        let fold = |items: &[Self], pick: fn(i64, i64) -> i64| {
            let bounds = items.iter().map(|item| item.bounds(store));
            bounds.reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or_default()
        };
        match self {
            Constant(value) => (*value, *value),
            Variable(var) => store.bounds(*var),
            Sum(terms, constant) => {
                terms.iter().fold((*constant, *constant), |sum, (times, it)| {
                    let (low, high) =
                        hull(<[i64; 2]>::from(it.bounds(store)).map(|end| times * end));
                    (sum.0 + low, sum.1 + high)
                })
            }
            Product(pair) => {
                let ((a, b), (c, d)) = (pair[0].bounds(store), pair[1].bounds(store));
                hull([a * c, a * d, b * c, b * d])
            }
            Quotient(pair) => {
                let ((a, b), (c, d)) = (pair[0].bounds(store), pair[1].bounds(store));
                let divisors = [c, d, -1, 0, 1].into_iter().filter(|it| (c..=d).contains(it));
                hull(divisors.flat_map(|by| [a, b].map(|it| it.checked_div(by).unwrap_or(0))))
            }
            Remainder(pair) => match (pair[0].bounds(store), pair[1].bounds(store)) {
                ((a, b), (c, d)) if a == b && c == d => hull([a.checked_rem(c).unwrap_or(0)]),
                ((a, b), (c, d)) => {
                    let most = (c.abs().max(d.abs()) - 1).max(0);
                    (a.clamp(-most, 0), b.clamp(0, most))
                }
            },
            Abs(part) => {
                let (low, high) = part.bounds(store);
                (low.max(-high).max(0), high.max(-low))
            }
            Min(items) => fold(items, i64::min),
            Max(items) => fold(items, i64::max),
            Element(index, items) => {
                let (low, high) = index.bounds(store);
                let items = &items[place_within(low, items)..=place_within(high, items)];
                hull(items.iter().flat_map(|item| <[i64; 2]>::from(item.bounds(store))))
            }
            IsZero(part) => {
                let (low, high) = part.bounds(store);
                (((low, high) == (0, 0)).into(), (low..=high).contains(&0).into())
            }
            IsAtMostZero(part) => {
                let (low, high) = part.bounds(store);
                ((high <= 0).into(), (low <= 0).into())
            }
            Not(part) => {
                let (low, high) = part.bounds(store);
                (1 - high, 1 - low)
            }
        }
    }
}
