//! The `lopper` command.

fn main() -> std::process::ExitCode {
    let arguments = std::env::args_os().collect();
    lopper_cli::run(lopper_cli::Invocation { arguments, program: None, python: None }).into()
}
