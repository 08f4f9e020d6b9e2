//! The `lopper` command: arguments in, text out. It is a library so that the Python package can hold it too.
//!
//! Only the command line is stable. This interface may change in any release.

mod arguments;
mod cli;
mod commands;
mod files;
mod film;
mod flags;
mod help;
mod interrupt;
mod invocation;
mod output;
mod problem;
mod progress;
mod unwritten;

pub use invocation::Invocation;
pub use output::status_name;

use output::{Exit, Output};

/// Runs the command, and returns its exit code. It is for one call in a process, and may end the process itself.
pub fn run(invocation: Invocation) -> u8 {
    invocation::set(invocation);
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
    exit as u8
}
