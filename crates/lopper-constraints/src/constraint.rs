//! The constraints, and how each one removes the values that it rules out.

use crate::expression::{Expression, hull};
use crate::store::{Narrowed, Store, Var, Wipeout};
use std::sync::Arc;

/// `all_different` counts the places for each value only if the values span less than this.
const MOST_COUNTED: i64 = 256;

pub(crate) enum Relation {
    /// The expression is true.
    Formula(Expression),
    /// The variables, each plus its offset, are all different.
    AllDifferent(Vec<(Var, i64)>),
    /// The variables, which are distinct, have the values of one of the rows.
    Table(Vec<Var>, Vec<Vec<i64>>),
}

/// The statement that a constraint comes from.
#[derive(Clone, Default)]
pub(crate) struct Source {
    /// It is 0 for a constraint that the solver has added.
    pub line: usize,
    pub text: Arc<str>,
    /// The values of its loops' indices, as in `i = 1, j = 2`.
    pub indices: String,
}

pub(crate) struct Constraint {
    pub relation: Relation,
    /// Its variables, each once.
    pub scope: Vec<Var>,
    pub source: Source,
}

/// How much work a revision does.
#[derive(Clone, Copy)]
pub(crate) struct Strength {
    /// Whether a variable is open until it is assigned, and not only until it is fixed.
    pub waits_for_assignments: bool,
    /// Whether it narrows bounds, however many variables are open.
    pub narrows: bool,
    /// With one open variable, and with two: the most tuples that it tries, to find each value a support.
    pub most_tuples: [i64; 2],
}

impl Strength {
    /// It only checks the constraints whose variables are all fixed.
    pub const CHECK: Self =
        Self { waits_for_assignments: false, narrows: false, most_tuples: [0; 2] };

    fn is_open(self, var: Var, store: &Store) -> bool {
        if self.waits_for_assignments { !store.is_assigned(var) } else { !store.is_fixed(var) }
    }
}

impl Constraint {
    pub fn new(relation: Relation, source: Source) -> Self {
        let mut scope = Vec::new();
        match &relation {
            Relation::Formula(formula) => formula.add_variables_to(&mut scope),
            Relation::AllDifferent(terms) => scope.extend(terms.iter().map(|term| term.0)),
            Relation::Table(variables, _) => scope.extend(variables),
        }
        scope.sort_unstable();
        scope.dedup();
        Self { relation, scope, source }
    }

    /// Whether it says that two things differ. That seldom rules out a value until one of them is fixed.
    pub fn is_disequality(&self) -> bool {
        use Expression::{IsZero, Not};
        matches!(&self.relation, Relation::Formula(Not(it)) if matches!(**it, IsZero(_)))
    }

    /// Whether its bounds already say all that can be known of it.
    fn is_linear_inequality(&self) -> bool {
        use Expression::{IsAtMostZero, Sum, Variable};
        let Relation::Formula(IsAtMostZero(part)) = &self.relation else { return false };
        matches!(&**part, Sum(terms, _) if terms.iter().all(|it| matches!(it.1, Variable(_))))
    }

    /// If giving `var` this value breaks it, given the variables that are assigned: one of those that it
    /// conflicts with, or else `var`.
    pub fn conflict(&self, var: Var, value: i64, store: &Store) -> Option<Var> {
        let of = |other: Var| if other == var { value } else { store.min(other) };
        let is_known = |other: Var| other == var || store.is_assigned(other);
        let holds = match &self.relation {
            Relation::AllDifferent(terms) => {
                let own = terms.iter().find(|term| term.0 == var)?.1 + value;
                let mut others = terms.iter().filter(|it| it.0 != var && is_known(it.0));
                return others.find(|it| of(it.0) + it.1 == own).map(|it| it.0);
            }
            _ if !self.scope.iter().all(|&it| is_known(it)) => true,
            Relation::Formula(formula) => formula.value(&of) == 1,
            Relation::Table(variables, rows) => {
                rows.iter().any(|row| variables.iter().map(|&it| of(it)).eq(row.iter().copied()))
            }
        };
        (!holds).then(|| self.scope.iter().copied().find(|&it| it != var).unwrap_or(var))
    }

    /// For `all_different`: takes the value of a variable that has just been settled from the others.
    pub fn spread(&self, var: Var, store: &mut Store) -> Narrowed {
        let Relation::AllDifferent(terms) = &self.relation else { return Ok(()) };
        let value = terms.iter().find(|term| term.0 == var).map_or(0, |it| it.1) + store.min(var);
        let mut others = terms.iter().filter(|term| term.0 != var);
        others.try_for_each(|&(other, offset)| store.remove(other, value - offset))
    }

    /// Removes values that it rules out. It fails if all its variables are settled and it does not hold,
    /// except that `all_different` leaves that to [`spread`](Self::spread).
    pub fn revise(&self, strength: Strength, store: &mut Store) -> Narrowed {
        let mut open = self.scope.iter().copied().filter(|&var| strength.is_open(var, store));
        let open = [open.next(), open.next(), open.next()];
        let tuples = open.iter().flatten().fold(1, |it, &var| store.size(var).saturating_mul(it));
        let is_cheap = match open {
            [None, ..] => true,
            [_, None, _] => tuples <= strength.most_tuples[0],
            [_, _, None] => tuples <= strength.most_tuples[1],
            _ => false,
        };
        match &self.relation {
            Relation::AllDifferent(terms) if strength.narrows => count_places(terms, store),
            Relation::Table(variables, rows) if strength.narrows || is_cheap => {
                keep_supported(variables, rows, store)
            }
            Relation::Formula(formula) if strength.narrows => {
                formula.narrow((1, 1), store)?;
                let is_done = self.is_disequality() || self.is_linear_inequality();
                if is_cheap && !is_done { seek_supports(formula, open, store) } else { Ok(()) }
            }
            Relation::Formula(formula) if is_cheap => {
                // If all are fixed, one that is not yet assigned has lost its last value.
                let unassigned = self.scope.iter().copied().rfind(|&var| !store.is_assigned(var));
                seek_supports(formula, open, store).map_err(|it| Wipeout(it.0.or(unassigned)))
            }
            _ => Ok(()),
        }
    }
}

/// Mackworth's REVISE, in both directions, for a formula with at most two open variables.
fn seek_supports(formula: &Expression, open: [Option<Var>; 3], store: &mut Store) -> Narrowed {
    let holds = |store: &Store, given: &[(Var, i64)]| {
        let of = |var: Var| given.iter().find(|it| it.0 == var).map_or(store.min(var), |it| it.1);
        formula.value(&of) == 1
    };
    match open {
        [None, ..] => holds(store, &[]).then_some(()).ok_or(Wipeout(None)),
        [Some(var), None, _] => store.retain(var, |store, value| holds(store, &[(var, value)])),
        [Some(a), Some(b), _] => [(a, b), (b, a)].into_iter().try_for_each(|(var, other)| {
            store.retain(var, |store, value| {
                store.values(other).any(|support| holds(store, &[(var, value), (other, support)]))
            })
        }),
    }
}

/// Keeps the values that stand in a row that is still possible.
fn keep_supported(variables: &[Var], rows: &[Vec<i64>], store: &mut Store) -> Narrowed {
    let is_possible =
        |row: &&Vec<i64>| variables.iter().zip(*row).all(|(&var, &it)| store.has(var, it));
    let rows = Vec::from_iter(rows.iter().filter(is_possible));
    for (column, &var) in variables.iter().enumerate() {
        let mut values = Vec::from_iter(rows.iter().map(|row| row[column]));
        values.sort_unstable();
        let (low, high) = hull(values.iter().copied());
        store.restrict(var, low, high)?;
        if high - low < crate::store::WIDEST_BIT_SET {
            store.retain(var, |_, value| values.binary_search(&value).is_ok())?;
        }
    }
    Ok(())
}

/// Fails if there are fewer values than terms. If there are just as many, each value must be used, so one
/// that has only one place goes there.
fn count_places(terms: &[(Var, i64)], store: &mut Store) -> Narrowed {
    let ends = |&(var, offset): &(Var, i64)| [store.min(var) + offset, store.max(var) + offset];
    let (low, high) = hull(terms.iter().flat_map(ends));
    if high - low + 1 < terms.len() as i64 {
        return Err(Wipeout(None));
    } else if high - low >= MOST_COUNTED {
        return Ok(());
    }
    let mut places = vec![(0, 0); (high - low + 1) as usize];
    for (term, &(var, offset)) in terms.iter().enumerate() {
        for value in store.values(var) {
            let entry = &mut places[(value + offset - low) as usize];
            *entry = (entry.0 + 1, term);
        }
    }
    match places.iter().filter(|it| it.0 > 0).count().checked_sub(terms.len()) {
        None => Err(Wipeout(None)),
        Some(0) => {
            (low..).zip(places).filter(|it| it.1.0 == 1).try_for_each(|(value, (_, term))| {
                let (var, offset) = terms[term];
                store.restrict(var, value - offset, value - offset)
            })
        }
        Some(_) => Ok(()),
    }
}
