//! The textbook's table: Call, i, the test, Result.

use crate::{Recording, Rows, StepKind, Table};
use lopper::Order;

/// A row for each candidate tried, each solution, and each return from a call.
pub fn calls(recording: &Recording) -> Table<impl Rows> {
    let [procedure, test] = &recording.header.routines;
    let call = move |depth: usize| format!("{procedure}({})", depth + recording.header.first_level);
    let row = move |index: usize| {
        let step = recording.steps.at(index);
        let node = recording.nodes.at(step.node);
        // The root has no caller, so it has a row only where it is itself a solution.
        if node.depth == 0 && step.kind != StepKind::Solution {
            return None;
        }
        let above = call(node.depth.saturating_sub(1));
        let blank = String::new;
        Some(match step.kind {
            StepKind::Place => {
                vec![above, node.value.into(), node.working.into(), format!("true: {}", node.label)]
            }
            StepKind::Prune => {
                vec![above, node.value.into(), node.working.into(), "false".into()]
            }
            StepKind::Solution => {
                let answer = recording.nodes.answer(step.node).unwrap_or_default();
                vec![above, blank(), blank(), format!("solution {answer}")]
            }
            StepKind::DeadEnd | StepKind::Exhausted
                if recording.header.order == Order::DepthFirst =>
            {
                vec![call(node.depth), blank(), "no i is left".into(), format!("back to {above}")]
            }
            StepKind::Skip => {
                vec![
                    call(node.depth),
                    blank(),
                    "the rest is skipped".into(),
                    format!("back to {above}"),
                ]
            }
            StepKind::Expand => vec![
                call(node.depth),
                blank(),
                blank(),
                format!("expand {}", recording.tuple(step.node)),
            ],
            _ => return None,
        })
    };
    let heading = format!("{test}(k, i) test");
    super::table(recording, &["Call", "i", &heading, "Result"], row)
}
