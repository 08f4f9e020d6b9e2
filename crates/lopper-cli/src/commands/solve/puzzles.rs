//! `lopper sudoku`, whose file may hold one puzzle or millions, and may be a pipe.

use super::several::{Case, Several};
use super::{Flags, Formats, Pictures, one};
use crate::files::{self, Feed, Next};
use crate::interrupt;
use crate::output::{Exit, Output, note};
use crate::problem::sudoku::Arguments;
use anyhow::Context;
use lopper_problems::sudoku::{Grid, Options, Reader, Sudoku};
use lopper_problems::{Instance, Summary, Want};

/// Puzzles are read, and then solved side by side, this many at a time.
const BATCH: usize = 2048;

/// The times that a pipe may have nothing to say before its first puzzle is answered as one of
/// several. A program that has written one puzzle takes a moment to end.
const PATIENCE: usize = 4;

impl Case for Grid {
    const NAMES: [&str; 2] = ["puzzle", "puzzles"];
    const MAY_BE_ALONE: bool = true;

    fn instance(&self) -> Instance {
        Instance::Sudoku(Sudoku::new(self.clone()))
    }

    fn shortcut(&self, want: Want) -> Option<(Summary, Option<String>)> {
        self.solve_quickly(want)
    }
}

/// Why a batch is no larger.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Halt {
    Full,
    Waiting,
    End,
}

struct Batches {
    name: String,
    text: Feed,
    reader: Reader,
    lines: usize,
    /// Whether a line has come since the pipe was last silent.
    has_news: bool,
}

impl Batches {
    fn fill(&mut self) -> anyhow::Result<Halt> {
        let name = || self.name.clone();
        while self.reader.ready.len() < BATCH {
            let text = match self.text.line()? {
                Next::Line(bytes) => String::from_utf8_lossy(bytes),
                // A pipe that is only busy may be in the middle of a puzzle.
                Next::Waiting if std::mem::take(&mut self.has_news) => return Ok(Halt::Waiting),
                Next::Waiting => {
                    return self.reader.pause().map(|()| Halt::Waiting).with_context(name);
                }
                Next::End => return self.reader.end().map(|()| Halt::End).with_context(name),
            };
            self.has_news = true;
            self.lines += 1;
            self.reader.line(self.lines, &text).with_context(name)?;
        }
        Ok(Halt::Full)
    }

    fn warn(&self) {
        for warning in self.reader.warnings() {
            note(format_args!("warning: {}: {warning}", self.name));
        }
    }
}

pub fn run(arguments: &Arguments, flags: &Flags, output: &mut Output) -> anyhow::Result<Exit> {
    let reader = Reader::new(Options::of(&arguments.options())?);
    let (name, text) = (files::name(&arguments.file), Feed::open(&arguments.file)?);
    let mut batches = Batches { name, text, reader, lines: 0, has_news: false };
    flags.check_outputs(Pictures::OTHERS)?;

    // Only at the end is a puzzle known to be alone, as it must be for a picture, or to have all of
    // its solutions streamed in the right form of JSON.
    let needs_the_end = !flags.output.is_empty() || output.json && flags.want() == Want::All;
    let (mut halt, mut waits) = (batches.fill()?, 0);
    while halt == Halt::Waiting && batches.reader.ready.len() < 2 && interrupt::reason().is_none() {
        waits += batches.reader.ready.len();
        if waits > PATIENCE && !needs_the_end {
            break;
        }
        halt = batches.fill()?;
    }
    if let [only] = &batches.reader.ready[..]
        && (halt == Halt::End || !flags.output.is_empty())
    {
        batches.warn();
        output.tell_read(&batches.reader.how())?;
        return one(|| flags.solver(&only.instance()), flags, &Pictures, output);
    }

    let mut several = Several::<Grid>::begin(flags, output)?;
    let mut fault = Ok(());
    while several.solve(&std::mem::take(&mut batches.reader.ready))? && halt != Halt::End {
        if interrupt::reason().is_some() {
            several.cut();
            break;
        }
        // The puzzles before a faulty line are still solved.
        halt = batches.fill().unwrap_or_else(|error| {
            fault = Err(error);
            Halt::End
        });
    }
    if halt == Halt::End && fault.is_ok() {
        batches.warn();
    }
    several.tell_read(&batches.reader.how());
    several.end().and_then(|exit| fault.map(|()| exit))
}
