//! Reads a learner's solution: each name with its value or its list, or only the values in the order of
//! their declaration.

use super::{Choice, Labelling, State};
use crate::language::is_in_a_name;
use crate::store::{Atom, Var};
use lopper_model::answer::{Entry, Written};
use lopper_model::text::{quoted, raw_lines};
use lopper_model::{At, Describe, Error, ReadAnswer};
use std::collections::HashMap;
use std::ops::Range;

/// The words of a line, each with whether `=` or `:` follows it. A name keeps indices that touch it.
fn words(mut rest: &str) -> Vec<(String, bool)> {
    let (is_sign, mut words) = (|it: char| "-−".contains(it), Vec::new());
    while let Some(start) = rest.find(|it: char| it.is_alphanumeric() || it == '_') {
        let is_negative =
            rest[..start].ends_with(is_sign) && rest[start..].starts_with(char::is_numeric);
        rest = &rest[start..];
        let is_quoted =
            |end: usize| rest[..end].ends_with('\'') && !rest[end..].trim_start().starts_with('=');
        let mut end = rest.find(|it| !is_in_a_name(it)).unwrap_or(rest.len());
        end -= usize::from(is_quoted(end));
        if let Some(fraction) =
            rest[end..].strip_prefix('.').filter(|it| it.starts_with(char::is_numeric))
        {
            end = rest.len() - fraction.trim_start_matches(char::is_numeric).len();
        }
        while let Some(close) = rest[end..].strip_prefix('[').and_then(|it| it.find(']')) {
            end += close + 2;
        }
        let word = rest[..end].replace("][", ",").replace(' ', "");
        rest = &rest[end..];
        let binds = rest.trim_start_matches([' ', '\t', '"', '\'']).starts_with(['=', ':']);
        words.push((if is_negative { format!("-{word}") } else { word }, binds));
    }
    words
}

impl ReadAnswer for Labelling {
    fn names(&self) -> &[String] {
        &self.csp.vocabulary[..]
    }

    fn coordinates(&self, at: At<State>, choice: Choice) -> Vec<String> {
        choice
            .atom()
            .map(|it| self.name(it.var()))
            .into_iter()
            .chain([self.value(at, choice)])
            .collect()
    }

    fn choice(&self, at: At<State>, word: &str) -> Option<Choice> {
        let var = self.deciding(at.state)?;
        self.csp.value_named(var, word).map(|value| Choice::Guess(Atom::equal(var, value)))
    }

    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        let (csp, count) = (&self.csp, self.csp.names.len());
        let single = csp.names.iter().enumerate().map(|(var, name)| (name.clone(), var..var + 1));
        let span = |it: &[Var]| it.first().map_or(0..0, |&first| first..first + it.len());
        let whole = csp.declarations.iter().map(|it| (it.name.clone(), span(&it.variables)));
        let mut known: HashMap<String, Range<Var>> = single.chain(whole).collect();
        for (name, variables) in Vec::from_iter(
            csp.declarations.iter().map(|it| (it.name.to_lowercase(), span(&it.variables))),
        ) {
            known.entry(name).or_insert(variables);
        }
        let is_value = |word: &str| {
            word.parse::<i64>().is_ok()
                || csp.symbols.iter().any(|it| it.to_lowercase() == word.to_lowercase())
        };
        let (mut entries, mut waiting, mut position) = (vec![None; count], 0..count, 0);
        for (line, number) in raw_lines(answer.text).zip(1..) {
            let words = words(line.split('#').next().unwrap_or_default());
            let named = |word: &str| {
                known
                    .get(word)
                    .or_else(|| known.get(&word.to_lowercase()).filter(|_| !is_value(word)))
            };
            // A title, or a row of headings.
            if position == 0
                && !words.iter().any(|it| is_value(&it.0) || it.1 && named(&it.0).is_some())
            {
                continue;
            }
            for (word, binds) in words {
                let fault = |why: &str| Error::Line(number, format!("{} {why}", quoted(&word)));
                if let Some(variables) = named(&word) {
                    waiting = variables.clone();
                } else if binds && position > 0 {
                    return Err(fault("is not a variable of the model"));
                } else if !binds && (position > 0 || is_value(&word) || waiting.len() < count) {
                    let var = waiting.next().ok_or_else(|| fault("is one value too many"))?;
                    let value = csp.value_named(var, &word).map(|it| csp.written(var, it));
                    let value = value
                        .ok_or_else(|| format!("{} cannot be {}", csp.names[var], quoted(&word)));
                    position += 1;
                    if entries[var].replace(Entry { position, value }).is_some() {
                        return Err(fault(&format!("is a second value for {}", csp.names[var])));
                    }
                }
            }
        }
        if position == 0 {
            return Err(Error::Input("there is no answer in it".into()));
        }
        let missing =
            |var: Var| Entry::fault(position + 1, format!("{} has no value", csp.names[var]));
        Ok(entries
            .into_iter()
            .enumerate()
            .map(|(var, it)| it.unwrap_or_else(|| missing(var)))
            .collect())
    }
}
