//! Runs the command as a user would.

use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub const LOPPER: &str = env!("CARGO_BIN_EXE_lopper");

#[must_use]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn json(&self) -> Value {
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

pub fn command(line: &str) -> Command {
    let mut command = Command::new(LOPPER);
    command.args(shlex::split(line).unwrap());
    command
}

pub fn lopper(line: &str) -> Run {
    command(line).output().unwrap().into()
}

#[track_caller]
pub fn assert_refused(line: &str, cause: &str) {
    let run = lopper(line);
    assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{line}: {}", run.stderr);
    assert!(run.stderr.contains(cause), "{line}: {}", run.stderr);
}

/// Sends a signal such as `TERM` to a process that a test started. Returns whether it was there.
#[must_use]
pub fn signal(name: &str, process: u32) -> bool {
    let line = format!("kill -{name} {process}");
    Command::new("sh").args(["-c", &line]).stderr(Stdio::null()).status().unwrap().success()
}

/// A temporary folder to run commands in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(files: &[(&str, impl AsRef<[u8]>)]) -> Self {
        let folder = Self::new();
        files.iter().for_each(|(name, contents)| folder.write(name, contents));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Writes a shell script that stands in for a program.
    #[cfg(unix)]
    pub fn script(&self, name: &str, body: &str) {
        use std::os::unix::fs::PermissionsExt;
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The names of its files, in order.
    pub fn names(&self) -> Vec<String> {
        let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
        let mut names = Vec::from_iter(fs::read_dir(self).unwrap().map(|it| name(it.unwrap())));
        names.sort();
        names
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = command(line);
        command.current_dir(self);
        command
    }

    pub fn run(&self, line: &str) -> Run {
        self.command(line).output().unwrap().into()
    }
}

impl AsRef<Path> for Folder {
    fn as_ref(&self) -> &Path {
        self.0.path()
    }
}
