//! The arguments of `crossword`.

use super::Sources;
use crate::files;
use anyhow::Context;
use lopper_problems::crossword::{WORDS, puz_as_ipuz};
use lopper_problems::input::{Input, TEXT};
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// A row to a line, where . is empty, # is a block, and a letter is kept. Or an .ipuz or .puz
    /// file
    grid: PathBuf,
    /// Another sign for a block in a typed grid, such as X
    #[arg(long, value_name = "SIGN")]
    block: Option<char>,
    /// A word to a line, as WORD or WORD;SCORE, or a table, a JSON list or a Hunspell .dic. A word
    /// with no score has 50
    #[arg(long, value_name = "FILE")]
    words: PathBuf,
    /// The list's column of words, by its heading or its number. "all" takes every cell for a word,
    /// and "line" takes each line for one word or phrase
    #[arg(long, value_name = "COLUMN")]
    word_column: Option<String>,
    /// The list's column of scores, by its heading or its number, or "none"
    #[arg(long, value_name = "COLUMN")]
    score_column: Option<String>,
    /// Use no word with a lower score
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true)]
    min_score: Option<f32>,
    /// Another seed gives another fill [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Keep the letters of a finished .ipuz or .puz puzzle, which is otherwise filled anew. In a
    /// typed grid, keep accents and signs such as & as they are, and a row that is like a title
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
        let puz = puz_as_ipuz(&bytes).transpose().with_context(|| files::name(&self.grid))?;
        anyhow::ensure!(
            puz.is_some() || files::kind(&self.grid) != "puz",
            "{}: this is no Across Lite file",
            files::name(&self.grid)
        );
        // JSON is in UTF-8, whatever --encoding says of the list.
        let json = str::from_utf8(&bytes).ok().filter(|_| files::kind(&self.grid) == "ipuz");
        Ok(Input::of("crossword")
            .with(TEXT, puz.or(json.map(String::from)).unwrap_or_else(|| files::decode(&bytes)))
            .maybe("block", self.block)
            .maybe("word-column", self.word_column.as_ref())
            .maybe("score-column", self.score_column.as_ref())
            .with(WORDS, sources.read(WORDS, &self.words)?)
            .maybe("min-score", self.min_score)
            .maybe("seed", self.seed)
            .maybe("keep", self.keep.then_some("yes")))
    }
}
