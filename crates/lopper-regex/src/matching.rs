//! A compiled pattern, and its search in one text.

use crate::anchor::Anchor;
use crate::literals::Literals;
use crate::pattern::Pattern;
use crate::program::{Op, Program};
use crate::syntax::AtomicKind;
use crate::{Dialect, Heuristic, Mode, code_units};
use lopper_model::{Error, Heuristics, within};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

/// The most bytes in one text, or in one line of a file.
const LONGEST_TEXT: usize = 64 << 20;

/// A compiled pattern.
#[derive(Clone, Debug)]
pub struct Regex(pub(crate) Arc<Program>);

/// The search for a pattern in a text. Its solutions are the matches that `re.finditer` gives.
#[derive(Clone, Debug)]
pub struct Matching {
    pub(crate) program: Arc<Program>,
    pub(crate) text: Vec<char>,
    /// The byte offset of each character, and then that of the end. It is empty for ASCII.
    pub(crate) offsets: Vec<u32>,
    /// If only some positions are tried as the start of a match: those.
    pub(crate) starts: Option<Vec<u32>>,
    pub(crate) memoizes: bool,
    /// The memo is cleared when it reaches about this many bytes.
    pub(crate) memo_bytes: usize,
    /// Whether only real choices are nodes. Otherwise every test of a character is one.
    pub(crate) strides: bool,
    /// Whether the memo may also skip to the end of a lookaround. A node then depends on more than
    /// its own path, so such a search cannot be replayed.
    pub(crate) takes_shortcuts: bool,
    /// How many steps the search would have taken with no memo, when it last used the memo.
    pub(crate) unmemoized_work: Arc<AtomicU64>,
}

impl Regex {
    /// Compiles a pattern as it stands in a program of that language.
    ///
    /// # Errors
    /// [`Error::Column`] for a fault of syntax, or a pattern past a limit.
    pub fn new(pattern: &str, flags: &str, dialect: Dialect, mode: Mode) -> Result<Self, Error> {
        Self::of(&Pattern::new(pattern, flags, Some(dialect), mode)?)
    }

    pub(crate) fn of(pattern: &Pattern) -> Result<Self, Error> {
        Ok(Self(Arc::new(pattern.compile(pattern.characters())?.1)))
    }

    /// The search that takes one step at a time, with a memo or without.
    ///
    /// # Errors
    /// If the text is too long.
    pub fn in_text(&self, text: &str, memoizes: bool) -> Result<Matching, Error> {
        within(text.len(), LONGEST_TEXT, "bytes in one text")?;
        if text.is_ascii() {
            return Ok(self.in_characters(text.bytes().map(char::from).collect(), memoizes));
        }
        let characters = match self.0.has_code_units {
            true => text.chars().flat_map(code_units::split).collect(),
            false => text.chars().collect(),
        };
        let mut matching = self.in_characters(characters, memoizes);
        let offsets = text.char_indices().map(|(offset, _)| offset).chain([text.len()]);
        matching.set_offsets(offsets.map(|offset| offset as u32).collect());
        Ok(matching)
    }

    pub(crate) fn in_characters(&self, text: Vec<char>, memoizes: bool) -> Matching {
        Matching {
            program: Arc::clone(&self.0),
            text,
            offsets: Vec::new(),
            starts: None,
            memoizes,
            memo_bytes: usize::MAX,
            strides: false,
            takes_shortcuts: false,
            unmemoized_work: Arc::default(),
        }
    }
}

impl Matching {
    /// Switches on the given heuristics.
    pub fn with(self, heuristics: Heuristics) -> Self {
        Self { strides: heuristics.has(Heuristic::Strides), ..self }
    }

    /// The fastest form of this search.
    pub fn quickest(self) -> Self {
        let Program { atomics, consulted, .. } = &*self.program;
        let takes_shortcuts =
            self.memoizes && consulted.is_empty() && atomics.contains(&AtomicKind::Lookaround);
        Self { strides: true, takes_shortcuts, starts: self.possible_starts(), ..self }
    }

    /// Where a match can start, if every match has a literal in the same place.
    fn possible_starts(&self) -> Option<Vec<u32>> {
        let Literals { fixed, distance, .. } = &self.program.literals;
        if fixed.is_empty() || matches!(self.program.ops[0], Op::Anchor(Anchor::Start)) {
            return None;
        }
        // The low bytes of the characters keep their positions. A false find is refused later.
        let needle = Vec::from_iter(fixed.chars().take(32).map(|it| it as u8));
        let bytes = Vec::from_iter(self.text.iter().skip(*distance).map(|&it| it as u8));
        let finder = memchr::memmem::Finder::new(&needle);
        let find = |from: usize| finder.find(&bytes[from..]).map(|at| (from + at) as u32);
        Some(std::iter::successors(find(0), |&at| find(at as usize + 1)).collect())
    }

    /// Takes the byte at which each whole character begins, and then the end.
    pub(crate) fn set_offsets(&mut self, offsets: Vec<u32>) {
        self.offsets = offsets;
        if self.offsets.len() <= self.text.len() {
            let mut whole = 0;
            let offset = |&unit: &char| match code_units::is_second_half(unit) {
                true => self.offsets[whole - 1].midpoint(self.offsets[whole]),
                false => (self.offsets[whole], whole += 1).0,
            };
            self.offsets = self.text.iter().chain(&['\0']).map(offset).collect();
        }
        assert_eq!(self.offsets.len(), self.text.len() + 1, "one for each character, and the end");
    }
}
