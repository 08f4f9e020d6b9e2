//! Turns the log of a search into traces, trees, pictures and marked answers. It knows no problem.
//!
//! [`record`] runs a model and keeps all that happened, and [`Recording::from_log`] does the same for a
//! log from anywhere else. [`trace`] and [`tree`] draw a [`Recording`], [`replay`] goes to any step of
//! one, and [`check`] compares a learner's work with it.
//!
//! ```
#![doc = include_str!("../examples/own_problem.rs")]
//! ```
//!
//! This crate's interface is not stable: it may change in any release.

mod boards;
pub mod check;
mod escape;
mod numbering;
mod options;
mod oracle;
pub mod picture;
mod position;
pub mod program;
mod recording;
pub mod replay;
mod run;
pub mod scene;
mod show;
mod table;
pub mod trace;
pub mod tree;

pub use options::Options;
pub use recording::{
    Counts, Fate, Id, MAX_NODES, Node, Nodes, Numbering, Recording, Step, StepKind, Steps,
};
pub use show::record;
pub use table::{Rows, Table, TableFormat};
