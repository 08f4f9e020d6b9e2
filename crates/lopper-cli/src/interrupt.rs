//! Stops a command on Ctrl-C, on SIGTERM and at its `--time-limit`.
//!
//! Work asks [`reason`] often, and stops by itself so that it can say what it has. Some work cannot
//! ask, such as a library that draws a PDF, so a watchdog ends the process if it is still there after
//! [`GRACE`].

use crate::output::{self, Exit};
use crate::unwritten;
use lopper::Stop;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::io;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock, PoisonError, RwLock, RwLockReadGuard};
use std::time::{Duration, Instant};

const GRACE: Duration = Duration::from_millis(800);
const LOOK_EVERY: Duration = Duration::from_millis(20);

static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static DEADLINE: OnceLock<Instant> = OnceLock::new();
static OVERDUE: OnceLock<Stop> = OnceLock::new();
static HOLDS: RwLock<()> = RwLock::new(());

/// Starts the command's clock. SIGHUP is left alone: catching it would undo `nohup`.
pub fn start(time_limit: Option<Duration>, json: bool) -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&SIGNALLED))?;
    }
    // Past a limit on the size of files, a write should fail with a message, not kill.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    if let Some(deadline) = time_limit.and_then(|limit| Instant::now().checked_add(limit)) {
        DEADLINE.get_or_init(|| deadline);
    }
    std::thread::Builder::new().spawn(move || watch(json)).map(drop)
}

/// Whether a signal has come.
pub fn happened() -> bool {
    SIGNALLED.load(Ordering::Relaxed)
}

/// What a search's watcher returns. A search gets the time limit from [`time_left`].
pub fn flow() -> ControlFlow<()> {
    if happened() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// What is left of `--time-limit`, which counts from the start of the command.
pub fn time_left() -> Option<Duration> {
    DEADLINE.get().map(|deadline| deadline.saturating_duration_since(Instant::now()))
}

/// Why the command should stop now, if it should.
pub fn reason() -> Option<Stop> {
    let is_late = || time_left() == Some(Duration::ZERO);
    happened().then_some(Stop::Caller).or_else(|| is_late().then_some(Stop::Time))
}

/// What the watcher of work with no time limit of its own returns.
pub fn in_time() -> ControlFlow<()> {
    reason().map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
}

/// Why the watchdog would have ended the command by now, but for a [`hold`].
pub fn overdue() -> Option<Stop> {
    OVERDUE.get().copied()
}

pub fn is_due() -> bool {
    reason().is_some()
}

/// Keeps the watchdog off while this lives: for work that stops soon by itself, and has to tidy up.
pub fn hold() -> RwLockReadGuard<'static, ()> {
    HOLDS.read().unwrap_or_else(PoisonError::into_inner)
}

fn watch(json: bool) {
    let (mut overdue, mut last_look) = (Duration::ZERO, Instant::now());
    loop {
        std::thread::sleep(LOOK_EVERY);
        let slept = std::mem::replace(&mut last_look, Instant::now()).elapsed();
        let Some(stop) = reason() else { continue };
        // A pager may take its time over what was found within the limit.
        if stop == Stop::Caller || !output::is_being_written() {
            overdue += slept;
        }
        if overdue < GRACE {
            continue;
        }
        OVERDUE.get_or_init(|| stop);
        let Ok(_no_holds) = HOLDS.try_write() else { continue };
        let ending = output::end_abruptly(json);
        if ending.is_some() || stop == Stop::Caller {
            output::note(format_args!("Stopped by {stop}."));
            unwritten::report();
            std::process::exit(Exit::Stopped as i32);
        }
    }
}
