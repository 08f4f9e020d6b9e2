//! Standard output. It stays valid JSON whenever the command is ended, and a closed pipe is no error.

use super::json::{Json, Nesting};
use super::values::Interruption;
use serde::Serialize;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

const BUFFER: usize = 1 << 16;

/// How to end the JSON at some point of it, or `None` where it is complete.
type Ending = Option<(Nesting, Interruption)>;

/// The ending for what has been sent so far. It is locked during each write.
static ENDING: Mutex<Ending> = Mutex::new(Some((Nesting::NONE, Interruption::STOPPED)));

fn lock_ending() -> MutexGuard<'static, Ending> {
    ENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn is_being_written() -> bool {
    ENDING.try_lock().is_err()
}

/// Ends the output from another thread, unless it is being written. Nothing more is written while
/// the result lives.
pub fn end_abruptly(json: bool) -> Option<impl Sized> {
    let ending = ENDING.try_lock().ok()?;
    if let Some(ending) = ending.filter(|_| json) {
        let mut rest = Output::in_memory(json);
        rest.interrupt_json(ending);
        let _ = io::stdout().write_all(&rest.buffer);
    }
    Some(ending)
}

/// The last members of a command's JSON, which are about the files that it read.
#[derive(Default, Serialize)]
struct Source {
    #[serde(skip_serializing_if = "Option::is_none")]
    names: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    read: Option<String>,
}

/// Text for people goes through [`Write`]. JSON goes through [`print_json`](Self::print_json), or a
/// part at a time through [`document`](Self::document).
pub struct Output {
    pub json: bool,
    buffer: Vec<u8>,
    nesting: Nesting,
    /// The last place in the buffer where the JSON could be ended. It is sent no further than that.
    boundary: Option<(usize, Ending)>,
    source: Source,
    is_in_memory: bool,
    is_closed: bool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        let (buffer, boundary, source) = Default::default();
        let nesting = Nesting::NONE;
        Self { json, buffer, nesting, boundary, source, is_in_memory: false, is_closed: false }
    }

    /// One that sends nothing, for a result that must wait for its turn.
    pub fn in_memory(json: bool) -> Self {
        let buffer = Vec::with_capacity(if json { 256 } else { 96 });
        Self { buffer, is_in_memory: true, ..Self::new(json) }
    }

    /// What has been written and not sent.
    pub fn into_bytes(self) -> Vec<u8> {
        self.buffer
    }

    /// Whether nobody reads any more. A command still writes its files and keeps its exit code, but
    /// work that only makes more output can stop.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Sets the JSON key `names`: what a file calls its vertices, cities or items.
    pub fn set_names(&mut self, names: &[String]) {
        self.source.names = self.json.then(|| names.into());
    }

    /// Says how a file was understood: in a line that begins "Read", or under the JSON key `read`.
    pub fn tell_read(&mut self, how: &str) -> io::Result<()> {
        if self.json {
            self.source.read = Some(how.into());
            return Ok(());
        }
        writeln!(self, "{}", read_line(how))?;
        self.flush()
    }

    /// The same where standard output is data for another program, so that the line goes to
    /// standard error.
    pub fn tell_read_aside(&mut self, how: &str) {
        if self.json { self.source.read = Some(how.into()) } else { super::note(read_line(how)) }
    }

    /// Writes a struct as the command's whole JSON.
    pub fn print_json(&mut self, object: &impl Serialize) {
        self.document().open_object().extend(object);
        self.end_json();
    }

    /// The JSON so far, to add to.
    pub fn document(&mut self) -> Json<'_> {
        Json { text: &mut self.buffer, nesting: &mut self.nesting }
    }

    /// Says that the JSON may be sent as far as this, and how to end it if the command stops here.
    pub fn boundary(&mut self, interruption: Interruption) -> io::Result<()> {
        self.boundary = Some((self.buffer.len(), Some((self.nesting, interruption))));
        self.flush_if_full()
    }

    /// Adds a member that is a list, without building the list.
    pub fn list(&mut self, key: &str, items: impl Iterator<Item: Serialize>) -> io::Result<()> {
        self.document().key(key).open_list();
        for item in items {
            self.document().value(&item);
            self.boundary(Interruption::CUT)?;
            if self.is_closed {
                break;
            }
        }
        self.document().close();
        Ok(())
    }

    /// Closes whatever is open.
    pub fn end_json(&mut self) {
        let source = std::mem::take(&mut self.source);
        self.document().outermost().extend(&source).close();
        self.buffer.push(b'\n');
        self.boundary = Some((self.buffer.len(), None));
    }

    fn interrupt_json(&mut self, (nesting, interruption): (Nesting, Interruption)) {
        self.buffer.clear();
        self.nesting = nesting;
        self.document().outermost().extend(&interruption);
        self.end_json();
    }

    /// Sends the rest. JSON that a fault left open is ended at its last boundary, and a command that
    /// was stopped before it had any JSON says so.
    pub fn finish(mut self, was_stopped: bool) -> io::Result<()> {
        self.flush()?;
        let ending = lock_ending().filter(|(nesting, _)| was_stopped || nesting.is_open());
        if let Some(ending) = ending.filter(|_| self.json) {
            self.interrupt_json(ending);
        }
        self.flush()
    }

    /// Writes text with ANSI colours, which only a terminal that wants them gets.
    pub fn coloured(&mut self, text: &str) -> io::Result<()> {
        self.flush()?;
        match anstream::AutoStream::choice(&io::stdout()) {
            anstream::ColorChoice::Never => write!(self, "{}", anstream::adapter::strip_str(text)),
            _ => {
                let _ending = lock_ending();
                self.ignore_broken_pipe(anstream::stdout().write_all(text.as_bytes()))
            }
        }
    }

    /// Has `write` make a long text, but only for as long as anybody reads it.
    pub fn while_read(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        struct WhileRead<'a>(&'a mut Output);
        impl Write for WhileRead<'_> {
            fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
                if self.0.is_closed {
                    Err(io::ErrorKind::BrokenPipe.into())
                } else {
                    self.0.write(bytes)
                }
            }

            fn flush(&mut self) -> io::Result<()> {
                self.0.flush()
            }
        }
        let written = write(&mut WhileRead(self));
        self.ignore_broken_pipe(written)
    }

    fn ignore_broken_pipe(&mut self, written: io::Result<()>) -> io::Result<()> {
        self.is_closed |= written.as_ref().is_err_and(|it| it.kind() == io::ErrorKind::BrokenPipe);
        if self.is_closed { Ok(()) } else { written }
    }

    fn flush_if_full(&mut self) -> io::Result<()> {
        if self.buffer.len() >= BUFFER { self.flush() } else { Ok(()) }
    }

    /// Writes out the start of the buffer, which `ending` would end.
    fn send(&mut self, length: usize, ending: Ending) -> io::Result<()> {
        if length == 0 || self.is_in_memory {
            return Ok(());
        }
        let (mut shared, mut stdout) = (lock_ending(), io::stdout());
        let written = stdout.write_all(&self.buffer[..length]).and_then(|()| stdout.flush());
        *shared = ending;
        self.buffer.drain(..length);
        self.ignore_broken_pipe(written)
    }
}

fn read_line(how: &str) -> String {
    format!("Read {}.", lopper_model::escape::terminal(how))
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush_if_full()?;
        let bytes = &bytes[..bytes.len().min(BUFFER)];
        self.buffer.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        match self.boundary.take() {
            _ if !self.json => self.send(self.buffer.len(), None),
            Some((length, ending)) => self.send(length, ending),
            None => Ok(()),
        }
    }
}
