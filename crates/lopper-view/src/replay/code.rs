//! The pseudocode of a search, and the line of each step.

use super::Replay;
use crate::StepKind;
use lopper::Order;
use lopper_model::Script;
use lopper_model::log::Header;

impl Replay {
    /// The lines, each with its comment. A user's own program has its source, if that is known.
    pub fn code(&self) -> Vec<(String, &'static str)> {
        self.program().map_or_else(|| self.pseudocode().into(), Self::source)
    }

    fn pseudocode(&self) -> [(String, &'static str); 8] {
        let Script { name, level, done, each, refused, choose, undo } =
            &self.recording.header.script;
        let Header { prune, has_costs: costed, memoize, .. } = self.recording.header;
        let done = if prune { done.clone() } else { format!("{done} and none fails") };
        let bounded = match (costed, memoize) {
            (true, _) => ", or cannot win",
            (_, true) => ", or was seen",
            _ => "",
        };
        let test = |verdict: &str| match prune {
            true => (format!("    if {refused}{bounded}: {verdict}"), "prune"),
            false => ("    test nothing yet".into(), "brute force"),
        };
        let next = match self.recording.header.order {
            Order::DepthFirst => {
                return [
                    (format!("{name}({level}):"), ""),
                    (format!("  if {done}: report it"), "solution"),
                    (format!("  for each {each}:"), ""),
                    test("skip"),
                    (format!("    {choose}"), "choose"),
                    (format!("    {name}({level} + 1)"), "explore"),
                    (format!("    {undo}"), "undo"),
                    ("  return".into(), "dead end"),
                ];
            }
            Order::Fifo => "oldest",
            Order::DSearch => "newest",
            _ => "cheapest",
        };
        [
            ("make the root live, then repeat:".into(), ""),
            (format!("  E ← the {next} live node"), if costed { "or kill it" } else { "" }),
            (format!("  for each {each}:"), ""),
            test("kill"),
            (format!("    in a child of E, {choose}"), ""),
            (format!("    if {done}: report it"), "solution"),
            ("    if it can grow: make it live".into(), ""),
            ("  E is dead".into(), ""),
        ]
    }

    /// The line that a step runs, from 1.
    pub fn line(&self, step: usize) -> usize {
        if let Some(program) = self.program() {
            return self.source_line(program, step);
        }
        match self.recording.steps.at(step).kind {
            StepKind::Start => 1,
            StepKind::Solution if self.recording.header.order != Order::DepthFirst => 6,
            StepKind::Solution | StepKind::Expand | StepKind::Discard => 2,
            StepKind::Prune => 4,
            StepKind::Place => 5,
            StepKind::Undo => 7,
            StepKind::DeadEnd | StepKind::Exhausted | StepKind::Skip => 8,
        }
    }
}
