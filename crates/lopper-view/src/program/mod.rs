//! The calls that a user's own program has made, as it reports them in a stream of JSON lines.

mod fold;
mod state;
mod stream;

pub use fold::{Calls, Kept, Tally};
pub use state::Variable;
pub(crate) use state::{changes, clipped, text};

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What a stream says before its first call.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preface {
    /// The version of the format.
    pub version: u64,
    /// The name of the program.
    pub title: String,
    /// Its source code.
    pub source: String,
    /// What is wrong with that.
    pub findings: Vec<Finding>,
    /// What cut the run short, if something did, to follow "Cut short by".
    pub stopped: String,
    /// Whether each call is a choice of a search on the engine, and is to be worded as one.
    pub choices: bool,
}

/// A remark on a line of the source.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Finding {
    /// It counts from 1.
    pub line: usize,
    /// In full sentences.
    pub message: String,
}

/// A call, or a choice that was pruned.
#[derive(Clone, Default)]
pub struct Call {
    /// Such as `solve(row=2)`.
    pub text: String,
    /// A shorter text for the tree, or nothing.
    pub label: String,
    /// Why it was pruned, if it was.
    pub refusal: Option<String>,
    /// What it has found.
    pub solution: Option<Value>,
    /// What it returned.
    pub result: Value,
    /// The error that it ended with, or nothing.
    pub error: String,
    /// The lines at which it was made and at which it returned. They count from 1, and 0 is unknown.
    pub lines: [usize; 2],
    /// The variables when it began and when it returned.
    pub states: [Value; 2],
}

/// A whole run.
#[derive(Clone)]
pub struct Program {
    /// What it says of itself.
    pub preface: Preface,
    /// In the order made. The first is the root.
    pub(crate) calls: Vec<Kept<Call>>,
    pub(crate) total: Tally,
    /// Whether the root only stands for the program, because that made several calls of its own.
    pub(crate) has_made_root: bool,
    /// The name of the variable that is drawn.
    drawn: Option<String>,
}

impl Program {
    /// A run from its calls.
    pub fn new(preface: Preface, calls: Calls<Call>) -> Self {
        let mut calls = calls.finish();
        let total = calls[0].total;
        let mut outermost = calls.iter().filter(|it| it.depth == 1);
        let is_alone = outermost.next().is_some_and(|it| it.details.refusal.is_none())
            && outermost.next().is_none()
            && calls[0].hidden == Tally::default()
            && calls[0].details.solution.is_none();
        if is_alone {
            calls.remove(0);
            calls.iter_mut().for_each(|it| it.depth -= 1);
        } else {
            calls[0].details.text = "the program".into();
            calls[0].is_open = calls.iter().skip(1).any(|it| it.is_open);
        }
        Self { drawn: state::to_draw(&calls), preface, calls, total, has_made_root: !is_alone }
    }

    /// Its calls and solutions, with those that were left out.
    pub fn total(&self) -> Tally {
        self.total
    }

    pub(crate) fn call(&self, node: usize) -> &Call {
        &self.calls[node].details
    }
}
