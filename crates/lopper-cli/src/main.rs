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

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use output::{Exit, Output};
use std::io::{self, Write};
use std::process::ExitCode;

/// Backtracking search you can see into, and an N-Queens counter.
#[derive(Parser)]
#[command(name = "lopper", version, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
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
    Solve(problem::Problem<commands::solve::Flags>),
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
    let exit = run(parse()).unwrap_or_else(|error| {
        let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
        if kind == Some(io::ErrorKind::BrokenPipe) {
            return Exit::Answered;
        }
        output::note(format_args!("error: {error:#}"));
        let stopped = matches!(error.downcast_ref(), Some(lopper_view::Error::Stopped(_)));
        if stopped { Exit::Stopped } else { Exit::BadInput }
    });
    ExitCode::from(exit as u8)
}

fn parse() -> Cli {
    let mut command = Cli::command().mut_subcommands(|command| match command.has_subcommands() {
        true => command
            .subcommand_value_name("PROBLEM")
            .subcommand_help_heading("Problems")
            .disable_help_subcommand(true),
        false => command,
    });
    Cli::from_arg_matches(&command.get_matches_mut())
        .unwrap_or_else(|error| error.format(&mut command).exit())
}

fn run(cli: Cli) -> anyhow::Result<Exit> {
    let mut output = Output::new(cli.json);
    let exit = match cli.command {
        Command::Count(arguments) => commands::count::run(&arguments, &mut output)?,
        Command::Merge(arguments) => commands::merge::run(&arguments, &mut output)?,
        Command::Audit(arguments) => commands::audit::run(&arguments, &mut output)?,
        Command::Slurm(arguments) => commands::slurm::run(&arguments, &mut output)?,
        Command::Solve(problem) => commands::solve::run(&problem, &mut output)?,
        Command::Trace(arguments) => commands::trace::run(&arguments, &mut output)?,
        Command::Tree(arguments) => commands::tree::run(&arguments, &mut output)?,
        Command::Check(arguments) => commands::check::run(&arguments, &mut output)?,
        Command::Learn(arguments) => commands::learn::run(&arguments, &mut output)?,
        Command::Video(arguments) => commands::video::run(&arguments, &mut output)?,
        Command::Estimate(arguments) => commands::estimate::run(&arguments, &mut output)?,
        Command::Compare(arguments) => commands::compare::run(&arguments, &mut output)?,
        Command::Bench(arguments) => commands::bench::run(&arguments, &mut output)?,
        Command::Completions { shell } => {
            // The generator panics on a failed write, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "lopper", &mut script);
            output.write_all(&script)?;
            Exit::Answered
        }
    };
    output.flush()?;
    Ok(exit)
}
