//! An answer that lists the nodes' numbers in the order that they are generated.

use crate::tree::KILLED_LEFT_OUT;
use crate::{Fate, Node, Recording};
use lopper::Order;
use lopper_model::Error;
use lopper_model::answer::node_numbers;
use lopper_model::answer::{Submission, Token, Verdict};
use lopper_model::answer::{is_summary, without_preamble};
use lopper_model::text::{counted, joined, quoted};
use num_bigint::BigUint;
use serde_json::Value;

/// Longer than any node's number, and short enough to read at once.
const LONGEST_NUMBER: usize = 2000;

pub(super) fn read(text: &str, order: Order) -> Result<Vec<BigUint>, Error> {
    let submission = Submission::open(text)?;
    submission.require_finished()?;
    let text = without_preamble(text.trim_start_matches('\u{feff}'));
    let printed = serde_json::from_str(&text).ok().and_then(|json| in_json(&json));
    let printed = printed.map(Ok).or_else(|| in_print(&text, order)).transpose()?;
    let id = |number: &Token| {
        let digits = number.number().map_or(number.text.into(), |it| it.to_string());
        let parsed = (digits.len() <= LONGEST_NUMBER).then(|| digits.parse().ok());
        parsed
            .flatten()
            .ok_or_else(|| number.fault(format!("{} is no node's number", quoted(number.text))))
    };
    node_numbers(&printed.unwrap_or(submission.text))?.iter().map(id).collect()
}

/// The nodes of `lopper tree --json`, or those that the steps of `lopper trace --json` generate.
fn in_json(json: &Value) -> Option<String> {
    if let Some(nodes) = json["nodes"].as_array() {
        return Some(joined(nodes.iter().map(|node| node.get("id").unwrap_or(node)), " "));
    }
    let texts = json["steps"].as_array()?.iter().filter_map(|step| step["text"].as_str());
    Some(joined(texts.filter_map(generated), " "))
}

/// The same for what those commands print for people.
fn in_print(text: &str, order: Order) -> Option<Result<String, Error>> {
    if text.contains("Start at the root, node ") {
        return Some(Ok(joined(text.lines().filter_map(generated), " ")));
    }
    text.lines().find(|line| is_summary(line))?;
    let is_branch = |mark: char| "│├└─ \u{1b}[;m".contains(mark) || mark.is_ascii_digit();
    let node = |line: &str| {
        let rest =
            line.trim_start_matches(is_branch).strip_prefix(['○', '□', '×', '◇', '■', '▣', '◌'])?;
        rest.split_whitespace().next()?.parse::<BigUint>().ok()
    };
    let nodes = joined(text.lines().filter_map(node), " ");
    let why =
        "this picture does not show every node in the order generated; give the output of --json";
    let has_gaps = text.contains('△') || text.contains(KILLED_LEFT_OUT);
    let is_whole = order == Order::DepthFirst && !has_gaps && !nodes.is_empty();
    Some(if is_whole { Ok(nodes) } else { Err(Error::Input(why.into())) })
}

/// The node that a step generates, from its sentence.
fn generated(sentence: &str) -> Option<&str> {
    let before =
        ["Start at the root, node ", ". Prune node ", "go down to node ", ", and is node "];
    let (_, rest) = before.iter().find_map(|before| sentence.rsplit_once(before))?;
    rest.split(|next: char| !next.is_ascii_digit()).next()
}

pub(super) fn compare(given: &[BigUint], recording: &Recording) -> Verdict {
    let nodes = &recording.nodes;
    let agreed =
        given.iter().zip(nodes.iter()).take_while(|(id, node)| **id == node.id.into()).count();
    let (entry, next) =
        (agreed + 1, (agreed < nodes.len()).then(|| what_comes_next(recording, nodes.at(agreed))));
    let reason = match (given.get(agreed), next) {
        (None, None) => {
            return Verdict::right(format!(
                "That is the order of all {}.",
                counted(agreed, "node")
            ));
        }
        (None, Some(next)) => format!("Entry {entry} is missing: the search goes on. {next}"),
        (Some(id), None) => format!(
            "Entry {entry} is node {id}, but the search has ended by then. {}",
            recording.outcome
        ),
        (Some(id), Some(next)) => {
            format!("Entry {entry} is node {id}, {}. {next}", why_not(recording, id, agreed))
        }
    };
    Verdict::wrong(entry, reason)
}

fn what_comes_next(recording: &Recording, node: Node) -> String {
    match node.parent {
        Some(parent) => format!(
            "The next is node {}: {} below node {}.",
            node.id,
            node.label,
            recording.nodes.at(parent).id
        ),
        None => format!("The first is the root, node {}.", node.id),
    }
}

fn why_not(recording: &Recording, id: &BigUint, agreed: usize) -> String {
    let nodes = &recording.nodes;
    if let Some(place) = nodes.iter().position(|node| *id == node.id.into()) {
        return if place < agreed {
            "which was generated already"
        } else {
            "which is generated later"
        }
        .into();
    }
    // Depth first, the numbers that are skipped after a killed node are those of its subtree.
    let after = nodes.iter().position(|node| *id < node.id.into());
    match after
        .and_then(|after| Some(nodes.at(after.checked_sub(1)?)))
        .filter(|node| recording.header.order == Order::DepthFirst && node.fate == Fate::Killed)
    {
        Some(Node { id, attempt, reason: Some(reason), .. }) => {
            format!(
                "which lies below node {id}. That was killed ({attempt}: {reason}), so it has no children"
            )
        }
        _ => "which is not generated here".into(),
    }
}
