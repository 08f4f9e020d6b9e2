//! A problem as text: its name, and a value for each of its fields. The command line, the lesson's
//! form and a share link all come to this.

use crate::Error;
use crate::text::quoted;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The field that holds what a file would.
pub const TEXT: &str = "text";

/// What stands between the files of a field that takes several.
pub const NEXT_FILE: &str = "\x1c";

/// Values by the names of their fields. `problem` names the problem.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Search"))]
pub struct Input(pub BTreeMap<String, String>);

/// What is wrong with an input.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
pub struct Fault {
    /// The field that is at fault, or `""` if no one field is.
    pub field: &'static str,
    /// Why.
    pub error: Error,
}

impl Fault {
    /// Warnings about a field.
    pub fn each(field: &'static str, warnings: impl IntoIterator<Item = String>) -> Vec<Self> {
        warnings.into_iter().map(|warning| Self { field, error: Error::Input(warning) }).collect()
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { field: "", error }
    }
}

/// A size. Each problem has its own upper limit.
///
/// # Errors
/// If it is no whole number.
pub fn size(text: &str) -> Result<usize, Error> {
    text.trim().parse().map_err(|_| expected("a whole number, 0 or more", text))
}

/// The seed of a random search.
///
/// # Errors
/// If it is no whole number.
pub fn seed(text: &str) -> Result<u64, Error> {
    text.trim().parse().map_err(|_| expected("a whole number, 0 or more", text))
}

/// A score, which may have decimals.
///
/// # Errors
/// If it is no number.
pub fn decimal(text: &str) -> Result<f32, Error> {
    text.trim()
        .parse()
        .ok()
        .filter(|it: &f32| it.is_finite())
        .ok_or_else(|| expected("a number", text))
}

/// Rows and columns, as in `5x6`.
///
/// # Errors
/// If it is anything else.
pub fn dimensions(text: &str) -> Result<(usize, usize), Error> {
    pair(text, &['x', 'X', '×'], "5x6")
}

/// A row and a column, as in `1,2`.
///
/// # Errors
/// If it is anything else.
pub fn square(text: &str) -> Result<(usize, usize), Error> {
    pair(text, &[','], "1,2")
}

fn pair(text: &str, separators: &[char], example: &str) -> Result<(usize, usize), Error> {
    let numbers = text
        .split_once(separators)
        .and_then(|(first, second)| Some((size(first).ok()?, size(second).ok()?)));
    numbers.ok_or_else(|| expected(&format!("two whole numbers, as in {example}"), text))
}

/// The error for a value that is not of the kind wanted.
pub fn expected(what: &str, text: &str) -> Error {
    Error::Input(match text.trim() {
        "" => format!("expected {what}"),
        text => format!("expected {what}, but found {}", quoted(text)),
    })
}

impl Input {
    /// One that names its problem.
    pub fn of(problem: &str) -> Self {
        Self::default().with("problem", problem)
    }

    /// The same, with one more value.
    pub fn with(mut self, field: &str, value: impl ToString) -> Self {
        self.0.insert(field.into(), value.to_string());
        self
    }

    /// The same, with one more value if there is one.
    pub fn maybe(self, field: &str, value: Option<impl ToString>) -> Self {
        value.into_iter().fold(self, |input, value| input.with(field, value))
    }

    /// The same, without these fields.
    pub fn without(&self, fields: &[&str]) -> Self {
        let kept = self.0.iter().filter(|(field, _)| !fields.contains(&field.as_str()));
        Self(kept.map(|(field, value)| (field.clone(), value.clone())).collect())
    }

    /// A field's value. One that is missing is empty.
    pub fn get(&self, field: &str) -> &str {
        self.0.get(field).map_or("", String::as_str)
    }

    /// Has `read` make sense of a field.
    ///
    /// # Errors
    /// Those of `read`, charged to the field.
    pub fn read<T>(
        &self,
        field: &'static str,
        read: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<T, Fault> {
        read(self.get(field)).map_err(|error| Fault { field, error })
    }

    /// The same for a field that may be left empty.
    ///
    /// # Errors
    /// Those of `read`, charged to the field.
    pub fn optional<T>(
        &self,
        field: &'static str,
        read: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<Option<T>, Fault> {
        self.read(field, |text| (!text.trim().is_empty()).then(|| read(text)).transpose())
    }

    /// The value beside the name that a field holds, or `None` if it is empty.
    ///
    /// # Errors
    /// If it holds anything else.
    pub fn one_of<T: Copy>(
        &self,
        field: &'static str,
        named: &[(&str, T)],
    ) -> Result<Option<T>, Fault> {
        let place = self.place_among(field, &mut named.iter().map(|&(name, _)| name))?;
        Ok(place.map(|place| named[place].1))
    }

    /// Which of these names a field holds, or `None` if it is empty.
    ///
    /// # Errors
    /// If it holds anything else.
    pub fn place_among(
        &self,
        field: &'static str,
        names: &mut dyn Iterator<Item = &str>,
    ) -> Result<Option<usize>, Fault> {
        let names: Vec<&str> = names.collect();
        self.optional(field, |text| match names.iter().position(|&name| name == text) {
            None if names.is_empty() => {
                Err(Error::Input(format!("this problem has no choice of {field}")))
            }
            place => place.ok_or_else(|| expected(&names.join(" or "), text)),
        })
    }

    /// Whether a field says `yes`, or `None` if it is empty.
    ///
    /// # Errors
    /// If it says anything but that or `no`.
    pub fn switch(&self, field: &'static str) -> Result<Option<bool>, Fault> {
        self.one_of(field, &[("yes", true), ("no", false)])
    }
}

/// The names in a table of named values, for a [`Kind::Choice`](crate::Kind::Choice).
pub const fn names<T, const N: usize>(named: &[(&'static str, T); N]) -> [&'static str; N] {
    let (mut names, mut place) = ([""; N], 0);
    while place < N {
        names[place] = named[place].0;
        place += 1;
    }
    names
}
