//! The arguments of `regex`.

use super::Sources;
use crate::files::{self, Placed};
use crate::output::note;
use anyhow::{Context, anyhow};
use lopper_problems::input::{Input, TEXT};
use lopper_view::{Error, text};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// As Python's re has it, and with POSIX classes and \p{…}
    #[arg(allow_hyphen_values = true, value_parser = no_option)]
    pattern: String,
    /// The text to search
    #[arg(allow_hyphen_values = true, value_parser = no_option, required_unless_present_any = ["lines", "text_file"])]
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

/// A pattern or a text may begin with a hyphen, as `-?\d+` does. One that looks like an option is
/// most likely a mistyped one, so it must come after `--`.
fn no_option(value: &str) -> Result<String, &'static str> {
    let is_letter = |it: char| it.is_ascii_alphabetic();
    let looks_like_one = match value.strip_prefix("--") {
        Some(long) => {
            let name = long.split('=').next().unwrap_or_default();
            name.starts_with(is_letter)
                && name.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it))
        }
        None => value
            .strip_prefix('-')
            .is_some_and(|short| (1..=2).contains(&short.len()) && short.chars().all(is_letter)),
    };
    let is_escaped = || std::env::args_os().skip_while(|it| it != "--").any(|it| it == value);
    if looks_like_one && !is_escaped() {
        return Err("there is no such option. For a pattern or a text like this, put -- before it");
    }
    Ok(value.into())
}

/// For the first line of a file that has bytes which cannot be decoded.
pub fn warn_of_damage(name: &str, line: impl std::fmt::Display) {
    note(format_args!(
        "warning: {name}: line {line} has bytes that cannot be decoded, which are searched as U+FFFD; \
         name the file's encoding with --encoding NAME, such as windows-1252"
    ));
}

impl Arguments {
    /// Without the text.
    pub fn pattern(&self) -> Input {
        let input = Input::of("regex").with("pattern", &self.pattern);
        input.maybe("flags", self.letters.as_ref()).maybe("no-memo", self.no_memo.then_some("yes"))
    }

    pub fn input(&self, sources: &mut Sources) -> anyhow::Result<Input> {
        let Some(path) = &self.text_file else {
            if let Some(text) = self.text.as_ref().filter(|text| Path::new(text).is_file()) {
                let (text, advice) =
                    (text::quoted(text), "--lines or --text-file searches the file");
                note(format_args!(
                    "warning: the text that is searched is the name {text}; {advice}"
                ));
            }
            return Ok(self.pattern().maybe(TEXT, self.text.as_ref()));
        };
        let bytes = sources.read_bytes(TEXT, path)?;
        files::refuse_unmarked_utf_16(&bytes).with_context(|| files::name(path))?;
        let (encoding, mark) = files::sniff(&bytes);
        let Placed { text, offsets, is_damaged } = Placed::new(&bytes, mark, encoding);
        if let Some(place) = text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_damaged) {
            warn_of_damage(&files::name(path), text::raw_lines(&text[..place]).count());
        }
        sources.offsets = offsets;
        Ok(self.pattern().with(TEXT, text))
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
