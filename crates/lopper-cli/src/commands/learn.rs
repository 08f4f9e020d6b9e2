//! `lopper learn`.

use crate::output::{Exit, Output, note};
use crate::{files, page};
use anyhow::Context;
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Write the lesson to this .html file, and do not open it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    let path = match &arguments.output {
        Some(path) => path.clone(),
        None => {
            let file = tempfile::Builder::new().prefix("lopper-").suffix(".html").tempfile();
            file.context("cannot make a temporary file; name one with -o")?.keep()?.1
        }
    };
    files::write(&path, &files::prepare(&path, &["html", "htm"])?, page::LESSON.into())?;
    if output.json {
        writeln!(output, "{}", json!({ "file": path.to_string_lossy() }))?;
    } else {
        writeln!(output, "Wrote the lesson to {}. It works offline.", path.display())?;
    }
    output.flush()?;
    if arguments.output.is_none() && open::that(&path).is_err() {
        note("No browser could be started. Open that file in one, or use -o FILE.html to keep it.");
    }
    Ok(Exit::Answered)
}
