//! Writes a solution to the files that `-o` names.

use super::flags::Task;
use crate::files;
use crate::output::note;
use anyhow::Context;
use lopper_model::{Answer, Contents, Export, FOLDER, Instance};
use lopper_view::{picture, scene};
use std::path::{Path, PathBuf};

fn kind(path: &Path) -> String {
    if files::is_folder(path) { FOLDER.into() } else { files::kind(path) }
}

/// Refuses a file of an unknown kind, before the work is done.
pub fn prepare(task: &Task) -> anyhow::Result<()> {
    let mut known = [task.spec.formats, &files::PICTURES].concat();
    let has_a_folder = known.contains(&FOLDER);
    known.retain(|&it| it != FOLDER);
    for path in task.outputs {
        match has_a_folder && kind(path) == FOLDER {
            true => files::prepare_folder(path)?,
            false => drop(files::prepare(path, &known)?),
        }
    }
    Ok(())
}

/// Refuses a kind that the problem has, but that this input cannot be written as.
pub fn suit(paths: &[PathBuf], instance: &dyn Instance) -> anyhow::Result<()> {
    paths.iter().try_for_each(|path| {
        instance.can_export(&kind(path)).with_context(|| format!("cannot write {}", path.display()))
    })
}

/// A file that fails does not stop the others.
pub fn write(answer: &dyn Answer, paths: &[PathBuf]) -> anyhow::Result<()> {
    let write = |path: &PathBuf| {
        let failure = || format!("cannot write {}", path.display());
        let (extension, _hold) = (kind(path), files::is_folder(path).then(crate::interrupt::hold));
        let Export { contents, warnings } = answer.export(&extension).with_context(failure)?;
        warnings.iter().for_each(|warning| note(format_args!("warning: .{extension}: {warning}")));
        let bytes = match contents {
            Contents::Folder(all) => return files::write_folder(path, &all, true),
            Contents::Bytes(bytes) => Ok(bytes),
            Contents::Agenda(agenda) => drawn(picture::agenda(&agenda), &extension),
            Contents::Picture(scene, title) => {
                drawn(scene::file(&scene, &title).with_context(failure)?, &extension)
            }
        };
        files::write_bytes(path, &bytes.with_context(failure)?)
    };
    paths.iter().map(write).collect::<Vec<_>>().into_iter().collect()
}

fn drawn(svg: String, extension: &str) -> anyhow::Result<Vec<u8>> {
    // A PNG or a PDF is drawn in the one font that lopper has with it.
    let is_foreign =
        |it: char| it.is_alphabetic() && matches!(it, '\u{700}'..'\u{1e00}' | '\u{2e80}'..);
    if extension != "svg" && svg.contains(is_foreign) {
        note(format_args!("warning: .{extension}: its font may lack these letters; use .svg"));
    }
    files::encode(extension, svg)
}
