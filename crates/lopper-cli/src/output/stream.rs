//! Standard output. It stays valid JSON whenever the command is ended, and a closed pipe is no error.

use serde_json::Value;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

const BUFFER: usize = 1 << 16;
const STOPPED: &str = "{\"status\":\"stopped\"}\n";

/// What would end the JSON that has been written so far, or `None` in the middle of a value. It is
/// locked during each write.
static ENDING: Mutex<Option<&str>> = Mutex::new(Some(STOPPED));

pub fn is_being_written() -> bool {
    ENDING.try_lock().is_err()
}

/// Ends the output from another thread, if it can be ended now. Nothing more is written while the
/// result lives.
pub fn end_abruptly(json: bool) -> Option<MutexGuard<'static, Option<&'static str>>> {
    let ending = ENDING.try_lock().ok()?;
    if json {
        let _ = io::stdout().write_all((*ending)?.as_bytes());
    }
    Some(ending)
}

pub struct Output {
    pub json: bool,
    buffer: Vec<u8>,
    /// The last place in the buffer where the JSON could be ended, and what would end it.
    boundary: Option<(usize, &'static str)>,
    /// More members for the JSON object, each after a comma.
    members: String,
    is_closed: bool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json, buffer: Vec::new(), boundary: None, members: String::new(), is_closed: false }
    }

    /// Whether nobody reads any more. A command still writes its files and keeps its exit code, but
    /// work that only makes more output can stop.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Adds a member to the JSON object, at any time before the line feed that ends it.
    pub fn add(&mut self, key: &str, value: impl Into<Value>) {
        self.members += &format!(",\"{key}\":{}", value.into());
    }

    /// Says how a file was understood: in a line that begins "Read", or under the JSON key `read`.
    pub fn tell_read(&mut self, how: &str) -> io::Result<()> {
        if self.json {
            self.add("read", how);
            return Ok(());
        }
        writeln!(self, "{}", read_line(how))?;
        self.flush()
    }

    /// The same where standard output is data for another program, so that the line goes to
    /// standard error.
    pub fn tell_read_aside(&mut self, how: &str) {
        if self.json { self.add("read", how) } else { super::note(read_line(how)) }
    }

    /// Says that this text, which ends in a line feed, would end the JSON if it were stopped here.
    pub fn boundary(&mut self, ending: &'static str) {
        self.boundary = Some((self.buffer.len(), ending));
    }

    /// Writes text with ANSI colours, which only a terminal that wants them gets.
    pub fn coloured(&mut self, text: &str) -> io::Result<()> {
        self.flush()?;
        match anstream::AutoStream::choice(&io::stdout()) {
            anstream::ColorChoice::Never => write!(self, "{}", anstream::adapter::strip_str(text)),
            _ => {
                let _ending = ENDING.lock();
                self.forgive(anstream::stdout().write_all(text.as_bytes()))
            }
        }
    }

    /// For a command that was stopped before it had anything to say. Its JSON says so.
    pub fn end_as_stopped(&mut self) {
        let has_begun = ENDING.lock().is_ok_and(|ending| *ending != Some(STOPPED));
        if self.json && self.buffer.is_empty() && !has_begun {
            // Nothing is sent before the next flush, which reports any failure.
            let _ = self.write_all(STOPPED.as_bytes());
        }
    }

    /// Writes an object whose last members are lists, without building the lists.
    pub fn object_with_lists<'a>(
        &mut self,
        object: &Value,
        lists: impl IntoIterator<Item = (&'a str, Box<dyn Iterator<Item = Value> + 'a>)>,
    ) -> io::Result<()> {
        let members = object.to_string();
        self.write_all(&members.as_bytes()[..members.len() - 1])?;
        for (key, list) in lists {
            write!(self, ",\"{key}\":[")?;
            for (index, item) in list.enumerate() {
                self.write_all(format!("{}{item}", if index > 0 { "," } else { "" }).as_bytes())?;
                self.boundary("],\"cut\":true}\n");
                if self.is_closed {
                    break;
                }
            }
            write!(self, "]")?;
        }
        writeln!(self, "}}")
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
        self.forgive(written)
    }

    fn forgive(&mut self, written: io::Result<()>) -> io::Result<()> {
        self.is_closed |= written.as_ref().is_err_and(|it| it.kind() == io::ErrorKind::BrokenPipe);
        if self.is_closed { Ok(()) } else { written }
    }

    /// Writes out the start of the buffer, which `ending` would end.
    fn send(&mut self, length: usize, ending: Option<&'static str>) -> io::Result<()> {
        if length == 0 {
            return Ok(());
        }
        let (mut shared, mut stdout) =
            (ENDING.lock().unwrap_or_else(PoisonError::into_inner), io::stdout());
        let written = stdout.write_all(&self.buffer[..length]).and_then(|()| stdout.flush());
        *shared = ending;
        self.buffer.drain(..length);
        self.forgive(written)
    }
}

fn read_line(how: &str) -> String {
    format!("Read {}.", lopper_model::escape::terminal(how))
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.buffer.len() >= BUFFER {
            self.flush()?;
        }
        if self.buffer.len() >= BUFFER {
            // The last byte may be the brace that the members must go before.
            self.send(self.buffer.len() - 1, None)?;
        }
        let bytes = &bytes[..bytes.len().min(BUFFER)];
        self.buffer.extend_from_slice(bytes);
        if self.json && self.buffer.ends_with(b"}\n") {
            let brace = self.buffer.len() - 2;
            self.buffer.splice(brace..brace, std::mem::take(&mut self.members).into_bytes());
            self.boundary("");
        }
        Ok(bytes.len())
    }

    /// JSON goes out only as far as its last boundary.
    fn flush(&mut self) -> io::Result<()> {
        match self.boundary.take() {
            _ if !self.json => self.send(self.buffer.len(), None),
            Some((length, ending)) => self.send(length, Some(ending)),
            None => Ok(()),
        }
    }
}
