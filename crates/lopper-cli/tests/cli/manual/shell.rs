//! A reader's terminal: Bash in a copy of the sample files, with `lopper` on its path.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use tempfile::TempDir;

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

pub struct Shell {
    folder: PathBuf,
    last_code: i32,
    _copy: TempDir,
}

impl Shell {
    pub fn new() -> Self {
        let copy = tempfile::tempdir().unwrap();
        let samples = repository().join("samples/.");
        let copied = Command::new("cp").arg("-R").arg(samples).arg(copy.path()).status();
        assert!(copied.unwrap().success());
        Self { folder: copy.path().into(), last_code: 0, _copy: copy }
    }

    /// Returns the exit code, and all that the command printed.
    pub fn run(&mut self, line: &str) -> (i32, String) {
        if let Some(folder) = line.strip_prefix("cd ") {
            self.folder.push(folder);
            return (i32::from(!self.folder.is_dir()), String::new());
        }
        let programs = Path::new(crate::LOPPER).parent().unwrap().display();
        // Each line has a new Bash, so the subshell restores `$?`.
        let script = format!("exec 2>&1; (exit {}); {line}", self.last_code);
        let run = crate::Run::from(
            Command::new("bash")
                .args(["-o", "pipefail", "-c", &script])
                .current_dir(&self.folder)
                .env("PATH", format!("{programs}:{}", env::var("PATH").unwrap()))
                .env("LOPPER_SOURCE", repository())
                .env("NO_COLOR", "1")
                // The build of these tests has already fetched all that the tutorial's crate needs.
                .env("CARGO_NET_OFFLINE", "true")
                .env("CARGO_TERM_COLOR", "never")
                .env_remove("CARGO_TARGET_DIR")
                .output()
                .unwrap(),
        );
        self.last_code = run.code;
        (run.code, run.stdout + &run.stderr)
    }

    pub fn append(&self, file: &str, text: &str) {
        let path = self.folder.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let mut file = fs::File::options().create(true).append(true).open(path).unwrap();
        file.write_all(text.as_bytes()).unwrap();
    }
}
