//! The functions of the language, and membership of sets and tables.

use super::evaluate::{Scope, Value, at};
use super::lexer::Place;
use super::suggestion;
use super::term::{Built, Term};
use lopper_model::Error;
use lopper_model::text::quoted;

pub(super) const ALL_DIFFERENT: [&str; 4] =
    ["all_different", "alldifferent", "alldiff", "all_diff"];
const FUNCTIONS: [&str; 7] = ["all_different", "sum", "min", "max", "abs", "all", "any"];

impl Scope<'_> {
    pub fn is_member(&mut self, thing: Value, set: Value, place: Place) -> Result<Term, Error> {
        let compared = |a: &Term, sign, b: Term| at(place, a.clone().compare(sign, b));
        if let (Value::Term(term), Value::Range(low, high)) = (&thing, &set) {
            self.spend(2 * term.size, place)?;
            let ends = vec![
                compared(term, ">=", Term::number(*low))?,
                compared(term, "<=", Term::number(*high))?,
            ];
            return at(place, Term::logical(false, ends));
        }
        let (own, mut ways) = (self.terms(thing, place)?, Vec::new());
        for row in self.rows(set, own.len(), place)? {
            self.spend(own.iter().map(|it| it.size + 2).sum(), place)?;
            let cells: Result<_, _> =
                own.iter().zip(row).map(|(a, b)| compared(a, "=", b)).collect();
            ways.push(at(place, Term::logical(false, cells?))?);
        }
        at(place, Term::logical(true, ways))
    }

    /// The members of a set, each with `width` terms.
    pub fn rows(
        &mut self,
        set: Value,
        width: usize,
        place: Place,
    ) -> Result<Vec<Vec<Term>>, Error> {
        if width == 1 && !matches!(set, Value::Term(_)) {
            return Ok(self.terms(set, place)?.into_iter().map(|it| vec![it]).collect());
        }
        let rows = self.items(set, place)?.into_iter().map(|row| self.terms(row, place));
        let rows: Vec<_> = rows.collect::<Result<_, _>>()?;
        match rows.iter().position(|row| row.len() != width) {
            Some(odd) => Err(place.fault(format!(
                "each row of the table needs {width} values, but row {} has {}",
                odd + 1,
                rows[odd].len()
            ))),
            None => Ok(rows),
        }
    }

    /// That two terms differ, for each pair of them.
    fn differences(&mut self, terms: &[Term], place: Place) -> Result<Vec<Term>, Error> {
        let mut all = Vec::new();
        for (a, b) in (0..terms.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            self.spend(terms[a].size + terms[b].size + 3, place)?;
            all.push(at(place, terms[a].clone().compare("!=", terms[b].clone()))?);
        }
        Ok(all)
    }

    pub fn call(
        &mut self,
        name: &str,
        mut terms: Vec<Term>,
        before: usize,
        place: Place,
    ) -> Result<Term, Error> {
        let built: Built = match &*name.to_lowercase() {
            "sum" => Term::sum(terms.into_iter().map(|it| (1, it)).collect()),
            "abs" if terms.len() == 1 => terms.remove(0).abs(),
            "abs" => Err("abs takes one value".into()),
            name @ ("min" | "max") => {
                self.note_order(&terms, place);
                Term::extreme(name == "max", terms)
            }
            name @ ("all" | "any") => Term::logical(name == "any", terms),
            name if ALL_DIFFERENT.contains(&name) => {
                let all = Term::logical(false, self.differences(&terms, place)?);
                return self.guarded(at(place, all)?, before, place);
            }
            _ if self.meaning(name).is_some() => Err(format!(
                "{} is no function; write {name}[…] for an item, or {name}*(…) for a product",
                quoted(name)
            )),
            _ => {
                Err(format!("there is no function {}{}", quoted(name), suggestion(name, FUNCTIONS)))
            }
        };
        at(place, built)
    }
}
