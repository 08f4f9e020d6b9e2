//! Narrows the bounds of the terms of a sum that is at most a number or, with `IS_EXACT`, equal to it.

use crate::network::{Open, Outcome, Propagated, Propagator};
use crate::store::{Literal, Side, Store, Wipeout};
use std::ops::{Add, Div, Mul, Sub};

/// `i64`, or `i128` for a sum that could overflow that.
pub(super) trait Number:
    Copy
    + Ord
    + Send
    + Sync
    + From<i64>
    + Into<i128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
}
impl Number for i64 {}
impl Number for i128 {}

/// A side, times a number above 0.
#[derive(Clone, Copy)]
pub(super) struct Term<N> {
    pub times: N,
    pub side: Side,
}

/// How far the least sum lies below the bound, and how far the greatest lies above it.
#[derive(Clone, Copy)]
struct Room<N> {
    slack: N,
    excess: N,
}

impl<N: Number> Term<N> {
    #[inline(always)]
    fn bounds(&self, store: &Store) -> (N, N) {
        (self.times * store.lower(self.side).into(), self.times * store.upper(self.side).into())
    }

    /// The steps of its variable that fit in some room, which is less than its whole range.
    #[inline(always)]
    fn steps(&self, room: N) -> i64 {
        if self.times == 1.into() {
            room
        } else if room < self.times {
            0.into()
        } else {
            room / self.times
        }
        .into() as i64
    }

    /// It returns whether no rounding, and no hole, took a bound further than the room demands.
    #[inline(always)]
    fn narrow<const IS_EXACT: bool>(
        &self,
        room: Room<N>,
        store: &mut Store,
    ) -> Result<bool, Wipeout> {
        let (low, high) = (store.lower(self.side), store.upper(self.side));
        let (range, mut is_tight) = (self.times * (high - low).into(), true);
        if range > room.slack {
            let top = low + self.steps(room.slack);
            store.set_upper(self.side, top)?;
            is_tight = !IS_EXACT || self.times == 1.into() && store.upper(self.side) == top;
        }
        if IS_EXACT && range > room.excess {
            let bottom = high - self.steps(room.excess);
            store.set_lower(self.side, bottom)?;
            is_tight &= self.times == 1.into() && store.lower(self.side) == bottom;
        }
        Ok(is_tight)
    }
}

impl<N: Number> Room<N> {
    /// The outcome, unless the terms have to be narrowed.
    #[inline(always)]
    fn verdict<const IS_EXACT: bool>(
        self,
        condition: Literal,
        store: &mut Store,
    ) -> Option<Propagated> {
        if self.slack < 0.into() || IS_EXACT && self.excess < 0.into() {
            Some(if store.is_true(condition) {
                Err(Wipeout::UNNAMED)
            } else {
                store.set_true(!condition).map(|()| Outcome::Entailed)
            })
        } else if !IS_EXACT && self.excess <= 0.into() {
            Some(Ok(Outcome::Entailed))
        } else {
            (!store.is_true(condition)).then_some(Ok(Outcome::Fixpoint))
        }
    }
}

/// What the two widest terms demand of each other, if they have one coefficient.
fn tell_precedences<N: Number>(
    terms: &[Term<N>],
    bound: N,
    is_exact: bool,
    store: &Store,
    tell: &mut dyn FnMut(Side, Side, i64),
) {
    let widest = |skipped: usize| {
        (0..terms.len())
            .filter(|&it| it != skipped)
            .max_by_key(|&it| store.width(terms[it].side.var()))
    };
    let Some((first, second)) = widest(usize::MAX).and_then(|it| Some((it, widest(it)?))) else {
        return;
    };
    let (a, b) = (terms[first], terms[second]);
    let others = (0..terms.len())
        .filter(|&it| it != first && it != second)
        .map(|it| terms[it].bounds(store));
    let (most, least) = others.fold((bound, bound), |rest, own| (rest.0 - own.0, rest.1 - own.1));
    let gap = |rest: i128| {
        i64::try_from(-rest.div_euclid(a.times.into())).ok().filter(|_| a.times == b.times)
    };
    gap(most.into()).inspect(|&gap| tell(-a.side, b.side, gap));
    gap(-least.into()).filter(|_| is_exact).inspect(|&gap| tell(a.side, -b.side, gap));
}

pub(super) struct Sum<N, Terms, const IS_EXACT: bool> {
    pub condition: Literal,
    pub terms: Terms,
    pub bound: N,
}

impl<N: Number, Terms: AsRef<[Term<N>]> + Send + Sync, const IS_EXACT: bool> Propagator
    for Sum<N, Terms, IS_EXACT>
{
    fn propagate(&self, store: &mut Store) -> Propagated {
        if store.is_false(self.condition) {
            return Ok(Outcome::Entailed);
        }
        let mut room = Room { slack: self.bound, excess: N::from(0) - self.bound };
        for (low, high) in self.terms.as_ref().iter().map(|term| term.bounds(store)) {
            room = Room { slack: room.slack - low, excess: room.excess + high };
        }
        if let Some(outcome) = room.verdict::<IS_EXACT>(self.condition, store) {
            return outcome;
        }
        let mut is_tight = true;
        for term in self.terms.as_ref() {
            is_tight &= term.narrow::<IS_EXACT>(room, store)?;
        }
        Ok(if is_tight { Outcome::Fixpoint } else { Outcome::Unsettled })
    }

    fn precedences(&self, store: &Store, tell: &mut dyn FnMut(Side, Side, i64)) {
        if store.is_true(self.condition) {
            tell_precedences(self.terms.as_ref(), self.bound, IS_EXACT, store, tell);
        }
    }
}

/// It looks only at the terms that are not yet fixed.
pub(super) struct LongSum<const IS_EXACT: bool> {
    whole: Sum<i64, Vec<Term<i64>>, IS_EXACT>,
    open: Open,
    /// The cell with the bound less the fixed terms.
    rest: usize,
}

impl<const IS_EXACT: bool> LongSum<IS_EXACT> {
    pub fn new(store: &mut Store, condition: Literal, terms: Vec<Term<i64>>, bound: i64) -> Self {
        let (open, rest) = (Open::new(store, terms.len()), store.add_cells([bound as u64]));
        Self { whole: Sum { condition, terms, bound }, open, rest }
    }
}

impl<const IS_EXACT: bool> Propagator for LongSum<IS_EXACT> {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let Sum { condition, ref terms, .. } = self.whole;
        if store.is_false(condition) {
            return Ok(Outcome::Entailed);
        }
        let (mut rest, mut widest) = (store.cell(self.rest) as i64, 0);
        let mut room = Room { slack: rest, excess: -rest };
        self.open.retain(store, |store, place| {
            let (low, high) = terms[place].bounds(store);
            room = Room { slack: room.slack - low, excess: room.excess + high };
            widest = widest.max(high - low);
            rest -= if low == high { low } else { 0 };
            low < high
        });
        store.write(self.rest, rest as u64);
        if let Some(outcome) = room.verdict::<IS_EXACT>(condition, store) {
            return outcome;
        }
        let mut is_tight = true;
        if widest > room.slack || IS_EXACT && widest > room.excess {
            self.open.try_for_each(store, |store, place| {
                terms[place].narrow::<IS_EXACT>(room, store).map(|own| is_tight &= own)
            })?;
        }
        Ok(if is_tight { Outcome::Fixpoint } else { Outcome::Unsettled })
    }

    fn precedences(&self, store: &Store, tell: &mut dyn FnMut(Side, Side, i64)) {
        self.whole.precedences(store, tell);
    }
}
