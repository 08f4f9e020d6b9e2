//! `lopper check`.

use crate::files;
use crate::flags::Shown;
use crate::output::{Exit, Output, note};
use crate::problem::{Named, NoFlags, read_text};
use anyhow::{Context, ensure};
use lopper_catalog::{Marked, Marker};
use lopper_model::answer::Verdict;
use lopper_model::escape::terminal;
use serde_json::json;
use std::io::Write;
use std::path::{Path, PathBuf};

/// The flags that bear on the mark of a solution, and on that of a count.
const FOR_A_SOLUTION: [&str; 5] = ["--all", "--full", "--base", "--space", "--node-limit"];
const FOR_A_COUNT: [&str; 2] = ["--all", "--node-limit"];

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// A list, pairs, a drawn board, or lopper's own output; with --all, every solution
    Solution,
    /// The nodes' numbers, as they are generated
    Order,
    /// A line for each candidate tried, with its verdict
    Trace,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    problem: Named<NoFlags>,
    /// The file with the answer, or - to type it [required]
    #[arg(long, global = true, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// What the answer is
    #[arg(long = "as", global = true, default_value = "solution")]
    kind: Kind,
    /// The answer is the number of solutions, or of optimal ones
    #[arg(long, global = true, conflicts_with = "kind")]
    count: bool,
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
    let verdict = mark(arguments, path, output)?;
    if output.json {
        writeln!(
            output,
            "{}",
            json!({ "right": verdict.right, "first_wrong": verdict.first_wrong, "reason": verdict.reason })
        )?;
    } else {
        writeln!(
            output,
            "{} {}",
            if verdict.right { "Right." } else { "Wrong." },
            terminal(&verdict.reason)
        )?;
    }
    Ok(if verdict.right { Exit::Answered } else { Exit::No })
}

fn mark(arguments: &Arguments, path: &Path, output: &mut Output) -> anyhow::Result<Verdict> {
    let shown = &arguments.shown;
    let (kind, bearing): (_, Option<&[&str]>) = match arguments.kind {
        _ if arguments.count => (Marked::Count, Some(&FOR_A_COUNT)),
        Kind::Solution => (Marked::Solution, Some(&FOR_A_SOLUTION)),
        Kind::Order => (Marked::Order, None),
        Kind::Trace => (Marked::Trace, None),
    };
    if bearing.is_none() {
        shown.refuse_threads()?;
    }
    // The same flags serve to show a search and to mark what it found, so these are no error.
    for flag in shown.given().filter(|flag| bearing.is_some_and(|own| !own.contains(flag))) {
        note(format_args!("warning: {flag} changes the search, but not which answers are right"));
    }
    ensure!(
        kind != Marked::Trace || shown.given().all(|flag| flag != "--numbering"),
        "a trace has no nodes' numbers; --numbering is for --as order"
    );

    let (given, settings) = shown.load(&arguments.problem)?;
    given.tell(output)?;
    let (problem, threads) = (&given.problem, shown.limits.threads.unwrap_or(1));
    let marker = Marker { problem, style: settings.shown_style(), threads };
    let answer = read_text(problem.spec, path)?;
    marker.mark(kind, &answer, &Shown::options(&settings)).with_context(|| files::name(path))
}
