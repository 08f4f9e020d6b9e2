//! One file for each command.

pub mod audit;
pub mod bench;
pub mod check;
pub mod compare;
pub mod completions;
pub mod count;
mod domains;
pub mod estimate;
pub mod flatzinc;
mod forecast;
mod journals;
pub mod judge;
pub mod learn;
pub mod merge;
pub mod minizinc;
mod published;
mod recorded;
mod report;
pub mod slurm;
pub mod solve;
mod total;
pub mod trace;
pub mod tree;
pub mod video;
