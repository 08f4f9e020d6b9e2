//! How the counting commands lay out their help and print their JSON.

use crate::output::Output;
use serde::Serialize;
use std::io::{self, Write};

/// Puts a command's `before_help`, which holds its example, between its summary and its options.
pub const HELP: &str = "{about-with-newline}\n{before-help}{usage-heading} {usage}\n\n{all-args}";

pub fn print_json(value: &impl Serialize, output: &mut Output) -> io::Result<()> {
    writeln!(output, "{}", serde_json::to_string(value)?)
}
