//! Collects the strip of boards. The textbook draws one for each choice made in the first row or
//! straight after a refusal, for each node with no choice that fits, and for each answer.

use super::Recorder;

use crate::{Board, Explain, Fate};

/// The room of a strip, in boards and in their squares.
const MOST_BOARDS: usize = 5000;
const MOST_SQUARES: usize = 2_000_000;

pub(super) struct Strip<C> {
    pub boards: Vec<(Board, String)>,
    pub left_out: usize,
    /// The candidates refused since the last one that was chosen.
    pub refused: Vec<C>,
    squares: usize,
    /// A picture of the parent of the node just chosen, with what was refused before it.
    crosses: Option<Board>,
    last_drawn: Option<usize>,
}

impl<C> Default for Strip<C> {
    fn default() -> Self {
        Self {
            boards: Vec::new(),
            left_out: 0,
            refused: Vec::new(),
            squares: 0,
            crosses: None,
            last_drawn: None,
        }
    }
}

impl<C> Strip<C> {
    pub fn awaits_a_board(&self) -> bool {
        self.crosses.is_some()
    }

    fn is_full(&self) -> bool {
        self.boards.len() >= MOST_BOARDS || self.squares >= MOST_SQUARES
    }
}

impl<P: Explain> Recorder<'_, P> {
    /// Hears that a candidate of `parent` passed, before it is chosen.
    pub(super) fn note_choice(&mut self, state: &P::State, parent: usize) {
        let refused = std::mem::take(&mut self.strip.refused);
        if !self.options.boards || (parent > 0 && refused.is_empty()) {
            return;
        }
        if self.strip.is_full() {
            self.strip.left_out += 1;
        } else {
            self.strip.crosses = Some(self.picture(state, parent, &refused));
        }
    }

    pub(super) fn draw(&mut self, state: &P::State, node: usize, remark: &str) {
        if !self.options.boards {
            return;
        }
        let separator = if remark.is_empty() { "" } else { ": " };
        let tuple = self.nodes.answer(node).map_or_else(|| self.nodes.tuple(node), String::from);
        let caption = format!("{tuple}{separator}{remark}");
        if self.strip.last_drawn == Some(node) && self.nodes.packed[node].fate == Fate::Answer {
            self.strip.boards.last_mut().expect("the board just drawn").1 = caption;
        } else if self.strip.is_full() {
            self.strip.left_out += 1;
        } else {
            let mut board = self.picture(state, node, &self.strip.refused);
            self.strip.crosses.take().inspect(|parent| board.copy_crosses(parent));
            self.strip.squares += board.cells.len();
            self.strip.boards.push((board, caption));
            self.strip.last_drawn = Some(node);
        }
    }

    fn picture(&self, state: &P::State, node: usize, refused: &[P::Choice]) -> Board {
        let at = self.at(state, node);
        self.problem.picture(at, refused).unwrap_or_else(|| {
            let refused = refused.iter().map(|&choice| self.problem.value(at, choice));
            Board::of_tuple(&self.nodes, node, refused)
        })
    }
}
