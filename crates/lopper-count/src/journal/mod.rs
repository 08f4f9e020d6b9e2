//! Journals: the files in which a count keeps its finished work. `docs/long-counts.md` has the format.

mod audit;
mod format;
mod merge;
mod rescue;
#[cfg(test)]
mod tests;
mod writer;

pub use audit::{Audit, Mismatch};
pub(crate) use format::Header;
pub use merge::{Gap, Journals, Subtotal};
pub(crate) use writer::Journal;

use crate::Error;
use crate::ledger::Ledger;
use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

/// Adds the work that a journal holds, if it exists, to an empty ledger. It neither locks nor changes
/// the file.
pub(crate) fn peek(
    path: &Path,
    header: Header,
    ledger: &mut Ledger,
    repair: bool,
) -> Result<(), Error> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        opened => opened.map_err(|error| cannot_open(path, error))?,
    };
    let scanned = format::contents(file).and_then(|bytes| match header.is_begun_by(&bytes) {
        true => Ok(()),
        false => header.resume(&bytes, ledger, repair).map(drop),
    });
    scanned.map_err(|cause| journal_error(path, cause))
}

fn cannot_open(path: &Path, error: std::io::Error) -> Error {
    journal_error(path, format!("cannot open it: {error}"))
}

fn journal_error(path: &Path, cause: impl ToString) -> Error {
    Error::Journal { path: path.into(), cause: cause.to_string() }
}
