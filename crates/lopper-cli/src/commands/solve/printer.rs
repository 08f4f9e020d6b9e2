//! Writes what one search finds, as it comes.

use crate::interrupt;
use crate::output::{Exit, Output, status_name};
use lopper::{Stats, Status};
use lopper_model::text::counted;
use lopper_model::text::grouped;
use lopper_model::{Summary, Want};
use serde_json::Value;
use std::io::{self, Write};
use std::ops::ControlFlow;

/// A count of zero is an answer.
pub fn exit_code(summary: &Summary, want: Want) -> Exit {
    if want == Want::Count && summary.status == Status::Impossible {
        Exit::Answered
    } else {
        summary.status.into()
    }
}

pub fn conclusion(summary: &Summary, want: Want) -> String {
    let solutions = counted(summary.count, "solution");
    let bound =
        summary.bound.as_ref().map_or(String::new(), |bound| format!("; none can beat {bound}"));
    match (summary.status, &summary.value) {
        (Status::Impossible, _) if want == Want::Count => solutions,
        (Status::Impossible, _) => "No solution".into(),
        (Status::Solved, _) if want == Want::Unique && summary.count == 1 => "Unique".into(),
        (Status::Solved, _) if want == Want::Unique => "Not unique: here are two solutions".into(),
        (Status::Solved, Some((Some(value), _))) if want == Want::First => {
            format!("Value {value}, proved optimal")
        }
        (Status::Solved, Some((Some(value), _))) => {
            format!("{solutions} of the optimal value, {value}")
        }
        (Status::Solved, _) if want == Want::First => "Solved".into(),
        (Status::Solved, _) => solutions,
        (Status::Stopped(stop), Some((Some(value), false))) => {
            format!("Stopped by {stop}: value {value}, not proved optimal{bound}")
        }
        (Status::Stopped(stop), Some((Some(value), true))) => {
            format!("Stopped by {stop}, with {solutions} of the optimal value, {value}, so far")
        }
        (Status::Stopped(stop), _) if summary.count == 0 => {
            format!("Stopped by {stop}, before it was known whether there is a solution")
        }
        (Status::Stopped(stop), _) => format!("Stopped by {stop}, with {solutions} so far"),
    }
}

/// In JSON the solutions go first, as the status is known only at the end.
pub struct Printer<W> {
    pub output: W,
    json: bool,
    want: Want,
    /// A member to begin the object with, and its comma.
    pub first_member: String,
    /// Whether the command was stopped in the middle of a solution, and its output is ended.
    pub is_cut: bool,
    printed: u64,
    failure: Option<io::Error>,
}

impl<W: Write> Printer<W> {
    pub fn new(output: W, json: bool, want: Want) -> Self {
        Self {
            output,
            json,
            want,
            first_member: String::new(),
            is_cut: false,
            printed: 0,
            failure: None,
        }
    }

    /// A failure to write stops the search, and is reported after it.
    pub fn attempt(&mut self, write: impl FnOnce(&mut Self) -> io::Result<()>) -> ControlFlow<()> {
        self.failure = self.failure.take().or_else(|| write(self).err());
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn open(&mut self) -> io::Result<()> {
        write!(self.output, r#"{{{}"solutions":["#, self.first_member)
    }

    pub fn solution(
        &mut self,
        json: impl FnOnce() -> Value,
        lines: impl FnOnce() -> Vec<String>,
    ) -> ControlFlow<()> {
        if self.want == Want::Count {
            return ControlFlow::Continue(());
        }
        self.printed += 1;
        self.attempt(|printer| {
            if printer.json {
                if printer.printed == 1 {
                    printer.open()?
                } else {
                    printer.output.write_all(b",")?
                }
                return Ok(serde_json::to_writer(&mut printer.output, &json())?);
            }
            let lines = lines();
            let gap = if lines.len() > 1 && printer.printed > 1 { "\n" } else { "" };
            writeln!(printer.output, "{gap}{}", lines.join("\n"))
        })
    }

    /// Ends the JSON object. Returns the number of solutions that were written.
    pub fn close(mut self, summary: &Summary) -> io::Result<u64> {
        self.failure.take().map_or(Ok(()), Err)?;
        if !self.json {
            return Ok(self.printed);
        } else if self.printed == 0 {
            self.open()?;
        }
        let (output, status) = (&mut self.output, status_name(summary.status));
        write!(output, r#"],"status":"{status}","count":"{}""#, summary.count)?;
        if self.want == Want::Unique && !matches!(summary.status, Status::Stopped(_)) {
            write!(output, r#","unique":{}"#, summary.count == 1)?;
        }
        // Written digit for digit: by way of a float, a decimal could change.
        if let Some((value, optimal)) = &summary.value {
            write!(
                output,
                r#","value":{},"optimal":{optimal}"#,
                value.as_deref().unwrap_or("null")
            )?;
        }
        if let Some(bound) = &summary.bound {
            write!(output, r#","bound":{bound}"#)?;
        }
        if let Some(obstacle) = &summary.obstacle {
            write!(output, r#","reason":{}"#, Value::from(obstacle.as_str()))?;
        }
        for (key, value) in &summary.details {
            write!(output, r#","{key}":{value}"#)?;
        }
        write!(output, r#","method":"{}""#, summary.method)?;
        let Stats { tried, placed, removed, .. } = summary.stats;
        write!(output, r#","stats":{{"tried":{tried},"placed":{placed},"removed":{removed}}}}}"#)?;
        Ok(self.printed)
    }
}

impl Printer<&mut Output> {
    /// Prints the only solution, which is a list of numbers that count from 0. The longest take seconds,
    /// so it can be stopped after some of them.
    pub fn long_list(&mut self, list: &[u32]) -> ControlFlow<()> {
        const AT_ONCE: usize = 1 << 16;
        const CUT: &str = "]],\"status\":\"stopped\",\"cut\":true}\n";
        self.printed += 1;
        self.attempt(|printer| {
            let (comma, end) = if printer.json { (",", "]") } else { (", ", "]\n") };
            if printer.json {
                printer.open()?;
            }
            let (mut digits, mut text) = (itoa::Buffer::new(), String::new());
            for (chunk, first) in list.chunks(AT_ONCE).zip((0..).step_by(AT_ONCE)) {
                if let Some(stop) = interrupt::reason().filter(|_| first > 0) {
                    printer.is_cut = true;
                    let (some, all) = (grouped(first), counted(list.len(), "row"));
                    let sentence = format!(
                        ", …\n\nStopped by {stop}: it is solved, but only {some} of {all} are printed.\n"
                    );
                    return printer.output.write_all(if printer.json { CUT } else { &sentence }.as_bytes());
                } else if printer.output.is_closed() {
                    break;
                }
                text.clear();
                for (&number, place) in chunk.iter().zip(first..) {
                    text.extend([if place > 0 { comma } else { "[" }, digits.format(number + 1)]);
                }
                printer.output.write_all(text.as_bytes())?;
                printer.output.boundary(CUT);
            }
            printer.output.write_all(end.as_bytes())
        })
    }
}
