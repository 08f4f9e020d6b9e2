//! Reads a file of any size, or a pipe, line by line as the lines come.

use super::read::{encoding, open, refuse_compressed, refuse_unmarked_utf_16};
use super::{is_utf_16, name, sniff};
use anyhow::{Context, ensure};
use encoding_rs::{Decoder, Encoding, UTF_8};
use std::io::Read;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

const CHUNK: usize = 1 << 16;
const LONGEST_LINE: usize = 64 << 20;
/// How long a pipe's lines gather before the caller is told to answer them.
const GATHER: Duration = Duration::from_millis(50);

type Chunk = anyhow::Result<Vec<u8>>;
/// A file's encoding and the length of its byte-order mark, once its first bytes have come.
type Sniffed = Arc<OnceLock<(&'static Encoding, usize)>>;

/// A thread does the reading, so that the command can be stopped while a pipe is silent.
pub struct LineReader {
    name: String,
    chunks: Receiver<Chunk>,
    sniffed: Sniffed,
    is_pipe: bool,
    buffer: Vec<u8>,
    /// Where the next line begins in the buffer, and how far it is known to go on.
    start: usize,
    scanned: usize,
    /// Whether the last line ended in a carriage return, which a line feed may yet follow.
    follows_return: bool,
    /// How many of the lines before the last one ended in both.
    pub double_endings: u64,
    /// When the oldest lines that may be unanswered came.
    since: Option<Instant>,
}

pub enum Next<'a> {
    /// The text up to a line feed or a carriage return, in UTF-8 unless it is damaged.
    Line(&'a [u8]),
    /// A pipe has nothing yet. Answer what has come, see whether to stop, and ask again.
    Waiting,
    End,
}

fn read_chunks(
    mut source: impl Read,
    decodes: bool,
    sniffed: &Sniffed,
    chunks: &SyncSender<Chunk>,
) -> anyhow::Result<()> {
    let mut read = |bytes: &mut Vec<u8>| {
        let before = bytes.len();
        bytes.resize(before + CHUNK, 0);
        source.read(&mut bytes[before..]).inspect(|size| bytes.truncate(before + size))
    };
    // A pipe's first line may be shorter than a byte-order mark, and must not wait for the next.
    let mut bytes = Vec::new();
    let mut is_last = false;
    while !is_last && bytes.len() < 3 && memchr::memchr2(b'\n', b'\r', &bytes).is_none() {
        is_last = read(&mut bytes)? == 0;
    }
    refuse_compressed(&bytes)?;
    refuse_unmarked_utf_16(&bytes)?;
    let &(encoding, mark) = sniffed.get_or_init(|| sniff(&bytes));
    bytes.drain(..mark);
    let is_decoded = encoding != UTF_8 && decodes || is_utf_16(encoding);
    let mut decoder = is_decoded.then(|| encoding.new_decoder_without_bom_handling());
    loop {
        let chunk = match &mut decoder {
            Some(decoder) => decoded(decoder, &std::mem::take(&mut bytes), is_last),
            None => std::mem::take(&mut bytes),
        };
        if chunks.send(Ok(chunk)).is_err() || is_last {
            return Ok(());
        }
        is_last = read(&mut bytes)? == 0;
    }
}

fn decoded(decoder: &mut Decoder, bytes: &[u8], is_last: bool) -> Vec<u8> {
    let room = decoder.max_utf8_buffer_length(bytes.len()).expect("a chunk is small");
    let mut text = String::with_capacity(room);
    let _ = decoder.decode_to_string(bytes, &mut text, is_last);
    text.into()
}

impl LineReader {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        Self::new(path, true)
    }

    /// One whose lines are the file's own bytes. Only UTF-16 is turned into UTF-8, as a line feed
    /// cannot be found in it otherwise.
    pub fn undecoded(path: &Path) -> anyhow::Result<Self> {
        Self::new(path, false)
    }

    /// The file's encoding, and the length of its byte-order mark, once a line has come.
    pub fn sniffed(&self) -> (&'static Encoding, usize) {
        self.sniffed.get().copied().unwrap_or((encoding(), 0))
    }

    fn new(path: &Path, decodes: bool) -> anyhow::Result<Self> {
        let (source, (sender, chunks)) = (open(path)?, mpsc::sync_channel(8));
        let sniffed = Sniffed::default();
        let shared = Arc::clone(&sniffed);
        std::thread::spawn(move || {
            read_chunks(source, decodes, &shared, &sender).or_else(|it| sender.send(Err(it)))
        });
        let (name, is_pipe) = (name(path), !path.is_file());
        Ok(Self {
            name,
            chunks,
            sniffed,
            is_pipe,
            buffer: Vec::new(),
            start: 0,
            scanned: 0,
            follows_return: false,
            double_endings: 0,
            since: None,
        })
    }

    /// Passes the line feed of a line that ended in both.
    fn pass_a_feed(&mut self) {
        if let Some(&next) = self.buffer.get(self.start)
            && std::mem::take(&mut self.follows_return)
            && next == b'\n'
        {
            (self.start, self.scanned) = (self.start + 1, self.start + 1);
            self.double_endings += 1;
        }
    }

    /// Of the whole lines that have come, skips those that end before the place that `wanted` finds in
    /// them. Returns how many lines and bytes that was.
    pub fn skip(&mut self, wanted: impl FnOnce(&[u8]) -> usize) -> (u64, u64) {
        self.pass_a_feed();
        let waiting = &self.buffer[self.start..];
        let Some(last) = memchr::memrchr2(b'\n', b'\r', &waiting[..wanted(waiting)]) else {
            return (0, 0);
        };
        let skipped = &waiting[..=last];
        let mut lines = memchr::memchr_iter(b'\n', skipped).count();
        if memchr::memchr(b'\r', skipped).is_some() {
            // A carriage return ends a line of its own, unless a line feed follows it.
            let count = |(these, next): (&[u8], &[u8])| {
                let alone =
                    these.iter().zip(next).map(|(&a, &b)| u8::from((a == b'\r') & (b != b'\n')));
                usize::from(alone.sum::<u8>())
            };
            lines += skipped.chunks(224).zip(skipped[1..].chunks(224)).map(count).sum::<usize>();
            lines += usize::from(skipped[last] == b'\r');
        }
        self.follows_return = skipped[last] == b'\r';
        (self.start, self.scanned) = (self.start + last + 1, self.start + last + 1);
        (lines as u64, last as u64 + 1)
    }

    pub fn line(&mut self) -> anyhow::Result<Next<'_>> {
        let end = loop {
            self.pass_a_feed();
            if let Some(offset) = memchr::memchr2(b'\n', b'\r', &self.buffer[self.scanned..]) {
                break self.scanned + offset;
            }
            self.buffer.drain(..std::mem::take(&mut self.start));
            self.scanned = self.buffer.len();
            ensure!(self.scanned < LONGEST_LINE, "{} has 64 MiB with no line feed", self.name);
            let waited = self.since.map_or(Duration::ZERO, |since| since.elapsed());
            match self.chunks.recv_timeout(GATHER.saturating_sub(waited)) {
                Ok(chunk) => {
                    self.buffer
                        .extend(chunk.with_context(|| format!("cannot read {}", self.name))?);
                    self.since = self.since.or_else(|| self.is_pipe.then(Instant::now));
                }
                Err(RecvTimeoutError::Timeout) if self.is_pipe => {
                    self.since = None;
                    return Ok(Next::Waiting);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) if self.scanned == 0 => return Ok(Next::End),
                Err(RecvTimeoutError::Disconnected) => self.buffer.push(b'\n'),
            }
        };
        (self.scanned, self.follows_return) = (end + 1, self.buffer[end] == b'\r');
        Ok(Next::Line(&self.buffer[std::mem::replace(&mut self.start, end + 1)..end]))
    }
}
