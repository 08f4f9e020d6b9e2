//! How the command was started. In the Python package, the process is the interpreter's.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::sync::OnceLock;

/// How the command was started.
#[derive(Default)]
pub struct Invocation {
    /// Its name, and then its arguments.
    pub arguments: Vec<OsString>,
    /// The file that starts it again, if that is not the executable of this process.
    pub program: Option<PathBuf>,
    /// The interpreter for a learner's Python, if not the one on the `PATH`.
    pub python: Option<PathBuf>,
}

static OWN: OnceLock<Invocation> = OnceLock::new();

pub fn set(invocation: Invocation) {
    OWN.get_or_init(|| invocation);
}

pub fn get() -> &'static Invocation {
    OWN.get_or_init(Invocation::default)
}

pub fn program() -> io::Result<PathBuf> {
    get().program.clone().map_or_else(std::env::current_exe, Ok)
}
