//! Posts constraints. An `all_different`, or a table over plain variables, stays whole.

use super::Builder;
use crate::constraint::Relation;
use crate::csp::Source;
use crate::expression::Expression;
use crate::language::evaluate::{Value, at};
use crate::language::functions::ALL_DIFFERENT;
use crate::language::lexer::Place;
use crate::language::syntax::{Form, Phrase};
use crate::language::term::{Sort, Term};
use crate::store::Var;
use lopper_model::Error;
use lopper_model::text::joined;

impl<'a> Builder<'a> {
    pub(super) fn require_member(
        &mut self,
        thing: &Phrase<'a>,
        set: &Phrase<'a>,
    ) -> Result<(), Error> {
        let place = thing.place;
        let (thing, set) = (self.scope.value(thing)?, self.scope.value(set)?);
        if let (Value::List(..), Value::List(..)) = (&thing, &set) {
            let own = self.scope.terms(thing.clone(), place)?;
            let rows = self.scope.rows(set.clone(), own.len(), place)?;
            for (column, term) in own.iter().enumerate() {
                at(place, Term::sort_of(rows.iter().map(|row| &row[column]).chain([term])))?;
            }
            let plain = |it: &Term| it.expression.as_offset().filter(|it| it.1 == 0).map(|it| it.0);
            let variables: Option<Vec<Var>> = own.iter().map(plain).collect();
            let rows: Option<Vec<_>> = rows.iter().flatten().map(Term::constant).collect();
            if let Some((variables, rows)) = variables.filter(|it| are_distinct(it)).zip(rows) {
                self.post(Relation::Table(variables, rows));
                return Ok(());
            }
        }
        let is_member = self.scope.is_member(thing, set, place)?;
        self.post_term(is_member, place)
    }

    pub(super) fn require(&mut self, phrase: &Phrase<'a>) -> Result<(), Error> {
        let place = phrase.place;
        match &phrase.form {
            Form::Call(name, arguments) if ALL_DIFFERENT.contains(&&*name.to_lowercase()) => {
                let arguments = self.scope.value(arguments)?;
                let terms = self.scope.terms(arguments, place)?;
                at(place, Term::sort_of(&terms))?;
                self.post(Relation::AllDifferent(
                    terms.into_iter().map(|it| it.expression).collect(),
                ));
                Ok(())
            }
            _ => {
                let term = self.scope.term(phrase)?;
                self.post_term(term, place)
            }
        }
    }

    /// Each part of a conjunction is a constraint of its own.
    pub(super) fn post_term(&mut self, term: Term, place: Place) -> Result<(), Error> {
        let mut stack = vec![at(place, term.truth())?.expression];
        while let Some(formula) = stack.pop() {
            match formula {
                Expression::Constant(1) => {}
                Expression::Min(parts) => stack.extend(parts.into_iter().rev()),
                formula => self.post(Relation::Formula(formula)),
            }
        }
        Ok(())
    }

    pub(super) fn post(&mut self, relation: Relation) {
        let index = |(name, value): &(&str, Value)| {
            let Value::Term(term) = value else { return None };
            let number = term.constant()?;
            Some(match term.sort {
                Sort::Symbol => format!("{name} = {}", self.symbols[number as usize]),
                _ => format!("{name} = {number}"),
            })
        };
        let indices = joined(self.scope.indices.iter().filter_map(index), ", ");
        self.relations.push(relation);
        self.sources.push(Source { indices, ..self.source.clone() });
    }
}

fn are_distinct(variables: &[Var]) -> bool {
    let mut sorted = variables.to_vec();
    sorted.sort_unstable();
    !sorted.is_empty() && sorted.windows(2).all(|pair| pair[0] != pair[1])
}
