//! Regular expressions, matched as Python's `re` matches them.

mod answer;
mod character_names;
mod class;
mod machine;
mod mark;
mod memo;
mod parse;
mod program;
mod spec;
mod syntax;
mod wording;

pub use spec::{Heuristic, SPEC};

use lopper_model::{Error, Heuristics, within};
use program::Program;
use std::sync::Arc;
use syntax::Seal;

const LONGEST_PATTERN: usize = 200_000;

/// The bytes of one text, or of one line of a file.
const LONGEST_TEXT: usize = 64 << 20;

/// A pattern, ready for any text.
#[derive(Clone, Debug)]
pub struct Regex(Arc<Program>);

/// The search for a pattern in a text. Its solutions are the matches that `re.finditer` gives.
#[derive(Clone, Debug)]
pub struct Matching {
    program: Arc<Program>,
    text: Vec<char>,
    /// The byte at which each character begins, and the end. ASCII needs none.
    offsets: Vec<u32>,
    memoizes: bool,
    /// The memo begins afresh at about this size.
    memo_bytes: usize,
    /// Whether a node is a real choice, not every test of a character.
    strides: bool,
    /// Whether the memo may also skip to the end of a lookaround. A node then depends on more than
    /// its path, so the player could not go back to it.
    takes_shortcuts: bool,
}

impl Regex {
    /// `flags` has any of the letters `imsxa`.
    ///
    /// # Errors
    /// [`Error::Column`] for a fault of syntax, or a pattern past a limit.
    pub fn new(pattern: &str, flags: &str) -> Result<Self, Error> {
        let pattern: Vec<char> = pattern.chars().collect();
        within(pattern.len(), LONGEST_PATTERN, "characters in a pattern")?;
        let syntax = parse::parse(&pattern, flags)?;
        Ok(Self(Arc::new(Program::compile(pattern, syntax)?)))
    }

    /// The search that takes one step at a time, with a memo or without.
    ///
    /// # Errors
    /// If the text is too long.
    pub fn in_text(&self, text: &str, memoizes: bool) -> Result<Matching, Error> {
        within(text.len(), LONGEST_TEXT, "bytes in one text")?;
        let (characters, offsets) = if text.is_ascii() {
            (text.bytes().map(char::from).collect(), Vec::new())
        } else {
            let offsets = text.char_indices().map(|(offset, _)| offset).chain([text.len()]);
            (text.chars().collect(), offsets.map(|offset| offset as u32).collect())
        };
        let program = Arc::clone(&self.0);
        Ok(Matching {
            program,
            text: characters,
            offsets,
            memoizes,
            memo_bytes: usize::MAX,
            strides: false,
            takes_shortcuts: false,
        })
    }
}

impl Matching {
    /// It can use `strides`.
    pub fn with(self, heuristics: Heuristics) -> Self {
        Self { strides: heuristics.has(Heuristic::Strides), ..self }
    }

    /// The search to solve with.
    pub fn quickest(self) -> Self {
        let Program { seals, consulted, .. } = &*self.program;
        let takes_shortcuts = self.memoizes && consulted.is_empty() && seals.contains(&Seal::Look);
        Self { strides: true, takes_shortcuts, ..self }
    }
}
