//! `lopper learn`.

use crate::files;
use crate::output::{Exit, Output, note};
use anyhow::Context;
use lopper_show::page;
use serde::Serialize;
use std::io::Write;
use std::path::PathBuf;

const INTRODUCTION: &str = "\
The lesson is one web page that works offline. In it you can read the slides, play any search step \
by step, and do exercises. Without -o it is written to lopper-lesson.html in your home folder, \
and opened.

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

/// A browser that is installed as a snap can read neither the temporary folder nor a hidden one. The
/// name stays the same, because a browser may keep a learner's answers by the page's path.
fn usual_path() -> anyhow::Result<PathBuf> {
    let home = std::env::home_dir().context("there is no home folder; name a file with -o")?;
    let name = |number| match number {
        1 => "lopper-lesson.html".into(),
        _ => format!("lopper-lesson-{number}.html"),
    };
    let is_free = |path: &PathBuf| {
        path.symlink_metadata().is_err()
            || path.is_file()
                && std::fs::read_to_string(path).is_ok_and(|it| page::is_a_lesson(&it))
    };
    let free = (1..=100).map(|number| home.join(name(number))).find(is_free);
    free.context("the home folder has no free name for the lesson; name a file with -o")
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    let path = arguments.output.clone().map_or_else(usual_path, Ok)?;
    files::write(&path, &files::prepare(&path, &["html", "htm"])?, page::LESSON.into())?;
    if output.json {
        output.print_json(&Json { file: path.display().to_string() });
    } else {
        writeln!(output, "Wrote the lesson to {}. It works offline.", path.display())?;
    }
    output.flush()?;
    if arguments.output.is_none() && open::that(&path).is_err() {
        note("No browser could be started. Open that file in one.");
    }
    Ok(Exit::Answered)
}
