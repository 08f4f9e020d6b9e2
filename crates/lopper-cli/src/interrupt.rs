//! Turns Ctrl-C and SIGTERM into a flag, so that a search can stop and say what it has.

use signal_hook::consts::{SIGINT, SIGTERM};
use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Clone)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// SIGHUP is left alone: catching it would undo `nohup`.
    pub fn catch() -> io::Result<Self> {
        let flag = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&flag))?;
        }
        // Past a limit on the size of files, a write should fail with a message, not kill.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        Ok(Self(flag))
    }

    pub fn happened(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// What a search's watcher returns.
    pub fn flow(&self) -> ControlFlow<()> {
        if self.happened() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
