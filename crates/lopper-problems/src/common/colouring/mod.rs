//! The one solver behind `color` and `timetable`.
//!
//! A timetable is a colouring. Exams are the vertices, two exams that share a student are adjacent,
//! and slots are the colours. It adds rules on the colours that a vertex may take, and a capacity
//! for each colour. Vertices and colours both count from 0 in this module.
//!
//! [`Dsatur`] is the backtracking search, which is also the one that is shown. [`descend`] lets it
//! take turns with a local search, and [`clique`] gives the lower bound.

mod budget;
pub(crate) mod clique;
mod constraints;
mod descent;
mod described;
mod dsatur;
mod local_search;
mod partial;
pub(crate) mod portfolio;
mod proof;
#[cfg(test)]
mod tests;
mod tournament;

pub(crate) use budget::{Budget, until};
pub(crate) use constraints::{Constraints, Rule, UNCOLOURED, colours_used};
pub(crate) use descent::{Descent, End, Goal, METHOD, descend, guide};
pub(crate) use described::Described;
pub(crate) use dsatur::{Dsatur, Refusal, State, VertexOrder};
pub(crate) use local_search::ConflictOptimiser;
