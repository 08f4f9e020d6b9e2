//! One file for each command.

pub mod audit;
pub mod bench;
pub mod check;
pub mod compare;
pub mod count;
mod counting;
pub mod estimate;
mod forecast;
mod journals;
pub mod learn;
pub mod merge;
pub mod slurm;
pub mod solve;
mod total;
pub mod trace;
pub mod tree;
pub mod video;
