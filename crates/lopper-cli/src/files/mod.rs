//! Reads the files that commands are given, and writes the ones that they make.

mod decoded;
mod folder;
mod line_reader;
mod read;
mod workbook;
mod write;

pub use decoded::{Decoded, is_utf_16, sniff};
pub use folder::{is_folder, prepare_folder, write_folder};
pub use line_reader::{LineReader, Next};
pub use read::{
    decode, open, read, read_bytes, read_packed, read_up_to, refuse_compressed,
    refuse_unmarked_utf_16, refuse_unused_encoding, set_encoding, will_read,
};
pub use workbook::{Sheet, is_workbook, sheets};
pub use write::{PICTURES, TABLES, encode, prepare, write, write_bytes, write_table};

use anyhow::ensure;
use same_file::Handle;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The files that this command has named so far. None may be both read and written.
static NAMED: Mutex<Vec<(Use, PathBuf)>> = Mutex::new(Vec::new());

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Input,
    Output,
}

fn named() -> MutexGuard<'static, Vec<(Use, PathBuf)>> {
    NAMED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whatever links lead to it. Only a plain file has one, as opening a pipe would wait.
fn identity(path: &Path) -> Option<Handle> {
    if is_standard_input(path) {
        return Handle::stdin().ok();
    }
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

fn claim(own: Use, path: &Path) -> anyhow::Result<()> {
    let mut named = named();
    for (_, other) in named.iter().filter(|(other, _)| *other != own) {
        let output = if own == Use::Output { path } else { other };
        ensure!(
            identity(path).is_none_or(|it| Some(it) != identity(other)),
            "cannot write {}: it is one of this command's inputs; choose another name",
            output.display()
        );
    }
    named.push((own, path.into()));
    Ok(())
}

fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name(path: &Path) -> String {
    if is_standard_input(path) { "standard input".into() } else { path.display().to_string() }
}

/// A file's extension in lower case.
pub fn kind(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
