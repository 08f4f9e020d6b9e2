//! Régin's filter, for domains that together fit in a word. It leaves only values that are part of some way to
//! make all the terms differ.

use crate::network::{Outcome, Propagated};
use crate::store::{Narrowed, Store, Var, Wipeout};
use std::ops::{BitAnd, BitOr, Not};

/// A set of values, as bits.
pub(super) trait Word:
    Copy + Eq + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    const NONE: Self;

    fn of(value: usize) -> Self;
    fn least(self) -> Option<usize>;
    fn read(store: &Store, var: Var, first: i64) -> Self;
    fn impose(self, store: &mut Store, var: Var, first: i64) -> Narrowed;

    #[inline(always)]
    fn each(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.least().inspect(|&it| self = self & !Self::of(it)))
    }
}

impl Word for u64 {
    const NONE: Self = 0;

    fn of(value: usize) -> Self {
        1 << value
    }

    fn least(self) -> Option<usize> {
        (self != 0).then(|| self.trailing_zeros() as usize)
    }

    fn read(store: &Store, var: Var, first: i64) -> Self {
        store.window(var, first)
    }

    fn impose(self, store: &mut Store, var: Var, first: i64) -> Narrowed {
        store.keep(var, first, self)
    }
}

impl Word for u128 {
    const NONE: Self = 0;

    fn of(value: usize) -> Self {
        1 << value
    }

    fn least(self) -> Option<usize> {
        (self != 0).then(|| self.trailing_zeros() as usize)
    }

    fn read(store: &Store, var: Var, first: i64) -> Self {
        Self::from(store.window(var, first)) | Self::from(store.window(var, first + 64)) << 64
    }

    fn impose(self, store: &mut Store, var: Var, first: i64) -> Narrowed {
        store.keep(var, first, self as u64)?;
        store.keep(var, first + 64, (self >> 64) as u64)
    }
}

/// A value for each term. The term that has a value is its owner.
struct Matching<W, const VALUES: usize> {
    domains: [W; VALUES],
    owners: [u8; VALUES],
    used: W,
}

impl<W: Word, const VALUES: usize> Matching<W, VALUES> {
    #[inline(always)]
    fn domain_of_owner(&self, value: usize) -> W {
        self.domains[usize::from(self.owners[value % VALUES]) % VALUES]
    }

    /// Finds a term a value, by moving others along. It recurses at most once for each value.
    fn place(&mut self, term: usize, visited: &mut W) -> bool {
        let domain = self.domains[term];
        if let Some(free) = (domain & !self.used).least() {
            (self.owners[free], self.used) = (term as u8, self.used | W::of(free));
            return true;
        }
        let untried = domain & !*visited;
        *visited = *visited | untried;
        let taken = untried.each().find(|&value| self.place(self.owners[value].into(), visited));
        taken.inspect(|&value| self.owners[value] = term as u8).is_some()
    }

    /// Of the values `among`, those whose owners can move to `reached` by a chain of moves.
    #[inline(always)]
    fn leading_to(&self, mut reached: W, among: W) -> W {
        loop {
            let before = reached;
            for value in (among & !reached).each() {
                if self.domain_of_owner(value) & reached != W::NONE {
                    reached = reached | W::of(value);
                }
            }
            if reached == before || among & !reached == W::NONE {
                return reached & among;
            }
        }
    }

    /// The strongly connected component of a value, within `among`.
    #[inline(always)]
    fn component(&self, value: usize, among: W) -> W {
        let (mut reached, mut done) = (W::of(value), W::NONE);
        while let Some(next) = (reached & !done).least().filter(|_| reached != among) {
            (reached, done) = (reached | self.domain_of_owner(next) & among, done | W::of(next));
        }
        self.leading_to(W::of(value), reached)
    }
}

/// `open` are the places of the terms to look at. None of them has a value below `first`.
pub(super) fn filter<W: Word, const VALUES: usize>(
    terms: &[(Var, i64)],
    open: &[u32],
    first: i64,
    store: &mut Store,
) -> Propagated {
    let mut matching = Matching { domains: [W::NONE; VALUES], owners: [0; VALUES], used: W::NONE };
    for (term, &place) in open.iter().enumerate() {
        let (var, offset) = terms[place as usize];
        matching.domains[term] = W::read(store, var, first - offset);
        if !matching.place(term, &mut { W::NONE }) {
            return Err(Wipeout::UNNAMED);
        }
    }
    let mut confine = |values: W, allowed: W| {
        let mut changed =
            values.each().filter(|&value| matching.domain_of_owner(value) & !allowed != W::NONE);
        changed.try_for_each(|value| {
            let (var, offset) = terms[open[usize::from(matching.owners[value])] as usize];
            allowed.impose(store, var, first - offset)
        })
    };
    let loose = matching.leading_to(!matching.used, matching.used);
    let mut tight = matching.used & !loose;
    if tight != W::NONE {
        confine(loose, !tight)?;
    }
    while let Some(value) = tight.least() {
        let component = matching.component(value, tight);
        if component != matching.used {
            confine(component, component)?;
        }
        tight = tight & !component;
    }
    Ok(Outcome::Fixpoint)
}
