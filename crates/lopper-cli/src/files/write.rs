//! Writes a file whole or not at all.

use super::{Use, claim, kind};
use crate::{interrupt, unwritten};
use anyhow::{Context, ensure};
use lopper_view::{Rows, Table, TableFormat, picture};
use std::fs::File;
use std::io::{self, BufWriter, Write};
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
        temporary(&target(path)).with_context(failure)?;
    }
    unwritten::add(path);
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
fn temporary(target: &Path) -> anyhow::Result<NamedTempFile> {
    let folder = std::path::absolute(target)?.with_file_name("");
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    let create = |path: &Path| File::create_new(path);
    let temporary = tempfile::Builder::new().prefix(".lopper-").make_in(folder, create);
    // The error would name the temporary file, which means nothing to the user.
    let temporary = temporary.map_err(|error| io::Error::from(error.kind()))?;
    if target.exists() {
        let old = File::options().append(true).open(target)?;
        temporary.as_file().set_permissions(old.metadata()?.permissions())?;
    }
    Ok(temporary)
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
    fill(path, |file| Ok(file.write_all(bytes)?))
}

/// Writes a table a row at a time. If the command is stopped and the rest takes long, there is no file.
pub fn write_table(
    path: &Path,
    table: &Table<impl Rows>,
    format: TableFormat,
) -> anyhow::Result<()> {
    let has_mark =
        format == TableFormat::Csv && table.rows.each().flatten().any(|it| !it.is_ascii());
    fill(path, |file| {
        let mut file = BufWriter::with_capacity(1 << 16, Cancellable(file));
        let mark = if has_mark { "\u{feff}" } else { "" };
        let written = write!(file, "{mark}").and_then(|()| table.write_to(format, &mut file));
        written.and_then(|()| file.flush()).map_err(|error| match interrupt::overdue() {
            Some(stop) => lopper_model::Error::Stopped(stop).into(),
            None => error.into(),
        })
    })
}

/// A file that takes no more once the command is overdue.
struct Cancellable<'a>(&'a mut File);

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        interrupt::overdue()
            .map_or_else(|| self.0.write(bytes), |_| Err(io::ErrorKind::TimedOut.into()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn fill(path: &Path, write: impl FnOnce(&mut File) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let attempt = || {
        if is_special(path) {
            return write(&mut File::create(path)?);
        }
        let (_hold, target) = (interrupt::hold(), target(path));
        let mut temporary = temporary(&target)?;
        write(temporary.as_file_mut())?;
        temporary.as_file().sync_all()?;
        temporary.persist(target).map_err(|failure| failure.error)?;
        Ok(())
    };
    let written = attempt();
    unwritten::remove(path);
    written.with_context(|| format!("cannot write {}", path.display()))
}
