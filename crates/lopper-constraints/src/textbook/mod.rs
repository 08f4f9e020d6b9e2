//! The constraints as a textbook treats them: each can be tested on a tuple, and nothing else is known of it.
//! `all_different` is a constraint on each pair of its terms.

mod inference;

pub(crate) use inference::{Arc, Revision, Witness};

use crate::constraint::{Relation, scope};
use crate::csp::Csp;
use crate::graph::Graph;
use crate::store::{Store, Var};
use lopper_model::{Error, within};
use std::sync;

const MOST_PAIRS: usize = 10_000_000;

/// A constraint of the model, or one pair of the terms of its `all_different`.
#[derive(Clone, Copy)]
struct Rule {
    constraint: u32,
    pair: [u32; 2],
}

/// Here a constraint is known by the number of its rule.
pub(crate) struct Rules {
    csp: sync::Arc<Csp>,
    rules: Vec<Rule>,
    pub graph: sync::Arc<Graph>,
}

impl Rules {
    pub fn new(csp: &sync::Arc<Csp>) -> Result<Self, Error> {
        let pairs = |it: &Relation| {
            if let Relation::AllDifferent(terms) = it {
                terms.len().saturating_pow(2) / 2
            } else {
                0
            }
        };
        within(
            csp.relations.iter().map(pairs).fold(0, usize::saturating_add),
            MOST_PAIRS,
            "pairs of terms in all_different, without the heuristic bounds",
        )?;
        let (mut rules, mut edges) = (Vec::new(), Vec::new());
        let mut add = |rule: Rule, scope: Vec<Var>| {
            edges.extend(scope.into_iter().map(|var| (rules.len(), var)));
            rules.push(rule);
        };
        for (constraint, relation) in (0..).zip(&csp.relations) {
            let Relation::AllDifferent(terms) = relation else {
                add(Rule { constraint, pair: [0; 2] }, relation.scope());
                continue;
            };
            for (a, b) in (0..terms.len()).flat_map(|a| (a + 1..terms.len()).map(move |b| (a, b))) {
                add(Rule { constraint, pair: [a as u32, b as u32] }, scope([&terms[a], &terms[b]]));
            }
        }
        let graph = sync::Arc::new(Graph::new(rules.len(), csp.names.len(), &edges));
        Ok(Self { csp: csp.clone(), rules, graph })
    }

    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.rules.len()
    }

    /// The constraint of the model that a rule comes from.
    pub fn constraint(&self, rule: usize) -> usize {
        self.rules[rule].constraint as usize
    }

    pub fn holds(&self, rule: usize, of: &impl Fn(Var) -> i64) -> bool {
        match &self.csp.relations[self.constraint(rule)] {
            Relation::Formula(formula) => formula.value(of) == 1,
            Relation::AllDifferent(terms) => {
                let [a, b] = self.rules[rule].pair.map(|it| terms[it as usize].value(of));
                a != b
            }
            Relation::Table(variables, cells) => cells
                .chunks(variables.len())
                .any(|row| variables.iter().zip(row).all(|it| of(*it.0) == *it.1)),
        }
    }

    /// The first rule that a value would break, given the variables that are assigned.
    pub fn broken_by(&self, var: Var, value: i64, store: &Store) -> Option<usize> {
        let of = |other: Var| if other == var { value } else { store.min(other) };
        let is_known = |&other: &Var| other == var || store.is_assigned(other);
        let mut rules = self.graph.touching[var].iter().copied();
        rules.find(|&rule| self.graph.scopes[rule].iter().all(is_known) && !self.holds(rule, &of))
    }
}
