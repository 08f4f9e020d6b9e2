//! A filled grid, and how it is printed.

use super::Puzzle;
use super::grid::{Grid, Square};
use lopper_model::text::joined;
use lopper_model::{Board, Cell};
use rustc_hash::FxHashSet;
use serde_json::Value;

/// A filled grid.
pub(super) struct Fill<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) grid: Grid,
}

impl Puzzle {
    pub(super) fn fill(&self, letter: impl Fn(usize) -> Option<char>) -> Fill<'_> {
        let mut grid = self.grid.clone();
        for (place, square) in
            grid.squares.iter_mut().enumerate().filter(|it| *it.1 == Square::Empty)
        {
            *square = letter(place).map_or(Square::Empty, Square::Letter);
        }
        Fill { puzzle: self, grid }
    }
}

impl Fill<'_> {
    pub(super) fn board(&self) -> Board {
        self.puzzle.grid.board(|square| Some(self.grid.squares[square].sign()))
    }

    pub(super) fn json(&self) -> Value {
        self.grid.rows().into()
    }

    /// The board with `#` for each block, so that it can be read back.
    pub(super) fn drawing(&self) -> Board {
        let mut board = self.board();
        board
            .cells
            .iter_mut()
            .filter(|cell| **cell == Cell::Blocked)
            .for_each(|cell| *cell = Cell::Given("#".into()));
        board
    }

    /// The entries by number.
    pub(super) fn caption(&self) -> String {
        const WIDTH: usize = 80;
        let (slots, mut lines) = (self.grid.slots(), Vec::new());
        for (heading, is_down) in [("\nAcross:", false), ("Down:  ", true)] {
            lines.push(String::from(heading));
            for slot in slots.iter().filter(|slot| slot.label.is_down == is_down) {
                let entry = format!(
                    "  {} {}",
                    lopper_model::escape::terminal(&slot.label.number),
                    self.grid.entry(slot)
                );
                match lines.last_mut().filter(|line| line.len() + entry.len() <= WIDTH) {
                    Some(line) => *line += &entry,
                    None => lines.push(format!("       {entry}")),
                }
            }
        }
        let scores =
            |(mean, least)| format!("Scores: {mean:.1} on average, and {least} at the least.");
        lines.extend(self.scores().map(scores));
        joined(lines, "\n")
    }

    /// The mean and the least score of the words that came from the list, if its scores differ.
    fn scores(&self) -> Option<(f32, f32)> {
        let Puzzle { runs, list, .. } = self.puzzle;
        list.range_of_scores()?;
        let used: FxHashSet<Vec<u8>> =
            runs.iter().map(|it| list.alphabet.word(self.grid.word(it).chars())).collect();
        let all = list
            .words
            .iter()
            .flat_map(|words| (0..words.len()).map(move |at| (words.get(at), words.scores[at])));
        let scores: Vec<f32> =
            all.filter(|it| used.contains(it.0)).map(|it| it.1).take(used.len()).collect();
        let least = scores.iter().copied().reduce(f32::min)?;
        Some((scores.iter().map(|score| score / scores.len() as f32).sum(), least))
    }
}
