//! `lopper learn`.

use crate::output::{Exit, Output, note};
use crate::{files, page};
use anyhow::Context;
use serde::Serialize;
use std::io::Write;
use std::path::PathBuf;

const INTRODUCTION: &str = "\
The lesson is one web page that works offline. In it you can read the slides, play any search step \
by step, and do exercises. Without -o it is written to a temporary file and opened.

Example:
  lopper learn -o lesson.html";

#[derive(Serialize)]
struct Json {
    file: String,
}

#[derive(clap::Args)]
#[command(before_help = INTRODUCTION)]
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
        output.print_json(&Json { file: path.display().to_string() });
    } else {
        writeln!(output, "Wrote the lesson to {}. It works offline.", path.display())?;
    }
    output.flush()?;
    if arguments.output.is_none() && open::that(&path).is_err() {
        note("No browser could be started. Open that file in one, or use -o FILE.html to keep it.");
    }
    Ok(Exit::Answered)
}
