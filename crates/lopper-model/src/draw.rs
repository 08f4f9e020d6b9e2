//! The pictures of a search, as plain data.

use crate::scene::{Scene, Spot};
use crate::{At, Board};
use lopper::Problem;

/// Says what the nodes of a search look like. By default a node is drawn as its tuple.
pub trait Draw: Problem {
    /// A short line to write under a node.
    fn note(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// The rows of a small matrix to draw under a node.
    fn matrix(&self, _state: &Self::State) -> Vec<Vec<String>> {
        Vec::new()
    }

    /// A picture of the instance, to stand above a tree. `root` is the root.
    fn instance_scene(&self, root: At<Self::State>) -> Option<Scene> {
        Some(Scene { caption: String::new(), ..self.scene(root, &[])? })
    }

    /// A picture of a node, with the candidates just refused there. Without one, its tuple is drawn.
    fn picture(&self, _at: At<Self::State>, _refused: &[Self::Choice]) -> Option<Board> {
        None
    }

    /// A node as the player draws it. `choices` lead to it from the root.
    fn scene(&self, at: At<Self::State>, _choices: &[Self::Choice]) -> Option<Scene> {
        self.picture(at, &[]).map(Scene::squares)
    }

    /// Where in that scene a candidate would go.
    fn spot(&self, _at: At<Self::State>, _choice: Self::Choice) -> Option<Spot> {
        None
    }

    /// The place in that scene that a refused candidate conflicts with.
    fn conflict(
        &self,
        _at: At<Self::State>,
        _choice: Self::Choice,
        _refusal: &Self::Refusal,
    ) -> Option<usize> {
        None
    }
}
