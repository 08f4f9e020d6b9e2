//! `lopper check`.

use crate::files;
use crate::flags::Shown;
use crate::interrupt;
use crate::output::{Exit, Output};
use crate::problem::{NoFlags, Problem};
use anyhow::Context;
use lopper_problems::{Marked, Marker};
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// A tuple, a list or a drawn board; with --all, every solution
    Solution,
    /// The nodes' numbers, as they are generated
    Order,
    /// A line for each candidate tried, with its verdict
    Trace,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    problem: Problem<NoFlags>,
    /// The file with the answer, or - to type it [required]
    #[arg(long, global = true, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// What the answer is
    #[arg(long = "as", global = true, default_value = "solution")]
    kind: Kind,
    #[command(flatten)]
    shown: Shown,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    // A global flag cannot be marked as required.
    let path = arguments
        .answer
        .as_ref()
        .context("give the answer with --answer FILE, or --answer - to type it")?;
    files::will_read(path)?;
    let given = arguments.problem.load()?;
    given.tell(output)?;
    let marker = Marker::new(&given.instance, arguments.shown.model.style());
    let text = files::read(path)?;
    let interrupted = interrupt::happened;
    let options = arguments.shown.options(&interrupted)?;
    let kind = match arguments.kind {
        Kind::Solution => Marked::Solution,
        Kind::Order => Marked::Order,
        Kind::Trace => Marked::Trace,
    };
    let verdict = marker.mark(kind, &text, &options).with_context(|| files::name(path))?;

    if output.json {
        writeln!(
            output,
            "{}",
            json!({ "right": verdict.right, "first_wrong": verdict.first_wrong, "reason": verdict.reason })
        )?;
    } else {
        writeln!(output, "{} {}", if verdict.right { "Right." } else { "Wrong." }, verdict.reason)?;
    }
    Ok(if verdict.right { Exit::Answered } else { Exit::No })
}
