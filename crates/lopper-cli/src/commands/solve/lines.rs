//! Searches each line of a file, as grep does.

use super::flags::Task;
use super::skipping::Skipper;
use crate::files::{Decoded, LineReader, Next};
use crate::output::{Digits, Exit, Interruption, Output, Work, note, status_name, time};
use crate::problem::warn_of_damage;
use crate::{files, interrupt};
use anyhow::{Context, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use lopper::{Stats, Status, Stop};
use lopper_model::batch::LineSearch;
use lopper_model::text::{counted, grouped};
use lopper_model::{Answer, Request, Summary, Want, escape};
use serde::Serialize;
use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

/// A match is sent on after this long, even if more lines keep coming.
const FLUSH_AFTER: Duration = Duration::from_millis(100);

/// Reading the clock takes as long as searching a short line. So a line of at most this many bytes
/// first gets this many tries with no time limit and no watcher, which both need the clock. Whether to
/// send matches on is also decided only after this much work.
const SHORT: u64 = 20_000;

/// The members of a line that come before its solutions.
#[derive(Serialize)]
struct LineJson<'a> {
    line: u64,
    offset: u64,
    text: &'a str,
}

/// The members that follow the lines.
#[derive(Serialize)]
struct Outcome {
    status: &'static str,
    count: Digits,
    searched: u64,
    method: &'static str,
    stats: Work,
}

/// The search of a file, as far as it has come.
struct Scan<'a> {
    search: &'a dyn LineSearch,
    task: &'a Task<'a>,
    method: &'static str,
    limits: Request<'static>,
    name: String,
    output: &'a mut Output,
    /// When the oldest match that has not been sent on was written.
    unsent: Option<Instant>,
    is_damaged: bool,
    has_remarked: bool,
    searched: u64,
    matched: u64,
    matches: u128,
    stats: Stats,
}

/// The limits are for all the lines together. `--count` counts the lines that match, as grep does.
pub fn run(
    search: &dyn LineSearch,
    path: &Path,
    task: &Task,
    output: &mut Output,
) -> anyhow::Result<Exit> {
    ensure!(
        task.outputs.is_empty() && task.want != Want::Unique,
        "-o and --unique are for one text, not for lines"
    );
    let (mut reader, began) = (LineReader::undecoded(path)?, Instant::now());
    let want = if task.want == Want::All { Want::All } else { Want::First };
    let limits = Request { want, ..task.request() };
    // Any fault of the flags is found before there is any output.
    let trial = search.solver("", None, task.memory_limit, task.settings.solving_style())?;
    let method = trial.solve(&limits, &mut |_| ControlFlow::Continue(()))?.method;

    search.warning().inspect(|warning| note(format_args!("warning: {warning}")));
    if output.json {
        output.document().open_object().key("lines").open_list();
    }
    let mut scan = Scan {
        search,
        task,
        method,
        limits,
        name: files::name(path),
        output,
        unsent: None,
        is_damaged: false,
        has_remarked: false,
        searched: 0,
        matched: 0,
        matches: 0,
        stats: Stats::default(),
    };
    let stop = scan.all(&mut reader)?;
    Ok(scan.end(stop, reader.sniffed().0, began)?)
}

impl Scan<'_> {
    /// Returns what stopped it, if anything did.
    fn all(&mut self, reader: &mut LineReader) -> anyhow::Result<Option<Stop>> {
        let (mut passed, mut whole, mut next_look) = (0, Vec::new(), 0);
        let required =
            self.search.required().filter(|_| self.task.settings.solving_style().is_none());
        let skipper = required.as_ref().map(Skipper::new).transpose()?;
        // A line that is only printed or counted needs no search, if a literal in it is a match.
        let needs_places =
            self.output.json && self.task.want != Want::Count || self.limits.want == Want::All;
        let is_enough = required.is_some_and(|it| it.are_enough) && !needs_places;
        while !self.output.is_closed() {
            let mut is_found = false;
            if let Some(skipper) = skipper.as_ref().filter(|_| reader.sniffed().0 == UTF_8) {
                let (lines, bytes) = reader.skip(|bytes| {
                    let found = skipper.find(bytes, !self.is_damaged);
                    is_found = found.is_ok();
                    found.unwrap_or_else(|end| end)
                });
                (self.searched, passed) = (self.searched + lines, passed + bytes);
            }
            match reader.line()? {
                Next::Line(bytes) => bytes.clone_into(&mut whole),
                Next::Waiting => {
                    self.flush()?;
                    match interrupt::reason() {
                        None => continue,
                        stop => return Ok(stop),
                    }
                }
                Next::End => break,
            }
            let (encoding, mark) = reader.sniffed();
            let (own, encoding, ending) = match files::is_utf_16(encoding) {
                true => (widened(&whole), UTF_16LE, 2),
                false => (whole[..].into(), encoding, 1),
            };
            let offset = mark as u64 + passed + ending * reader.double_endings;
            if let Some(stop) = self.one(&own, encoding, offset, is_found && is_enough)? {
                return Ok(Some(stop));
            }
            passed += own.len() as u64 + ending;
            if passed + self.stats.tried >= next_look {
                next_look = passed + self.stats.tried + SHORT;
                if self.unsent.is_some_and(|since| since.elapsed() >= FLUSH_AFTER) {
                    self.flush()?;
                }
            }
        }
        Ok(None)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unsent = None;
        self.output.flush()
    }

    /// Searches the line that begins at `offset` in the file, and writes each match as it is found. If it
    /// `is_a_match` for certain, it is only written.
    fn one(
        &mut self,
        bytes: &[u8],
        encoding: &'static Encoding,
        offset: u64,
        is_a_match: bool,
    ) -> anyhow::Result<Option<Stop>> {
        self.searched += 1;
        let Decoded { text, offsets, is_damaged } = Decoded::new(bytes, 0, encoding);
        if is_damaged && !std::mem::replace(&mut self.is_damaged, true) {
            warn_of_damage(&self.name, self.searched);
        }
        if is_a_match {
            (self.matched, self.matches) = (self.matched + 1, self.matches + 1);
            if self.task.want != Want::Count {
                self.write_line(&text)?;
            }
            return Ok(interrupt::happened().then_some(Stop::Caller));
        }
        let (line, mut printed) = (Line { text: &text, offsets, bytes, encoding, offset }, 0);
        let (left, mut quick) = (self.limits.node_limit - self.stats.tried, None);
        if bytes.len() as u64 <= SHORT && left > SHORT && !interrupt::is_due() {
            let request = Request { time_limit: None, node_limit: SHORT, ..self.limits };
            quick = Some(self.search(&line, &request, &mut printed)?);
        }
        let summary = match quick.filter(|it| it.status != Status::Stopped(Stop::Nodes)) {
            Some(summary) => summary,
            None => {
                let (watch, time_limit) = (|_| interrupt::flow(), interrupt::time_left());
                let request = Request { time_limit, node_limit: left, ..self.limits };
                self.search(&line, &Request { watch: Some(&watch), ..request }, &mut printed)?
            }
        };
        if printed > 0 && self.output.json {
            self.output.document().close().close();
            self.output.boundary(Interruption::STOPPED)?;
        }
        if let Some(remark) = summary.remarks.first().filter(|_| !self.has_remarked) {
            note(format_args!("warning: {}: line {}: {remark}", self.name, self.searched));
            self.has_remarked = true;
        }
        (self.stats, self.matches) = (self.stats + summary.stats, self.matches + summary.count);
        self.matched += u64::from(summary.count > 0);
        Ok(match summary.status {
            Status::Stopped(stop) if !self.output.is_closed() => Some(stop),
            _ => interrupt::happened().then_some(Stop::Caller),
        })
    }

    /// Searches a line from its start. The matches that an earlier search of it has `printed` are
    /// passed over.
    fn search(
        &mut self,
        line: &Line,
        request: &Request,
        printed: &mut u64,
    ) -> anyhow::Result<Summary> {
        let (memory, style) = (self.task.memory_limit, self.task.settings.solving_style());
        let solver = self.search.solver(line.text, line.offsets.clone(), memory, style);
        let solver = solver.with_context(|| format!("{}: line {}", self.name, self.searched))?;
        let (mut found, mut written) = (0, Ok(()));
        let summary = solver.solve(request, &mut |answer| {
            found += 1;
            if self.task.want != Want::Count && found > *printed {
                (written, *printed) = (self.print(line, answer, found == 1), found);
            }
            let is_unread = written.is_err() || self.output.is_closed();
            if is_unread { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(written.map(|()| summary)?)
    }

    /// For people: the line or, with `--all`, the match.
    fn print(&mut self, line: &Line, answer: &dyn Answer, is_first: bool) -> io::Result<()> {
        let (output, number) = (&mut *self.output, self.searched);
        if output.json {
            self.unsent.get_or_insert_with(Instant::now);
            if is_first {
                let head = LineJson { line: number, offset: line.offset, text: line.text };
                output.document().open_object().extend(&head).key("solutions").open_list();
            }
            output.document().value(&answer.json());
            return output.boundary(Interruption::STOPPED);
        }
        let shown = match (self.limits.want, answer.span()) {
            (Want::All, Some([start, end])) => {
                line.encoding.decode_without_bom_handling(&line.bytes[start..end]).0
            }
            _ => line.text.into(),
        };
        self.write_line(&shown)
    }

    fn write_line(&mut self, text: &str) -> io::Result<()> {
        self.unsent.get_or_insert_with(Instant::now);
        let is_plain =
            text.bytes().fold(true, |all, it| all & (matches!(it, b' '..=b'~') | (it == b'\t')));
        let escaped =
            (!is_plain).then(|| Vec::from_iter(text.split('\t').map(escape::terminal)).join("\t"));
        let mut digits = itoa::Buffer::new();
        let parts = [digits.format(self.searched), ":", escaped.as_deref().unwrap_or(text), "\n"];
        parts.iter().try_for_each(|part| self.output.write_all(part.as_bytes()))
    }

    fn end(
        mut self,
        stop: Option<Stop>,
        encoding: &'static Encoding,
        began: Instant,
    ) -> io::Result<Exit> {
        let (matched, searched, matches) = (self.matched, self.searched, self.matches);
        let finished = if matched > 0 { Status::Solved } else { Status::Impossible };
        let status = stop.map_or(finished, Status::Stopped);
        let lines = counted(searched, "line");
        if !self.output.json && self.task.want == Want::Count {
            writeln!(self.output, "{matched}")?;
        }
        self.flush()?;
        self.output.tell_read_aside(&format!("{lines} in {}, each as one text", encoding.name()));
        if self.output.json {
            self.output.document().close().extend(&Outcome {
                status: status_name(status),
                count: Digits(matches),
                searched,
                method: self.method,
                stats: self.stats.into(),
            });
            self.output.end_json();
        } else {
            let tally = format!("{} of {lines} matched", grouped(matched));
            match stop {
                Some(stop) => note(format_args!("Stopped by {stop}, with {tally}.")),
                None => note(format_args!("{tally} in {}.", time(began.elapsed()))),
            }
        }
        Ok(if self.task.want == Want::Count && stop.is_none() {
            Exit::Answered
        } else {
            status.into()
        })
    }
}

struct Line<'a> {
    text: &'a str,
    /// The byte at which each character begins, unless those are the text's own.
    offsets: Option<Vec<u32>>,
    /// As the file has them.
    bytes: &'a [u8],
    encoding: &'static Encoding,
    offset: u64,
}

/// Turns a line of a [`LineReader`] back into UTF-16.
fn widened(line: &[u8]) -> Cow<'_, [u8]> {
    String::from_utf8_lossy(line).encode_utf16().flat_map(u16::to_le_bytes).collect()
}
