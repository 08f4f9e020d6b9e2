//! Counts tiles on a processor. Each colour of a shape goes to the join or to the wavefront.
//!
//! A [`Processor`] searches every unit of a tile. A [`Slider`] shares searches among the units.

mod join;
mod kernel;
mod placements;
mod processor;
mod search;
mod searcher;
mod shared;
mod sliding;
mod tally;
#[cfg(test)]
mod tests;
mod wavefront;

pub(crate) use kernel::{Kernel, KernelChooser};
pub(crate) use processor::Processor;
pub(crate) use sliding::Slider;
