//! How a search that is free to choose goes about a schedule.
//!
//! It orders pairs of tasks, with the weights of Grimes and Hebrard, but only those that would overlap if each began
//! as early as it can. When none would, the tasks begin then.

use super::values::Candidates;
use super::{Choice, Labelling, State};
use crate::network::{Disjunction, Precedence};
use crate::store::{Atom, Narrowed, Sign, Store, Var};

#[derive(Clone, Default)]
pub(super) struct Tasks {
    disjunctions: Vec<Disjunction>,
    /// The variables in those, in order.
    starts: Vec<Var>,
    hastens: bool,
}

fn holds_early(order: &Precedence, store: &Store) -> bool {
    store.min(order.before) + order.gap <= store.min(order.after)
}

impl Tasks {
    pub fn new(disjunctions: Vec<Disjunction>) -> Self {
        let mut starts =
            Vec::from_iter(disjunctions.iter().flatten().flat_map(|it| [it.before, it.after]));
        starts.sort_unstable();
        starts.dedup();
        Self { disjunctions, starts, hastens: false }
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    pub fn has(&self, var: Var) -> bool {
        self.starts.binary_search(&var).is_ok()
    }

    pub fn orders(&self) -> impl Iterator<Item = Var> {
        self.disjunctions.iter().flatten().map(|it| it.literal.0.var())
    }

    fn open<'a>(&'a self, store: &'a Store) -> impl Iterator<Item = &'a Disjunction> {
        self.disjunctions
            .iter()
            .filter(|it| it.iter().all(|it| !store.is_fixed(it.literal.0.var())))
    }

    pub fn hasten(&self, store: &mut Store) -> Narrowed {
        self.starts.iter().try_for_each(|&var| store.fix(var, store.min(var)))
    }

    /// Those of a neighbourhood, in which most pairs are in order already.
    pub fn near(&self, store: &Store) -> Self {
        Self {
            disjunctions: self.open(store).copied().collect(),
            starts: self.starts.clone(),
            hastens: true,
        }
    }
}

impl Labelling {
    /// The choices about a schedule that come next, if there are any.
    pub(super) fn next_for_tasks(&self, State { store, path, .. }: &State) -> Option<Candidates> {
        let tasks = &self.schedule.tasks;
        if !self.learnt.is_greedy
            && let Some(order) = self.next_order(store)
        {
            return Some(Candidates::either(order.literal.into()));
        }
        let open = tasks.starts.iter().copied().filter(|&it| !store.is_fixed(it));
        let var = open.min_by_key(|&it| store.bounds(it))?;
        // To rule out one moment after another would take too long.
        let was_refuted = matches!(path.last(), Some(Choice::Refute(it)) if it.var() == var);
        let usual = Candidates::either(match was_refuted {
            true => Atom::new(var, Sign::AtMost, store.min(var) + store.width(var) / 2),
            false => Atom::equal(var, store.min(var)),
        });
        let has_begun = path.last().and_then(|it| it.atom()).is_some_and(|it| tasks.has(it.var()));
        Some(match tasks.hastens && !has_begun {
            true => Candidates::of([Choice::Hasten].into_iter().chain(usual).collect()),
            false => usual,
        })
    }

    fn next_order<'a>(&'a self, store: &'a Store) -> Option<&'a Precedence> {
        let overlaps = |pair: &&Disjunction| !pair.iter().any(|it| holds_early(it, store));
        let freedom = |[a, b]: &&Disjunction| {
            let lightness = |it: &Precedence| self.learnt.lightness[it.literal.0.var()];
            let width = (store.width(a.before) + store.width(a.after) + 1) as f32;
            (width * lightness(a).min(lightness(b))).to_bits()
        };
        let pair = self.schedule.tasks.open(store).filter(overlaps).min_by_key(freedom)?;
        pair.iter().min_by_key(|it| {
            let is_preferred =
                self.learnt.preferred(it.literal.0.var()) == Some(Atom::from(it.literal).value);
            (!is_preferred, store.min(it.before) + it.gap - store.max(it.after))
        })
    }
}
