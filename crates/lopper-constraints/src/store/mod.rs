//! The domains of the variables and the memory of the propagators, with a trail that undoes changes to them.
//!
//! A domain is its two bounds and a bit for each value. A value's bit is its remainder by 64, so a domain that
//! spans at most 64 values needs one word wherever it lies. A wider one gets more words when it first loses a
//! value between its bounds. Only the bits within the bounds mean anything.

mod atom;
mod narrow;
mod read;

pub(crate) use atom::{Atom, Literal, Side, Sign, Var};

/// A domain that spans more values is kept as its bounds alone, so it cannot lose a value between them.
pub(crate) const WIDEST_BIT_SET: i64 = 1 << 16;

/// No bound may pass this. A few such numbers can then be added safely.
pub(crate) const LARGEST: i64 = 1_000_000_000_000_000_000;

/// A constraint cannot hold. If that left a variable with no value, this names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wipeout(u32);

impl Wipeout {
    pub const UNNAMED: Self = Self(u32::MAX);

    pub fn of(var: Var) -> Self {
        Self(var as u32)
    }

    pub fn emptied(self) -> Option<Var> {
        (self != Self::UNNAMED).then_some(self.0 as Var)
    }
}

/// The result of narrowing. A domain that would become empty is left as it was.
pub(crate) type Narrowed = Result<(), Wipeout>;

/// What makes a change: a constraint, by its place in the model, or the search itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cause(u32);

impl Cause {
    pub const CHOICE: Self = Self(u32::MAX);
    /// The need to beat the best solution so far.
    pub const CEILING: Self = Self(u32::MAX - 1);
    /// What an attempt before a restart ruled out.
    pub const NOGOOD: Self = Self(u32::MAX - 2);
    /// Several constraints, which together keep some tasks apart.
    pub const MACHINE: Self = Self(u32::MAX - 3);

    pub fn of(constraint: usize) -> Self {
        Self(constraint as u32)
    }

    pub fn constraint(self) -> Option<usize> {
        (self.0 < Self::MACHINE.0).then_some(self.0 as usize)
    }
}

/// Why a node is a dead end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Failure {
    pub cause: Cause,
    /// The variable that was left with no value, if there is one.
    pub emptied: Option<Var>,
}

/// The kinds of change to a domain, as bits.
pub(crate) const MIN_ROSE: u8 = 1;
pub(crate) const MAX_FELL: u8 = 2;
const HOLE: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Domain {
    /// The least value of each side.
    lower: [i64; 2],
    /// The one word of bits. With `has_words`, the cell that would hold the bit of 0.
    bits: u64,
    /// The level at which it was last put on the trail.
    level: u32,
    has_words: bool,
    /// Whether the search has chosen its value. Propagation can fix a variable, but not assign it.
    is_assigned: bool,
    /// The changes that propagation has not seen yet.
    changes: u8,
}

/// The lengths of the trails, and the number of cells, when a level began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Mark {
    domains: usize,
    writes: usize,
    cells: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Store {
    domains: Vec<Domain>,
    cells: Vec<u64>,
    old_domains: Vec<(u32, Domain)>,
    old_cells: Vec<(usize, u64)>,
    marks: Vec<Mark>,
    /// The variables with changes that propagation has not seen yet.
    changed: Vec<u32>,
    /// What is making changes now.
    pub cause: Cause,
    /// Each change with its cause, in order, while someone wants to know.
    pub journal: Option<Vec<(Var, Cause)>>,
}

impl Default for Store {
    fn default() -> Self {
        let (domains, cells, old_domains, old_cells, marks, changed, journal) = Default::default();
        Self {
            domains,
            cells,
            old_domains,
            old_cells,
            marks,
            changed,
            cause: Cause::CHOICE,
            journal,
        }
    }
}

impl Store {
    /// A new variable, with every value from `min` to `max`.
    pub fn add(&mut self, min: i64, max: i64) -> Var {
        let (level, has_words, is_assigned, changes) = Default::default();
        self.domains.push(Domain {
            lower: [min, -max],
            bits: !0,
            level,
            has_words,
            is_assigned,
            changes,
        });
        self.domains.len() - 1
    }

    pub fn variables(&self) -> std::ops::Range<Var> {
        0..self.domains.len()
    }

    /// New cells, which an undo restores as it does the domains. It returns the number of the first.
    pub fn add_cells(&mut self, contents: impl IntoIterator<Item = u64>) -> usize {
        let first = self.cells.len();
        self.cells.extend(contents);
        first
    }

    #[inline(always)]
    pub fn cell(&self, cell: usize) -> u64 {
        self.cells[cell]
    }

    #[inline(always)]
    pub fn cells(&self, first: usize, count: usize) -> &[u64] {
        &self.cells[first..first + count]
    }

    #[inline(always)]
    pub fn write(&mut self, cell: usize, value: u64) {
        let old = std::mem::replace(&mut self.cells[cell], value);
        if old != value {
            self.old_cells.push((cell, old));
        }
    }

    /// A domain that is about to be written to.
    #[inline(always)]
    fn saved(&mut self, var: Var) -> &mut Domain {
        let (domain, level) = (&mut self.domains[var], self.marks.len() as u32);
        if domain.level != level {
            self.old_domains.push((var as u32, *domain));
            domain.level = level;
        }
        domain
    }

    /// A domain that is about to lose values.
    #[inline(always)]
    fn changing(&mut self, var: Var, changes: u8) -> &mut Domain {
        if let Some(journal) = &mut self.journal {
            journal.push((var, self.cause));
        }
        if self.domains[var].changes == 0 {
            self.changed.push(var as u32);
        }
        let domain = self.saved(var);
        domain.changes |= changes;
        domain
    }

    /// Hands over each variable that has changed since the last call, with its changes and whether it is fixed.
    #[inline(always)]
    pub fn take_changes(&mut self, mut each: impl FnMut(Var, u8, bool)) {
        for &var in &self.changed {
            let domain = &mut self.domains[var as usize];
            each(
                var as Var,
                std::mem::take(&mut domain.changes),
                domain.lower[0] == -domain.lower[1],
            );
        }
        self.changed.clear();
    }

    pub fn has_changes(&self) -> bool {
        !self.changed.is_empty()
    }

    /// The failure that a wipeout is, now.
    pub fn failure(&self, wipeout: Wipeout) -> Failure {
        Failure { cause: self.cause, emptied: wipeout.emptied() }
    }

    /// Ends a round of changes, so that stores with equal domains are equal.
    pub fn settle(&mut self) {
        self.take_changes(|_, _, _| {});
        self.cause = Cause::CHOICE;
        if self.marks.is_empty() {
            self.old_cells.clear();
        }
    }

    /// Makes the present domains the ones that a search starts from.
    pub fn forget_levels(&mut self) {
        self.old_domains.drain(..).for_each(|(var, _)| self.domains[var as usize].level = 0);
        self.old_cells.clear();
        self.marks.clear();
    }

    /// Begins a level, for [`undo`](Self::undo) to take back. The store must be settled.
    pub fn open_level(&mut self) {
        let (domains, writes) = (self.old_domains.len(), self.old_cells.len());
        self.marks.push(Mark { domains, writes, cells: self.cells.len() });
    }

    pub fn undo(&mut self) {
        let Some(mark) = self.marks.pop() else { return };
        for (var, domain) in self.old_domains.drain(mark.domains..) {
            self.domains[var as usize] = domain;
        }
        for (cell, old) in self.old_cells.drain(mark.writes..).rev() {
            self.cells[cell] = old;
        }
        self.cells.truncate(mark.cells);
    }
}

/// The places of the bits that are set in a word, from the lowest.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}

/// The first values of windows that cover `low..=high`.
#[inline(always)]
pub(crate) fn windows(low: i64, high: i64) -> impl Iterator<Item = i64> {
    (0..((high - low) >> 6) + 1).map(move |window| low + 64 * window)
}

/// The least and the greatest of some numbers.
pub(crate) fn hull(numbers: impl IntoIterator<Item = i64>) -> (i64, i64) {
    numbers.into_iter().fold((i64::MAX, i64::MIN), |(low, high), it| (low.min(it), high.max(it)))
}
