//! Why a count could not run.

use crate::{Backend, MAX_N, MAX_SHARDS, MAX_THREADS, NEWEST_PLAN};
use std::path::PathBuf;

/// Why a count could not run. A count that was stopped is not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is larger than [`MAX_N`].
    #[error("N is {0}, but it must be from 0 to {MAX_N}")]
    BoardSize(u32),
    /// The number of threads is 0, or above [`MAX_THREADS`].
    #[error("{0} threads were asked for, but there must be from 1 to {MAX_THREADS}")]
    ThreadCount(usize),
    /// The text names no [`Backend`].
    #[error("there is no back end called {0:?}")]
    UnknownBackend(String),
    /// This machine cannot run the back end that was asked for.
    #[error("the {backend} back end cannot run here: {reason}")]
    #[non_exhaustive]
    Unavailable {
        /// The back end that was asked for.
        backend: Backend,
        /// What the machine lacks.
        reason: String,
    },
    /// A GPU failed, or had too little memory. The count ends, and is never wrong.
    #[error("the GPU failed: {0}")]
    Gpu(String),
    /// The text names no [`Shard`](crate::Shard).
    #[error("{0:?} is no shard: expected I/K, with I from 1 to K, and K up to {MAX_SHARDS}")]
    Shard(String),
    /// Boards up to symmetry were asked of one shard.
    #[error("one shard has no count up to symmetry: ask that of the merged journals")]
    UniqueShard,
    /// A journal cannot be read or written, is in use, is damaged, or is of another count.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Journal {
        /// Its file.
        path: PathBuf,
        /// What is wrong.
        cause: String,
    },
    /// A file is empty, or was cut short within its header.
    #[error("{}: it is empty or ends within its header, so it holds no work", .0.display())]
    EmptyJournal(PathBuf),
    /// The plan is 0, or above [`NEWEST_PLAN`].
    #[error("there is no plan {0}: the plans are from 1 to {NEWEST_PLAN}")]
    Plan(u8),
    /// A range of tiles is empty or goes past the last tile. The number is how many tiles there are.
    #[error("this count has {0} tiles, which are numbered from 0")]
    Tiles(u64),
    /// A range of tiles was asked for together with a checkpoint, a shard or a count up to symmetry.
    #[error("a range of tiles cannot have a checkpoint, a shard or a count up to symmetry")]
    TilesAlone,
    /// No journal was given.
    #[error("there is no journal to read")]
    NoJournal,
    /// Two journals have subtotals for the same work that cannot both be right.
    #[error("the journals disagree: {0}")]
    Disagreement(String),
    /// A forecast was stopped before it had timed enough of the work to say anything.
    #[error("stopped before enough of the work was timed for a forecast")]
    TooFewSamples,
    /// The system refused another thread.
    #[error("could not start a thread")]
    Spawn(#[source] std::io::Error),
}
