//! Turns the constraints of a text into propagators. Each part of an expression gets a variable of its own.

use crate::constraint::{Relation, scope};
use crate::csp::Csp;
use crate::expression::Expression::{self, *};
use crate::network::Builder;
use crate::plan::Compiled;
use crate::propagators::Comparison;
use crate::store::{Atom, Cause, Literal, Side, Sign, Var};

/// The most formulas of two variables that become tables. A table keeps its arc consistent, but takes time to make.
const MOST_TABULATED: usize = 5000;

struct Compiler {
    builder: Builder,
    tabulated: usize,
}

/// Weighted variables, and a constant.
type Linear = (Vec<(i64, Var)>, i64);

/// A comparison of something with 0.
fn comparison(formula: &Expression) -> Option<(&Expression, Comparison)> {
    match formula {
        IsZero(part) => Some((part, Comparison::Equal)),
        IsAtMostZero(part) => Some((part, Comparison::AtMost)),
        Not(part) => comparison(part)
            .filter(|it| it.1 == Comparison::Equal)
            .map(|it| (it.0, Comparison::Unequal)),
        _ => None,
    }
}

fn is_linear(expression: &Expression) -> bool {
    matches!(expression, Variable(_))
        || matches!(expression, Sum(terms, _) if terms.iter().all(|it| is_linear(&it.1)))
}

/// The `x` and the `c` of `abs(x) - c`, however that is signed.
fn distance(expression: &Expression) -> Option<(&Expression, i64)> {
    let Sum(terms, constant) = expression else { return None };
    let [(sign @ (1 | -1), Abs(part))] = &terms[..] else { return None };
    Some((part, -sign * constant))
}

impl Compiler {
    fn linear(&mut self, expression: &Expression) -> Linear {
        match expression {
            Sum(terms, constant) => {
                (terms.iter().map(|it| (it.0, self.variable(&it.1))).collect(), *constant)
            }
            _ => (vec![(1, self.variable(expression))], 0),
        }
    }

    /// A variable and an offset that add up to an expression.
    fn offset(&mut self, expression: &Expression) -> (Var, i64) {
        expression.as_offset().unwrap_or_else(|| (self.variable(expression), 0))
    }

    fn variables(&mut self, expressions: &[Expression]) -> Vec<Var> {
        expressions.iter().map(|it| self.variable(it)).collect()
    }

    fn variable(&mut self, expression: &Expression) -> Var {
        match expression {
            Variable(var) => return *var,
            Constant(value) => return self.builder.constant(*value),
            IsZero(_) | IsAtMostZero(_) | Not(_) => {
                let (literal, own) = (self.literal(expression), self.builder.new_literal());
                if literal.0.sign() == 0 {
                    return literal.0.var();
                }
                self.builder.equivalent(own, literal);
                return own.0.var();
            }
            _ => {}
        }
        let (min, max) = expression.bounds(&self.builder.store);
        let result = self.builder.store.add(min, max);
        match expression {
            Product(pair) => {
                let factors = self.variables(&pair[..]);
                self.builder.product(factors[0], factors[1], result);
            }
            Quotient(pair) => self.divide(pair, Some(result), None),
            Remainder(pair) => self.divide(pair, None, Some(result)),
            Abs(part) => {
                let part = self.variable(part);
                self.builder.abs(part, result);
            }
            Min(items) | Max(items) => {
                let items = self.variables(items);
                self.builder.extreme(matches!(expression, Max(_)), &items, result);
            }
            Element(place, items) => {
                let ((low, high), last) =
                    (place.bounds(&self.builder.store), items.len() as i64 - 1);
                let (index, offset) = match low < 0 || high > last {
                    true => self.offset(&Min(vec![
                        Max(vec![(**place).clone(), Constant(0)]),
                        Constant(last),
                    ])),
                    false => self.offset(place),
                };
                let items = self.variables(items);
                self.builder.element(index, -offset, &items, result);
            }
            _ => {
                let (terms, constant) = self.linear(expression);
                self.builder.require_linear(
                    &[&terms[..], &[(-1, result)]].concat(),
                    Comparison::Equal,
                    -constant,
                );
            }
        }
        result
    }

    /// In place of a division by 0, it divides 0 by 1.
    fn divide(&mut self, pair: &[Expression; 2], quotient: Option<Var>, remainder: Option<Var>) {
        let (mut dividend, mut divisor) = (self.variable(&pair[0]), self.variable(&pair[1]));
        if self.builder.store.has(divisor, 0) {
            let is_zero = IsZero(Box::new(Variable(divisor)));
            dividend = self
                .variable(&Product(Box::new([Variable(dividend), Not(Box::new(is_zero.clone()))])));
            divisor = self.variable(&Sum(vec![(1, Variable(divisor)), (1, is_zero)], 0));
        }
        self.builder.divide(dividend, divisor, quotient, remainder);
    }

    fn literals(&mut self, formulas: &[Expression]) -> Vec<Literal> {
        formulas.iter().map(|it| self.literal(it)).collect()
    }

    fn literal(&mut self, formula: &Expression) -> Literal {
        match (formula, comparison(formula)) {
            (Not(part), _) => !self.literal(part),
            (Min(parts) | Max(parts), _) => {
                let (truth, is_all) = (self.builder.new_literal(), matches!(formula, Min(_)));
                let signed = |it: Literal| if is_all { !it } else { it };
                let parts = Vec::from_iter(self.literals(parts).into_iter().map(signed));
                self.builder.reify_any(signed(truth), &parts);
                truth
            }
            (_, Some((part, comparison))) => {
                let (terms, constant) = self.linear(part);
                if let (&[(sign @ (1 | -1), var)], Comparison::Equal) = (&terms[..], comparison) {
                    return self.builder.literal(Atom::new(var, Sign::Equal, -sign * constant));
                }
                let truth = self.builder.new_literal();
                self.builder.reify_linear(truth, &terms, comparison, -constant);
                truth
            }
            _ => Literal::of(self.variable(formula)),
        }
    }

    fn tabulate(&mut self, formula: &Expression) -> bool {
        let scope = scope([formula]);
        if scope.len() > 2 || self.tabulated == MOST_TABULATED {
            return false;
        }
        let holds = |row: &[i64]| {
            (formula.value(&|var| row[usize::from(var != scope[0])]) == 1).then_some(1)
        };
        let truth = self.builder.constant(1);
        let is_done = self.builder.tabulate(&scope, truth, &holds);
        self.tabulated += usize::from(is_done);
        is_done
    }

    /// Two orders that exclude each other need only one literal. It returns whether the parts are such.
    fn require_either(&mut self, parts: &[Expression]) -> bool {
        let [IsAtMostZero(a), IsAtMostZero(b)] = parts else { return false };
        if !(is_linear(a) && is_linear(b)) {
            return false;
        }
        let ((mut terms, gap), (others, other_gap)) = (self.linear(a), self.linear(b));
        let mut opposite = Vec::from_iter(others.iter().map(|it| (-it.0, it.1)));
        terms.sort_unstable();
        opposite.sort_unstable();
        let excludes = terms == opposite && gap + other_gap > 0;
        if excludes {
            let first = self.builder.new_literal();
            self.builder.linear(first, &terms, Comparison::AtMost, -gap);
            self.builder.linear(!first, &others, Comparison::AtMost, -other_gap);
            self.builder.pairs.push([first, !first]);
        }
        excludes
    }

    fn require(&mut self, formula: &Expression) {
        let compared = comparison(formula);
        if let Some((part, distance)) =
            compared.filter(|it| it.1 == Comparison::Unequal).and_then(|it| distance(it.0))
        {
            let (terms, constant) = self.linear(part);
            for value in [distance, -distance].into_iter().filter(|_| distance >= 0) {
                self.builder.require_linear(&terms, Comparison::Unequal, value - constant);
            }
            return;
        }
        let is_ordering = |it: &Expression| matches!(it, IsAtMostZero(part) if is_linear(part));
        let is_plain = compared.is_some_and(|it| is_linear(it.0))
            || matches!(formula, Max(parts) if parts.iter().all(is_ordering));
        match (formula, compared) {
            _ if !is_plain && self.tabulate(formula) => {}
            (_, Some((part, comparison))) => {
                let (terms, constant) = self.linear(part);
                self.builder.require_linear(&terms, comparison, -constant);
            }
            (Max(parts), _) if self.require_either(parts) => {}
            (Max(parts), _) => {
                let literals = self.literals(parts);
                self.builder.clause(literals);
            }
            _ => {
                let literal = self.literal(formula);
                self.builder.require(literal);
            }
        }
    }
}

/// The model with only some of its constraints, and with its objective if `optimises`.
pub(crate) fn compile(
    csp: &Csp,
    constraints: impl IntoIterator<Item = usize>,
    optimises: bool,
) -> Compiled {
    let mut compiler = Compiler { builder: Builder::new(csp.domains.clone()), tabulated: 0 };
    for constraint in constraints {
        compiler.builder.store.cause = Cause::of(constraint);
        match &csp.relations[constraint] {
            Relation::Formula(formula) => compiler.require(formula),
            Relation::Table(variables, cells) => compiler.builder.table(variables, cells),
            Relation::AllDifferent(terms) => {
                let terms = Vec::from_iter(terms.iter().map(|it| compiler.offset(it)));
                compiler.builder.all_different(&terms);
            }
        }
    }
    compiler.builder.store.cause = Cause::CEILING;
    let (mut cost, mut hints) = (None, Vec::new());
    if let Some(objective) = csp.objective.as_ref().filter(|_| optimises) {
        let (terms, constant) = compiler.linear(&objective.cost);
        let gains = terms.iter().filter(|it| it.0 < 0);
        hints.extend(gains.map(|it| (it.1, compiler.builder.store.max(it.1))));
        cost = Some(match terms[..] {
            [(sign @ (1 | -1), var)] if constant == 0 => Side::of(var).negated_if(sign < 0),
            _ => {
                let terms = terms.into_iter().map(|(times, var)| (times, Variable(var)));
                Side::of(compiler.variable(&Sum(terms.collect(), constant)))
            }
        });
    }
    let (phases, asks_for_restarts, hidden, is_loose) = Default::default();
    let (built, own) = (compiler.builder.finish(), csp.shown.clone());
    Compiled { built, cost, phases, asks_for_restarts, hints, own, hidden, is_loose }
}
