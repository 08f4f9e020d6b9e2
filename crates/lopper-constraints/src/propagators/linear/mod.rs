//! Weighted sums that are compared with a number, perhaps only if a condition holds.

mod sum;
mod unequal;

use crate::network::{Builder, Precedence, Priority, Propagator, Wake};
use crate::store::{Atom, LARGEST, Literal, Side, Var};
use sum::{LongSum, Sum, Term};
use unequal::Unequal;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    AtMost,
    Equal,
    Unequal,
}

fn greatest_common_divisor(a: i128, b: i128) -> i128 {
    if b == 0 || a == 1 { a } else { greatest_common_divisor(b, a % b) }
}

impl Builder {
    /// The terms that are open, each variable once and with a coefficient above 0; and the sum of the others.
    fn open_terms(&self, terms: &[(i64, Var)]) -> (Vec<Term<i128>>, i128) {
        let (mut sorted, mut open, mut fixed) = (terms.to_vec(), Vec::new(), 0i128);
        sorted.sort_unstable_by_key(|it| it.1);
        for run in sorted.chunk_by(|a, b| a.1 == b.1) {
            let (times, var) = (run.iter().map(|it| i128::from(it.0)).sum::<i128>(), run[0].1);
            match self.store.value(var) {
                Some(value) => fixed = fixed.saturating_add(times.saturating_mul(value.into())),
                None if times == 0 => {}
                None => open
                    .push(Term { times: times.abs(), side: Side::of(var).negated_if(times < 0) }),
            }
        }
        (open, fixed)
    }

    /// If `condition` is true, the sum of the terms compares so with `bound`.
    pub fn linear(
        &mut self,
        condition: Literal,
        terms: &[(i64, Var)],
        comparison: Comparison,
        bound: i64,
    ) {
        let extent =
            |var: Var| i128::from(self.store.min(var).abs().max(self.store.max(var).abs()));
        let weights = terms.iter().map(|&(times, var)| i128::from(times).abs() * extent(var));
        let magnitude = weights.fold(i128::from(bound).abs(), i128::saturating_add);
        self.overflows |= magnitude > 1 << 125;
        if self.overflows || self.store.is_false(condition) {
            return;
        }
        let (mut terms, fixed) = self.open_terms(terms);
        let divisor = terms.iter().map(|it| it.times).reduce(greatest_common_divisor).unwrap_or(1);
        terms.iter_mut().for_each(|it| it.times /= divisor);
        let rest = i128::from(bound) - fixed;
        let (bound, divides) = (rest.div_euclid(divisor), rest % divisor == 0);
        let reach = |bound: fn(&crate::store::Store, Side) -> i64| {
            terms.iter().map(|it| it.times * i128::from(bound(&self.store, it.side))).sum::<i128>()
        };
        let (least, most) = (reach(crate::store::Store::lower), reach(crate::store::Store::upper));
        let can_equal = divides && (least..=most).contains(&bound);
        let (can_hold, can_fail) = match comparison {
            Comparison::AtMost => (least <= bound, bound < most),
            Comparison::Equal => (can_equal, !can_equal || least < most),
            Comparison::Unequal => (!can_equal || least < most, can_equal),
        };
        if !can_hold {
            self.require(!condition);
        } else if can_fail && !self.add_special(condition, &terms, comparison, bound) {
            self.add_general(
                condition,
                terms,
                comparison,
                bound,
                magnitude <= (4 * LARGEST).into(),
            );
        }
    }

    /// Adds a comparison of one variable or two, if there is something quicker for it than a sum.
    fn add_special(
        &mut self,
        condition: Literal,
        terms: &[Term<i128>],
        comparison: Comparison,
        bound: i128,
    ) -> bool {
        let (bound, is_certain) = (bound as i64, self.store.is_true(condition));
        match (terms, comparison) {
            ([term], Comparison::AtMost) => {
                self.imply(condition, Atom::at_least(-term.side, -bound))
            }
            ([term], _) => {
                let is_equal = Atom::equal(term.side.var(), [bound, -bound][term.side.sign()]);
                self.imply(
                    condition,
                    if comparison == Comparison::Equal { is_equal } else { !is_equal },
                );
            }
            (&[Term { times: 1, side: a }, Term { times: 1, side: b }], _) => {
                let (positive, negative) = if a.sign() == 0 { (a, b) } else { (b, a) };
                let (before, after, is_difference) =
                    (positive.var(), negative.var(), a.sign() != b.sign());
                match comparison {
                    Comparison::Equal => self.equal(condition, a, -b, bound),
                    Comparison::Unequal if is_difference && is_certain => {
                        self.differ(before, after, bound)
                    }
                    Comparison::AtMost if is_difference && !is_certain => {
                        self.precedences.push(Precedence {
                            literal: condition,
                            before,
                            gap: -bound,
                            after,
                            cause: self.store.cause,
                        });
                        return false;
                    }
                    _ => return false,
                }
            }
            _ => return false,
        }
        true
    }

    fn add_general(
        &mut self,
        condition: Literal,
        terms: Vec<Term<i128>>,
        comparison: Comparison,
        bound: i128,
        is_small: bool,
    ) {
        let wake = |term: &Term<i128>| match comparison {
            Comparison::AtMost => Wake::Lower(term.side),
            Comparison::Equal => Wake::Bounds(term.side.var()),
            Comparison::Unequal => Wake::Fixed(term.side.var()),
        };
        let wakes = Vec::from_iter(terms.iter().map(wake).chain([Wake::if_true(condition)]));
        let priority = if terms.len() <= 3 { Priority::Constant } else { Priority::Linear };
        let propagator = match comparison {
            Comparison::AtMost => self.sum::<false>(condition, terms, bound, is_small),
            Comparison::Equal => self.sum::<true>(condition, terms, bound, is_small),
            Comparison::Unequal => Box::new(Unequal { condition, terms: terms.into(), bound }),
        };
        self.add_boxed(propagator, priority, &mut wakes.into_iter());
    }

    fn sum<const IS_EXACT: bool>(
        &mut self,
        condition: Literal,
        terms: Vec<Term<i128>>,
        bound: i128,
        is_small: bool,
    ) -> Box<dyn Propagator> {
        if !is_small {
            return Box::new(Sum::<_, _, IS_EXACT> { condition, terms, bound });
        }
        let small = |it: &Term<i128>| Term { times: it.times as i64, side: it.side };
        let (terms, bound) = (Vec::from_iter(terms.iter().map(small)), bound as i64);
        match terms[..] {
            [a, b] => Box::new(Sum::<_, _, IS_EXACT> { condition, terms: [a, b], bound }),
            [a, b, c] => Box::new(Sum::<_, _, IS_EXACT> { condition, terms: [a, b, c], bound }),
            _ if terms.len() < 8 => Box::new(Sum::<_, _, IS_EXACT> { condition, terms, bound }),
            _ => Box::new(LongSum::<IS_EXACT>::new(&mut self.store, condition, terms, bound)),
        }
    }

    pub fn require_linear(&mut self, terms: &[(i64, Var)], comparison: Comparison, bound: i64) {
        let truth = self.truth();
        self.linear(truth, terms, comparison, bound);
    }

    /// `truth` is true just when the comparison holds.
    pub fn reify_linear(
        &mut self,
        truth: Literal,
        terms: &[(i64, Var)],
        comparison: Comparison,
        bound: i64,
    ) {
        self.linear(truth, terms, comparison, bound);
        match comparison {
            Comparison::Equal => self.linear(!truth, terms, Comparison::Unequal, bound),
            Comparison::Unequal => self.linear(!truth, terms, Comparison::Equal, bound),
            Comparison::AtMost => {
                let negated = Vec::from_iter(terms.iter().map(|&(times, var)| (-times, var)));
                self.linear(!truth, &negated, comparison, -bound - 1);
            }
        }
    }
}
