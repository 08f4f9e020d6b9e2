//! Journals: the files in which a count keeps its finished work. `docs/long-counts.md` has the format.

mod audit;
mod format;
mod merge;
mod notes;
mod rescue;
#[cfg(test)]
mod tests;
mod writer;

pub use audit::{Audit, Mismatch};
pub(crate) use format::Header;
pub use merge::{Gap, Journals, Record, Source, Subtotal};
pub(crate) use writer::Journal;

use crate::Error;
use crate::ledger::Ledger;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

/// The plan of the journal at a path, if that has one. Any fault shows later, when it is read whole.
pub(crate) fn stored_plan(path: &Path, header: Header) -> Option<u8> {
    // Opening a pipe would wait.
    let (file, mut start) = (path.is_file().then(|| File::open(path).ok())??, Vec::new());
    file.take(1 << 16).read_to_end(&mut start).ok()?;
    Some(header.as_stored(&start)?.plan)
}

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
    let scanned = format::contents(file).and_then(|bytes| match format::is_only_begun(&bytes) {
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
