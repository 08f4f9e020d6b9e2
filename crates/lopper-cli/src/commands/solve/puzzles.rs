//! `lopper sudoku`, whose file may hold one puzzle or millions.

use super::several::{Case, Several};
use super::{Flags, one};
use crate::files::{self, Feed, Next};
use crate::output::{Exit, Output};
use anyhow::Context;
use lopper_problems::sudoku::{Grid, Reader, Sudoku};
use lopper_problems::{Instance, Summary, Want};
use lopper_view::text::raw_lines;

use std::path::Path;

/// Puzzles are read, and then solved side by side, this many at a time.
const BATCH: usize = 2048;

impl Case for Grid {
    const NAMES: [&str; 2] = ["puzzle", "puzzles"];

    fn instance(&self) -> Instance {
        Instance::Sudoku(Sudoku::new(self.clone()))
    }

    fn shortcut(&self, want: Want) -> Option<(Summary, Option<String>)> {
        self.solve_quickly(want)
    }
}

struct Batches {
    text: Feed,
    reader: Reader,
    lines: usize,
}

impl Batches {
    /// Fills the reader. Returns whether the text goes on.
    fn fill(&mut self) -> anyhow::Result<bool> {
        while self.reader.ready.len() < BATCH {
            let text = match self.text.line()? {
                Next::Line(bytes) => String::from_utf8_lossy(bytes),
                Next::Waiting => continue,
                Next::End => {
                    self.reader.end()?;
                    return Ok(false);
                }
            };
            for raw in raw_lines(&text) {
                self.lines += 1;
                self.reader.line(self.lines, raw)?;
            }
        }
        Ok(true)
    }
}

pub fn run(file: &Path, flags: &Flags, output: &mut Output) -> anyhow::Result<Exit> {
    let mut batches = Batches { text: Feed::open(file)?, reader: Reader::default(), lines: 0 };
    let mut goes_on = batches.fill().with_context(|| files::name(file))?;
    match &batches.reader.ready[..] {
        [] => return Err(Reader::no_puzzle()).context(files::name(file)),
        [only] => return one(|| flags.solver(&only.instance()), flags, &super::Pictures, output),
        _ => {}
    }
    let mut several = Several::<Grid>::begin(flags, output)?;
    let mut fault = Ok(());
    while several.solve(&std::mem::take(&mut batches.reader.ready))? && goes_on {
        // The puzzles before a faulty line are still solved.
        goes_on = batches.fill().unwrap_or_else(|error| {
            fault = Err(error.context(files::name(file)));
            false
        });
    }
    several.end().and_then(|exit| fault.map(|()| exit))
}
