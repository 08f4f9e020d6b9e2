//! Collects the propagators of a model. Each kind of constraint adds its own method for that.

use super::Network;
use super::propagator::{CLASSES, Priority, Propagator, Wake};
use super::trigger::{Consequence, OnLoss, OnRise};
use crate::lists::Lists;
use crate::store::{Atom, Cause, Failure, Literal, Narrowed, Side, Sign, Store, Var};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// If the literal is true, `before + gap <= after`.
#[derive(Clone, Copy)]
pub(crate) struct Precedence {
    pub literal: Literal,
    pub before: Var,
    pub gap: i64,
    pub after: Var,
    pub cause: Cause,
}

/// Two tasks of which one must come first.
pub(crate) type Disjunction = [Precedence; 2];

/// A model that is ready to be searched.
#[derive(Clone)]
pub(crate) struct Built {
    pub network: Arc<Network>,
    pub store: Store,
    /// A constraint that failed as it was added.
    pub failure: Option<Failure>,
    /// Each constraint with each of its variables, including those that were made for it.
    pub scopes: Vec<(usize, Var)>,
    pub precedences: Vec<Precedence>,
    pub disjunctions: Vec<Disjunction>,
}

#[derive(Default)]
pub(crate) struct Builder {
    /// Its cause is the constraint that is being added.
    pub store: Store,
    pub precedences: Vec<Precedence>,
    /// The clauses of two literals.
    pub pairs: Vec<[Literal; 2]>,
    /// Whether a sum could pass 126 bits, so that the model must be refused.
    pub overflows: bool,
    failure: Option<Failure>,
    propagators: Vec<(Box<dyn Propagator>, Cause)>,
    priorities: Vec<Priority>,
    watchers: Vec<(usize, u32)>,
    on_fix: Vec<(Var, i64, Consequence)>,
    on_loss: Vec<(Var, i64, Consequence)>,
    on_rise: Vec<(Side, i64, Consequence)>,
    differences: Vec<(usize, (u32, Cause, i64))>,
    scopes: Vec<(usize, Var)>,
    /// For each variable, the last constraint that had it.
    last_seen: Vec<Cause>,
    constants: FxHashMap<i64, Var>,
    literals: FxHashMap<Atom, Literal>,
}

impl Builder {
    pub fn new(store: Store) -> Self {
        Self { store, ..Self::default() }
    }

    pub fn constant(&mut self, value: i64) -> Var {
        *self.constants.entry(value).or_insert_with(|| self.store.add(value, value))
    }

    /// The literal that is true.
    pub fn truth(&mut self) -> Literal {
        Literal::of(self.constant(1))
    }

    pub fn new_literal(&mut self) -> Literal {
        Literal::of(self.store.add(0, 1))
    }

    /// Narrows the domains that the search starts from. After a failure the rest is still added, in vain.
    pub fn narrow(&mut self, change: impl FnOnce(&mut Store) -> Narrowed) {
        if let Err(wipeout) = change(&mut self.store) {
            self.failure.get_or_insert(self.store.failure(wipeout));
        }
    }

    pub fn fail(&mut self) {
        self.narrow(|_| Err(crate::store::Wipeout::UNNAMED));
    }

    fn involve(&mut self, var: Var) {
        self.last_seen.resize(self.store.variables().end, Cause::CHOICE);
        let cause = self.store.cause;
        if let Some(constraint) = cause.constraint()
            && std::mem::replace(&mut self.last_seen[var], cause) != cause
        {
            self.scopes.push((constraint, var));
        }
    }

    /// `wakes` must name each variable that the propagator reads.
    pub fn add(
        &mut self,
        propagator: impl Propagator + 'static,
        priority: Priority,
        wakes: impl IntoIterator<Item = Wake>,
    ) {
        self.add_boxed(Box::new(propagator), priority, &mut wakes.into_iter());
    }

    pub fn add_boxed(
        &mut self,
        propagator: Box<dyn Propagator>,
        priority: Priority,
        wakes: &mut dyn Iterator<Item = Wake>,
    ) {
        let watcher = 4 * self.propagators.len() as u32 + priority as u32;
        for (var, class) in wakes.map(Wake::place) {
            if !self.store.is_fixed(var) {
                self.watchers.push((CLASSES * var + class, watcher));
                self.involve(var);
            }
        }
        self.propagators.push((propagator, self.store.cause));
        self.priorities.push(priority);
    }

    /// Draws `then` as soon as `atom` holds, but not the other way round.
    pub fn when(&mut self, atom: Atom, then: Atom) {
        let (var, value) = (atom.var(), atom.value);
        let (consequence, (min, max)) =
            (Consequence { atom: then, cause: self.store.cause }, self.store.bounds(var));
        if self.store.entails(!atom) || self.store.entails(then) {
            return;
        }
        self.involve(var);
        self.involve(then.var());
        match atom.sign {
            Sign::Equal => self.on_fix.push((var, value, consequence)),
            Sign::Unequal if max - min == 1 && self.store.has(var, value) => {
                self.on_fix.push((var, min + max - value, consequence));
            }
            Sign::AtLeast if value == max => self.on_fix.push((var, value, consequence)),
            Sign::AtMost if value == min => self.on_fix.push((var, value, consequence)),
            Sign::Unequal => self.on_loss.push((var, value, consequence)),
            Sign::AtLeast => self.on_rise.push((Side::of(var), value, consequence)),
            Sign::AtMost => self.on_rise.push((-Side::of(var), -value, consequence)),
        }
    }

    pub fn require(&mut self, atom: impl Into<Atom>) {
        let atom = atom.into();
        self.narrow(|store| store.apply(atom));
        // A wide domain cannot lose a value between its bounds yet.
        if !self.store.entails(atom) {
            self.when(!atom, atom);
        }
    }

    pub fn imply(&mut self, condition: impl Into<Atom>, then: impl Into<Atom>) {
        let (condition, then) = (condition.into(), then.into());
        if self.store.entails(condition) {
            self.require(then);
        } else if self.store.entails(!then) {
            self.require(!condition);
        } else {
            self.when(condition, then);
            self.when(!then, !condition);
        }
    }

    pub fn equivalent(&mut self, a: impl Into<Atom>, b: impl Into<Atom>) {
        let (a, b) = (a.into(), b.into());
        self.imply(a, b);
        self.imply(b, a);
    }

    /// A literal that is true just when an atom holds.
    pub fn literal(&mut self, atom: Atom) -> Literal {
        if matches!(atom.sign, Sign::Unequal | Sign::AtMost) {
            return !self.literal(!atom);
        } else if let Some(&literal) = self.literals.get(&atom) {
            return literal;
        }
        let literal = self.new_literal();
        self.equivalent(literal, atom);
        self.literals.insert(atom, literal);
        literal
    }

    /// `a != b + offset`.
    pub fn differ(&mut self, a: Var, b: Var, offset: i64) {
        for (var, other, offset) in [(b, a, offset), (a, b, -offset)] {
            self.differences.push((var, (other as u32, self.store.cause, offset)));
            self.involve(var);
        }
    }

    pub fn finish(mut self) -> Built {
        let disjunctions = self.find_disjunctions();
        self.store.settle();
        let (mut on_loss, mut on_rise) =
            (std::mem::take(&mut self.on_loss), std::mem::take(&mut self.on_rise));
        on_loss.sort_by_key(|it| (it.0, it.1));
        let mut rest = &on_loss[..];
        while let Some(&(var, first, _)) = rest.first() {
            let (own, later) =
                rest.split_at(rest.partition_point(|it| it.0 == var && it.1 < first + 64));
            let trigger = OnLoss::new(&mut self.store, own);
            self.add(trigger, Priority::Constant, [Wake::Any(var)]);
            rest = later;
        }
        on_rise.sort_by_key(|it| (it.0, it.1));
        for own in on_rise.chunk_by(|a, b| a.0 == b.0) {
            let trigger = OnRise::new(&mut self.store, own);
            self.add(trigger, Priority::Constant, [Wake::Lower(own[0].0)]);
        }
        self.on_fix.sort_by_key(|it| it.1);
        let list = |&(var, value, then): &(Var, i64, Consequence)| {
            (2 * var + usize::from(value > 0), (value, then))
        };
        let variables = self.store.variables().end;
        let network = Network {
            propagators: self.propagators,
            priorities: self.priorities,
            watchers: Lists::new(CLASSES * variables, &self.watchers),
            implications: Lists::new(2 * variables, &Vec::from_iter(self.on_fix.iter().map(list))),
            differences: Lists::new(variables, &self.differences),
        };
        let Self { store, failure, scopes, precedences, .. } = self;
        Built { network: Arc::new(network), store, failure, scopes, precedences, disjunctions }
    }
}
