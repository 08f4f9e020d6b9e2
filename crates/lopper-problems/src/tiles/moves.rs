//! A solution, as letters, as the tiles that slide, and as a picture of each board on the way.

use super::puzzle::{BLANK, Direction, Puzzle, slide};
use lopper_model::scene::{MOST_SQUARES, Names, Scene};
use lopper_model::text::{counted, joined};
use lopper_model::{Answer, Board, Cell, Error, Export};
use serde_json::Value;

/// The moves of the blank from the start of a puzzle.
pub(super) struct Moves<'a> {
    pub puzzle: &'a Puzzle,
    pub directions: Vec<Direction>,
}

impl Moves<'_> {
    pub fn letters(&self) -> String {
        self.directions.iter().map(|direction| direction.letter()).collect()
    }

    /// The tile that each move slides, up to any move that leaves the board.
    pub fn tiles(&self) -> Vec<u8> {
        let mut board = self.puzzle.start.clone();
        self.directions.iter().map_while(|&it| slide(&mut board, it, self.puzzle.grid)).collect()
    }

    /// The boards side by side, each with its number and with the tile that has just slid in bold.
    fn storyboard(&self) -> Scene {
        let (grid, length) = (self.puzzle.grid, self.directions.len());
        let (high, wide) = (grid.rows + 1, grid.columns + 1);
        let stride = length.div_ceil(MOST_SQUARES / (high * wide)).max(1);
        let mut board = self.puzzle.start.clone();
        let mut frames = vec![(0, board.clone(), BLANK)];
        for (&direction, step) in self.directions.iter().zip(1usize..) {
            let tile = slide(&mut board, direction, grid).unwrap_or(BLANK);
            if step.is_multiple_of(stride) || step == length {
                frames.push((step, board.clone(), tile));
            }
        }
        let across = (2 * frames.len() * high / wide).isqrt().max(4).min(frames.len());
        let (rows, columns) = (frames.len().div_ceil(across) * high - 1, across * wide - 1);
        let mut sheet = Board { cells: vec![Cell::Blocked; rows * columns], columns, boxes: None };
        let mut numbers = Vec::new();
        for (index, (step, tiles, moved)) in frames.into_iter().enumerate() {
            let corner = index / across * high * columns + index % across * wide;
            numbers.push((corner, step.to_string()));
            for (square, tile) in tiles.into_iter().enumerate() {
                let place = corner + square / grid.columns * columns + square % grid.columns;
                sheet.cells[place] = cell(tile, tile == moved);
            }
        }
        let caption = match (length, stride) {
            (0, _) => "It is already solved.".into(),
            (_, 1) => format!("The blank moves {}.", self.letters()),
            _ => format!("{}, with a board after every {stride}.", counted(length, "move")),
        };
        Scene { caption, names: Names::Corners(numbers), ..Scene::squares(sheet) }
    }
}

/// A tile as it is drawn.
pub(super) fn cell(tile: u8, is_bold: bool) -> Cell {
    match tile {
        BLANK => Cell::Empty,
        _ if is_bold => Cell::Chosen(tile.to_string()),
        _ => Cell::Given(tile.to_string()),
    }
}

impl Answer for Moves<'_> {
    fn json(&self) -> Value {
        self.letters().into()
    }

    fn lines(&self) -> Vec<String> {
        if self.directions.is_empty() {
            return vec!["already solved".into()];
        }
        let tiles = joined(self.tiles(), ", ");
        vec![format!("blank moves {} (tiles {tiles})", self.letters())]
    }

    fn export(&self, _: &str) -> Result<Export, Error> {
        Ok(Export::picture(self.storyboard(), self.puzzle.name()))
    }
}
