//! A cycle as it is written out, and as a learner may write it: from anywhere, and back to there.

use lopper_view::Entry;
use lopper_view::text::joined;
use serde_json::Value;

pub(crate) fn json(path: &[usize]) -> Value {
    path.iter().map(|stop| stop + 1).collect()
}

pub(crate) fn caption(path: &[usize]) -> String {
    joined(path.iter().chain(path.first()).map(|stop| stop + 1), " → ")
}

/// The stops after `start`, once round. `noun` says what a stop is.
pub(crate) fn after(start: &str, mut stops: Vec<String>, noun: &str) -> Vec<Entry> {
    if stops.len() > 1 && stops.first() == stops.last() {
        stops.pop();
    }
    let Some(place) = stops.iter().position(|stop| stop == start) else {
        return vec![Entry { position: 1, value: Err(format!("{noun} {start} is never visited")) }];
    };
    let mut entries = Entry::each(stops);
    entries.rotate_left(place);
    entries.split_off(1)
}
