//! `lopper completions`.

use crate::help;
use crate::output::{Exit, Output};
use std::io::Write;

const INTRODUCTION: &str = "\
Load the script in your shell's start-up file. The Tab key then completes commands and flags.

Example:
  lopper completions bash > lopper.bash    # then add \"source lopper.bash\" to ~/.bashrc";

#[derive(clap::Args)]
#[command(before_help = INTRODUCTION)]
pub struct Arguments {
    /// The shell that will load the script
    shell: clap_complete::Shell,
}

/// `lopper` declares the whole command line.
pub fn run(
    arguments: &Arguments,
    lopper: clap::Command,
    output: &mut Output,
) -> anyhow::Result<Exit> {
    anyhow::ensure!(!output.json, "a script of completions has no JSON form");
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    let mut lopper = help::for_completion(lopper);
    clap_complete::generate(arguments.shell, &mut lopper, "lopper", &mut script);
    output.write_all(&script)?;
    Ok(Exit::Answered)
}
