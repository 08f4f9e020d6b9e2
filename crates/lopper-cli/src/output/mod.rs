//! Standard output, standard error and exit codes.

mod json;
mod stream;
mod units;
mod values;

pub use stream::{Output, end_abruptly, is_being_written};
pub use units::{percent, time};
pub use values::{Decimal, Digits, Exact, Interruption, Work, status_name};

use lopper::Status;
use std::fmt::Display;
use std::io::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered = 0,
    /// There is no solution, or what was checked is wrong.
    No = 1,
    BadInput = 2,
    Stopped = 3,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved => Self::Answered,
            Status::Impossible => Self::No,
            Status::Stopped(_) => Self::Stopped,
        }
    }
}

/// Writes a line to standard error. A long run goes on even if nobody is listening there.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
