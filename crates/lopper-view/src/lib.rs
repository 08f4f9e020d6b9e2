//! Turns the events of a [`lopper`] search into traces, trees and marked answers.
//!
//! Implement [`Explain`] for a problem (every method has a default), and [`Show`] records its search.
//! [`trace`] and [`tree`] draw a [`Recording`], [`replay`] goes to any step of one, and
//! [`check`] compares a learner's work with it.
//!
//! ```
#![doc = include_str!("../examples/own_problem.rs")]
//! ```
//!
//! This crate's interface is not stable: it may change in any release.

mod board;
pub mod check;
mod error;
pub mod escape;
mod explain;
mod numbering;
pub mod picture;
mod recorder;
mod recording;
pub mod replay;
pub mod scene;
mod show;
mod table;
pub mod text;
pub mod trace;
pub mod tree;

pub use board::{Board, Cell};
pub use error::Error;
pub use explain::{At, Costing, Entry, Explain, Guide, Script};
pub use numbering::FullSize;
pub use recording::{Counts, Fate, Id, Node, Nodes, Recording, Step, StepKind, Steps};
pub use show::{MAX_NODES, Numbering, Options, Show};
pub use table::{Rows, Table, TableFormat};
