//! Moves a cursor to any node of a recording.

use crate::Recording;
use lopper_model::{Cursor, Watch};

pub(crate) struct Position<'a> {
    recording: &'a Recording,
    cursor: Box<dyn Cursor<'a> + 'a>,
    /// The nodes that the cursor has passed through, below the root.
    path: Vec<usize>,
}

impl<'a> Position<'a> {
    /// `model` is the one that was recorded.
    pub fn new(recording: &'a Recording, model: &'a dyn Watch) -> Self {
        Self { recording, cursor: model.root(recording.header.base), path: Vec::new() }
    }

    /// Goes up to an ancestor of the node, and then down to it.
    pub fn at(&mut self, node: usize) -> &mut dyn Cursor<'a> {
        let nodes = &self.recording.nodes;
        let depth = |node: usize| nodes.packed[node].depth as usize;
        let is_off_the_path = |&on: &usize| on > 0 && self.path.get(depth(on) - 1) != Some(&on);
        let way_down: Vec<usize> = nodes.upwards(node).take_while(is_off_the_path).collect();
        for _ in self.path.drain(depth(node) - way_down.len()..) {
            self.cursor.undo();
        }
        for &next in way_down.iter().rev() {
            match nodes.ceiling(next) {
                Some(ceiling) => self.cursor.choose_within(nodes.rank(next), ceiling),
                None => self.cursor.choose(nodes.rank(next)),
            }
            self.path.push(next);
        }
        &mut *self.cursor
    }
}
