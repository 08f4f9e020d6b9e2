//! Regular expressions: a backtracking matcher, and an analysis of how its time can grow.
//!
//! `pasted` finds a pattern in source code, `parse` turns it into the tree of `syntax`, and `program`
//! compiles that into instructions. `model` runs them as a search, and `memo` keeps that search from
//! taking exponential time. `analysis` says what a matcher with no memo would do.
//!
//! This crate's interface is not stable: it may change in any release.

mod analysis;
mod anchor;
mod answer;
mod case;
mod character_names;
mod class;
mod code_units;
mod describe;
mod dialect;
mod instance;
mod literals;
mod matching;
mod memo;
mod model;
mod parse;
mod pasted;
mod pattern;
mod program;
mod property;
mod syntax;

pub use dialect::{Dialect, Mode};
pub use matching::{Matching, Regex};

use instance::{Lines, load};
use lopper_model::batch::Batch;
use lopper_model::input::{Input, TEXT, names};
use lopper_model::{Error, Field, Kind, Spec, Usage};

lopper_model::heuristics! {
    Strides "strides": "Run on to the next real choice in one step, so that only choices are nodes.",
}

/// The declaration of `regex`.
pub static SPEC: Spec = Spec {
    title: "Regular expression",
    summary: "Search for a regular expression, or say why one is slow and how to mend it",
    fields: &[
        Field::positional("pattern", Kind::Verbatim, "PATTERN")
            .unless(&["patterns"])
            .help("The pattern, in the syntax of Python's re unless --syntax names another")
            .label("Pattern"),
        Field::positional(TEXT, Kind::Verbatim, "TEXT")
            .unless(&["lines", "text-file", "analyze", "patterns"])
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
        Field::switch("analyze")
            .aliases(&["analyse"])
            .conflicts(&[TEXT, "lines", "text-file"])
            .help(
                "Search no text, but say whether a matcher with no memo takes linear, polynomial \
                 or exponential time, and propose a linear pattern. -o plots the growth",
            )
            .for_solving(),
        Field::flag("patterns", Kind::Lines, "FILE")
            .requires(&["analyze"])
            .conflicts(&["pattern"])
            .help("With --analyze, check each line of a file as a pattern")
            .for_solving(),
        Field::flag("syntax", Kind::Choice(&names(&Dialect::NAMED)), "LANGUAGE")
            .help("Read and match the pattern as this language does [default: python]")
            .label("Language"),
        Field::flag("mode", Kind::Choice(&names(&Mode::NAMED)), "MODE")
            .help(
                "Say where a match must lie: search for anywhere, match for the start of the text, \
                 or fullmatch for all of it, as Java's matches() asks [default: search]",
            )
            .rare("Mode"),
        Field::flag("flags", Kind::Line, "LETTERS")
            .help(
                "Set flags, by the language's own letters: i ignores case, m lets ^ and $ match at \
                 each line, s lets . match a newline, and x skips spaces and comments",
            )
            .rare("Flags, such as ims"),
        Field::switch("no-memo")
            .aliases(&["no-memoize"])
            .help("Use no memo, as most matchers do, so that a pattern such as (a+)+b takes exponential time")
            .per_run("No memo"),
    ],
    examples: &[&[("pattern", "(a+)+b"), (TEXT, "aaa ab")]],
    heuristics: Heuristic::ALL,
    only_backtracks: true,
    batch: Some(Batch::Lines(|input| Ok(Box::new(Lines::read(input)?)))),
    analyser: Some(analysis::ANALYSER),
    vet,
    ..Spec::new("regex", load)
}
.for_this_build();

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
