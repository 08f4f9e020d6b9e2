//! The `lopper` command: arguments in, text out.

mod arguments;
mod commands;
mod interrupt;
mod output;
mod progress;

use clap::{CommandFactory, Parser, Subcommand};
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
    /// Time the counter beside other programs, and check that their counts agree
    Bench(commands::bench::Arguments),
    /// Print a script that completes lopper's arguments in a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let exit = run(Cli::parse()).unwrap_or_else(|error| {
        let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
        if kind == Some(io::ErrorKind::BrokenPipe) {
            return Exit::Answered;
        }
        output::note(format_args!("error: {error:#}"));
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}

fn run(cli: Cli) -> anyhow::Result<Exit> {
    let mut output = Output::new(cli.json);
    let exit = match cli.command {
        Command::Count(arguments) => commands::count::run(&arguments, &mut output)?,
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
