//! Writes a file whole or not at all.

use super::{Use, claim, kind};
use crate::interrupt;
use anyhow::{Context, ensure};
use lopper_view::picture;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

pub const PICTURES: [&str; 3] = ["svg", "png", "pdf"];
pub const TABLES: [&str; 4] = ["txt", "md", "csv", "tex"];

/// Finds out, before the work is done, whether a file can be written. Returns its extension, which
/// must be one of `known`.
pub fn prepare(path: &Path, known: &[&str]) -> anyhow::Result<String> {
    let (extension, failure) = (kind(path), || format!("cannot write {}", path.display()));
    ensure!(
        known.contains(&extension.as_str()),
        "{}: its name must end in .{}",
        failure(),
        known.join(", .")
    );
    claim(Use::Output, path)?;
    ensure!(!path.is_dir(), "{}: it is a folder", failure());
    if !is_special(path) {
        draft(&target(path)).with_context(failure)?;
    }
    interrupt::expect(path);
    Ok(extension)
}

/// A pipe or a device cannot be replaced, only written to.
fn is_special(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// A link stays a link, and the file that it leads to is replaced.
fn target(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// An empty file beside the target, with the permissions that the target has or would get.
fn draft(target: &Path) -> anyhow::Result<NamedTempFile> {
    let folder = std::path::absolute(target)?.with_file_name("");
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    let create = |path: &Path| File::create_new(path);
    let draft = tempfile::Builder::new().prefix(".lopper-").make_in(folder, create);
    // The error would name the draft, which means nothing to the user.
    let draft = draft.map_err(|error| io::Error::from(error.kind()))?;
    if target.exists() {
        let old = File::options().append(true).open(target)?;
        draft.as_file().set_permissions(old.metadata()?.permissions())?;
    }
    Ok(draft)
}

/// Writes text to a file. If that is named `.png` or `.pdf`, the text is SVG and is converted.
pub fn write(path: &Path, extension: &str, text: String) -> anyhow::Result<()> {
    write_bytes(path, &encode(extension, text)?)
}

pub fn encode(extension: &str, text: String) -> anyhow::Result<Vec<u8>> {
    Ok(match extension {
        "png" => picture::png(&text)?,
        "pdf" => picture::pdf(&text)?,
        // Without the mark, a spreadsheet reads the file in a legacy code page.
        "csv" if !text.is_ascii() => format!("\u{feff}{text}").into(),
        _ => text.into(),
    })
}

pub fn write_bytes(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let replace = || {
        let (_hold, target) = (interrupt::hold(), target(path));
        let mut draft = draft(&target)?;
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(target).map_err(|failure| failure.error)?;
        anyhow::Ok(())
    };
    let written =
        if is_special(path) { fs::write(path, bytes).map_err(Into::into) } else { replace() };
    interrupt::fulfil(path);
    written.with_context(|| format!("cannot write {}", path.display()))
}
