//! Counts the ways to put `n` queens on an `n × n` board so that none attacks another.
//!
//! ```
//! assert_eq!(lopper_count::count(8)?, 92);
//! # Ok::<(), lopper_count::Error>(())
//! ```
//!
//! [`Counter`] has the options: boards up to symmetry, threads, back end, a time limit, progress,
//! a checkpoint and a [`Shard`]. [`Journals`] adds checkpoints up, and audits them.
//!
//! The method is the colour split of Peter Webb's pnqueens and SergeyChere's colorsplit-nqueens.
//! Queens on black squares and queens on white ones share no diagonal, so each colour is counted
//! by itself and the two are paired by their rows and columns. Each step of `n` costs about six
//! times the last.

mod backend;
mod blocks;
mod counter;
mod cpu;
mod effort;
mod error;
mod forecast;
mod gpu;
mod journal;
mod ledger;
mod lines;
mod plain;
mod plan;
mod rotations;
#[cfg(test)]
mod samples;
mod schedule;
mod shape;
mod threads;
mod vector;
mod work;

pub use backend::Backend;
pub use blocks::{MAX_SHARDS, Shard};
pub use counter::{Counter, Outcome, Progress, Repairs, Report};
pub use error::Error;
pub use forecast::Forecast;
pub use journal::{Audit, Gap, Journals, Mismatch, Subtotal};

/// The largest board: a set of odd or of even lines has to fit in 16 bits.
pub const MAX_N: u32 = 32;

/// The most threads that one count may use.
pub const MAX_THREADS: usize = 4096;

/// The number of solutions on an `n × n` board, counted on the fastest back end with all cores.
///
/// # Errors
/// If `n` is above [`MAX_N`], or the machine fails to run the count.
pub fn count(n: u32) -> Result<u128, Error> {
    match Counter::new(n).run()?.outcome {
        Outcome::Solved { count } => Ok(count),
        _ => unreachable!("a whole count that has no limit runs to its end"),
    }
}
