//! Why a count could not run.

use crate::{Backend, MAX_N, MAX_THREADS};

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
    /// A GPU failed, or had too little memory. The count is lost, never wrong.
    #[error("the GPU failed: {0}")]
    Gpu(String),
    /// The system refused another thread.
    #[error("could not start a thread")]
    Spawn(#[source] std::io::Error),
}
