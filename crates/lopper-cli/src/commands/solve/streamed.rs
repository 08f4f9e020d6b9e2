//! Solves the cases of a file that may hold one or millions, and may be a pipe.

use super::batch::BatchSolver;
use super::flags::Task;
use super::{exports, single};
use crate::files::{self, LineReader, Next};
use crate::interrupt;
use crate::output::{Exit, Output, note};
use anyhow::Context;
use lopper_model::Want;
use lopper_model::batch::CaseReader;
use std::path::Path;

/// Cases are read, and then solved side by side, this many at a time.
const BATCH: usize = 2048;

/// The times that a pipe may have nothing to say before its first case is answered as one of several.
/// A program that has written one puzzle takes a moment to end.
const MOST_SILENCES: usize = 4;

/// Why a batch is no larger.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BatchEnd {
    Full,
    Waiting,
    End,
}

struct Batches {
    name: String,
    text: LineReader,
    reader: Box<dyn CaseReader>,
    lines: usize,
    /// Whether a line has come since the pipe was last silent.
    has_news: bool,
}

impl Batches {
    fn fill(&mut self) -> anyhow::Result<BatchEnd> {
        let name = || self.name.clone();
        while self.reader.waiting() < BATCH {
            let text = match self.text.line()? {
                Next::Line(bytes) => String::from_utf8_lossy(bytes),
                // A pipe that is only busy may be in the middle of a puzzle.
                Next::Waiting if std::mem::take(&mut self.has_news) => {
                    return Ok(BatchEnd::Waiting);
                }
                Next::Waiting => {
                    return self.reader.pause().map(|()| BatchEnd::Waiting).with_context(name);
                }
                Next::End => return self.reader.end().map(|()| BatchEnd::End).with_context(name),
            };
            self.has_news = true;
            self.lines += 1;
            self.reader.line(self.lines, &text).with_context(name)?;
        }
        Ok(BatchEnd::Full)
    }

    fn warn(&self) {
        for warning in self.reader.warnings() {
            note(format_args!("warning: {}: {warning}", self.name));
        }
    }
}

pub fn run(
    names: [&'static str; 2],
    reader: Box<dyn CaseReader>,
    path: &Path,
    task: &Task,
    output: &mut Output,
) -> anyhow::Result<Exit> {
    let (name, text) = (files::name(path), LineReader::open(path)?);
    let mut batches = Batches { name, text, reader, lines: 0, has_news: false };
    exports::prepare(task)?;

    // Only at the end is a puzzle known to be alone, as it must be for a picture, or to have all of
    // its solutions streamed in the right form of JSON.
    let needs_the_end = !task.outputs.is_empty() || output.json && task.want == Want::All;
    let (mut end, mut waits) = (batches.fill()?, 0);
    while end == BatchEnd::Waiting && batches.reader.waiting() < 2 && !interrupt::is_due() {
        waits += batches.reader.waiting();
        if waits > MOST_SILENCES && !needs_the_end {
            break;
        }
        end = batches.fill()?;
    }
    if batches.reader.waiting() == 1 && (end == BatchEnd::End || !task.outputs.is_empty()) {
        batches.warn();
        output.tell_read(&batches.reader.how())?;
        return single::run(&*batches.reader.take()[0], task, output);
    }

    let mut solver = BatchSolver::begin(names, task, output)?;
    let mut fault = Ok(());
    loop {
        let cases = batches.reader.take();
        if !solver.solve(&Vec::from_iter(cases.iter().map(|case| (None, &**case))))?
            || end == BatchEnd::End
        {
            break;
        } else if interrupt::is_due() {
            solver.cut();
            break;
        }
        // The puzzles before a faulty line are still solved.
        end = batches.fill().unwrap_or_else(|error| {
            fault = Err(error);
            BatchEnd::End
        });
    }
    if end == BatchEnd::End && fault.is_ok() {
        batches.warn();
    }
    solver.tell_read(&batches.reader.how());
    solver.end().and_then(|exit| fault.map(|()| exit))
}
