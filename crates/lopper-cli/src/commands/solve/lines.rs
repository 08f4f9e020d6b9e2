//! Searches each line of a file, as grep does.

use super::flags::Task;
use crate::files::{Feed, Next, Placed};
use crate::output::{Exit, Output, note, stats_json, status_name, time};
use crate::problem::warn_of_damage;
use crate::{files, interrupt};
use anyhow::{Context, ensure};
use encoding_rs::{Encoding, UTF_16LE};
use lopper::{Stats, Status, Stop};
use lopper_model::batch::LineSearch;
use lopper_model::text::{counted, grouped};
use lopper_model::{Answer, Request, Want, escape};
use serde_json::Value;
use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

/// A match is sent on after this long, even if more lines keep coming.
const FLUSH_AFTER: Duration = Duration::from_millis(100);

/// What would end the JSON between two lines, and between two matches of one.
const AFTER_A_LINE: &str = "],\"status\":\"stopped\"}\n";
const AFTER_A_MATCH: &str = "]}],\"status\":\"stopped\"}\n";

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
    let (mut feed, began) = (Feed::undecoded(path)?, Instant::now());
    let want = if task.want == Want::All { Want::All } else { Want::First };
    let limits = Request { want, ..task.request() };
    // Any fault of the flags is found before there is any output.
    let trial = search.solver("", None, task.memory_limit, task.settings.solving_style())?;
    let method = trial.solve(&limits, &mut |_| ControlFlow::Continue(()))?.method;

    let mut scan = Scan {
        search,
        task,
        method,
        limits,
        name: files::name(path),
        output,
        unsent: None,
        is_damaged: false,
        searched: 0,
        matched: 0,
        matches: 0,
        stats: Stats::default(),
    };
    let stop = scan.all(&mut feed).inspect_err(|_| scan.end_after_a_fault())?;
    Ok(scan.end(stop, feed.sniffed().0, began)?)
}

impl Scan<'_> {
    /// Returns what stopped it, if anything did.
    fn all(&mut self, feed: &mut Feed) -> anyhow::Result<Option<Stop>> {
        let (mut passed, mut whole) = (0, Vec::new());
        while !self.output.is_closed() {
            match feed.line()? {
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
            let (encoding, mark) = feed.sniffed();
            let (own, encoding, ending) = match files::is_utf_16(encoding) {
                true => (widened(&whole), UTF_16LE, 2),
                false => (whole[..].into(), encoding, 1),
            };
            let offset = mark as u64 + passed + ending * feed.double_endings;
            if let Some(stop) = self.one(&own, encoding, offset)? {
                return Ok(Some(stop));
            }
            passed += own.len() as u64 + ending;
            if self.unsent.is_some_and(|since| since.elapsed() >= FLUSH_AFTER) {
                self.flush()?;
            }
        }
        Ok(None)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unsent = None;
        self.output.flush()
    }

    /// Searches the line that begins at `offset` in the file, and writes each match as it is found.
    fn one(
        &mut self,
        bytes: &[u8],
        encoding: &'static Encoding,
        offset: u64,
    ) -> anyhow::Result<Option<Stop>> {
        self.searched += 1;
        let Placed { text, offsets, is_damaged } = Placed::new(bytes, 0, encoding);
        if is_damaged && !std::mem::replace(&mut self.is_damaged, true) {
            warn_of_damage(&self.name, self.searched);
        }
        let place = || format!("{}: line {}", self.name, self.searched);
        let (memory, style) = (self.task.memory_limit, self.task.settings.solving_style());
        let solver = self.search.solver(&text, offsets, memory, style).with_context(place)?;

        let watch = |_| interrupt::flow();
        let request = Request {
            time_limit: interrupt::time_left(),
            node_limit: self.limits.node_limit - self.stats.tried,

            watch: Some(&watch),
            ..self.limits
        };
        let (line, mut printed, mut written) =
            (Line { text: &text, bytes, encoding, offset }, 0, Ok(()));
        let found = &mut |answer: &dyn Answer| {
            if self.task.want != Want::Count {
                written = self.print(&line, &answer.json(), printed == 0);
                printed += 1;
            }
            let is_unread = written.is_err() || self.output.is_closed();
            if is_unread { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let summary = solver.solve(&request, found)?;
        written?;
        if printed > 0 && self.output.json {
            self.output.write_all(b"]}")?;
            self.output.boundary(AFTER_A_LINE);
        }
        (self.stats, self.matches) = (self.stats + summary.stats, self.matches + summary.count);
        self.matched += u64::from(summary.count > 0);
        Ok(match summary.status {
            Status::Stopped(stop) if !self.output.is_closed() => Some(stop),
            _ => interrupt::happened().then_some(Stop::Caller),
        })
    }

    /// For people: the line or, with `--all`, the match.
    fn print(&mut self, line: &Line, groups: &Value, is_first: bool) -> io::Result<()> {
        let (output, number) = (&mut *self.output, self.searched);
        self.unsent.get_or_insert_with(Instant::now);
        if output.json {
            if is_first {
                let before = if self.matched == 0 { r#"{"lines":["# } else { "," };
                let (offset, text) = (line.offset, Value::from(line.text));
                write!(
                    output,
                    r#"{before}{{"line":{number},"offset":{offset},"text":{text},"solutions":["#
                )?;
            }
            write!(output, "{}{groups}", if is_first { "" } else { "," })?;
            output.boundary(AFTER_A_MATCH);
            return Ok(());
        }
        let [start, end] = [0, 1].map(|side| groups[0][side].as_u64().unwrap_or(0) as usize);
        let shown = match self.limits.want {
            Want::All => line.encoding.decode_without_bom_handling(&line.bytes[start..end]).0,
            _ => line.text.into(),
        };
        let pieces: Vec<String> = shown.split('\t').map(escape::terminal).collect();
        writeln!(output, "{number}:{}", pieces.join("\t"))
    }

    fn has_printed(&self) -> bool {
        self.matched > 0 && self.task.want != Want::Count
    }

    /// Keeps the JSON valid if some of it has been written.
    fn end_after_a_fault(&mut self) {
        if self.output.json && self.has_printed() {
            let _ = self.output.write_all(AFTER_A_LINE.as_bytes());
        }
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
            let opening = if self.has_printed() { "" } else { r#"{"lines":["# };
            let (status, method, stats) =
                (status_name(status), self.method, stats_json(self.stats));
            writeln!(
                self.output,
                r#"{opening}],"status":"{status}","count":"{matches}","searched":{searched},"method":"{method}","stats":{stats}}}"#
            )?;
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
    /// As the file has them.
    bytes: &'a [u8],
    encoding: &'static Encoding,
    offset: u64,
}

/// Turns a line of a [`Feed`] back into UTF-16.
fn widened(line: &[u8]) -> Cow<'_, [u8]> {
    String::from_utf8_lossy(line).encode_utf16().flat_map(u16::to_le_bytes).collect()
}
