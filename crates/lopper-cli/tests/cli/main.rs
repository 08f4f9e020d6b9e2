//! The command line, as a user meets it.

mod answers;
mod at_work;
mod bench;
mod count;
mod doubts;
mod files;
mod grids;
mod jobs_and_tiles;
mod journals;
mod lesson;
mod long_runs;
mod manual;
mod patterns;
mod search;
mod solvers;
mod timetables;

use serde_json::Value;
use std::process::Command;

const LOPPER: &str = env!("CARGO_BIN_EXE_lopper");

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let code = output.status.code().expect("an exit, not a signal");
        Self { code, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

fn command(line: &str) -> Command {
    let mut command = Command::new(LOPPER);
    command.args(shlex::split(line).unwrap());
    command
}

fn lopper(line: &str) -> Run {
    command(line).output().unwrap().into()
}

#[track_caller]
fn assert_refused(line: &str, cause: &str) {
    let run = lopper(line);
    assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{line}: {}", run.stderr);
    assert!(run.stderr.contains(cause), "{line}: {}", run.stderr);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for line in ["count 8", "completions bash", "permutations 20 --all", "tree queens 4"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(command(line).stdout(writer).output().unwrap());
        assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    }
}
