//! Readers for the kinds of value that several commands take.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use lopper_count::{Backend, MAX_N, MAX_THREADS};
use std::ops::RangeInclusive;
use std::time::Duration;

pub fn whole_number(text: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number
        .ok_or_else(|| format!("expected a whole number from {} to {}", range.start(), range.end()))
}

pub fn board_size(text: &str) -> Result<u32, String> {
    whole_number(text, 0..=MAX_N as usize).map(|n| n as u32)
}

pub fn threads(text: &str) -> Result<usize, String> {
    whole_number(text, 1..=MAX_THREADS)
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    match text.trim().parse() {
        Ok(seconds @ 0.0..) => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        _ => Err("expected a number of seconds, such as 30 or 0.5".into()),
    }
}

/// Python's and Windows's spellings, such as `latin-1` and `utf_16`, differ only in their punctuation.
pub fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let spellings = [name.into(), name.replace('_', "-"), name.replace(['-', '_'], "")];
    let known = spellings.iter().find_map(|it| Encoding::for_label_no_replacement(it.as_bytes()));
    known.ok_or("expected a name such as utf-8, utf-16le, windows-1252, macintosh or shift_jis")
}

pub fn backend() -> impl TypedValueParser<Value = Backend> {
    PossibleValuesParser::new(Backend::ALL.iter().map(|backend| backend.name()))
        .try_map(|name| name.parse::<Backend>())
}

/// One tile such as `7`, or a range such as `7-12` that includes both its ends.
pub fn tiles(text: &str) -> Result<std::ops::Range<u64>, &'static str> {
    let (first, last) =
        text.split_once(['-', '–']).or(text.split_once("..")).unwrap_or((text, text));
    let [first, last] = [first, last].map(|it| it.trim().parse::<u64>().ok());
    let tiles = first.zip(last.and_then(|last| last.checked_add(1))).map(|(first, end)| first..end);
    tiles.filter(|it| !it.is_empty()).ok_or("expected a tile such as 7, or one range such as 7-12")
}

pub fn plan(text: &str) -> Result<u8, String> {
    whole_number(text, 1..=lopper_count::NEWEST_PLAN.into()).map(|plan| plan as u8)
}
