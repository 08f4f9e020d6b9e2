//! Why something could not be read or drawn.

/// Why something could not be read or drawn.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A line of a file is at fault.
    #[error("line {0}: {1}")]
    Line(usize, String),
    /// A character of a line that was typed is at fault. Columns count from 1.
    #[error("column {0}: {1}")]
    Column(usize, String),
    /// One of several files is at fault. They count from 1.
    #[error("file {0}: {1}")]
    File(usize, Box<Self>),
    /// The input as a whole is at fault, or is past a limit.
    #[error("{0}")]
    Input(String),
    /// Work that the result depends on did not finish.
    #[error("it was stopped by {0} before there was a result")]
    Stopped(lopper::Stop),
}
