//! The files that a command was asked for and has not written yet. If it stops first it names them,
//! so that an old file is not taken for the result.

use crate::output::note;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn paths() -> MutexGuard<'static, Vec<PathBuf>> {
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn add(path: &Path) {
    paths().push(path.into());
}

pub fn remove(path: &Path) {
    paths().retain(|own| own != path);
}

pub fn report() {
    paths().iter().for_each(|path| note(format_args!("{} was not written.", path.display())));
}
