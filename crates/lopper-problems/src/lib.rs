//! The problems, each a [`lopper::Problem`] with its file format beside it.
//!
//! [`Instance`] is the registry: it holds any of them, and gives its models with their types hidden.
//!
//! This crate's interface is not stable: it may change in any release.

mod answer;
mod bits;
pub mod color;
pub mod compare;
pub mod crossword;
mod culprits;
mod cycle;

pub mod graph;
mod grid;
pub mod grid_paths;
pub mod hamilton;
mod heuristics;
pub mod input;
mod items;
pub mod knapsack;
pub mod knight;
mod marker;
pub mod permutations;
pub mod queens;
pub mod read;
pub mod regex;
mod registry;
mod solve;
pub mod subsets;
pub mod sudoku;
pub mod timetable;
mod trail;
pub mod tsp;
pub mod word_search;

pub use heuristics::{Heuristic, Heuristics};
pub use marker::{Marked, Marker};
pub use registry::{Instance, Space, Style};
pub use solve::{Answer, Model, Request, Solver, Summary, Want};

use lopper_view::Error;

/// Refuses a size past a problem's limit, before any memory is taken for it.
fn within(size: usize, limit: usize, what: &str) -> Result<usize, Error> {
    use lopper_view::text::grouped;
    if size > limit {
        return Err(Error::Input(format!(
            "{} {what} is too many: the limit is {}",
            grouped(size),
            grouped(limit)
        )));
    }
    Ok(size)
}
