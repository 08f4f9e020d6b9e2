//! `--starter`, which writes the files for a user to fill in.

use crate::files;
use crate::output::{Exit, Output};
use lopper_model::text::joined;
use serde_json::json;
use std::io::Write;
use std::path::Path;

/// It never replaces a file, as that may have been filled in already.
pub fn run(all: &[(String, String)], folder: &Path, output: &mut Output) -> anyhow::Result<Exit> {
    files::write_folder(folder, all, false)?;
    let names = Vec::from_iter(all.iter().map(|it| &it.0));
    match output.json {
        true => output.print_json(&json!({ "files": names })),
        false => {
            writeln!(output, "Wrote {} in the folder {}", joined(names, ", "), folder.display())?
        }
    }
    Ok(Exit::Answered)
}
