//! The arguments of `sudoku`.

use super::Sources;
use lopper_problems::input::{Input, TEXT};
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Puzzles of 4×4 to 25×25, with . or 0 for a blank
    pub file: PathBuf,
}

impl Arguments {
    pub fn input(&self, sources: &mut Sources) -> anyhow::Result<Input> {
        Ok(Input::of("sudoku").with(TEXT, sources.read(TEXT, &self.file)?))
    }
}
