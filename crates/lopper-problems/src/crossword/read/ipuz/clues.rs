//! An ipuz file's clues, and the slots that they are for.

use super::{number, plain};
use crate::crossword::grid::{Label, Slot};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const DIRECTIONS: [&str; 2] = ["Across", "Down"];

/// What else a clue may say that is true of one answer only.
const OF_THE_ANSWER: [&str; 5] = ["answer", "hints", "explanation", "image", "tags"];

pub struct Clue<'a> {
    /// The key of its list, and its place in that.
    pub list: &'a str,
    pub place: usize,
    pub value: &'a Value,
    /// Its own slot, and then those that its answer goes on in. One of a list such as `Diagonal`
    /// has none.
    pub slots: Vec<usize>,
}

impl Clue<'_> {
    /// The text of the clue, as HTML.
    pub fn text(&self) -> &Value {
        match self.value {
            Value::Array(_) => &self.value[1],
            Value::Object(_) => &self.value["clue"],
            text => text,
        }
    }

    pub fn is_written(&self) -> bool {
        plain(self.text()).is_some_and(|text| !text.is_empty())
    }

    pub fn numbers(&self) -> Vec<String> {
        let several = self.value["numbers"].as_array().into_iter().flatten();
        let mut numbers = Vec::from_iter(
            [&self.value[0], &self.value["number"]].into_iter().chain(several).filter_map(plain),
        );
        numbers.dedup();
        numbers
    }
}

/// A list's key may have a name to show after a colon.
fn is_down(direction: &str) -> Option<bool> {
    let name = direction.split(':').next().unwrap_or_default().trim();
    DIRECTIONS.iter().position(|it| it.eq_ignore_ascii_case(name)).map(|place| place == 1)
}

pub fn clues<'a>(file: &'a Value, slots: &[Slot]) -> Vec<Clue<'a>> {
    let places: BTreeMap<&Label, usize> =
        slots.iter().enumerate().rev().map(|(at, it)| (&it.label, at)).collect();
    let find =
        |number: &str, is_down| places.get(&Label { number: number.into(), is_down }).copied();
    // A linked answer is often written as "1/5d" or "1, 5". Only its first part must run one way.
    let parts = |text: &str, is_down: bool, is_first: bool| -> Vec<usize> {
        let part = |(at, part): (usize, &str)| {
            let number = part.trim_end_matches(char::is_alphabetic);
            let (is_named, down) =
                (number.len() < part.len(), part[number.len()..].starts_with(['d', 'D']));
            let other = || find(number, !is_down).filter(|_| at > 0 || !is_first);
            if is_named { find(number, down) } else { find(number, is_down).or_else(other) }
        };
        let pieces = text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        find(text, is_down)
            .map_or_else(|| pieces.enumerate().filter_map(part).collect(), |slot| vec![slot])
    };
    let mut clues = Vec::new();
    for (list, values) in file["clues"].as_object().into_iter().flatten() {
        let values = values.as_array().map_or(&[][..], Vec::as_slice);
        let direction = is_down(list);
        let own: Vec<usize> =
            (0..slots.len()).filter(|&it| Some(slots[it].label.is_down) == direction).collect();
        for (place, value) in values.iter().enumerate() {
            let mut clue = Clue { list, place, value, slots: Vec::new() };
            if let Some(down) = direction {
                let numbers = clue.numbers();
                clue.slots = numbers
                    .iter()
                    .enumerate()
                    .flat_map(|(at, it)| parts(it, down, at == 0))
                    .collect();
                // Clues with no numbers go by their order.
                clue.slots.extend(
                    own.get(place).filter(|_| numbers.is_empty() && own.len() == values.len()),
                );
                for link in value["continued"]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .filter(|_| !numbers.is_empty())
                {
                    let down = link["direction"].as_str().and_then(is_down).unwrap_or(down);
                    clue.slots
                        .extend(plain(super::inner(link, "number")).and_then(|it| find(&it, down)));
                }
            }
            clues.push(clue);
        }
    }
    clues
}

/// Builds the Across and Down lists, with this text for each slot.
pub fn lists(slots: &[Slot], text: impl Fn(usize) -> Value) -> Value {
    let list = |is_down: bool| {
        let own = slots.iter().enumerate().filter(|(_, slot)| slot.label.is_down == is_down);
        Value::from_iter(own.map(|(at, slot)| json!([number(&slot.label.number), text(at)])))
    };
    json!({ DIRECTIONS[0]: list(false), DIRECTIONS[1]: list(true) })
}

/// Takes out of a clue whatever was true of its old answer only.
pub fn empty(clue: &mut Value) {
    match clue {
        Value::Array(pair) => pair.iter_mut().skip(1).for_each(|text| *text = "".into()),
        Value::Object(members) => {
            let is_length =
                |value: &Value| plain(value).is_some_and(|it| it.parse::<usize>().is_ok());
            members.retain(|key, value| {
                !OF_THE_ANSWER.contains(&key.as_str()) && (key != "enumeration" || is_length(value))
            });
            members.insert("clue".into(), "".into());
        }
        text => *text = "".into(),
    }
}
