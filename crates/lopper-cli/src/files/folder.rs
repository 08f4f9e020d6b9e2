//! Writes many files into one folder.

use super::{Use, claim};
use crate::output::note;
use crate::unwritten;
use anyhow::{Context, ensure};
use lopper_model::text::listed;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// Whether an output's name asks for a folder.
pub fn is_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator)
}

/// Finds out, before the work is done, whether the folder can be made.
pub fn prepare_folder(path: &Path) -> anyhow::Result<()> {
    let made = fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path));
    made.with_context(|| format!("cannot write in {}", path.display()))?;
    unwritten::add(path);
    Ok(())
}

/// Each file has its path in the folder. If it `may_replace` none, it writes none while any is there.
pub fn write_folder(
    folder: &Path,
    files: &[(String, String)],
    may_replace: bool,
) -> anyhow::Result<()> {
    for path in files.iter().map(|it| folder.join(&it.0)).filter(|it| it.exists()) {
        ensure!(may_replace, "{} is already there; choose another folder", path.display());
        claim(Use::Output, &path)?;
    }
    for (name, text) in files {
        let path = folder.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, text));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    unwritten::remove(folder);
    warn_of_leftovers(folder, files);
    Ok(())
}

/// A file from an earlier run could be handed out by mistake, but it is not lopper's to delete.
fn warn_of_leftovers(folder: &Path, files: &[(String, String)]) {
    let written = BTreeSet::from_iter(files.iter().map(|it| folder.join(&it.0)));
    let inner =
        BTreeSet::from_iter(written.iter().filter_map(|it| it.parent()).filter(|&it| it != folder));
    let found = inner.into_iter().flat_map(fs::read_dir).flatten().flatten().map(|it| it.path());
    let left = Vec::from_iter(found.filter(|it| it.is_file() && !written.contains(it)));
    if !left.is_empty() {
        let names = listed(left.iter().map(|it| super::name(it)), 5);
        note(format_args!(
            "warning: these files were there before, and are no part of this result: {names}"
        ));
    }
}
