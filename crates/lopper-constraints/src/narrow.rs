//! Pushes bounds on an expression down to its variables.
//!
//! This is the HC4 method of Benhamou, Goualard, Granvilliers and Puget (1999), on whole numbers.

use crate::expression::Expression::{self, *};
use crate::expression::{LARGEST, hull, place_within, scaled};
use crate::store::{Narrowed, Store, Wipeout};

fn floor(dividend: i64, divisor: i64) -> i64 {
    (dividend * divisor.signum()).div_euclid(divisor.abs())
}

fn ceiling(dividend: i64, divisor: i64) -> i64 {
    -floor(-dividend, divisor)
}

/// The bounds on a number that, times `coefficient`, lies from `low` to `high`.
fn unscaled(coefficient: i64, low: i64, high: i64) -> (i64, i64) {
    match coefficient {
        1 => (low, high),
        -1 => (-high, -low),
        2.. => (ceiling(low, coefficient), floor(high, coefficient)),
        _ => (ceiling(high, coefficient), floor(low, coefficient)),
    }
}

/// The one item that passes a test, if there is just one.
fn only<T>(items: &[T], test: impl Fn(&T) -> bool) -> Option<&T> {
    let mut passing = items.iter().filter(|item| test(item));
    passing.next().filter(|_| passing.next().is_none())
}

impl Expression {
    /// Removes values with which it cannot lie from `low` to `high`.
    pub fn narrow(&self, (low, high): (i64, i64), store: &mut Store) -> Narrowed {
        let (min, max) = self.bounds(store);
        let (low, high) = (low.max(min), high.min(max));
        match self {
            _ if (low, high) == (min, max) => Ok(()),
            Variable(var) => store.restrict(*var, low, high),
            _ if low > high => Err(Wipeout(None)),
            Constant(_) | Remainder(_) => Ok(()),
            Sum(terms, _) => terms.iter().try_for_each(|(times, term)| {
                let (least, most) = scaled(*times, term.bounds(store));
                let (from, to) = (low - (max - most), high - (min - least));
                let is_cut = least < from || to < most;
                if is_cut { term.narrow(unscaled(*times, from, to), store) } else { Ok(()) }
            }),
            Product(pair) => [0, 1].into_iter().try_for_each(|side| {
                if low > 0 || high < 0 {
                    pair[1 - side].exclude(0, store)?;
                }
                let (a, b) = pair[1 - side].bounds(store);
                if (a..=b).contains(&0) {
                    return Ok(());
                }
                let corners = [(low, a), (low, b), (high, a), (high, b)];
                let from = hull(corners.map(|(product, by)| ceiling(product, by))).0;
                let to = hull(corners.map(|(product, by)| floor(product, by))).1;
                pair[side].narrow((from, to), store)
            }),
            Quotient(pair) => match pair[1].bounds(store) {
                (by @ 1.., most) if by == most => {
                    let from = low * by - if low > 0 { 0 } else { by - 1 };
                    let to = high * by + if high < 0 { 0 } else { by - 1 };
                    pair[0].narrow((from, to), store)
                }
                _ => Ok(()),
            },
            Abs(part) => {
                let (least, most) = part.bounds(store);
                let from = if least > -low { low } else { -high };
                let to = if most < low { -low } else { high };
                part.narrow((from, to), store)
            }
            Min(items) => {
                items.iter().try_for_each(|item| item.narrow((low, LARGEST), store))?;
                let least = only(items, |item| item.bounds(store).0 <= high);
                least.map_or(Ok(()), |item| item.narrow((low, high), store))
            }
            Max(items) => {
                items.iter().try_for_each(|item| item.narrow((-LARGEST, high), store))?;
                let greatest = only(items, |item| item.bounds(store).1 >= low);
                greatest.map_or(Ok(()), |item| item.narrow((low, high), store))
            }
            Element(index, items) => {
                for (place, item) in (0..).zip(items) {
                    let (least, most) = item.bounds(store);
                    if most < low || high < least {
                        index.exclude(place, store)?;
                    }
                }
                match <[i64; 2]>::from(index.bounds(store)).map(|it| place_within(it, items)) {
                    [first, last] if first == last => items[first].narrow((low, high), store),
                    _ => Ok(()),
                }
            }
            IsZero(part) if low == 1 => part.narrow((0, 0), store),
            IsZero(part) => part.exclude(0, store),
            IsAtMostZero(part) if low == 1 => part.narrow((-LARGEST, 0), store),
            IsAtMostZero(part) => part.narrow((1, LARGEST), store),
            Not(part) => part.narrow((1 - high, 1 - low), store),
        }
    }

    /// Removes values with which it must equal `value`.
    fn exclude(&self, value: i64, store: &mut Store) -> Narrowed {
        let (min, max) = self.bounds(store);
        let is_open = |(_, term): &(i64, Self)| {
            let (low, high) = term.bounds(store);
            low < high
        };
        match self {
            _ if value < min || max < value => Ok(()),
            Variable(var) => store.remove(*var, value),
            _ if value == min => self.narrow((min + 1, max), store),
            _ if value == max => self.narrow((min, max - 1), store),
            Abs(part) => [value, -value].into_iter().try_for_each(|it| part.exclude(it, store)),
            Sum(terms, _) => {
                let Some((times, term)) = only(terms, is_open) else { return Ok(()) };
                let own = value - (min - scaled(*times, term.bounds(store)).0);
                if own % times == 0 { term.exclude(own / times, store) } else { Ok(()) }
            }
            _ => Ok(()),
        }
    }
}
