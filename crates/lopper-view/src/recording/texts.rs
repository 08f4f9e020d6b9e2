//! The words of a recording, end to end in one string. A search says the same few things again and again.

use std::collections::HashMap;

/// At most this many recent texts are kept in the table that finds repeats. Without a limit, a search
/// that never repeats itself would store each text twice.
const REMEMBERED: usize = 1 << 15;

/// Stands for a text. The default is the empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Text(u32);

#[derive(Default)]
pub(crate) struct Texts {
    all: String,
    ends: Vec<usize>,
    recent: HashMap<String, Text>,
}

impl Texts {
    pub fn add(&mut self, text: String) -> Text {
        if text.is_empty() {
            return Text::default();
        } else if self.recent.len() == REMEMBERED {
            self.recent.clear();
        }
        *self.recent.entry(text).or_insert_with_key(|text| {
            self.all += text;
            self.ends.push(self.all.len());
            Text(self.ends.len() as u32)
        })
    }

    pub fn get(&self, Text(number): Text) -> &str {
        let end = |number: u32| number.checked_sub(1).map_or(0, |index| self.ends[index as usize]);
        &self.all[end(number.saturating_sub(1))..end(number)]
    }
}
