//! Reads a learner's subset: its items, a 1 or a 0 for each, or a sum of its weights.

use super::Subsets;
use crate::common::answer::Things;
use crate::common::items::{self, Chosen};
use crate::common::read::list;
use crate::common::read::number::{Decimal, Mark, Scale};
use lopper_model::answer::{Entry, Role, Token, Written, in_order};
use lopper_model::{Error, ReadAnswer};
use rustc_hash::FxHashMap;

impl ReadAnswer for Subsets {
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        let text = items::set(answer);
        // In a sum, plus signs separate the items, so a comma may be the decimal mark.
        let has_commas = text.contains('+') && !text.contains('.');
        let pointed = if has_commas { text.replace(',', ".") } else { String::new() };
        let by_commas = self.amounts(&pointed).filter(|it| self.taking(it.clone()).is_ok());
        if let Some(amounts) = by_commas.or_else(|| self.amounts(&text)) {
            return Ok(self.entries(self.taking(amounts), answer.base));
        }
        let values =
            answer.with(&text).values(&[], |_| false).and_then(in_order).unwrap_or_default();
        let is_weighed = self.target.is_some()
            && values.iter().any(|value| value.gap.adds || value.role == Some(Role::Weight));
        let items = Things { noun: "item", count: self.weights.len(), names: &[] };
        let listed = || items::read(answer, items, !self.variable);
        let chosen = match is_weighed.then(|| self.weighing(&values)) {
            // If the terms are not weights they may be item numbers, unless a total follows.
            Some(Err(fault)) if !text.contains('=') => {
                listed().ok().filter(Result::is_ok).unwrap_or(Err(fault))
            }
            Some(weighed) => weighed,
            None => match (listed(), self.weighing(&values)) {
                (Ok(listed), _) if self.target.is_none() || self.is_met(&listed) => listed,
                // Numbers that are wrong as a list of items may be right as a list of weights.
                (_, weighed) if self.is_met(&weighed) && !values.is_empty() => weighed,
                (Ok(Err(_)), weighed @ Ok(_)) if !values.is_empty() => weighed,
                (listed, _) => listed?,
            },
        };
        Ok(self.entries(chosen, answer.base))
    }
}

impl Subsets {
    /// Whether the items add up to the target.
    fn is_met(&self, chosen: &Chosen) -> bool {
        let sum =
            |chosen: &Vec<(usize, usize)>| chosen.iter().map(|&(item, _)| self.weights[item]).sum();
        chosen.as_ref().is_ok_and(|chosen| Some(sum(chosen)) == self.target)
    }

    /// The terms of a sum or a list that has decimals. These can only be weights.
    fn amounts<'a>(&self, text: &'a str) -> Option<Vec<(&'a str, Option<i128>)>> {
        let terms = text.split('=').next()?.split('+').flat_map(list::numbers);
        let amounts = terms.map(|term| Some((term, Mark::Point.read(term, 1).ok()?)));
        let amounts: Vec<_> = amounts.collect::<Option<_>>()?;
        let has_decimals = amounts.iter().any(|(_, it)| it.exactly(Scale::default()).is_none());
        let units = amounts.into_iter().map(|(term, it)| (term, it.exactly(self.scale)));
        (has_decimals && self.scale.places() > 0).then(|| units.collect())
    }

    fn weighing(&self, weights: &[Token]) -> Chosen {
        let units = |weight: &Token| Decimal::new(weight.number()?, 0, 1).exactly(self.scale);
        self.taking(weights.iter().map(|weight| (weight.text, units(weight))).collect())
    }

    /// Finds the items that have these weights, each of which is given as text and in units. Among
    /// items of equal weight, the earliest is taken.
    fn taking(&self, weights: Vec<(&str, Option<i128>)>) -> Chosen {
        let mut left: FxHashMap<i128, Vec<usize>> = FxHashMap::default();
        (0..self.weights.len())
            .rev()
            .for_each(|item| left.entry(self.weights[item]).or_default().push(item));
        let take = |(&(text, units), position): (&(&str, Option<i128>), usize)| {
            let item = units.and_then(|weight| left.get_mut(&weight)?.pop());
            let fault = || Entry::fault(position, format!("no item is left that weighs {text}"));
            Ok((item.ok_or_else(fault)?, position))
        };
        let mut chosen = weights.iter().zip(1..).map(take).collect::<Result<Vec<_>, Entry>>()?;
        chosen.sort_unstable();
        Ok(chosen)
    }

    fn entries(&self, chosen: Chosen, base: usize) -> Vec<Entry> {
        let entry = |(item, position): (usize, usize)| Entry {
            position,
            value: Ok((item + base).to_string()),
        };
        match chosen {
            Ok(chosen) if self.variable => chosen.into_iter().map(entry).collect(),
            chosen => items::fixed_tuple(chosen, self.weights.len()),
        }
    }
}
