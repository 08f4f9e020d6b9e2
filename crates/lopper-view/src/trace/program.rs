//! What is said of each step of a user's own program.

use crate::program::{Call, Program, changes, clipped, text};
use crate::{Recording, Step, StepKind};
use lopper_model::text::joined;
use serde_json::Value;

const MOST_CHANGES: usize = 5;

fn ending(call: &Call) -> String {
    match &call.result {
        _ if !call.error.is_empty() => format!("raises {}", clipped(&call.error, 200)),
        Value::Null => "returns".into(),
        result => format!("returns {}", clipped(&text(result), 120)),
    }
}

fn told(lead: &str, before: &Value, after: &Value) -> String {
    let all = changes(before, after);
    let more = (all.len() > MOST_CHANGES).then(|| format!("and {} more", all.len() - MOST_CHANGES));
    let list = joined(all.iter().take(MOST_CHANGES).cloned().chain(more), "; ");
    if all.is_empty() { list } else { format!(" {lead}: {list}.") }
}

/// The call before this one that has the same caller.
fn sibling(program: &Program, node: usize) -> Option<usize> {
    let depth = program.calls[node].depth;
    let earlier = (0..node).rev().take_while(|&it| program.calls[it].depth >= depth);
    earlier
        .filter(|&it| program.calls[it].depth == depth)
        .find(|&it| program.calls[it].total.calls > 0)
}

/// What a step did, unless the words of a search say that.
pub(super) fn sentence(program: &Program, recording: &Recording, step: Step) -> Option<String> {
    let (node, call) = (recording.nodes.at(step.node), program.call(step.node));
    let (id, text, parent) = (node.id, node.attempt, node.parent.unwrap_or(0));
    let is_call = program.calls[step.node].total.calls > 0;
    Some(match step.kind {
        _ if program.preface.choices => return None,
        StepKind::Start => format!("Start with {text}, node {id}."),
        StepKind::Place if !is_call => format!("Node {} reports a solution.", parent + 1),
        StepKind::Place => {
            let (other, lead) = match sibling(program, step.node) {
                Some(other) => (other, format!("Since its sibling, node {}", other + 1)),
                None => (parent, "Since its caller began".into()),
            };
            format!(
                "Call {text}, node {id}.{}",
                told(&lead, &program.call(other).states[0], &call.states[0])
            )
        }
        StepKind::Prune => format!(
            "Try {text}: {}. Prune node {id}.",
            node.reason.unwrap_or_default().trim_end_matches('.')
        ),
        StepKind::DeadEnd | StepKind::Exhausted if step.node == 0 && program.has_made_root => {
            "The program ends.".into()
        }
        StepKind::DeadEnd | StepKind::Exhausted if is_call => {
            format!(
                "Node {id}, {}, {}.{}",
                clipped(text, 60),
                ending(call),
                told("It leaves changed", &call.states[0], &call.states[1])
            )
        }
        StepKind::Undo => {
            format!(
                "Go back to node {}, {}.",
                parent + 1,
                clipped(recording.nodes.at(parent).attempt, 60)
            )
        }
        _ => return None,
    })
}

/// The cells of a step in the table of calls: the call, its caller and its end.
pub(super) fn row(program: &Program, recording: &Recording, step: Step) -> Option<Vec<String>> {
    let node = recording.nodes.at(step.node);
    let end = match step.kind {
        StepKind::Prune => format!("pruned: {}", node.reason.unwrap_or_default()),
        StepKind::Start | StepKind::Place if program.calls[step.node].is_open => {
            "does not return".into()
        }
        StepKind::Start | StepKind::Place => ending(program.call(step.node)),
        _ => return None,
    };
    let (caller, solution) =
        (joined(node.parent.map(|it| it + 1), ""), recording.nodes.answer(step.node));
    Some(vec![
        node.id.to_string(),
        caller,
        node.attempt.into(),
        end,
        solution.unwrap_or_default().into(),
    ])
}
