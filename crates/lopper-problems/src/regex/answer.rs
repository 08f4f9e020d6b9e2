//! A match written out.

use super::Matching;
use super::machine::State;
use super::wording::shown;
use lopper::Solution;
use lopper_model::text::joined;
use lopper_model::{At, Present};
use serde_json::{Value, json};
use std::ops::Range;

impl Matching {
    pub(super) fn bytes(&self, characters: Range<usize>) -> [usize; 2] {
        [characters.start, characters.end]
            .map(|at| self.offsets.get(at).map_or(at, |&byte| byte as usize))
    }

    fn groups<'a>(&self, state: &'a State) -> impl Iterator<Item = Option<Range<usize>>> + use<'a> {
        (0..self.program.names.len()).map(|group| state.group(group))
    }
}

impl Present for Matching {
    fn answer(&self, At { state, .. }: At<State>, _: &[&str]) -> Option<String> {
        let [start, end] = self.bytes(state.so_far());
        Some(format!("[{start}, {end}]"))
    }
    fn json(&self, solution: &Solution<Self>) -> Value {
        self.groups(&solution.state).map(|group| json!(group.map(|it| self.bytes(it)))).collect()
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        let line = |(number, (group, name)): (usize, (Option<Range<usize>>, &Option<String>))| {
            let name = name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
            let label =
                if number == 0 { "Match".into() } else { format!("  group {number}{name}") };
            let Some(group) = group else { return format!("{label} took no part") };
            let [start, end] = self.bytes(group.clone());
            format!("{label} at [{start}, {end}]: \"{}\"", shown(&self.text[group], usize::MAX))
        };
        Some(joined(
            self.groups(&solution.state).zip(&self.program.names).enumerate().map(line),
            "\n",
        ))
    }
}
