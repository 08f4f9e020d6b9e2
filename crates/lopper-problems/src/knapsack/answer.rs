//! Reads a learner's load: its items, or their weights or values.

use super::Knapsack;
use crate::common::answer::{Things, bit};
use crate::common::items::{self, AMOUNTS, Chosen, ONLY_ITEMS};
use crate::common::read::number::Decimal;
use crate::common::read::table::says;
use lopper_model::answer::{Entry, Token, Written, in_order};
use lopper_model::{Error, ReadAnswer};

impl ReadAnswer for Knapsack {
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        Ok(items::fixed_tuple(self.read_load(answer)?, self.items.len()))
    }
}

impl Knapsack {
    fn read_load(&self, answer: &Written) -> Result<Chosen, Error> {
        // There is always a load, so this can only mean that it is empty.
        if answer.text.trim().trim_end_matches('.').eq_ignore_ascii_case("none") {
            return Ok(Ok(Vec::new()));
        }
        let things = Things { noun: "item", count: self.items.len(), names: self.names.all() };
        let (listed, text) = (items::read(answer, things, true), items::set(answer));
        let values = answer
            .with(&text)
            .values(things.names, |_| false)
            .and_then(in_order)
            .unwrap_or_default();
        let Some(first) = values.first().filter(|_| values.iter().all(|it| it.number().is_some()))
        else {
            return listed;
        };
        let line = text.lines().nth(first.line - 1).unwrap_or_default();
        let label = line.split(char::is_numeric).next().unwrap_or_default();
        let is_list = matches!(listed, Ok(Ok(_)));
        let is_sum = values.iter().any(|it| it.gap.adds) && (!is_list || line.contains('='));
        let are_bits =
            values.len() == self.items.len() && values.iter().all(|it| bit(it).is_some());
        let are_large = !is_list
            && values.len() > 1
            && values.iter().all(|it| it.number() > Some(self.items.len() as i128));
        let kinds: &[bool] = match () {
            () if are_bits => return listed,
            () if says(label, &["weights"]) => &[true],
            () if says(label, &AMOUNTS) => &[false],
            () if is_sum || are_large => &[true, false],
            () => return listed,
        };
        let mut readings =
            kinds.iter().filter_map(|&are_weights| self.having(&values, are_weights));
        match readings.next().filter(|load| readings.all(|other| other == *load)) {
            Some(load) => Ok(Ok(load)),
            None => Err(first.fault(ONLY_ITEMS)),
        }
    }

    /// The items that have these weights or values, if each amount belongs to exactly one item.
    fn having(&self, amounts: &[Token], are_weights: bool) -> Option<Vec<(usize, usize)>> {
        let scale = if are_weights { self.weight_scale } else { self.value_scale };
        let mut load = Vec::new();
        for (amount, position) in amounts.iter().zip(1..) {
            let units = Decimal::new(amount.number()?, 0, 1).exactly(scale)?;
            let mut found = self
                .items
                .iter()
                .filter(|it| units == if are_weights { it.weight } else { it.value });
            load.push((found.next().filter(|_| found.next().is_none())?.number, position));
        }
        load.sort_unstable();
        load.is_sorted_by(|a, b| a.0 < b.0).then_some(load)
    }
}
