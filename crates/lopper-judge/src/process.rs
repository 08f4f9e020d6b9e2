//! Runs a program on one input, and leaves none of its processes behind.

use lopper_model::{Error, IsDue};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// The most bytes that a program may print as its answer, and as anything else.
const MOST_PRINTED: [u64; 2] = [1 << 20, 256 << 20];

pub(crate) enum Ending {
    Printed(String),
    /// Why, in full sentences.
    Failed(String),
    OutOfTime,
}

/// Ends a program's processes when it is dropped.
struct Family(Child);

impl Drop for Family {
    fn drop(&mut self) {
        // A child may have left the group, and an orphan has lost its parent, so both ways are needed.
        if matches!(self.0.try_wait(), Ok(None)) {
            let mut system = System::new();
            system.refresh_processes_specifics(
                ProcessesToUpdate::All,
                true,
                ProcessRefreshKind::nothing(),
            );
            let mut doomed = vec![Pid::from_u32(self.0.id())];
            while let Some(parent) = doomed.pop() {
                system.process(parent).map(|it| it.kill());
                doomed.extend(
                    system
                        .processes()
                        .iter()
                        .filter(|it| it.1.parent() == Some(parent))
                        .map(|it| it.0),
                );
            }
        }
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The end of what was written to a file.
fn tail(mut file: &File, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(io::SeekFrom::Start(file.metadata()?.len().saturating_sub(most)))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

fn crash(status: ExitStatus, complaint: &str) -> String {
    // Java names the exception first and Python last, and then each lists its calls, indented.
    let said =
        complaint.lines().rfind(|it| !it.trim().is_empty() && !it.starts_with([' ', '\t', '{']));
    match (status.code(), said.map(|it| String::from_iter(it.chars().take(300)))) {
        (Some(crate::submission::EXPLAINED), Some(said)) => said,
        (None, None) => format!(
            "It crashed ({status}). Look for an index out of range, or recursion that never ends."
        ),
        (_, None) => format!("It failed ({status})."),
        (_, Some(said)) => format!("It failed ({status}), and said: {said}"),
    }
}

pub(crate) fn run(
    mut command: Command,
    input: &str,
    patience: Duration,
    is_due: IsDue,
) -> Result<Ending, Error> {
    let name = command.get_program().to_string_lossy().into_owned();
    let mut attempt = || {
        let (mut given, files) =
            (tempfile::tempfile()?, [tempfile::tempfile()?, tempfile::tempfile()?]);
        given.write_all(input.as_bytes())?;
        given.rewind()?;
        command.stdin(given).stdout(files[0].try_clone()?).stderr(files[1].try_clone()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let (began, mut family) = (Instant::now(), Family(command.spawn()?));
        loop {
            let status = family.0.try_wait()?;
            if files[0].metadata()?.len() > MOST_PRINTED[0]
                || files[1].metadata()?.len() > MOST_PRINTED[1]
            {
                return Ok(Ending::Failed("It prints far more than any answer needs.".into()));
            }
            match status {
                Some(status) if status.success() => {
                    return tail(&files[0], MOST_PRINTED[0]).map(Ending::Printed);
                }
                Some(status) => {
                    return Ok(Ending::Failed(crash(status, &tail(&files[1], 1 << 18)?)));
                }
                None if began.elapsed() > patience || is_due() => return Ok(Ending::OutOfTime),
                None => std::thread::sleep(
                    (began.elapsed() / 20)
                        .clamp(Duration::from_micros(300), Duration::from_millis(10)),
                ),
            }
        }
    };
    let ending =
        attempt().map_err(|why: io::Error| Error::Input(format!("cannot run {name}: {why}")))?;
    if is_due() { Err(Error::Stopped(lopper::Stop::Caller)) } else { Ok(ending) }
}
