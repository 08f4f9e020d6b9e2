//! The `lopper` command: arguments in, text out.

mod arguments;
mod cli;
mod commands;
mod files;
mod film;
mod flags;
mod help;
mod interrupt;
mod output;
mod page;
mod problem;
mod progress;
mod unwritten;

use output::{Exit, Output};
use std::process::ExitCode;

fn main() -> ExitCode {
    let cli = cli::Cli::from_arguments();
    let mut output = Output::new(cli.json);
    let ended = cli.run(&mut output);
    let was_stopped = ended
        .as_ref()
        .is_err_and(|error| matches!(error.downcast_ref(), Some(lopper_model::Error::Stopped(_))));
    let sent = output.finish(was_stopped);
    let exit = ended.and_then(|exit| Ok(sent.map(|()| exit)?)).unwrap_or_else(|error| {
        output::note(format_args!("error: {error:#}"));
        if was_stopped { Exit::Stopped } else { Exit::BadInput }
    });
    if exit != Exit::BadInput {
        unwritten::report();
    }
    ExitCode::from(exit as u8)
}
