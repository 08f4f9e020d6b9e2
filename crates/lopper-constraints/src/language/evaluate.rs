//! Turns phrases into terms and lists: it looks names up, and runs loops.

use super::lexer::Place;
use super::parser::COMPARISONS;
use super::suggestion;
use super::syntax::{Form, Loops, Phrase};
use super::term::{Sort, Term};
use lopper_model::Error;
use lopper_model::text::{grouped, quoted};
use std::collections::HashMap;
use std::rc::Rc;

/// The most terms that a model may come to when its loops are run.
const MOST_TERMS: usize = 20_000_000;

#[derive(Clone)]
pub(super) enum Value {
    Term(Term),
    /// Both ends are in it.
    Range(i64, i64),
    /// The index of its first item, and its items.
    List(i64, Rc<[Value]>),
}

/// What the names mean at a point of a model.
#[derive(Default)]
pub(super) struct Scope<'a> {
    pub names: HashMap<&'a str, Value>,
    /// The indices of the loops that are running, which hide other names.
    pub indices: Vec<(&'a str, Value)>,
    /// What must be true for the terms so far to have values: no divisor is 0, and no index is out of
    /// range. The nearest comparison takes these, and is false if one is.
    pub conditions: Vec<Term>,
    /// The first place that depends on the order of the named values.
    pub orders_symbols: Option<Place>,
    spent: usize,
}

pub(super) fn at<T>(place: Place, built: Result<T, String>) -> Result<T, Error> {
    built.map_err(|why| place.fault(why))
}

impl<'a> Scope<'a> {
    pub fn spend(&mut self, terms: usize, place: Place) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(terms);
        let why = || {
            format!("the model is too large: it comes to more than {} terms", grouped(MOST_TERMS))
        };
        if self.spent > MOST_TERMS { Err(place.fault(why())) } else { Ok(()) }
    }

    pub fn meaning(&self, name: &str) -> Option<&Value> {
        let index = self.indices.iter().rev().find(|it| it.0 == name);
        index.map(|it| &it.1).or_else(|| self.names.get(name))
    }

    fn unknown(&self, name: &str, place: Place) -> Error {
        let mut known =
            Vec::from_iter(self.names.keys().copied().chain(self.indices.iter().map(|it| it.0)));
        known.sort_unstable();
        let advice = Some(suggestion(name, known)).filter(|it| !it.is_empty());
        let advice = advice
            .unwrap_or_else(|| format!("; declare it on an earlier line, as in {name} in 1..9"));
        place.fault(format!("{} is not declared{advice}", quoted(name)))
    }

    /// The items of a list or a range.
    pub fn items(&mut self, value: Value, place: Place) -> Result<Vec<Value>, Error> {
        match value {
            Value::Term(_) => {
                Err(place.fault("this is one value, and a list or a range is needed"))
            }
            Value::Range(low, high) => {
                self.spend(
                    usize::try_from((high - low + 1).max(0))
                        .unwrap_or(usize::MAX / 2)
                        .saturating_mul(4),
                    place,
                )?;
                Ok((low..=high).map(|it| Value::Term(Term::number(it))).collect())
            }
            Value::List(_, items) => {
                let size = |item: &Value| if let Value::Term(term) = item { term.size } else { 1 };
                self.spend(items.iter().map(size).sum(), place).map(|()| items.to_vec())
            }
        }
    }

    /// All the terms in a value, however its lists are nested.
    pub fn terms(&mut self, value: Value, place: Place) -> Result<Vec<Term>, Error> {
        let (mut terms, mut stack) = (Vec::new(), vec![value]);
        while let Some(value) = stack.pop() {
            match value {
                Value::Term(term) => terms.push(term),
                list => stack.extend(self.items(list, place)?.into_iter().rev()),
            }
        }
        Ok(terms)
    }

    pub fn term(&mut self, phrase: &Phrase<'a>) -> Result<Term, Error> {
        match self.value(phrase)? {
            Value::Term(term) => Ok(term),
            _ => Err(phrase
                .place
                .fault("this is a list, and one value is needed; give an index, or use sum")),
        }
    }

    /// The 1 of "x = 2 or 1" would count as true, which is not what that means.
    fn truth(&mut self, phrase: &Phrase<'a>) -> Result<Term, Error> {
        if let Form::Number(_) = phrase.form {
            let why = "a number is not true or false; to allow several values, write x in {1, 2}";
            return Err(phrase.place.fault(why));
        }
        at(phrase.place, self.term(phrase)?.truth())
    }

    pub fn note_order(&mut self, terms: &[Term], place: Place) {
        if terms.iter().any(|it| it.sort == Sort::Symbol) {
            self.orders_symbols.get_or_insert(place);
        }
    }

    fn constant(&mut self, phrase: &Phrase<'a>) -> Result<i64, Error> {
        let term = self.term(phrase)?;
        let number = term.constant().filter(|_| term.sort != Sort::Symbol);
        number.ok_or_else(|| {
            phrase.place.fault("this must be a number that is known before the search")
        })
    }

    /// Calls `round` for each combination of the indices that meets the condition. `owner` holds this scope.
    pub fn run<Owner: AsMut<Self>>(
        owner: &mut Owner,
        loops: &Loops<'a>,
        depth: usize,
        round: &mut dyn FnMut(&mut Owner) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let scope = owner.as_mut();
        let Some((name, values)) = loops.indices.get(depth) else {
            let is_met = loops.condition.as_ref().map_or(Ok(1), |it| {
let why = "a loop's condition cannot depend on a variable; use implies, or multiply by the condition";
scope.truth(it)?.constant().ok_or_else(|| it.place.fault(why))
})?;
            return if is_met == 0 { Ok(()) } else { round(owner) };
        };
        let list = scope.value(values)?;
        for value in scope.items(list, values.place)? {
            owner.as_mut().indices.push((name, value));
            Self::run(owner, loops, depth + 1, round)?;
            owner.as_mut().indices.pop();
        }
        Ok(())
    }

    pub fn value(&mut self, Phrase { place, form }: &Phrase<'a>) -> Result<Value, Error> {
        let place = *place;
        self.spend(1, place)?;
        let before = self.conditions.len();
        Ok(match form {
            Form::Number(number) => Value::Term(Term::number(*number)),
            Form::Name(name) => {
                let value = self.meaning(name).cloned().ok_or_else(|| self.unknown(name, place))?;
                self.spend(if let Value::Term(term) = &value { term.size - 1 } else { 0 }, place)?;
                value
            }
            Form::Indexed(array, indices) => {
                let array = self.value(array)?;
                let indices: Result<Vec<_>, _> =
                    indices.iter().map(|it| Ok((self.term(it)?, it.place))).collect();
                self.item(array, &indices?)?
            }
            Form::List(items) => {
                Value::List(1, items.iter().map(|it| self.value(it)).collect::<Result<_, _>>()?)
            }
            Form::Each(item, loops) => {
                let mut items = Vec::new();
                Self::run(self, loops, 0, &mut |scope| scope.value(item).map(|it| items.push(it)))?;
                Value::List(1, items.into())
            }
            Form::Call(name, arguments) => {
                let arguments = self.value(arguments)?;
                let terms = self.terms(arguments, place)?;
                Value::Term(self.call(name, terms, before, place)?)
            }
            Form::Prefixed("not", operand) => {
                Value::Term(at(operand.place, self.term(operand)?.not())?)
            }
            Form::Prefixed(_, operand) => {
                Value::Term(at(place, Term::sum(vec![(-1, self.term(operand)?)]))?)
            }
            Form::Chain(first, rest) => match &rest[..] {
                [("..", last)] => Value::Range(self.constant(first)?, self.constant(last)?),
                [(sign @ ("in" | "not in"), set)] => {
                    let (thing, set) = (self.value(first)?, self.value(set)?);
                    let is_in = self.is_member(thing, set, place)?;
                    let is_in = self.guarded(is_in, before, place)?;
                    Value::Term(if *sign == "in" { is_in } else { at(place, is_in.not())? })
                }
                _ => Value::Term(self.chain(first, rest)?),
            },
        })
    }

    /// A truth, which is false too unless the conditions from `first` on hold.
    pub fn guarded(&mut self, truth: Term, first: usize, place: Place) -> Result<Term, Error> {
        let mut all = self.conditions.split_off(first);
        all.push(truth);
        at(place, Term::logical(false, all))
    }

    fn chain(
        &mut self,
        first: &Phrase<'a>,
        rest: &[(&'static str, Phrase<'a>)],
    ) -> Result<Term, Error> {
        let (before, place, sign) = (self.conditions.len(), first.place, rest[0].0);
        let read = if matches!(sign, "and" | "or" | "implies") { Self::truth } else { Self::term };
        let operands = [first].into_iter().chain(rest.iter().map(|it| &it.1));
        let mut terms: Vec<Term> = operands.map(|it| read(self, it)).collect::<Result<_, _>>()?;
        let signs = || rest.iter().map(|it| it.0);
        if signs().any(|it| it.starts_with(['<', '>'])) {
            self.note_order(&terms, place);
        }
        match sign {
            "+" | "-" => {
                let coefficients =
                    [1].into_iter().chain(signs().map(|it| if it == "+" { 1 } else { -1 }));
                at(place, Term::sum(coefficients.zip(terms).collect()))
            }
            "*" | "div" | "mod" => {
                let mut product = terms.remove(0);
                for ((sign, operand), term) in rest.iter().zip(terms) {
                    if *sign != "*" && term.constant().is_none() {
                        self.spend(term.size, place)?;
                        self.conditions
                            .push(at(operand.place, term.clone().compare("!=", Term::number(0)))?);
                    }
                    product = at(operand.place, product.times(sign, term))?;
                }
                Ok(product)
            }
            "and" | "or" => at(place, Term::logical(sign == "or", terms)),
            "implies" if rest.len() == 1 => {
                let unless = at(place, terms.remove(0).not())?;
                at(rest[0].1.place, Term::logical(true, vec![unless, terms.remove(0)]))
            }
            _ if COMPARISONS.contains(&sign)
                && (rest.len() == 1 || signs().all(|it| it != "!=")) =>
            {
                self.spend(terms.iter().map(|it| it.size).sum(), place)?;
                let pairs = signs().zip(terms.windows(2));
                let each: Result<_, _> =
                    pairs.map(|(sign, it)| it[0].clone().compare(sign, it[1].clone())).collect();
                let all = at(place, each.and_then(|it| Term::logical(false, it)))?;
                self.guarded(all, before, place)
            }
            _ => {
                let advice = if COMPARISONS.contains(&sign) {
                    "use all_different, or and"
                } else {
                    "add brackets"
                };
                Err(rest[1]
                    .1
                    .place
                    .fault(format!("a chain like this could be read in two ways; {advice}")))
            }
        }
    }

    /// An index that is a variable picks among the items during the search.
    fn item(&mut self, array: Value, indices: &[(Term, Place)]) -> Result<Value, Error> {
        let Some(((index, place), rest)) = indices.split_first() else { return Ok(array) };
        let (place, Value::List(first, items)) = (*place, array) else {
            return Err(place.fault("this is one index too many"));
        };
        let offset = at(place, Term::sum(vec![(1, index.clone()), (-1, Term::number(first))]))?;
        let last = first + items.len() as i64 - 1;
        if let Some(offset) = offset.constant() {
            let item = usize::try_from(offset).ok().and_then(|it| items.get(it));
            let why = || {
                format!("the index is {} here, but it runs from {first} to {last}", offset + first)
            };
            return self.item(item.ok_or_else(|| place.fault(why()))?.clone(), rest);
        }
        let mut terms = Vec::new();
        for item in self.items(Value::List(first, items), place)? {
            let Value::Term(term) = self.item(item, rest)? else {
                return Err(
                    place.fault("a variable can only pick a single value, so give every index")
                );
            };
            terms.push(term);
        }
        if index.bounds.is_none_or(|(min, max)| min < first || last < max) {
            let is_within =
                self.is_member(Value::Term(index.clone()), Value::Range(first, last), place)?;
            self.conditions.push(is_within);
        }
        at(place, Term::element(offset, terms)).map(Value::Term)
    }
}

impl AsMut<Self> for Scope<'_> {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}
