//! The list of commands: parses the command line, and runs the command that it names.

use crate::output::{Exit, Output};
use crate::{arguments, commands, files, help, interrupt, problem};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use encoding_rs::Encoding;
use std::time::Duration;

const INTRODUCTION: &str = "\
Examples:
  lopper queens 8                  # solve a problem
  lopper tree queens 4             # draw the tree of its search
  lopper learn -o lesson.html      # get the lesson, to read in a browser
  lopper tree queens --help        # see the flags of any command";

const EXIT_CODES: &str = "\
The exit code is 0 for an answer, and 1 if there is no solution or a check fails. It is 2 for bad \
input or usage, and 3 if a limit or an interrupt stopped the work.";

/// lopper solves problems by backtracking, and shows how each search goes. It also counts the
/// solutions of N-Queens
#[derive(Parser)]
#[command(name = "lopper", version, before_help = INTRODUCTION, after_help = EXIT_CODES)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print the result as one JSON object
    #[arg(long, global = true, display_order = 900)]
    pub json: bool,
    /// Read text files in this encoding, such as windows-1252 or utf-16le [default: utf-8]
    #[arg(long, global = true, value_name = "NAME", value_parser = arguments::encoding)]
    #[arg(display_order = 899)]
    encoding: Option<&'static Encoding>,
    /// The `--time-limit` of whichever command was given.
    #[arg(skip)]
    time_limit: Option<Duration>,
}

#[derive(Subcommand)]
enum Command {
    /// Open an interactive lesson on backtracking in your browser
    Learn(commands::learn::Arguments),
    /// List the steps of a search: every try, prune and undo
    Trace(commands::trace::Arguments),
    /// Draw the tree of a search, in the terminal or to a file
    Tree(commands::tree::Arguments),
    /// Mark your answer to a problem, and name its first wrong step
    Check(commands::check::Arguments),
    /// Run your own solution to an exercise, and explain what is wrong with it
    Judge(commands::judge::Arguments),
    /// Compare the work of brute force and of pruning, as a problem grows
    Compare(commands::compare::Arguments),
    /// Estimate the size of a search without running it
    Estimate(commands::estimate::Arguments),
    /// Make a video of a search, or of the lesson
    Video(commands::video::Arguments),
    #[command(flatten)]
    Solve(problem::ProblemArgs<commands::solve::Flags>),
    /// Count the solutions of N-Queens
    Count(commands::count::Arguments),
    /// Add up a count that was done in several parts
    Merge(commands::merge::Arguments),
    /// Check a saved count by doing some of its work again, with another method
    Audit(commands::audit::Arguments),
    /// Run a count on a Slurm cluster, as a job array
    Slurm(commands::slurm::Arguments),
    /// Time the counter beside other programs, and check that their counts agree
    Bench(commands::bench::Arguments),
    /// Install lopper as a solver for MiniZinc
    Minizinc(commands::minizinc::Arguments),
    /// Solve a flattened model for MiniZinc
    Flatzinc(commands::flatzinc::Arguments),
    /// Print a script that lets your shell complete lopper's arguments
    Completions(commands::completions::Arguments),
}

/// The declaration of the whole command line.
pub fn declaration() -> clap::Command {
    Cli::command().mut_subcommands(|command| match command.has_subcommands() {
        true => command
            .subcommand_value_name("PROBLEM")
            .subcommand_help_heading("Problems")
            .disable_help_subcommand(true),
        false => command,
    })
}

fn time_limit(matches: &ArgMatches) -> Option<Duration> {
    let own = matches.try_get_one("time_limit").ok().flatten().copied();
    own.or_else(|| time_limit(matches.subcommand()?.1))
}

impl Cli {
    /// Exits if the arguments are wrong, or only ask for help.
    pub fn from_arguments() -> Self {
        let typed = problem::with_pasted_negatives(crate::invocation::get().arguments.clone());
        let mut command = declaration();
        let matches = command.try_get_matches_from_mut(&typed).unwrap_or_else(|error| {
            help::exit_if_wanted(&error, declaration, &typed);
            error.exit()
        });
        let cli = Self::from_arg_matches(&matches);
        let cli = cli.unwrap_or_else(|error| error.format(&mut command).exit());
        Self { time_limit: time_limit(&matches), ..cli }
    }

    pub fn run(self, output: &mut Output) -> anyhow::Result<Exit> {
        interrupt::start(self.time_limit, self.json)?;
        if let Some(encoding) = self.encoding {
            files::set_encoding(encoding);
        }
        if let Command::Count(_)
        | Command::Merge(_)
        | Command::Audit(_)
        | Command::Slurm(_)
        | Command::Learn(_)
        | Command::Bench(_)
        | Command::Judge(_)
        | Command::Minizinc(_)
        | Command::Completions(_) = self.command
        {
            files::refuse_unused_encoding()?;
        }
        match &self.command {
            Command::Learn(arguments) => commands::learn::run(arguments, output),
            Command::Trace(arguments) => commands::trace::run(arguments, output),
            Command::Tree(arguments) => commands::tree::run(arguments, output),
            Command::Check(arguments) => commands::check::run(arguments, output),
            Command::Judge(arguments) => commands::judge::run(arguments, output),
            Command::Compare(arguments) => commands::compare::run(arguments, output),
            Command::Estimate(arguments) => commands::estimate::run(arguments, output),
            Command::Video(arguments) => commands::video::run(arguments, output),
            Command::Solve(problem) => commands::solve::run(problem, output),
            Command::Count(arguments) => commands::count::run(arguments, output),
            Command::Merge(arguments) => commands::merge::run(arguments, output),
            Command::Audit(arguments) => commands::audit::run(arguments, output),
            Command::Slurm(arguments) => commands::slurm::run(arguments, output),
            Command::Bench(arguments) => commands::bench::run(arguments, output),
            Command::Minizinc(arguments) => commands::minizinc::run(arguments, output),
            Command::Flatzinc(arguments) => commands::flatzinc::run(arguments, output),
            Command::Completions(arguments) => {
                commands::completions::run(arguments, declaration(), output)
            }
        }
    }
}
