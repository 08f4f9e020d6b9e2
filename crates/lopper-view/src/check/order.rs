//! An answer that lists the nodes' numbers in the order that they are generated.

use super::{Verdict, numbers};
use crate::text::{counted, quoted};
use crate::{Error, Fate, Node, Recording};
use lopper::Order;
use num_bigint::BigUint;

/// Longer than any node's number, and short enough to read at once.
const LONGEST_NUMBER: usize = 2000;

pub(super) fn read(text: &str) -> Result<Vec<BigUint>, Error> {
    let id = |number: String| {
        let parsed = (number.len() <= LONGEST_NUMBER).then(|| number.parse().ok());
        parsed
            .flatten()
            .ok_or_else(|| Error::Input(format!("{} is no node's number", quoted(&number))))
    };
    numbers(text)?.into_iter().map(id).collect()
}

pub(super) fn compare(given: &[BigUint], recording: &Recording) -> Verdict {
    let nodes = &recording.nodes;
    let agreed = given.iter().zip(nodes).take_while(|(id, node)| **id == node.id).count();
    let (entry, next) =
        (agreed + 1, nodes.get(agreed).map(|node| what_comes_next(recording, node)));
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

fn what_comes_next(recording: &Recording, node: &Node) -> String {
    match node.parent {
        Some(parent) => format!(
            "The next is node {}: {} below node {}.",
            node.id, node.label, recording.nodes[parent].id
        ),
        None => format!("The first is the root, node {}.", node.id),
    }
}

fn why_not(recording: &Recording, id: &BigUint, agreed: usize) -> String {
    let nodes = &recording.nodes;
    if let Some(place) = nodes.iter().position(|node| node.id == *id) {
        return if place < agreed {
            "which was generated already"
        } else {
            "which is generated later"
        }
        .into();
    }
    // Depth first, the numbers that are skipped after a killed node are those of its subtree.
    let around = nodes.windows(2).find(|pair| pair[0].id < *id && *id < pair[1].id);
    match around
        .map(|pair| &pair[0])
        .filter(|node| recording.order == Order::DepthFirst && node.fate == Fate::Killed)
    {
        Some(Node { id, attempt, reason: Some(reason), .. }) => {
            format!(
                "which lies below node {id}. That was killed ({attempt}: {reason}), so it has no children"
            )
        }
        _ => "which is not generated here".into(),
    }
}
