//! The words and pictures of the model that uses bit masks.

use crate::queens::masks::{Masks, State};
use lopper::Solution;
use lopper_model::scene::Scene;
use lopper_model::{At, Board, Describe, Diagnose, Draw, Obstacle, Overview, Present};
use serde_json::Value;

impl Describe for Masks {
    fn overview(&self) -> Overview {
        Overview { title: self.puzzle.title(), ..Overview::default() }
    }
}

impl Draw for Masks {
    fn scene(&self, _: At<State>, bits: &[u64]) -> Option<Scene> {
        Some(self.puzzle.scene(columns(bits).enumerate()))
    }
}

impl Present for Masks {
    fn json(&self, solution: &Solution<Self>) -> Value {
        columns(&solution.choices).map(|column| column + 1).collect()
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        self.puzzle.drawing(columns(&solution.choices).enumerate())
    }
}

impl Diagnose for Masks {
    fn obstacle(&self) -> Option<Obstacle> {
        self.puzzle.clash()
    }
}

fn columns(bits: &[u64]) -> impl Iterator<Item = usize> + Clone {
    bits.iter().map(|bit| bit.trailing_zeros() as usize)
}
