//! Compares the candidates that a learner tried with those that the search tries.

use super::tries::Try;
use crate::Recording;
use lopper_model::answer::Verdict;
use lopper_model::text::counted;

pub(super) fn compare(given: &[Try], recording: &Recording) -> Verdict {
    let nodes = &recording.nodes;
    let names = |given: &Try, entry| {
        given.candidate.names(&nodes.at(entry), entry, recording.header.first_level)
    };
    let place = |given: &Try| given.line.map_or(String::new(), |line| format!(" (line {line})"));
    let same = |&(given, entry): &(&Try, usize)| {
        names(given, entry) && given.accepted == nodes.at(entry).accepted
    };
    let agreed = given.iter().zip(1..nodes.len()).take_while(same).count();
    let entry = agreed + 1;
    let reason = match (given.get(agreed), (entry < nodes.len()).then(|| nodes.at(entry))) {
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
            let fault = match (names(given, entry), node.reason) {
                (true, Some(reason)) if given.accepted => {
                    format!("accepts {}, which fails: {reason}", node.attempt)
                }
                (true, _) => format!("refuses {}, which passes: {}", node.attempt, node.working),
                (false, _) => {
                    let backtracks = agreed > 0 && node.depth < nodes.at(agreed).depth;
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
