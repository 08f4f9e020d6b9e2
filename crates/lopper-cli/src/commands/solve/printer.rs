//! Writes the solutions of one search as they come.

use super::outcome::Outcome;
use crate::interrupt;
use crate::output::{Interruption, Output};
use lopper_model::text::{counted, grouped};
use lopper_model::{Answer, Summary, Want};
use serde::Serialize;
use std::io::{self, Write};
use std::ops::ControlFlow;

/// In JSON the solutions go first, as the status is known only at the end.
pub struct Printer<'a> {
    pub output: &'a mut Output,
    want: Want,
    /// Whether each solution may be sent before the search has ended.
    pub is_streamed: bool,
    /// Whether the command was stopped in the middle of a solution.
    pub is_cut: bool,
    printed: u64,
    failure: Option<io::Error>,
}

/// The members that follow a solution of which only a part was printed.
#[derive(Serialize)]
struct CutOutcome {
    #[serde(flatten)]
    interruption: Interruption,
    method: &'static str,
}

impl<'a> Printer<'a> {
    /// Opens the JSON object. `name` is the key and the value that tell one case of a batch.
    pub fn begin(output: &'a mut Output, want: Want, name: Option<(&str, &str)>) -> Self {
        if output.json {
            let json = output.document().open_object();
            let json = name.into_iter().fold(json, |json, (key, name)| json.key(key).value(name));
            json.key("solutions").open_list();
        }
        Self { output, want, is_streamed: true, is_cut: false, printed: 0, failure: None }
    }

    /// A failure to write stops the search, and is reported after it.
    pub fn attempt(&mut self, write: impl FnOnce(&mut Self) -> io::Result<()>) -> ControlFlow<()> {
        self.failure = self.failure.take().or_else(|| write(self).err());
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// `lines` gives the solution for people.
    pub fn solution(
        &mut self,
        answer: &dyn Answer,
        lines: impl FnOnce() -> Vec<String>,
    ) -> ControlFlow<()> {
        if self.want == Want::Count {
            return ControlFlow::Continue(());
        }
        self.printed += 1;
        self.attempt(|Self { output, printed, is_streamed, .. }| {
            if output.json {
                output.document().value(&answer.json());
                return if *is_streamed { output.boundary(Interruption::STOPPED) } else { Ok(()) };
            }
            let lines = lines();
            let gap = if lines.len() > 1 && *printed > 1 { "\n" } else { "" };
            writeln!(output, "{gap}{}", lines.join("\n"))
        })
    }

    /// Prints a solution that is the same string for people and for programs.
    pub fn line(&mut self, solution: &str) -> io::Result<()> {
        self.printed += 1;
        if self.output.json {
            self.output.document().value(solution);
            return Ok(());
        }
        self.output.write_all(solution.as_bytes())?;
        self.output.write_all(b"\n")
    }

    /// Prints the only solution, which is a list of numbers that count from 0. The longest take seconds,
    /// so it can be stopped after some of them.
    pub fn long_list(&mut self, list: &[u32]) -> ControlFlow<()> {
        self.printed += 1;
        self.attempt(|printer| match printer.output.json {
            true => printer.long_list_as_json(list),
            false => printer.long_list_as_text(list),
        })
    }

    fn long_list_as_json(&mut self, list: &[u32]) -> io::Result<()> {
        self.output.document().open_list();
        for (part, first) in parts(list) {
            self.is_cut = first > 0 && interrupt::is_due();
            if self.is_cut || self.output.is_closed() {
                break;
            }
            self.output.document().extend(&Vec::from_iter(part.iter().map(|number| number + 1)));
            self.output.boundary(Interruption::IN_A_SOLUTION)?;
        }
        self.output.document().close();
        if self.is_cut { Ok(()) } else { self.output.boundary(Interruption::STOPPED) }
    }

    fn long_list_as_text(&mut self, list: &[u32]) -> io::Result<()> {
        let (mut digits, mut text) = (itoa::Buffer::new(), String::new());
        for (part, first) in parts(list) {
            if let Some(stop) = interrupt::reason().filter(|_| first > 0) {
                self.is_cut = true;
                let (some, all) = (grouped(first), counted(list.len(), "row"));
                let why = format!("it is solved, but only {some} of {all} are printed");
                return writeln!(self.output, ", …\n\nStopped by {stop}: {why}.");
            } else if self.output.is_closed() {
                break;
            }
            text.clear();
            for (&number, place) in part.iter().zip(first..) {
                text.extend([if place > 0 { ", " } else { "[" }, digits.format(number + 1)]);
            }
            self.output.write_all(text.as_bytes())?;
        }
        self.output.write_all(b"]\n")
    }

    /// Adds the outcome to the JSON object, which the caller closes. Returns the number of solutions
    /// that were written.
    pub fn end(self, summary: &Summary) -> io::Result<u64> {
        self.failure.map_or(Ok(()), Err)?;
        if self.output.json {
            let (json, method) = (self.output.document().close(), summary.method);
            if self.is_cut {
                json.extend(&CutOutcome { interruption: Interruption::IN_A_SOLUTION, method });
            } else {
                json.extend(&Outcome::new(summary, self.want));
            }
        }
        Ok(self.printed)
    }
}

/// The parts of a long list between which it can be stopped, each with the place where it begins.
fn parts(list: &[u32]) -> impl Iterator<Item = (&[u32], usize)> {
    const LENGTH: usize = 1 << 16;
    list.chunks(LENGTH).zip((0..).step_by(LENGTH))
}
