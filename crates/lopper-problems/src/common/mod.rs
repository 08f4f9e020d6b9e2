//! The code that several problems share. Every other folder of this crate is one problem.

pub(crate) mod answer;
pub(crate) mod bits;
pub(crate) mod colouring;
pub(crate) mod cycle;
pub(crate) mod fields;
pub(crate) mod graph;
pub(crate) mod grid;
pub(crate) mod items;
pub mod read;
pub(crate) mod trail;
