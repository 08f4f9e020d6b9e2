//! Finds an unsatisfiable core: a few slots that cannot all be filled.

use super::domains::Failure;
use super::{ByLetter, RESTART_INTERVAL};
use crate::crossword::Heuristic;
use lopper_model::Request;
use lopper_model::unsat_core::shrink;

impl ByLetter {
    /// The slots, sorted so that those least involved in failures come first.
    pub(super) fn slots_by_weight(&self) -> Vec<usize> {
        let (puzzle, mut slots) = (&self.index.puzzle, self.index.slots.clone());
        let weight = |slot: usize| {
            puzzle.slots[slot].squares.iter().map(|&it| self.weights[it] - 1.0).sum::<f32>()
        };
        let distance = |slot: usize| {
            let Some(Failure::NoWord(failed) | Failure::SameWord([failed, _])) = self.root().1
            else {
                return 0;
            };
            let [own, other] =
                [slot, failed].map(|it| puzzle.runs[it].squares[puzzle.runs[it].squares.len() / 2]);
            let columns = puzzle.grid.columns;
            (own / columns).abs_diff(other / columns) + (own % columns).abs_diff(other % columns)
        };
        slots.sort_by(|&a, &b| weight(a).total_cmp(&weight(b)).then(distance(b).cmp(&distance(a))));
        slots
    }

    /// The slots of an unsatisfiable core. The grid must have no fill.
    pub(super) fn core_slots(&self, request: &Request) -> Vec<usize> {
        let heuristics = Heuristic::ALL.but(Heuristic::Likeliest);
        let part = |slots: &[usize]| Self {
            weights: self.weights.clone(),
            ..Self::on(self.index.only(slots.into()), heuristics)
        };
        shrink(self.slots_by_weight(), part, RESTART_INTERVAL, request)
    }
}
