//! Journals: the files in which a count keeps its finished work. `docs/long-counts.md` has the format.

mod audit;
mod format;
mod merge;
#[cfg(test)]
mod tests;
mod writer;

pub use audit::{Audit, Mismatch};
pub(crate) use format::Header;
pub use merge::{Gap, Journals, Subtotal};
pub(crate) use writer::Journal;

use crate::Error;
use std::path::Path;

fn fault(path: &Path, cause: impl ToString) -> Error {
    Error::Journal { path: path.into(), cause: cause.to_string() }
}
