//! Keeps a count's work when its journal is deleted, moved or replaced during the run.

use same_file::Handle;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

/// What has become of a journal's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileState {
    Intact,
    /// No file has its name.
    Missing,
    Emptied,
    /// Another file has its name. That file must be left alone, as it may be someone's only copy.
    Replaced,
}

/// Whether this name leads to this open file.
pub(super) fn is_at(file: &File, name: &Path) -> io::Result<bool> {
    // Opening a pipe would wait.
    Ok(fs::metadata(name)?.is_file()
        && Handle::from_file(file.try_clone()?)? == Handle::from_path(name)?)
}

/// Checks that an open file still has this name, this header and this length.
pub(super) fn state_of(
    mut file: &File,
    name: &Path,
    header: &[u8],
    length: u64,
) -> io::Result<FileState> {
    match is_at(file, name) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(FileState::Missing),
        Ok(false) => return Ok(FileState::Replaced),
        found => found?,
    };
    let mut start = Vec::new();
    file.rewind()?;
    file.take(header.len() as u64).read_to_end(&mut start)?;
    Ok(match file.metadata()?.len() {
        0 => FileState::Emptied,
        found if found == length && start == header => FileState::Intact,
        _ => FileState::Replaced,
    })
}

/// Makes and locks a file that does not exist yet, and any folder that it needs. A journal that is
/// cut short is still valid, so it need not go through a temporary file.
pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<File> {
    fs::create_dir_all(path.with_file_name(""))?;
    let mut file = File::create_new(path)?;
    file.try_lock()?;
    file.write_all(bytes)?;
    file.sync_data()?;
    Ok(file)
}

/// A name that no file has: `26-rescued-1.journal` beside `26.journal`.
pub(super) fn spare_name(path: &Path) -> PathBuf {
    let numbered = |number: u64| {
        let mut name = OsString::from(path.file_stem().unwrap_or_default());
        name.push(format!("-rescued-{number}"));
        name.extend(path.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
        path.with_file_name(name)
    };
    (1..).map(numbered).find(|it| it.symlink_metadata().is_err()).expect("a folder is finite")
}
