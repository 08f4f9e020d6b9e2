//! What can be said of a problem's time without running it on a user's data.

use crate::IsDue;
use crate::input::{Fault, Input};
use serde::Serialize;

/// How a problem analyses one of its fields. Its switch `analyze` asks for that.
#[derive(Clone, Copy)]
pub struct Analyser {
    /// The key of the field that is analysed, which is also what its value is called.
    pub subject: &'static str,
    /// Makes the analysis. If it is told to stop, it gives what it knows by then.
    pub analyse: fn(&Input, IsDue) -> Result<Analysis, Fault>,
}

/// How the steps of a search grow with the length of its text, at worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Growth {
    /// In proportion to it.
    Linear,
    /// As a power of it.
    Polynomial,
    /// By a factor for each few characters.
    Exponential,
    /// It was neither proved nor seen.
    #[default]
    Unknown,
}

/// A verdict on a pattern, with its evidence. These are the keys of the command's JSON.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Analysis {
    /// The verdict.
    pub growth: Growth,
    /// The power, if the growth is linear or polynomial.
    pub degree: Option<u32>,
    /// Whether no text can make it grow faster.
    pub proved: bool,
    /// Whether the growth was seen in `steps`.
    pub confirmed: bool,
    /// The verdict in a few words.
    pub headline: String,
    /// Why, in a sentence or two.
    pub reason: String,
    /// More sentences.
    pub remarks: Vec<String>,
    /// The pattern, without any source code around it.
    pub pattern: String,
    /// The start and end of each part of that which competes for text, in characters from 0.
    pub parts: Vec<[usize; 2]>,
    /// A text that is slow to search.
    pub witness: Option<String>,
    /// An expression that makes the witness, in the user's language.
    pub recipe: Option<String>,
    /// A text like the witness that is short enough to step through.
    pub sample: Option<String>,
    /// Lengths of such texts, each with the steps that were counted with no memo.
    pub steps: Vec<[u32; 2]>,
    /// A pattern that matches the same texts in linear time.
    pub repair: Option<String>,
    /// What else that has in common with the pattern, or why a slow pattern has no repair.
    pub repair_note: Option<String>,
    /// Like `steps`, for the repair on the same texts.
    pub repair_steps: Vec<[u32; 2]>,
    /// How the input was understood.
    #[serde(skip)]
    pub how: String,
    /// What its user may have meant otherwise.
    #[serde(skip)]
    pub warning: Option<&'static str>,
}
