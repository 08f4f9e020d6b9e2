//! The JSON values that several commands write.

use lopper::{Stats, Status};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use std::fmt::Display;

/// A status as the JSON and the Python package name it.
pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Solved => "solved",
        Status::Impossible => "unsatisfiable",
        Status::Stopped(_) => "stopped",
    }
}

/// The value of the key `stats`.
#[derive(Serialize)]
pub struct Work {
    tried: u64,
    placed: u64,
    removed: u64,
}

impl From<Stats> for Work {
    fn from(Stats { tried, placed, removed, .. }: Stats) -> Self {
        Self { tried, placed, removed }
    }
}

/// The members that end an object if the command is stopped while it is being written.
#[derive(Clone, Copy, Serialize)]
pub struct Interruption {
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'static str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cut: bool,
}

impl Interruption {
    /// The search was stopped between two of its results.
    pub const STOPPED: Self = Self { status: Some("stopped"), cut: false };
    /// The search had ended and its status was written, but a list is not complete.
    pub const CUT: Self = Self { status: None, cut: true };
    /// Only a part of a solution was written.
    pub const IN_A_SOLUTION: Self = Self { cut: true, ..Self::STOPPED };
}

/// A count as a decimal string, because it can pass 2^53.
pub struct Digits(pub u128);

impl Serialize for Digits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(itoa::Buffer::new().format(self.0))
    }
}

/// A whole number while every reader of JSON holds it exactly, and a decimal string past that.
pub struct Exact<T>(pub T);

impl<T: Display> Serialize for Exact<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digits = self.0.to_string();
        match digits.parse::<u64>() {
            Ok(number) if number <= 1 << 53 => number.serialize(serializer),
            _ => digits.serialize(serializer),
        }
    }
}

/// A number that is written digit for digit, because a float could change it. A text that is no
/// number stays a string.
pub struct Decimal<'a>(pub &'a str);

impl Serialize for Decimal<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serde_json::from_str::<&RawValue>(self.0) {
            Ok(number) => number.serialize(serializer),
            Err(_) => self.0.serialize(serializer),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_number_loses_a_digit() {
        let numbers = (
            [Exact(1u64 << 53), Exact((1 << 53) + 1)],
            [Decimal("0.10000000000000000001"), Decimal("-2.50"), Decimal("∞")],
        );
        assert_eq!(
            serde_json::to_string(&numbers).unwrap(),
            r#"[[9007199254740992,"9007199254740993"],[0.10000000000000000001,-2.50,"∞"]]"#
        );
    }
}
