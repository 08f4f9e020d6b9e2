//! The declaration of `regex`.

use super::{Matching, Regex, character_names};
use lopper_model::answer::Verdict;
use lopper_model::batch::{Batch, LineSearch};
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::text::counted;
use lopper_model::{
    AnyModel, Baseline, Error, Field, Heuristics, Instance, IsDue, Kind, Loaded, Reading, Request,
    Solver, Spec, Style, Usage, Want,
};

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

    /// What makes a pattern explode is a long run between a certain start and end, so it is the middle
    /// of the text that is cut out.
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
