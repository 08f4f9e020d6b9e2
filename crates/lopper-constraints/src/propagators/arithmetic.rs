//! Products, quotients, powers and absolute values, by their bounds.

use super::linear::Comparison;
use crate::network::{Builder, Outcome, Priority, Propagated, Propagator, Wake};
use crate::store::{Atom, LARGEST, Narrowed, Side, Sign, Store, Var, Wipeout, hull};

/// A product, or a number that lies past every bound if it is too large.
#[inline(always)]
fn times(a: i64, b: i64) -> i64 {
    a.saturating_mul(b).clamp(-2 * LARGEST, 2 * LARGEST)
}

fn floor(dividend: i64, divisor: i64) -> i64 {
    (dividend * divisor.signum()).div_euclid(divisor.abs())
}

fn ceiling(dividend: i64, divisor: i64) -> i64 {
    -floor(-dividend, divisor)
}

fn extent(var: Var, store: &Store) -> i64 {
    store.max(var).max(-store.min(var))
}

struct Product {
    factors: [Var; 2],
    result: Var,
}

impl Product {
    /// Narrows one factor by the result and the other.
    #[inline(always)]
    fn divide(&self, factor: Var, other: Var, store: &mut Store) -> Narrowed {
        let ((low, high), (a, b), (min, max)) =
            (store.bounds(self.result), store.bounds(other), store.bounds(factor));
        if a >= 0 && min >= 0 {
            // Most products are like this, and a division is slow, so each is made only if it will narrow.
            if b > 0 && times(min, b) < low {
                store.set_lower(Side::of(factor), (low + b - 1) / b)?;
            }
            if a > 0 && times(max, a) > high {
                store.set_upper(Side::of(factor), high / a)?;
            }
            return Ok(());
        } else if store.has(self.result, 0) && store.has(other, 0) {
            return Ok(());
        }
        let divisors = [a, b, -1, 1].into_iter().filter(|it| *it != 0 && (a..=b).contains(it));
        let corners = divisors.flat_map(|by| [(low, by), (high, by)]);
        let from = corners.clone().map(|(product, by)| ceiling(product, by)).min();
        let to = corners.map(|(product, by)| floor(product, by)).max();
        let (from, to) = from.zip(to).ok_or(Wipeout::of(other))?;
        store.restrict(factor, from, to)
    }
}

impl Propagator for Product {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let [x, y] = self.factors;
        let ((a, b), (c, d)) = (store.bounds(x), store.bounds(y));
        let (low, high) = hull([times(a, c), times(a, d), times(b, c), times(b, d)]);
        store.restrict(self.result, low, high)?;
        if low == high {
            return Ok(Outcome::Entailed);
        }
        self.divide(x, y, store)?;
        self.divide(y, x, store)?;
        Ok(if (store.bounds(x), store.bounds(y)) == ((a, b), (c, d)) {
            Outcome::Fixpoint
        } else {
            Outcome::Unsettled
        })
    }
}

/// Its root is at least 0.
struct Square {
    root: Var,
    result: Var,
}

impl Propagator for Square {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let (min, max) = store.bounds(self.root);
        store.restrict(self.result, times(min, min), times(max, max))?;
        let (low, high) = store.bounds(self.result);
        store.restrict(
            self.root,
            if low == 0 { 0 } else { (low - 1).isqrt() + 1 },
            high.isqrt(),
        )?;
        Ok(Outcome::Unsettled)
    }
}

struct Abs {
    var: Var,
    result: Var,
}

impl Propagator for Abs {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let (min, max) = store.bounds(self.var);
        store.restrict(self.result, min.max(-max).max(0), max.max(-min))?;
        let (low, high) = store.bounds(self.result);
        store.restrict(
            self.var,
            if min > -low { low } else { -high },
            if max < low { -low } else { high },
        )?;
        Ok(if store.bounds(self.var) == (min, max) {
            Outcome::Fixpoint
        } else {
            Outcome::Unsettled
        })
    }
}

/// `base` to the power `exponent`. For an exponent below 0 it is `1 div` the power, which 0 does not have.
fn power(base: i64, exponent: i64) -> Option<i64> {
    match base {
        0 => (exponent >= 0).then_some((exponent == 0).into()),
        1 | -1 => Some(if exponent % 2 == 0 { 1 } else { base }),
        _ if exponent < 0 => Some(0),
        _ => base.checked_pow(exponent.try_into().ok()?),
    }
}

/// It waits until the base and the exponent are fixed.
struct Power([Var; 3]);

impl Propagator for Power {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let [base, exponent, result] = self.0;
        if let Some((base, exponent)) = store.value(base).zip(store.value(exponent)) {
            store.fix(result, power(base, exponent).ok_or(Wipeout::of(result))?)?;
        }
        Ok(Outcome::Unsettled)
    }
}

impl Builder {
    pub fn product(&mut self, a: Var, b: Var, result: Var) {
        match (self.store.value(a), self.store.value(b)) {
            (Some(times), _) => {
                self.require_linear(&[(times, b), (-1, result)], Comparison::Equal, 0)
            }
            (_, Some(_)) => self.product(b, a, result),
            _ if a == b => {
                let root = self.new_abs(a);
                self.add(
                    Square { root, result },
                    Priority::Constant,
                    [root, result].map(Wake::Bounds),
                );
            }
            _ => {
                let result = self.distinct(&[a, b, result])[2];
                self.add(
                    Product { factors: [a, b], result },
                    Priority::Constant,
                    [a, b, result].map(Wake::Bounds),
                );
            }
        }
    }

    pub fn new_product(&mut self, a: Var, b: Var) -> Var {
        let ((p, q), (r, s)) = (self.store.bounds(a), self.store.bounds(b));
        let (low, high) = hull([times(p, r), times(p, s), times(q, r), times(q, s)]);
        let result = self.store.add(low.clamp(-LARGEST, LARGEST), high.clamp(-LARGEST, LARGEST));
        self.product(a, b, result);
        result
    }

    pub fn abs(&mut self, var: Var, result: Var) {
        let result = self.distinct(&[var, result])[1];
        self.add(Abs { var, result }, Priority::Constant, [var, result].map(Wake::Bounds));
    }

    fn new_abs(&mut self, var: Var) -> Var {
        if self.store.min(var) >= 0 {
            return var;
        }
        let result = self.store.add(0, extent(var, &self.store));
        self.abs(var, result);
        result
    }

    /// The quotient, which is rounded towards 0, and the remainder. It makes whichever is not given.
    pub fn divide(
        &mut self,
        dividend: Var,
        divisor: Var,
        quotient: Option<Var>,
        remainder: Option<Var>,
    ) {
        self.require(Atom::new(divisor, Sign::Unequal, 0));
        let ((min, max), most) = (self.store.bounds(dividend), extent(dividend, &self.store));
        let least = if min >= 0 && self.store.min(divisor) >= 0 { 0 } else { -most };
        let quotient = quotient.unwrap_or_else(|| self.store.add(least, most));
        let remainder = remainder.unwrap_or_else(|| self.store.add(min.min(0), max.max(0)));
        for side in [Side::of, |var| -Side::of(var)] {
            self.imply(Atom::at_least(side(dividend), 0), Atom::at_least(side(remainder), 0));
        }
        let terms = [(1, self.new_abs(remainder)), (-1, self.new_abs(divisor))];
        self.require_linear(&terms, Comparison::AtMost, -1);
        let whole = self.store.value(divisor).map(|it| (it, quotient));
        let whole = whole.unwrap_or_else(|| (1, self.new_product(quotient, divisor)));
        self.require_linear(&[whole, (1, remainder), (-1, dividend)], Comparison::Equal, 0);
    }

    pub fn power(&mut self, base: Var, exponent: Var, result: Var) {
        match self.store.value(exponent) {
            Some(2) => self.product(base, base, result),
            Some(more @ 3..64) => {
                let lesser = (3..more)
                    .fold(self.new_product(base, base), |so_far, _| self.new_product(so_far, base));
                self.product(lesser, base, result);
            }
            _ if self.tabulate(&[base, exponent], result, &|it| power(it[0], it[1])) => {}
            _ => self.add(
                Power([base, exponent, result]),
                Priority::Constant,
                [base, exponent, result].map(Wake::Fixed),
            ),
        }
    }
}
