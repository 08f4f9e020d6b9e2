//! The textbook's table: Call, i, the test, Result, and any bounds.

use super::program;
use crate::{Recording, Rows, StepKind, Table};
use lopper::Order;

/// A row for each candidate tried, each solution, and each return from a call.
pub fn calls(recording: &Recording) -> Table<impl Rows> {
    let [procedure, test] = &recording.header.routines;
    let call = move |depth: usize| format!("{procedure}({})", depth + recording.header.first_level);
    let has = |bound: usize| recording.nodes.iter().any(|node| !node.bounds()[bound].is_empty());
    let has_bounds = recording.header.has_costs && has(0);
    let bounds = &["ĉ", "u"][..if has_bounds { 1 + usize::from(has(1)) } else { 0 }];
    let row = move |index: usize| {
        let step = recording.steps.at(index);
        if let Some(own) = &recording.program {
            return program::row(own, recording, step);
        }
        let node = recording.nodes.at(step.node);
        // The root has no caller, so it has a row only for its bounds, or where it is a solution.
        let is_start = has_bounds && index == 0;
        if node.depth == 0 && step.kind != StepKind::Solution && !is_start {
            return None;
        }
        let above = call(node.depth.saturating_sub(1));
        let blank = String::new;
        let mut cells = match step.kind {
            _ if is_start => vec![call(0), blank(), blank(), "start".into()],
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
            StepKind::Discard => {
                let killed = format!("kill {}", recording.tuple(step.node));
                vec![call(node.depth), blank(), node.reason.unwrap_or_default().into(), killed]
            }
            _ => return None,
        };
        let repeats_them = matches!(
            step.kind,
            StepKind::Solution | StepKind::DeadEnd | StepKind::Exhausted | StepKind::Skip
        );
        let own = if repeats_them { [""; 2] } else { node.bounds() };
        cells.extend(own[..bounds.len()].iter().map(|&bound| bound.into()));
        Some(cells)
    };
    let heading = format!("{test}(k, i) test");
    let headings = match recording.program {
        Some(_) => vec!["Node", "Caller", "Call", "End", "Solution"],
        None => [&["Call", "i", &heading, "Result"], bounds].concat(),
    };
    super::table(recording, &headings, row)
}
