//! `lopper check`.

use crate::files;
use crate::flags::ViewFlags;
use crate::output::{Exit, Output, note};
use crate::problem::{NoFlags, ProblemArgs, read_text};
use anyhow::{Context, ensure};
use lopper_catalog::{Marked, Marker};
use lopper_model::answer::Verdict;
use lopper_model::escape::terminal;
use lopper_model::text::joined;
use serde::Serialize;
use std::io::Write;
use std::path::{Path, PathBuf};

/// The flags that bear on the mark of a solution, and on that of a count.
const FOR_A_SOLUTION: [&str; 5] = ["--all", "--full", "--base", "--space", "--node-limit"];
const FOR_A_COUNT: [&str; 2] = ["--all", "--node-limit"];

const INTRODUCTION: &str = "\
The answer may be a solution, the order in which nodes are generated, or a trace of the candidates \
that are tried. The exit code is 0 if it is right, and 1 if it is wrong.

Example:
  lopper {problem} > answer.txt
  lopper check {problem} --answer answer.txt";

#[derive(Serialize)]
struct Json<'a> {
    right: bool,
    first_wrong: Option<usize>,
    reason: &'a str,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// It is a list, pairs, a drawn board, or lopper's own output
    Solution,
    /// It lists the numbers of the nodes, as they are generated
    Order,
    /// It has a line for each candidate tried, with its verdict
    Trace,
    /// For constraints: it is a table of the values that are left after each assignment
    Domains,
}

#[derive(clap::Args)]
#[command(before_help = INTRODUCTION)]
#[command(mut_arg("all", |it| it.help("The answer covers every solution, or every optimal one")))]
pub struct Arguments {
    #[command(subcommand)]
    problem: ProblemArgs<NoFlags>,
    /// Read the answer from this file, or give - to type it. This flag is required
    #[arg(long, global = true, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// Say what kind of answer it is
    #[arg(long = "as", global = true, default_value = "solution")]
    kind: Kind,
    /// The answer is the number of solutions, or of optimal ones
    #[arg(long, global = true, conflicts_with = "kind")]
    count: bool,
    #[command(flatten)]
    view: ViewFlags,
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
        let Verdict { right, first_wrong, ref reason } = verdict;
        output.print_json(&Json { right, first_wrong, reason });
    } else {
        writeln!(
            output,
            "{} {}",
            if verdict.right { "Right." } else { "Wrong." },
            joined(verdict.reason.lines().map(terminal), "\n")
        )?;
    }
    Ok(if verdict.right { Exit::Answered } else { Exit::No })
}

fn mark(arguments: &Arguments, path: &Path, output: &mut Output) -> anyhow::Result<Verdict> {
    let view = &arguments.view;
    let (kind, bearing): (_, Option<&[&str]>) = match arguments.kind {
        _ if arguments.count => (Marked::Count, Some(&FOR_A_COUNT)),
        Kind::Solution => (Marked::Solution, Some(&FOR_A_SOLUTION)),
        Kind::Order => (Marked::Order, None),
        Kind::Trace | Kind::Domains => (Marked::Trace, None),
    };
    if bearing.is_none() {
        view.refuse_threads()?;
    }
    // The same flags serve to show a search and to mark what it found, so these are no error.
    for flag in view.given().filter(|flag| bearing.is_some_and(|own| !own.contains(flag))) {
        note(format_args!("warning: {flag} changes the search, but not which answers are right"));
    }
    ensure!(
        kind != Marked::Trace || view.given().all(|flag| flag != "--numbering"),
        "a trace has no nodes' numbers; --numbering is for --as order"
    );

    let (loaded, settings) = view.load(&arguments.problem)?;
    loaded.tell(output)?;
    let (problem, threads) = (&loaded.problem, view.limits.threads.unwrap_or(1));
    let marker = Marker { problem, style: settings.shown_style(), threads };
    let answer = read_text(problem.spec, path)?;
    if let Kind::Domains = arguments.kind {
        let verdict =
            problem.instance.mark_domains(&answer, settings.style, &ViewFlags::request(&settings));
        return verdict
            .context(super::domains::ONLY_FOR_CONSTRAINTS)?
            .with_context(|| files::name(path));
    }
    marker.mark(kind, &answer, &ViewFlags::options(&settings)).with_context(|| files::name(path))
}
