//! What a count reports, while it runs and when it ends.

use crate::Backend;
use std::time::Duration;

/// How far a running count has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The estimated share of the work that is done, from 0 to 1.
    pub fraction: f64,
    /// The time since the count began.
    pub elapsed: Duration,
    /// The part of `fraction` that was in the checkpoint already.
    pub reused: f64,
    /// The repairs made to the checkpoint so far.
    pub repairs: Repairs,
}

/// The repairs that a count has made to its checkpoint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repairs {
    /// The damaged records that [`Counter::repair`](crate::Counter::repair) dropped.
    pub dropped: usize,
    /// The times that the file was deleted, moved or emptied during the run, and was written again.
    pub restored: usize,
}

/// The result of running a count.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The count, unless it was stopped.
    pub outcome: Outcome,
    /// What it ran on. Never [`Backend::Auto`].
    pub backend: Backend,
    /// The plan that it followed.
    pub plan: u8,
    /// The time it took.
    pub elapsed: Duration,
    /// The share of its work, from 0 to 1, that was in the checkpoint already.
    pub reused: f64,
    /// The repairs made to the checkpoint.
    pub repairs: Repairs,
}

/// Whether a count finished.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// It finished.
    #[non_exhaustive]
    Solved {
        /// The exact number of boards, or of boards up to symmetry if that was asked for.
        count: u128,
        /// The number of boards, even if a count up to symmetry was asked for.
        boards: u128,
    },
    /// One shard of several finished, or a range of tiles did.
    #[non_exhaustive]
    ShardDone {
        /// The solutions in this shard. The partial sums of all the shards add up to the count.
        partial: u128,
    },
    /// The time limit or the caller stopped it.
    #[non_exhaustive]
    Stopped {
        /// The solutions in the work that was finished. Rotations and reflections count separately,
        /// even if a count up to symmetry was asked for.
        partial: u128,
        /// The share of the work that was finished, and that any checkpoint has, from 0 to 1.
        fraction: f64,
    },
}

impl Progress {
    /// The time still needed at the pace so far, once some work is done.
    pub fn remaining(&self) -> Option<Duration> {
        let seconds =
            self.elapsed.as_secs_f64() * (1.0 - self.fraction) / (self.fraction - self.reused);
        Duration::try_from_secs_f64(seconds).ok()
    }
}
