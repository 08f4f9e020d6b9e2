//! The `lopper` command: arguments in, text out.

mod arguments;
mod commands;
mod files;
mod film;
mod flags;
mod interrupt;
mod output;
mod page;
mod problem;
mod progress;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use encoding_rs::Encoding;
use output::{Exit, Output};
use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

/// Backtracking search you can see into, and an N-Queens counter.
#[derive(Parser)]
#[command(name = "lopper", version, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
    /// The encoding of the text files that are read, such as windows-1252 or utf-16le [default: utf-8]
    #[arg(long, global = true, value_name = "NAME", value_parser = arguments::encoding)]
    encoding: Option<&'static Encoding>,
}

const EXIT_CODES: &str = "Exit codes: 0 answered, 1 no solution or a failed check, \
                          2 bad input or usage, 3 stopped by a limit or an interrupt.";

#[derive(Subcommand)]
enum Command {
    /// Count the solutions of N-Queens
    Count(commands::count::Arguments),
    /// Add up the journals of a count's shards
    Merge(commands::merge::Arguments),
    /// Check journals by counting some of their work again, by another method
    Audit(commands::audit::Arguments),
    /// Write or submit a count as a Slurm job array, with its merge
    Slurm(commands::slurm::Arguments),
    #[command(flatten)]
    Solve(problem::Named<commands::solve::Flags>),
    /// Tell each step of a search: every try, prune and undo
    Trace(commands::trace::Arguments),
    /// Draw the tree of a search, in the terminal or to a file
    Tree(commands::tree::Arguments),
    /// Mark a solution, an order of nodes or a trace, and name the first wrong step
    Check(commands::check::Arguments),
    /// Open the lesson: backtracking to read, watch, play and practise, in a browser
    Learn(commands::learn::Arguments),
    /// Film a search as MP4 or GIF, or the narrated lesson as MP4
    Video(commands::video::Arguments),
    /// Estimate the size of a search from random probes, without running it
    Estimate(commands::estimate::Arguments),
    /// Compare brute force with pruning for each size up to the one given
    Compare(commands::compare::Arguments),
    /// Time the counter beside other programs, and check that their counts agree
    Bench(commands::bench::Arguments),
    /// Print a script that completes lopper's arguments in a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let (cli, time_limit) = parse();
    let mut output = Output::new(cli.json);
    let ended = run(cli, time_limit, &mut output);
    let stopped = ended
        .as_ref()
        .is_err_and(|error| matches!(error.downcast_ref(), Some(lopper_model::Error::Stopped(_))));
    if stopped {
        output.end_as_stopped();
    }
    let flushed = output.flush();
    let exit = ended.and_then(|exit| Ok(flushed.map(|()| exit)?)).unwrap_or_else(|error| {
        output::note(format_args!("error: {error:#}"));
        if stopped { Exit::Stopped } else { Exit::BadInput }
    });
    if exit != Exit::BadInput {
        interrupt::tell_unwritten();
    }
    ExitCode::from(exit as u8)
}

fn parse() -> (Cli, Option<Duration>) {
    let mut command = Cli::command().mut_subcommands(|command| match command.has_subcommands() {
        true => command
            .subcommand_value_name("PROBLEM")
            .subcommand_help_heading("Problems")
            .disable_help_subcommand(true),
        false => command,
    });
    let typed = problem::with_pasted_negatives(std::env::args_os().collect());
    let matches = command.try_get_matches_from_mut(typed).unwrap_or_else(|error| error.exit());
    let cli = Cli::from_arg_matches(&matches);
    (cli.unwrap_or_else(|error| error.format(&mut command).exit()), time_limit(&matches))
}

/// The `--time-limit` of whichever command was given.
fn time_limit(matches: &ArgMatches) -> Option<Duration> {
    let own = matches.try_get_one("time_limit").ok().flatten().copied();
    own.or_else(|| time_limit(matches.subcommand()?.1))
}

fn run(cli: Cli, time_limit: Option<Duration>, output: &mut Output) -> anyhow::Result<Exit> {
    interrupt::start(time_limit, cli.json)?;
    if let Some(encoding) = cli.encoding {
        files::set_encoding(encoding);
    }
    if let Command::Count(_)
    | Command::Merge(_)
    | Command::Audit(_)
    | Command::Slurm(_)
    | Command::Learn(_)
    | Command::Bench(_)
    | Command::Completions { .. } = cli.command
    {
        files::refuse_unused_encoding()?;
    }
    Ok(match cli.command {
        Command::Count(arguments) => commands::count::run(&arguments, output)?,
        Command::Merge(arguments) => commands::merge::run(&arguments, output)?,
        Command::Audit(arguments) => commands::audit::run(&arguments, output)?,
        Command::Slurm(arguments) => commands::slurm::run(&arguments, output)?,
        Command::Solve(problem) => commands::solve::run(&problem, output)?,
        Command::Trace(arguments) => commands::trace::run(&arguments, output)?,
        Command::Tree(arguments) => commands::tree::run(&arguments, output)?,
        Command::Check(arguments) => commands::check::run(&arguments, output)?,
        Command::Learn(arguments) => commands::learn::run(&arguments, output)?,
        Command::Video(arguments) => commands::video::run(&arguments, output)?,
        Command::Estimate(arguments) => commands::estimate::run(&arguments, output)?,
        Command::Compare(arguments) => commands::compare::run(&arguments, output)?,
        Command::Bench(arguments) => commands::bench::run(&arguments, output)?,
        Command::Completions { shell } => {
            anyhow::ensure!(!cli.json, "a script of completions has no JSON form");
            // The generator panics on a failed write, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "lopper", &mut script);
            output.write_all(&script)?;
            Exit::Answered
        }
    })
}
