//! Regular expressions, matched by backtracking as Python's `re` matches them.
//!
//! `parse` turns a pattern into the tree of `syntax`, and `program` compiles that into
//! instructions. `model` runs them as a search, and `memo` keeps that search from taking
//! exponential time.

mod answer;
mod character_names;
mod class;
mod describe;
mod memo;
mod model;
mod parse;
mod program;
mod syntax;

use lopper_model::answer::Verdict;
use lopper_model::batch::{Batch, LineSearch};
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::text::counted;
use lopper_model::{
    AnyModel, Baseline, Error, Field, Heuristics, Instance, IsDue, Kind, Loaded, Reading, Request,
    Solver, Spec, Style, Usage, Want, within,
};
use program::Program;
use std::sync::Arc;
use syntax::AtomicKind;

lopper_model::heuristics! {
    Strides "strides": "Run on to the next real choice in one step, so that only choices are nodes.",
}

/// The declaration of `regex`.
pub static SPEC: Spec = Spec {
    title: "Regular expression",
    summary: "Search a text, or the lines of a file, for a regular expression",
    fields: &[
        Field::positional("pattern", Kind::Verbatim, "PATTERN")
            .help("The pattern, in the syntax of Python's re. POSIX classes and \\p{…} work too")
            .label("Pattern"),
        Field::positional(TEXT, Kind::Verbatim, "TEXT")
            .unless(&["lines", "text-file"])
            .help("The text to search")
            .label("Text"),
        Field::flag("lines", Kind::Lines, "FILE")
            .aliases(&["file"])
            .conflicts(&[TEXT, "text-file"])
            .help("Search each line of a file, and print those that match")
            .for_solving(),
        Field::flag(TEXT, Kind::SearchedFile, "FILE")
            .named("text-file")
            .conflicts(&[TEXT])
            .help("Search a whole file as one text"),
        Field::flag("flags", Kind::Line, "LETTERS")
            .help(
                "Set flags: i ignores case, m lets ^ and $ match at each line, s lets . match a \
                 newline, x skips spaces and comments, and a makes classes ASCII only",
            )
            .rare("Flags: any of imsxa"),
        Field::switch("no-memo")
            .aliases(&["no-memoize"])
            .help("Use no memo, as most matchers do, so that a pattern such as (a+)+b takes exponential time")
            .per_run("No memo"),
    ],
    examples: &[&[("pattern", "(a+)+b"), (TEXT, "aaa ab")]],
    heuristics: Heuristic::ALL,
    only_backtracks: true,
    batch: Some(Batch::Lines(|input| Ok(Box::new(Pattern::read(input)?)))),
    vet,
    ..Spec::new("regex", load)
};

const LONGEST_PATTERN: usize = 200_000;

/// The most bytes in one text, or in one line of a file.
const LONGEST_TEXT: usize = 64 << 20;

/// A compiled pattern.
#[derive(Clone, Debug)]
pub struct Regex(Arc<Program>);

/// The search for a pattern in a text. Its solutions are the matches that `re.finditer` gives.
#[derive(Clone, Debug)]
pub struct Matching {
    program: Arc<Program>,
    text: Vec<char>,
    /// The byte offset of each character, and then that of the end. It is empty for ASCII.
    offsets: Vec<u32>,
    memoizes: bool,
    /// The memo is cleared when it reaches about this many bytes.
    memo_bytes: usize,
    /// Whether only real choices are nodes. Otherwise every test of a character is one.
    strides: bool,
    /// Whether the memo may also skip to the end of a lookaround. A node then depends on more than
    /// its own path, so such a search cannot be replayed.
    takes_shortcuts: bool,
}

impl Regex {
    /// Compiles a pattern. `flags` may have any of the letters `imsxa`.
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
    /// Switches on the given heuristics.
    pub fn with(self, heuristics: Heuristics) -> Self {
        Self { strides: heuristics.has(Heuristic::Strides), ..self }
    }

    /// The fastest form of this search.
    pub fn quickest(self) -> Self {
        let Program { atomics, consulted, .. } = &*self.program;
        let takes_shortcuts =
            self.memoizes && consulted.is_empty() && atomics.contains(&AtomicKind::Lookaround);
        Self { strides: true, takes_shortcuts, ..self }
    }
}

fn vet(input: &Input, Usage { is_solving, request, .. }: &Usage) -> Result<Vec<String>, Error> {
    let why = match (is_solving, request.memoize, request.threads > 1) {
        (true, true, _) if input.0.contains_key("no-memo") => {
            "--memoize and --no-memo are opposites"
        }
        (false, true, _) => "a pattern keeps its own memo; leave --memoize out",
        (.., is_shared) => {
            let idle = "--threads has no effect, as each match depends on the search before it";
            return Ok(Vec::from_iter(is_shared.then(|| idle.into())));
        }
    };
    Err(Error::Input(why.into()))
}

/// A pattern with its flags.
struct Pattern {
    regex: Regex,
    memoizes: bool,
}

impl Pattern {
    fn read(input: &Input) -> Result<Self, Fault> {
        input.read("flags", |flags| Regex::new("", flags))?;
        let regex = input.read("pattern", |pattern| Regex::new(pattern, input.get("flags")))?;
        Ok(Self { regex, memoizes: input.switch("no-memo")? != Some(true) })
    }
}

impl LineSearch for Pattern {
    fn solver(
        &self,
        text: &str,
        offsets: Option<Vec<u32>>,
        memory: usize,
        style: Option<Style>,
    ) -> Result<Box<dyn Solver>, Error> {
        let mut matching = self.regex.in_text(text, self.memoizes)?;
        offsets.into_iter().for_each(|offsets| matching.locate(offsets));
        matching.limit_memory(memory);
        Ok(Box::new(match style {
            Some(style) => matching.with(style.heuristics),
            None => matching.quickest(),
        }))
    }
}

fn load(input: &Input) -> Result<Loaded, Fault> {
    let Pattern { regex, memoizes } = Pattern::read(input)?;
    let matching = input.read(TEXT, |text| regex.in_text(text, memoizes))?;
    let characters = counted(matching.text.len(), "character");
    Ok(Reading::new(matching, format!("{characters}, as one text")).boxed())
}

impl Instance for Matching {
    fn model(&self, style: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(Box::new(self.clone().with(style.heuristics)))
    }

    fn solver(&self, _: Want, _: Heuristics, _: IsDue) -> Result<Box<dyn Solver>, Error> {
        Ok(Box::new(self.clone().quickest()))
    }

    fn essentials(&self, input: &Input) -> Input {
        input.clone().with("pattern", character_names::with_codes(input.get("pattern")))
    }

    fn mark(&self, answer: &str, request: &Request) -> Option<Result<Verdict, Error>> {
        Some(self.mark_matches(answer, request))
    }

    fn size(&self) -> Option<usize> {
        Some(self.text.len())
    }

    /// Catastrophic backtracking needs a long run between a particular start and end. So a shorter
    /// text keeps both ends and loses its middle.
    fn smaller(&self, length: usize) -> Option<Box<dyn Instance>> {
        let (head, tail) = (length / 2, self.text.len() - length.div_ceil(2));
        let text: String = self.text[..head].iter().chain(&self.text[tail..]).collect();
        Some(Box::new(Regex(self.program.clone()).in_text(&text, true).ok()?))
    }

    fn baseline(&self) -> Baseline {
        Baseline::NoMemo(Box::new(Self { memoizes: false, ..self.clone() }))
    }

    fn locate(&mut self, offsets: Vec<u32>) {
        assert_eq!(offsets.len(), self.text.len() + 1, "an offset for each character, and the end");
        self.offsets = offsets;
    }

    fn limit_memory(&mut self, bytes: usize) {
        self.memo_bytes = bytes;
    }
}
