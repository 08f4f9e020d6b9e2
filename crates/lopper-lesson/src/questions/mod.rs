//! Questions: a few fixed ones, and as many more as there are seeds.

mod constraints;
mod fixed;
mod seeded;

pub use fixed::fixed;
pub use seeded::{seeded, worksheet};

use crate::{Illustration, Task};
use lopper_model::input::Input;
use lopper_view::picture::Palette;
use lopper_view::replay::Replay;
use serde::Serialize;

/// Something to ask.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Question {
    /// The question.
    pub prompt: String,
    /// What it is about.
    pub picture: Option<Illustration>,
    /// How it is answered.
    pub reply: Reply,
}

/// How a question is answered.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Reply {
    /// By picking one of these. Exactly one is right.
    Picked(Vec<Alternative>),
    /// In writing, which [`Setup::mark`](crate::Setup::mark) marks.
    Written {
        /// The search that is asked about.
        search: Input,
        /// What of it is to be written.
        task: Task,
        /// How to write it, with an example.
        form: &'static str,
        /// A right answer.
        key: String,
    },
}

/// One of the answers to pick from.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Alternative {
    /// The answer.
    pub text: String,
    /// Whether it is right.
    pub right: bool,
    /// Why, or why not.
    pub reason: String,
}

fn question(prompt: &str, alternatives: impl Into<Vec<Alternative>>) -> Question {
    Question { prompt: prompt.into(), picture: None, reply: Reply::Picked(alternatives.into()) }
}

fn alternative(text: impl ToString, right: bool, reason: impl Into<String>) -> Alternative {
    Alternative { text: text.to_string(), right, reason: reason.into() }
}

/// It has no dots on the attacked squares, which would give the answer away.
fn picture(replay: &Replay, step: usize, description: impl Into<String>) -> Illustration {
    Illustration::new(replay.picture_to_ask_about(step, &Palette::THEMED), description)
}
