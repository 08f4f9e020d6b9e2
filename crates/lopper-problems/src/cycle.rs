//! Reads a learner's cycle, which may begin anywhere and may end where it began.

use lopper_view::Entry;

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
