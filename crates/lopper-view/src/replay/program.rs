//! What a replay shows of a user's own program: its source, and its variables at each step.

use super::Replay;
use crate::StepKind;
use crate::program::{Program, Variable};
use lopper_model::scene::Scene;
use lopper_model::text::raw_lines;
use serde_json::Value;

impl Replay {
    /// The program that was recorded, unless it is a search on the engine.
    pub fn program(&self) -> Option<&Program> {
        self.recording.program.as_deref().filter(|it| !it.preface.choices)
    }

    pub(super) fn source(program: &Program) -> Vec<(String, &'static str)> {
        let is_at_fault = |line| program.preface.findings.iter().any(|it| it.line == line);
        let lines = raw_lines(program.preface.source.trim_end())
            .zip(1..)
            .filter(|_| !program.preface.source.is_empty());
        lines
            .map(|(text, line)| {
                (text.replace('\t', "    "), if is_at_fault(line) { "look here" } else { "" })
            })
            .collect()
    }

    pub(super) fn source_line(&self, program: &Program, step: usize) -> usize {
        let step = self.recording.steps.at(step);
        let [called, returned] = program.call(step.node).lines;
        let has_ended =
            matches!(step.kind, StepKind::Solution | StepKind::DeadEnd | StepKind::Exhausted);
        if has_ended && returned > 0 { returned } else { called }
    }

    fn state<'a>(&self, program: &'a Program, step: usize) -> &'a Value {
        let (kind, node) = (self.recording.steps.at(step).kind, self.recording.steps.at(step).node);
        let [begun, ended] = &program.call(node).states;
        let caller = &program.call(self.recording.nodes.at(node).parent.unwrap_or(0)).states[0];
        let preferred = match kind {
            StepKind::DeadEnd | StepKind::Exhausted => [ended, begun],
            StepKind::Undo => [ended, caller],
            _ => [begun, caller],
        };
        preferred[usize::from(preferred[0].is_null())]
    }

    /// The variables after a step. Only a user's own program has any.
    pub fn variables(&self, step: usize) -> Vec<Variable> {
        let of =
            |it| Program::variables(self.state(it, step), self.state(it, step.saturating_sub(1)));
        self.recording.program.as_deref().map(of).unwrap_or_default()
    }

    /// The picture of those, if one of them is a grid or a list.
    pub(super) fn program_scene(&self, step: usize) -> Option<Scene> {
        let program = self.recording.program.as_deref()?;
        program.scene(self.state(program, step), self.state(program, step.saturating_sub(1)))
    }

    /// Whether its pictures show more than the path to a node.
    pub fn has_pictures(&self) -> bool {
        self.recording.program.is_none()
            || (0..=self.last().min(1)).any(|it| self.program_scene(it).is_some())
    }
}
