//! The one list of problems, and the one [`Settings`] from which each search is set up.
//!
//! The command line, the lesson and the page reach every problem through this crate, and name none.
//!
//! This crate's interface is not stable: it may change in any release.

pub mod compare;
mod marker;
mod problem;
mod replay;
mod settings;

pub use lopper_constraints::flatzinc;
pub use lopper_problems::read::number::looks_numeric;
pub use marker::{Marked, Marker};
pub use problem::{PROBLEMS, Problem, example, spec};
pub use replay::REPLAY;
pub use settings::{ORDERS, Settings, TIES};
