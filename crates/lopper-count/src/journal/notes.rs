//! The records of a journal that say what counted it. A *note* is 16 bytes, with the number of its run
//! and its place there. Place 0 has the run's figures, and the later places have its description.

use crate::Run;
use std::collections::BTreeMap;
use std::time::Duration;

pub(super) type Payload = [u8; 16];

/// A description is cut after this many notes.
const LONGEST: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Note {
    pub run: u32,
    pub place: u32,
    pub payload: Payload,
}

/// A run's figures, and then its description.
pub(super) fn of_run(number: usize, run: &Run) -> Vec<Note> {
    let figures = u128::from(run.tiles) << 64 | u128::from(run.elapsed.as_millis() as u64);
    let padded = |text: &[u8]| std::array::from_fn(|at| text.get(at).copied().unwrap_or(0));
    let description = run.description();
    let text = description.as_bytes().chunks(size_of::<Payload>()).take(LONGEST).map(padded);
    let note = |(payload, place)| Note { run: number as u32, place, payload };
    [figures.to_le_bytes()].into_iter().chain(text).zip(0..).map(note).collect()
}

/// The runs that some notes describe. A later note replaces an earlier one in the same place.
pub(super) fn runs(notes: &[Note]) -> Vec<Run> {
    let mut by_run = BTreeMap::<u32, BTreeMap<u32, Payload>>::new();
    for note in notes {
        by_run.entry(note.run).or_default().insert(note.place, note.payload);
    }
    let run = |places: &BTreeMap<u32, Payload>| {
        let figures = places.get(&0).map_or(0, |&payload| u128::from_le_bytes(payload));
        let text = Vec::from_iter((1..).map_while(|place| places.get(&place)).flatten().copied());
        let (elapsed, tiles) = (Duration::from_millis(figures as u64), (figures >> 64) as u64);
        Run { elapsed, tiles, ..Run::default() }
            .described(String::from_utf8_lossy(&text).trim_end_matches('\0'))
    };
    by_run.values().map(run).collect()
}
