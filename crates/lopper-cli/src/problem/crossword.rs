//! The arguments of `crossword`.

use super::Sources;
use crate::files;
use anyhow::Context;
use lopper_problems::crossword::{Grid, WORDS};
use lopper_problems::input::{Input, TEXT};
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// A row to a line, where . is empty, # is a block, and a letter is kept. Or an .ipuz or .puz
    /// file
    grid: PathBuf,
    /// A word to a line, as WORD or WORD;SCORE. A word with no score has 50
    #[arg(long, value_name = "FILE")]
    words: PathBuf,
    /// Use no word with a lower score
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true)]
    min_score: Option<f32>,
    /// Another seed gives another fill [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Keep the letters of a finished .ipuz or .puz puzzle, which is otherwise filled anew
    #[arg(long)]
    keep: bool,
    /// Leave the letters out of a picture, for a solver to fill in
    #[arg(long)]
    pub blank: bool,
}

impl Arguments {
    pub fn input(&self, sources: &mut Sources) -> anyhow::Result<Input> {
        let bytes = sources.read_bytes(TEXT, &self.grid)?;
        // A field holds text, so a binary file becomes the format that can say the same.
        let puz = Grid::of_puz(&bytes).transpose().with_context(|| files::name(&self.grid))?;
        anyhow::ensure!(
            puz.is_some() || files::kind(&self.grid) != "puz",
            "{}: this is no Across Lite file",
            files::name(&self.grid)
        );
        Ok(Input::of("crossword")
            .with(TEXT, puz.map_or_else(|| files::decode(&bytes), |grid| grid.ipuz()))
            .with(WORDS, sources.read(WORDS, &self.words)?)
            .maybe("min-score", self.min_score)
            .maybe("seed", self.seed)
            .maybe("keep", self.keep.then_some("yes")))
    }
}
