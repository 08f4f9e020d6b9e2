//! The vocabulary that lopper's problems, its pictures and its front ends share.
//!
//! - A [`Spec`] declares a problem, and loads an [`Instance`] of it from an [`input::Input`].
//! - An instance has one or more models. A model is a [`lopper::Problem`] with a few small traits:
//!   [`Model`], [`Describe`], [`Draw`], [`Present`], [`Diagnose`] and [`ReadAnswer`].
//! - A [`Solver`] solves a model at full speed. It is compiled for each model.
//! - A [`Cursor`] hides a model's types, so that watching is compiled only once. A search that is
//!   watched yields a [`log`] of plain events.
//!
//! This crate's interface is not stable: it may change in any release.

pub mod agenda;
pub mod analysis;
pub mod answer;
pub mod batch;
mod board;
mod cursor;
mod describe;
mod diagnose;
mod draw;
mod erased;
mod error;
pub mod escape;
mod field;
pub mod full_tree;
mod heuristics;
pub mod input;
mod instance;
pub mod log;
mod logger;
mod model;
mod present;
mod reading;
mod request;
pub mod scene;
mod sheet;
mod solver;
mod spec;
mod style;
mod summary;
pub mod text;
pub mod unsat_core;
mod watched;

pub use answer::ReadAnswer;
pub use board::{Board, Cell};
pub use cursor::{Abilities, Candidate, Cursor, Refusal, Watch};
pub use describe::{At, Describe, Overview, Script};
pub use diagnose::{Diagnose, Obstacle};
pub use draw::Draw;
pub use error::Error;
pub use field::{Field, Kind, Need, Place};
pub use full_tree::FullSize;
pub use heuristics::{Heuristics, Switch};
pub use instance::{AnyModel, Baseline, Instance, IsDue};
pub use logger::log_search;
pub use model::{Costs, Improves, Key, Keys, Model, Restarts, Techniques, unseen};
pub use present::{Answer, Contents, Export, FOLDER, Present, SCENE};
pub use reading::Reading;
pub use request::{Better, Deadline, Objective, Request, Want};
pub use sheet::{Sheet, Sheets};
pub use solver::{Found, Solver};
pub use spec::{Example, Loaded, Piece, Spec, Usage};
pub use style::{Space, Style};
pub use summary::Summary;
pub use text::within;
pub use watched::Watched;

/// Whether this is the build for the lesson's page. The page has no threads and no files, and a budget
/// for its size. A branch on this keeps the code that it cannot use out of it.
pub const IS_THE_PAGE: bool = cfg!(target_family = "wasm");
