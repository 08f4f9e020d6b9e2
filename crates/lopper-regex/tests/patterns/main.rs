//! The tests of the matcher and of the analysis.

mod analysis;
mod languages;
mod matching;
mod random;

use lopper::{Status, Stop};
use lopper_model::{Error, Request, Solver, Summary, Want};
use lopper_regex::Dialect::{self, Java, JavaScript, Python};
use lopper_regex::{Matching, Mode, Regex, SPEC};
use random::Random;
use serde_json::{Value, json};
use std::ops::ControlFlow;

const DIALECTS: [Dialect; 3] = [Python, JavaScript, Java];

fn search(model: &Matching, want: Want, node_limit: u64) -> (Summary, Value) {
    let mut found = Vec::new();
    let summary = model.solve(&Request { node_limit, ..Request::new(want) }, &mut |answer| {
        found.push(answer.json());
        ControlFlow::Continue(())
    });
    (summary.unwrap(), found.into())
}

fn all_matches(regex: &Regex, text: &str) -> Value {
    search(&regex.in_text(text, true).unwrap().quickest(), Want::All, u64::MAX).1
}

struct Case {
    pattern: String,
    flags: &'static str,
    text: String,
    regex: Option<Regex>,
    /// The bytes of each group of each match, or why the pattern is refused.
    found: Value,
}

/// The random cases that a search with no memo can finish, as the languages' own have none.
fn cases(dialect: Dialect) -> impl Iterator<Item = Case> {
    (0..).map(move |seed| Random::case(dialect, seed)).filter_map(move |(pattern, flags, text)| {
        let regex = match Regex::new(&pattern, flags, dialect, Mode::Search) {
            Ok(regex) => regex,
            Err(why) => {
                return Some(Case {
                    pattern,
                    flags,
                    text,
                    regex: None,
                    found: why.to_string().into(),
                });
            }
        };
        let (summary, found) = search(&regex.in_text(&text, false).unwrap(), Want::All, 200_000);
        let case = Case { pattern, flags, text, regex: Some(regex), found };
        (summary.status != Status::Stopped(Stop::Nodes)).then_some(case)
    })
}
