//! A flattened model that is ready to be searched.

use super::{build, parser};
use crate::csp::Csp;
use crate::plan::Compiled;
use crate::search::{Heuristic, Labelling, for_solving};
use crate::store::LARGEST;
use lopper_model::{Error, Heuristics};
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Flat {
    pub csp: Arc<Csp>,
    compiled: Compiled,
    pub warnings: Vec<String>,
    /// Whether a variable has no bounds.
    pub is_open_ended: bool,
}

/// Whether a text ends with a solve item, as no model in lopper's own language does.
pub(crate) fn is_like(text: &str) -> bool {
    let last = text
        .lines()
        .rfind(|it| !it.trim().is_empty() && !it.trim_start().starts_with('%'))
        .unwrap_or_default();
    ["solve satisfy", "solve minimize ", "solve maximize ", "solve ::"]
        .iter()
        .any(|it| last.replace("  ", " ").contains(it) && last.trim_end().ends_with(';'))
}

impl Flat {
    pub fn read(text: &str) -> Result<Self, Error> {
        let model = parser::parse(text)?;
        let is_open_ended = model.variables.iter().any(|it| it.domain.has(LARGEST));
        let (csp, compiled, warnings) = build::build(&model)?;
        Ok(Self { csp: Arc::new(csp), compiled, warnings, is_open_ended })
    }

    /// The search that the model asks for or, given some heuristics, theirs.
    pub fn search(self, heuristics: Option<Heuristics>) -> Labelling {
        let Self { csp, mut compiled, .. } = self;
        if heuristics.is_some() {
            compiled.phases.clear();
        }
        let is_fixed = !compiled.phases.is_empty() && !compiled.asks_for_restarts;
        let own = if is_fixed { for_solving().but(Heuristic::Restarts) } else { for_solving() };
        Labelling::propagating(
            &csp,
            compiled,
            heuristics.map_or(own, |it| it.with(Heuristic::Bounds)),
        )
    }
}
