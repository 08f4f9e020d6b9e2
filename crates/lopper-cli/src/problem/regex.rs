//! The arguments of `regex`.

use super::Sources;
use anyhow::anyhow;
use lopper_problems::input::{Input, TEXT};
use lopper_view::{Error, text};
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// As Python's re has it, and with POSIX classes and \p{…}
    #[arg(allow_hyphen_values = true)]
    pattern: String,
    /// The text to search
    #[arg(allow_hyphen_values = true, required_unless_present_any = ["lines", "text_file"])]
    text: Option<String>,
    /// Search each line of a file, and print those that match
    #[arg(long, visible_alias = "file", value_name = "FILE", conflicts_with_all = ["text", "text_file"])]
    pub lines: Option<PathBuf>,
    /// Search a whole file as one text
    #[arg(long, value_name = "FILE", conflicts_with = "text")]
    text_file: Option<PathBuf>,
    /// Any of i (ignore case), m (^ and $ at each line), s (. takes a newline), x (skip spaces and
    /// comments) and a (ASCII classes)
    #[arg(long = "flags", value_name = "LETTERS")]
    letters: Option<String>,
    /// Remember nothing, as most matchers do, so that a pattern such as (a+)+b explodes
    #[arg(long, alias = "no-memoize")]
    pub no_memo: bool,
}

impl Arguments {
    /// Without the text.
    pub fn pattern(&self) -> Input {
        let input = Input::of("regex").with("pattern", &self.pattern);
        input.maybe("flags", self.letters.as_ref()).maybe("no-memo", self.no_memo.then_some("yes"))
    }

    pub fn input(&self, sources: &mut Sources) -> anyhow::Result<Input> {
        let read = self.text_file.as_ref().map(|path| sources.read(TEXT, path)).transpose()?;
        Ok(self.pattern().maybe(TEXT, read.as_ref().or(self.text.as_ref())))
    }

    /// A fault of the pattern, with a mark under its column.
    pub fn pointing_at(&self, error: Error) -> anyhow::Error {
        match &error {
            Error::Column(column, _) => {
                anyhow!("{error}\n{}", text::pointed(&self.pattern, *column))
            }
            _ => error.into(),
        }
    }
}
