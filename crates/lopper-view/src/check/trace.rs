//! Compares the candidates that a learner tried with those that the search tries.

use super::Verdict;
use super::tries::Try;
use crate::text::counted;
use crate::{Node, Recording};

pub(super) fn compare(given: &[Try], recording: &Recording) -> Verdict {
    let expected = &recording.nodes[1..];
    let names = |given: &Try, node: &Node| given.candidate.names(node, recording.first_level);
    let place = |given: &Try| given.line.map_or(String::new(), |line| format!(" (line {line})"));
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
                "Entry {entry}{} is too much: the search has ended by then. {}",
                place(given),
                recording.outcome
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
                        "tries {}, but the search {how} {} next",
                        given.candidate.described(),
                        node.attempt
                    )
                }
            };
            format!("Entry {entry}{} {fault}.", place(given))
        }
    };
    Verdict::wrong(entry, reason)
}
