//! An answer that has a line for each candidate tried, with its verdict.

use super::Verdict;
use super::tokens::{is_number, normal, tokens};
use crate::text::{Line, counted, uncommented};
use crate::{Error, Node, Recording};

const YES: [&str; 9] = ["true", "yes", "ok", "safe", "t", "y", "placed", "✓", "✔"];
const NO: [&str; 11] =
    ["false", "no", "x", "f", "n", "unsafe", "pruned", "attacked", "✗", "✘", "×"];

/// A reason can stand for a refusal. It is weaker than a verdict, as `column` also names a number.
const REASONS: [&str; 2] = ["column", "diagonal"];

/// A line that begins with one of these tells of something other than a try.
const ASIDES: [&str; 7] = ["back", "backtrack", "undo", "remove", "return", "solution", "dead"];

pub(super) struct Try {
    line: usize,
    /// The numbers and single letters before the verdict.
    coordinates: Vec<String>,
    accepted: bool,
}

pub(super) fn read(text: &str) -> Result<Vec<Try>, Error> {
    let mut tries = Vec::new();
    let mut first_fault = None;
    for line in uncommented(text) {
        // Tries may also share a line, with semicolons between them.
        let pieces: Vec<Option<Try>> =
            line.text.split(';').map(|text| read_try(Line { text, ..line })).collect();
        if pieces.iter().flatten().count() > 1 {
            tries.extend(pieces.into_iter().flatten());
        } else if let Some(one) = read_try(line) {
            tries.push(one);
        } else if !is_aside(line) {
            let fault = line
                .fault("expected a candidate and its verdict, such as \"2 3 true\" or \"2 1 x\"");
            if !tries.is_empty() || !line.has_word() {
                return Err(fault);
            }
            first_fault.get_or_insert(fault);
        }
    }
    if tries.is_empty() {
        return Err(first_fault.unwrap_or_else(|| Error::Input("there is no trace in it".into())));
    }
    Ok(tries)
}

fn is_aside(line: Line) -> bool {
    let words: Vec<String> = tokens(line.text).into_iter().map(normal).collect();
    words.is_empty() || ASIDES.iter().any(|aside| words.iter().any(|word| word == aside))
}

fn read_try(line: Line) -> Option<Try> {
    // A list's own numbering, as in "3. (2, 2) false", is no coordinate.
    let numbered = line.text.split_once(". ").filter(|(number, _)| is_number(number));
    let words: Vec<String> =
        tokens(numbered.map_or(line.text, |(_, rest)| rest)).into_iter().map(normal).collect();
    // What stands before the first number, such as "(k, i) =", only says what the numbers are.
    let words = &words[words.iter().position(|word| is_number(word))?..];
    let is_coordinate = |word: &&String| is_number(word) || word.chars().count() == 1;
    let after_two = |place: &usize| words[..*place].iter().filter(is_coordinate).count() >= 2;
    let last_of = |lists: &[&[&str]]| {
        (0..words.len())
            .filter(after_two)
            .rfind(|&place| lists.concat().contains(&words[place].as_str()))
    };
    let place = last_of(&[&YES, &NO]).or_else(|| last_of(&[&REASONS]))?;
    let coordinates: Vec<String> = words[..place].iter().filter(is_coordinate).cloned().collect();
    let accepted = YES.contains(&words[place].as_str());
    (!is_aside(line)).then_some(Try { line: line.number, coordinates, accepted })
}

pub(super) fn compare(given: &[Try], recording: &Recording) -> Verdict {
    let expected = &recording.nodes[1..];
    let names = |given: &Try, node: &Node| {
        let coordinates = node.coordinates.iter().flat_map(|part| tokens(part)).map(normal);
        given.coordinates.starts_with(&coordinates.collect::<Vec<_>>())
    };
    let same =
        |(given, node): &(&Try, &Node)| names(given, node) && given.accepted == node.accepted;
    let agreed = given.iter().zip(expected).take_while(same).count();
    let entry = agreed + 1;
    let reason = match (given.get(agreed), expected.get(agreed)) {
        (None, None) => {
            return Verdict::right(format!(
                "That is the whole trace: {}.",
                counted(agreed, "candidate")
            ));
        }
        (None, Some(node)) => format!(
            "Entry {entry} is missing: the search goes on, and tries {} next.",
            node.attempt
        ),
        (Some(given), None) => {
            format!(
                "Entry {entry} (line {}) is too much: the search has ended by then. {}",
                given.line, recording.outcome
            )
        }
        (Some(given), Some(node)) => {
            let fault = match (names(given, node), &node.reason) {
                (true, Some(reason)) if given.accepted => {
                    format!("accepts {}, which fails: {reason}", node.attempt)
                }
                (true, _) => format!("refuses {}, which passes: {}", node.attempt, node.working),
                (false, _) => {
                    let backtracks = agreed > 0 && node.depth < expected[agreed - 1].depth;
                    let how = if backtracks { "backtracks, and tries" } else { "tries" };
                    format!(
                        "tries ({}), but the search {how} {} next",
                        given.coordinates.join(", "),
                        node.attempt
                    )
                }
            };
            format!("Entry {entry} (line {}) {fault}.", given.line)
        }
    };
    Verdict::wrong(entry, reason)
}
