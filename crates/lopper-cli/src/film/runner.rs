//! The programs that a video needs, and the scratch folder that they work in.

use crate::interrupt;
use anyhow::{Context, bail, ensure};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use tempfile::TempDir;

pub(super) const LOOK_EVERY: Duration = Duration::from_millis(10);

/// Runs one program at a time. Another thread can cancel it at any moment.
pub(super) struct Runner {
    pub folder: PathBuf,
    /// `None` once it has been cancelled.
    work: Mutex<Option<Work>>,
}

struct Work {
    program: Option<Child>,
    /// Dropped after the program has ended.
    _folder: TempDir,
}

impl Drop for Work {
    fn drop(&mut self) {
        if let Some(program) = &mut self.program {
            let _ = program.kill().and_then(|()| program.wait());
        }
    }
}

impl Runner {
    /// Makes its folder in the one for temporary files.
    pub fn new() -> anyhow::Result<Self> {
        let folder = tempfile::Builder::new().prefix("lopper-").tempdir();
        let folder = folder.context("cannot make a folder for the video's parts")?;
        let path = std::path::absolute(folder.path())?;
        Ok(Self { folder: path, work: Mutex::new(Some(Work { program: None, _folder: folder })) })
    }

    fn work(&self) -> MutexGuard<'_, Option<Work>> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn log(&self) -> impl AsRef<Path> {
        self.folder.join("log")
    }

    /// Kills any program, and removes the folder.
    pub fn cancel(&self) {
        *self.work() = None;
    }

    /// Starts a program, and returns its input. `advice` says how to install it.
    pub fn start(&self, command: &mut Command, advice: &str) -> anyhow::Result<ChildStdin> {
        let (name, mut work) = (command.get_program().display().to_string(), self.work());
        let work =
            work.as_mut().filter(|_| interrupt::reason().is_none()).context("it was stopped")?;
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(File::create(self.log())?);
        let program = match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                bail!("this needs {name}, which is not on the PATH. {advice}")
            }
            program => program.with_context(|| format!("cannot start {name}"))?,
        };
        work.program.insert(program).stdin.take().with_context(|| format!("{name} has no input"))
    }

    /// Waits for the program, whose input must have been closed.
    pub fn wait(&self, name: &str) -> anyhow::Result<()> {
        let status = loop {
            let ended =
                self.work().as_mut().and_then(|work| work.program.as_mut()).map(Child::try_wait);
            match ended.context("it was stopped")?? {
                Some(status) => break status,
                None => std::thread::sleep(LOOK_EVERY),
            }
        };
        ensure!(
            status.success(),
            "{name} failed: {}",
            String::from_utf8_lossy(&fs::read(self.log())?).trim()
        );
        Ok(())
    }
}
