//! The content of the lesson, for its page and its video. Every figure in it comes from the engine.
//!
//! This crate's interface is not stable: it may change in any release.

mod answers;
mod illustration;
pub mod link;
pub mod practice;
pub mod questions;
mod search;
mod setup;
pub mod slides;
mod wording;

pub use illustration::Illustration;
/// What a learner is to write down.
pub use lopper_catalog::Marked as Task;
pub use setup::{Setup, Work};
pub use wording::without_flags;
