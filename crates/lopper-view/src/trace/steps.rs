//! Each step in words, with the E-node and the live nodes.

use super::program;
use crate::{Recording, Rows, Step, StepKind, Table};
use lopper::Order;
use lopper_model::text::{grouped, joined};

/// What a step did, and why.
pub fn sentence(recording: &Recording, step: Step) -> String {
    let own = recording.program.as_ref().and_then(|it| program::sentence(it, recording, step));
    own.unwrap_or_else(|| of_a_search(recording, step))
}

fn of_a_search(recording: &Recording, step: Step) -> String {
    let node = recording.nodes.at(step.node);
    let (id, attempt) = (&node.id, &node.attempt);
    let reason = node.reason.unwrap_or_default();
    let notes = if node.notes.is_empty() {
        String::new()
    } else {
        format!(" ({})", node.notes.replace('\n', ", "))
    };
    match step.kind {
        StepKind::Start => format!("Start at the root, node {id}{notes}."),
        StepKind::Place if recording.header.order == Order::DepthFirst => {
            format!("Try {attempt}: it fits. Choose it, and go down to node {id}{notes}.")
        }
        StepKind::Place => format!("Try {attempt}: it fits, and is node {id}{notes}."),
        StepKind::Prune if node.parent.is_none() => format!("Prune the root: {reason}."),
        StepKind::Prune => format!("Try {attempt}: {reason}. Prune node {id}."),
        StepKind::Solution => match recording.nodes.answer(step.node) {
            Some(answer) => format!("Node {id} is a solution: {answer}."),
            None => format!("Node {id} is one more solution."),
        },
        StepKind::DeadEnd if node.is_solution_state && node.parent.is_none() => {
            "Dead end: no choice can be made at the root.".into()
        }
        StepKind::DeadEnd if node.is_solution_state => {
            format!("Dead end: node {id} is no solution.")
        }
        StepKind::DeadEnd => format!("Dead end: nothing fits below node {id}."),
        StepKind::Exhausted => format!("Node {id} has nothing left to try."),
        StepKind::Skip => {
            format!("Skip the other candidates of node {id}: {}.", recording.header.why_skipped)
        }
        StepKind::Undo => {
            let parent = recording.nodes.at(node.parent.expect("only a choice is undone")).id;
            format!("Undo {attempt}, and go back to node {parent}.")
        }
        StepKind::Expand => format!("Node {id} becomes the E-node."),
        StepKind::Discard => format!("Kill node {id}: {reason}."),
    }
}

/// A row for each step.
pub fn steps(recording: &Recording) -> Table<impl Rows> {
    let row = |index: usize| {
        let (step, (front, size)) = (recording.steps.at(index), recording.live(index));
        let mut live = joined(front.iter().map(|&node| recording.nodes.id(node)), " ");
        if size > front.len() {
            live += &format!(" and {} more", grouped(size - front.len()));
        }
        let e_node = step.e_node.map(|node| recording.nodes.id(node).to_string());
        Some(vec![
            (index + 1).to_string(),
            e_node.unwrap_or_default(),
            sentence(recording, step),
            live,
        ])
    };
    let live = match recording.header.order {
        Order::Fifo => "Queue, front first",
        Order::LeastCost(_) => "Live, cheapest first",
        _ => "Stack, top first",
    };
    super::table(recording, &["Step", "E-node", "What happens", live], row)
}
