//! Draws the strip of boards. The textbook draws one for each choice that is made in the first row or
//! straight after a refusal, one for each node where no choice fits, and one for each answer.
//! On a small graph, every choice has one.

use crate::position::Position;
use crate::{Recording, Step, StepKind};
use lopper_model::scene::{Ground, Scene};
use lopper_model::{Board, Cell, Watch};

/// The room of a strip, in boards and in their squares.
const MOST_BOARDS: usize = 5000;
const MOST_SQUARES: usize = 2_000_000;

/// A larger graph could not be read in a strip.
const MOST_VERTICES: usize = 24;

struct Strip<'a> {
    recording: &'a Recording,
    position: Position<'a>,
    boards: Vec<(Board, String)>,
    is_on_a_graph: bool,
    graphs: Vec<Scene>,
    left_out: usize,
    squares: usize,
    last_drawn: Option<usize>,
}

/// The boards with their captions, any graphs for them, and the number that there was no room for.
pub(crate) fn strip(
    recording: &Recording,
    model: &dyn Watch,
) -> (Vec<(Board, String)>, Vec<Scene>, usize) {
    let mut position = Position::new(recording, model);
    let is_on_a_graph = position.at(0).scene().is_some_and(|scene| match scene.ground {
        Ground::Graph { colours, .. } => colours.len() <= MOST_VERTICES,
        _ => false,
    });
    let mut strip = Strip {
        recording,
        position,
        boards: Vec::new(),
        is_on_a_graph,
        graphs: Vec::new(),
        left_out: 0,
        squares: 0,
        last_drawn: None,
    };
    // The children that were refused since the last one that was chosen.
    let mut refused = Vec::new();
    for Step { kind, node, e_node } in recording.steps.iter() {
        match kind {
            StepKind::Prune if !recording.nodes.packed[node].passed => {
                refused.push(node);
                continue;
            }
            StepKind::Place | StepKind::Prune
                if is_on_a_graph || e_node == Some(0) || !refused.is_empty() =>
            {
                let remark = if kind == StepKind::Prune { ": a node that is killed" } else { "" };
                strip.add(node, &[], e_node.map(|parent| (parent, &refused[..])), remark);
            }
            StepKind::Solution => strip.add_solution(node),
            StepKind::DeadEnd => strip.add(node, &refused, None, ": a dead end"),
            _ => {}
        }
        refused.clear();
    }
    (strip.boards, strip.graphs, strip.left_out)
}

impl Strip<'_> {
    fn caption(&self, node: usize, remark: &str) -> String {
        let nodes = &self.recording.nodes;
        nodes.answer(node).map_or_else(|| nodes.tuple(node), String::from) + remark
    }

    fn add_solution(&mut self, node: usize) {
        let caption = self.caption(node, ": a solution");
        match self.boards.last_mut().filter(|_| self.last_drawn == Some(node)) {
            Some(drawn) => drawn.1 = caption,
            None => self.add(node, &[], None, ": a solution"),
        }
    }

    /// Draws a node with its `refused` children. `before` is its parent, with the siblings that were
    /// refused just before it.
    fn add(
        &mut self,
        node: usize,
        refused: &[usize],
        before: Option<(usize, &[usize])>,
        remark: &str,
    ) {
        if self.boards.len() >= MOST_BOARDS || self.squares >= MOST_SQUARES {
            self.left_out += 1;
            return;
        }
        let crosses = before.map_or(Vec::new(), |(parent, them)| self.picture(parent, them).cells);
        let mut board = self.picture(node, refused);
        for (cell, before) in board.cells.iter_mut().zip(crosses) {
            if before == Cell::Refused && matches!(cell, Cell::Empty | Cell::Blocked) {
                *cell = Cell::Refused;
            }
        }
        if self.is_on_a_graph {
            self.graphs.extend(self.position.at(node).scene());
        }
        self.squares += board.cells.len();
        self.boards.push((board, self.caption(node, remark)));
        self.last_drawn = Some(node);
    }

    fn picture(&mut self, node: usize, refused: &[usize]) -> Board {
        let nodes = &self.recording.nodes;
        let ranks: Vec<usize> = refused.iter().map(|&child| nodes.rank(child)).collect();
        self.position.at(node).picture(&ranks).unwrap_or_else(|| nodes.board(node, refused))
    }
}
