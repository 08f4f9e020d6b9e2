//! Writes a solution to the files that `-o` names.

use super::flags::Task;
use crate::files;
use crate::output::note;
use anyhow::Context;
use lopper_model::{Answer, Contents, Export};
use lopper_view::scene;
use std::path::PathBuf;

/// Refuses a file of an unknown kind, before the work is done.
pub fn prepare(task: &Task) -> anyhow::Result<()> {
    let known = [task.spec.formats, &files::PICTURES].concat();
    task.outputs.iter().try_for_each(|path| files::prepare(path, &known).map(drop))
}

/// A file that fails does not stop the others.
pub fn write(answer: &dyn Answer, paths: &[PathBuf]) -> anyhow::Result<()> {
    let write = |path: &PathBuf| {
        let bytes = contents(answer, &files::kind(path))
            .with_context(|| format!("cannot write {}", path.display()))?;
        files::write_bytes(path, &bytes)
    };
    paths.iter().map(write).collect::<Vec<_>>().into_iter().collect()
}

fn contents(answer: &dyn Answer, extension: &str) -> anyhow::Result<Vec<u8>> {
    let Export { contents, warnings } = answer.export(extension)?;
    warnings.iter().for_each(|warning| note(format_args!("warning: .{extension}: {warning}")));
    let svg = match contents {
        Contents::Bytes(bytes) => return Ok(bytes),
        Contents::Picture(picture, title) => scene::file(&picture, &title)?,
    };
    // A PNG or a PDF is drawn in the one font that lopper has with it.
    let is_foreign =
        |it: char| it.is_alphabetic() && matches!(it, '\u{700}'..'\u{1e00}' | '\u{2e80}'..);
    if extension != "svg" && svg.contains(is_foreign) {
        note(format_args!("warning: .{extension}: its font may lack these letters; use .svg"));
    }
    files::encode(extension, svg)
}
