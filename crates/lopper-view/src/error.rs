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
    /// A search that the result depends on did not finish.
    #[error("a search that this depends on was stopped by {0}")]
    Stopped(lopper::Stop),
}

impl Error {
    /// For a search that is to be memoized, of a problem that cannot be.
    pub fn no_keys() -> Self {
        Self::Input("this problem has no key to memoize by".into())
    }
}
