//! Carries statements out: it defines names and declares variables.

mod post;

use super::evaluate::{Scope, Value, at};
use super::lexer::Place;
use super::parser::DEEPEST;
use super::syntax::{Form, Phrase, Statement};
use super::term::{Sort, Term};
use crate::constraint::Relation;
use crate::csp::{Csp, Declaration, Objective, Source, item_name, length};
use crate::expression::Expression;
use crate::store::{Store, WIDEST_BIT_SET, hull};
use lopper_model::Error;
use lopper_model::text::{grouped, quoted};
use std::collections::HashMap;
use std::sync::Arc;

const MOST_VARIABLES: usize = 100_000;

/// The values that a declaration gives to each of its variables.
struct Domain {
    bounds: (i64, i64),
    /// In ascending order, unless it is a whole range.
    values: Option<Arc<[i64]>>,
    is_symbolic: bool,
}

#[derive(Default)]
pub(super) struct Builder<'a> {
    scope: Scope<'a>,
    /// The values that replace those of `let`. Each is taken out when it is used.
    pub overrides: HashMap<&'a str, i64>,
    /// Where the statement that is being carried out stands.
    pub source: Source,
    declarations: Vec<Declaration>,
    variables: Vec<(String, Arc<Domain>)>,
    symbols: Vec<String>,
    /// A line that declares named values in another order than that in which they first appeared.
    reorders_symbols: Option<usize>,
    relations: Vec<Relation>,
    sources: Vec<Source>,
    /// The line of each declaration.
    lines: Vec<usize>,
    objective: Option<(Objective, usize)>,
}

impl<'a> AsMut<Scope<'a>> for Builder<'a> {
    fn as_mut(&mut self) -> &mut Scope<'a> {
        &mut self.scope
    }
}

/// The name that a thing begins with, and its indices.
fn name_of<'p, 'a>(thing: &'p Phrase<'a>) -> Option<(&'a str, &'p [Phrase<'a>])> {
    match &thing.form {
        Form::Name(name) => Some((name, &[])),
        Form::Indexed(array, indices) => name_of(array).map(|it| (it.0, &indices[..])),
        _ => None,
    }
}

fn depth(value: &Value) -> usize {
    match value {
        Value::List(_, items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

impl<'a> Builder<'a> {
    pub fn run(&mut self, statement: &Statement<'a>) -> Result<(), Error> {
        let place = match statement {
            Statement::For(loops, body) => {
                Scope::run(self, loops, 0, &mut |builder| builder.run(body))?;
                loops.indices[0].1.place
            }
            Statement::Let(name, place, phrase) => {
                self.define(name, *place, phrase).map(|()| *place)?
            }
            Statement::Members(things, set) => {
                let is_new =
                    |it: &&Phrase| name_of(it).is_some_and(|it| self.scope.meaning(it.0).is_none());
                if let Some(old) = things
                    .iter()
                    .find(|it| !is_new(it))
                    .filter(|_| things.iter().any(|it| is_new(&it)))
                {
                    return Err(old
                        .place
                        .fault("this is already declared, but another name on the line is new"));
                }
                things.iter().try_for_each(|thing| self.admit(thing, set)).map(|()| set.place)?
            }
            Statement::Holds(phrase) => self.require(phrase).map(|()| phrase.place)?,
            Statement::Optimise(is_maximised, phrase) => {
                if let Some((_, line)) = self.objective {
                    return Err(phrase.place.fault(format!(
                        "line {line} already has an objective; add the two, with weights"
                    )));
                }
                let signed = vec![(if *is_maximised { -1 } else { 1 }, self.scope.term(phrase)?)];
                let cost = at(phrase.place, Term::sum(signed))?.expression;
                self.objective =
                    Some((Objective { cost, is_maximised: *is_maximised }, phrase.place.line));
                phrase.place
            }
        };
        let conditions = std::mem::take(&mut self.scope.conditions);
        conditions.into_iter().try_for_each(|condition| self.post_term(condition, place))
    }

    fn require_new(&self, name: &str, place: Place) -> Result<(), Error> {
        match self.scope.meaning(name) {
            Some(_) => {
                Err(place
                    .fault(format!("{} already has a meaning; use another name", quoted(name))))
            }
            None if self.scope.indices.is_empty() => Ok(()),
            None => Err(place
                .fault(format!("{} is not declared; declare it before the loop", quoted(name)))),
        }
    }

    fn define(&mut self, name: &'a str, place: Place, phrase: &Phrase<'a>) -> Result<(), Error> {
        self.require_new(name, place)?;
        self.name_values(phrase);
        let value = match (self.scope.value(phrase)?, self.overrides.remove(name)) {
            (value, None) => value,
            (Value::Term(_), Some(number)) => Value::Term(Term::number(number)),
            _ => {
                return Err(place.fault(format!(
                    "{} is a list, so it cannot be set to a number",
                    quoted(name)
                )));
            }
        };
        // Counting its terms also bounds the work of finding its depth.
        if !matches!(value, Value::Range(..)) {
            self.scope.terms(value.clone(), place)?;
        }
        if depth(&value) > DEEPEST {
            return Err(place.fault(format!("its lists are nested more than {DEEPEST} deep")));
        } else if !self.scope.conditions.is_empty() {
            return Err(place.fault("let cannot name a division by a variable, or an item that a variable picks; declare a variable that equals it"));
        }
        self.scope.names.insert(name, value);
        Ok(())
    }

    /// In a list of nothing but names, those that are new become named values. That is not so beside a
    /// variable or a number, where a new name is more likely a slip.
    fn name_values(&mut self, set: &Phrase<'a>) {
        let Form::List(items) = &set.form else { return };
        let is_symbol = |it: &Value| matches!(it, Value::Term(term) if term.sort == Sort::Symbol);
        let name = |item: &Phrase<'a>| match item.form {
            Form::Name(name) if self.scope.meaning(name).is_none_or(is_symbol) => Some(name),
            _ => None,
        };
        for name in items.iter().map(name).collect::<Option<Vec<_>>>().unwrap_or_default() {
            self.scope.names.entry(name).or_insert_with(|| {
                self.symbols.push(name.into());
                Value::Term(Term::number(self.symbols.len() as i64 - 1).named())
            });
        }
    }

    fn domain(&mut self, set: &Phrase<'a>) -> Result<Domain, Error> {
        self.name_values(set);
        let domain = match self.scope.value(set)? {
            Value::Range(low, high) => {
                Domain { bounds: (low, high), values: None, is_symbolic: false }
            }
            list => {
                let terms = self.scope.rows(list, 1, set.place)?.concat();
                let values: Option<Vec<i64>> = terms.iter().map(Term::constant).collect();
                let mut values = values
                    .ok_or_else(|| set.place.fault("a variable stands among these values"))?;
                let is_symbolic = at(set.place, Term::sort_of(&terms))? == Sort::Symbol;
                if is_symbolic && !values.is_sorted() {
                    self.reorders_symbols.get_or_insert(set.place.line);
                }
                values.sort_unstable();
                Domain {
                    bounds: hull(values.iter().copied()),
                    values: Some(values.into()),
                    is_symbolic,
                }
            }
        };
        let why = "there is no value in this; a range runs upwards, as in 1..9";
        if domain.bounds.0 > domain.bounds.1 { Err(set.place.fault(why)) } else { Ok(domain) }
    }

    /// Declares a new name, or requires an old thing to be in a set.
    fn admit(&mut self, thing: &Phrase<'a>, set: &Phrase<'a>) -> Result<(), Error> {
        let place = thing.place;
        let new = name_of(thing).filter(|it| self.scope.meaning(it.0).is_none());
        let Some((name, indices)) = new else { return self.require_member(thing, set) };
        let (domain, first) = (Arc::new(self.domain(set)?), self.variables.len());
        self.require_new(name, place)?;
        let mut ranges = Vec::new();
        for index in indices {
            match self.scope.value(index)? {
                Value::Range(low, high) if ranges.len() < DEEPEST => ranges.push((low, high)),
                _ => {
                    return Err(index.place.fault(format!(
                        "a new array needs a range of indices, as in {name}[1..9]"
                    )));
                }
            }
        }
        let shape = Vec::from_iter(ranges.iter().map(length));
        if shape.iter().fold(1usize, |all, &it| all.saturating_mul(it.max(1)))
            > MOST_VARIABLES - first
        {
            return Err(place
                .fault(format!("a model may have at most {} variables", grouped(MOST_VARIABLES))));
        }
        let names = (0..shape.iter().product()).map(|place| item_name(name, &ranges, place));
        self.variables.extend(names.map(|name| (name, domain.clone())));
        let variables = first..self.variables.len();
        let array = self.declare(&ranges, &mut variables.clone(), &domain, place)?;
        self.scope.names.insert(name, array);
        let variables = variables.collect();
        self.declarations.push(Declaration {
            name: name.into(),
            variables,
            indices: ranges,
            is_boolean: false,
        });
        self.lines.push(place.line);
        Ok(())
    }

    /// The value that stands for an array of the next few variables.
    fn declare(
        &mut self,
        ranges: &[(i64, i64)],
        variables: &mut std::ops::Range<usize>,
        domain: &Domain,
        place: Place,
    ) -> Result<Value, Error> {
        if let Some((&(low, high), rest)) = ranges.split_first() {
            let items = (low..=high).map(|_| self.declare(rest, variables, domain, place));
            return Ok(Value::List(low, items.collect::<Result<_, _>>()?));
        }
        let (var, width) =
            (variables.next().unwrap_or_default(), domain.bounds.1 - domain.bounds.0);
        match &domain.values {
            Some(values) if width >= WIDEST_BIT_SET => {
                self.scope.spend(4 * values.len(), place)?;
                self.post(Relation::Table(vec![var], values.to_vec()));
            }
            Some(values) => self.scope.spend(values.len() + width as usize / 64, place)?,
            None => {}
        }
        let term = Term::leaf(Expression::Variable(var), domain.bounds);
        Ok(Value::Term(if domain.is_symbolic { term.named() } else { term }))
    }

    /// A slip in the name of `total in 1..9` declares a new variable, which then stands in no constraint.
    pub fn likely_slips(&self) -> Vec<Error> {
        let mut is_used = vec![false; self.variables.len()];
        let objective = crate::constraint::scope(self.objective.iter().map(|it| &it.0.cost));
        self.relations
            .iter()
            .flat_map(Relation::scope)
            .chain(objective)
            .for_each(|var| is_used[var] = true);
        let unused = self
            .declarations
            .iter()
            .zip(&self.lines)
            .filter(|it| it.0.variables.iter().all(|&var| !is_used[var]));
        let slip = |(own, &line): (&Declaration, &usize)| {
            let earlier = self.declarations.iter().zip(&self.lines).filter(|it| *it.1 < line);
            let advice = super::suggestion(&own.name, earlier.map(|it| &*it.0.name));
            (!advice.is_empty()).then(|| {
                Error::Line(
                    line,
                    format!(
                        "{} is a new variable, and stands in no constraint{advice}",
                        quoted(&own.name)
                    ),
                )
            })
        };
        unused.take(20).filter_map(slip).collect()
    }

    pub fn finish(self) -> Result<Csp, Error> {
        if let Some((place, line)) = self.scope.orders_symbols.zip(self.reorders_symbols) {
            return Err(place.fault(format!("this needs the order of the named values, but line {line} gives them in a second order; list them all first, as in let levels = [low, mid, high]")));
        }
        let Self { declarations, variables, symbols, relations, sources, objective, .. } = self;
        if variables.is_empty() {
            return Err(Error::Input(
                "it declares no variable; begin with a line such as x, y in 1..9".into(),
            ));
        }
        let mut domains = Store::default();
        for (_, domain) in &variables {
            let var = domains.add(domain.bounds.0, domain.bounds.1);
            for gap in
                domain.values.iter().flat_map(|it| it.windows(2)).filter(|it| it[0] + 1 < it[1])
            {
                // Its least value stays, so this cannot fail.
                let _ = domains.remove_range(var, gap[0] + 1, gap[1] - 1);
            }
        }
        domains.settle();
        let (names, is_symbolic): (Vec<_>, _) =
            variables.into_iter().map(|it| (it.0, it.1.is_symbolic)).unzip();
        let objective = objective.map(|it| it.0);
        let vocabulary = [&names[..], &symbols].concat();
        let (shown, is_flat) = (domains.variables().collect(), false);
        Ok(Csp {
            declarations,
            names,
            is_symbolic,
            symbols,
            vocabulary,
            shown,
            sources,
            objective,
            is_flat,
            relations,
            domains,
        })
    }
}
