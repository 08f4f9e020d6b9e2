//! `lopper judge`.

use crate::output::{Exit, Output};
use crate::{arguments, interrupt, invocation};
use anyhow::{Context, bail};
use clap::builder::PossibleValuesParser;
use lopper_judge::{EXERCISES, Failure, Judge, Submission};
use lopper_model::escape::terminal;
use lopper_model::text::counted;
use serde_json::json;
use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

const INTRODUCTION: &str = "\
This runs your program on many tests. If it is wrong, you get the smallest failing input that was found, \
what is wrong with the output, and a command that shows your program's calls on that input.

It runs your code as you, with no sandbox, so judge only code that you trust.

Examples:
  lopper judge n-queens                    # read the exercise
  lopper judge n-queens queens.py          # Python with class Solution, as on LeetCode
  lopper judge grid-paths -- ./paths       # any command that reads and prints, as on CSES";

#[derive(clap::Args)]
#[command(before_help = INTRODUCTION)]
pub struct Arguments {
    /// The exercise
    #[arg(value_parser = PossibleValuesParser::new(EXERCISES.map(|it| it.name)))]
    exercise: String,
    /// A Python file. It has class Solution, or else it reads standard input
    file: Option<PathBuf>,
    /// A command that reads standard input, and prints its answer
    #[arg(last = true, conflicts_with = "file")]
    command: Vec<OsString>,
    /// Give each test this long
    #[arg(long = "time-limit", value_name = "SECONDS", default_value = "5", value_parser = arguments::seconds)]
    patience: Duration,
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {}\n", terminal(line))).collect()
}

pub fn run(
    Arguments { exercise, file, command, patience }: &Arguments,
    output: &mut Output,
) -> anyhow::Result<Exit> {
    let exercise =
        EXERCISES.iter().find(|it| it.name == exercise).context("there is no such exercise")?;
    let submission = match (file, &command[..]) {
        (Some(file), _) if crate::files::kind(file) != "py" => {
            bail!(
                "{} is no .py file; to judge any other program, write -- and then its command",
                file.display()
            )
        }
        (Some(file), _) => Submission::python(file, invocation::get().python.as_deref())?,
        (None, []) => {
            let statement = exercise.statement();
            if output.json {
                output.print_json(&json!({"statement": statement}))
            } else {
                writeln!(output, "{statement}")?
            }
            return Ok(Exit::Answered);
        }
        (None, words) => Submission::command(words)?,
    };
    // The program that is running must be ended before this one is.
    let _hold = interrupt::hold();
    let (tests, failure) =
        Judge { exercise, submission, patience: *patience, is_due: &interrupt::is_due }.judge()?;
    let Some(Failure { input, reason, watch, is_slow }) = failure else {
        let reason = format!("It passes all {}.", counted(tests, "test"));
        if output.json {
            output.print_json(&json!({"right": true, "reason": reason, "tests": tests}))
        } else {
            writeln!(output, "Right. {reason}")?
        }
        return Ok(Exit::Answered);
    };
    if output.json {
        output.print_json(&json!({"right": false, "input": input, "reason": reason, "slow": is_slow, "watch": watch, "tests": tests}));
    } else {
        let verdict = if is_slow { "Too slow" } else { "Wrong" };
        write!(output, "{verdict} on this input:\n{}{}\n", indented(&input), terminal(&reason))?;
        let how = if watch.contains("pylopper") {
            "To watch it on this input"
        } else {
            "To watch it, print each call to standard error, as \"lopper tree replay --help\" says, and run"
        };
        write!(output, "\n{how}:\n{}", indented(&watch))?;
    }
    Ok(Exit::No)
}
