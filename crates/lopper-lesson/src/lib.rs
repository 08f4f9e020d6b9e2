//! The content of the lesson, for its page and its video. Every figure in it comes from the engine.
//!
//! This crate's interface is not stable: it may change in any release.

pub mod link;
pub mod practice;
pub mod questions;
mod setup;
pub mod slides;

/// What a learner is to write down.
pub use lopper_catalog::Marked as Task;
pub use setup::{Setup, Work};

use lopper_model::input::Input;

/// One of the lesson's own searches, written as `queens n=4 order=bfs`.
fn search(line: &str) -> Input {
    let mut words = line.split(' ');
    let input = lopper_catalog::example(words.next().unwrap_or_default());
    words
        .filter_map(|word| word.split_once('='))
        .fold(input, |input, (field, value)| input.with(field, value))
}
