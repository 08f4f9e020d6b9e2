//! Counts the ways to put `n` queens on an `n × n` board so that none attacks another.
//!
//! ```
//! assert_eq!(lopper_count::count(8)?, 92);
//! # Ok::<(), lopper_count::Error>(())
//! ```
//!
//! [`Counter`] has the options: counting up to symmetry, threads, the back end, a time limit, a
//! progress callback, a checkpoint file and a [`Shard`]. A checkpoint file is called a *journal*.
//! [`Journals`] adds several of them up, and audits them.
//!
//! The method is the colour split of Peter Webb's pnqueens and SergeyChere's colorsplit-nqueens.
//! A queen on a black square never shares a diagonal with one on a white square. So each colour is
//! counted by itself, and the two are then paired by their rows and columns. Adding 1 to `n` makes
//! a count take about six times as long.
//!
//! The work is cut into numbered *tiles*, which are grouped into *strips*. A *plan* fixes that
//! numbering, which is the same on every back end. `docs/counting.md` in the repository explains them, and the method.

mod backend;
mod blocks;
mod bracelet;
mod counter;
mod cpu;
mod effort;
mod error;
mod forecast;
mod gpu;
mod journal;
mod ledger;
mod lines;
mod machine;
mod plain;
mod plan;
mod report;
mod rotations;
mod run;
#[cfg(test)]
mod samples;
mod schedule;
mod shape;
mod shard;
mod threads;
mod vector;
mod work;
mod worker;

pub use backend::Backend;
pub use counter::Counter;
pub use error::Error;
pub use forecast::Forecast;
pub use journal::{Audit, Gap, Journals, Mismatch, Record, Source, Subtotal};
pub use plan::NEWEST_PLAN;
pub use report::{Outcome, Progress, Repairs, Report};
pub use run::Run;
pub use shard::Shard;

/// The largest board: a set of odd or of even lines has to fit in 16 bits.
pub const MAX_N: u32 = 32;

/// The most threads that one count may use.
pub const MAX_THREADS: usize = 4096;

/// The most shards that one count may be split into.
pub const MAX_SHARDS: u32 = 1_000_000;

/// The number of solutions on an `n × n` board, counted on the fastest back end with all cores.
///
/// # Errors
/// If `n` is above [`MAX_N`], or the machine fails to run the count.
pub fn count(n: u32) -> Result<u128, Error> {
    match Counter::new(n).run()?.outcome {
        Outcome::Solved { count, .. } => Ok(count),
        _ => unreachable!("a whole count that has no limit runs to its end"),
    }
}
