//! Why something could not be read or drawn.

/// Why something could not be read or drawn.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A line of a file is at fault.
    #[error("line {0}: {1}")]
    Line(usize, String),
    /// The input as a whole is at fault, or is past a limit.
    #[error("{0}")]
    Input(String),
    /// A search that a verdict depends on did not finish.
    #[error("the answer could not be judged: the search was stopped by {0}")]
    Stopped(lopper::Stop),
}
