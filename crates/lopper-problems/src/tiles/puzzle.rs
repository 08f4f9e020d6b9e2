//! A board of sliding tiles with its goal, and whether one can be turned into the other.

use crate::common::grid::Grid;
use lopper_model::text::joined;

/// The number that stands for the blank.
pub(super) const BLANK: u8 = 0;

/// A move of the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// In the textbook's order.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub fn letter(self) -> char {
        ['U', 'R', 'D', 'L'][self as usize]
    }

    pub fn word(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }

    /// The square that it leads to, if that is on the board.
    pub fn from(self, square: usize, grid: Grid) -> Option<usize> {
        grid.step(square, [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize])
    }
}

/// A sliding puzzle. Each board lists its tiles row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Puzzle {
    pub grid: Grid,
    pub start: Vec<u8>,
    pub goal: Vec<u8>,
    /// A limit that the user has put on the length of a solution.
    pub most_moves: Option<u16>,
}

/// The tiles in order, with the blank after them.
pub(super) fn usual_goal(squares: usize) -> Vec<u8> {
    (1..squares as u8).chain([BLANK]).collect()
}

/// The blank, with the tiles in order after it.
pub(super) fn blank_first_goal(squares: usize) -> Vec<u8> {
    (0..squares as u8).collect()
}

/// A board as text, with `between` after each row but the last.
pub(super) fn written(board: &[u8], grid: Grid, between: &str) -> String {
    let tile = |&tile: &u8| if tile == BLANK { "_".into() } else { tile.to_string() };
    joined(board.chunks(grid.columns).map(|row| joined(row.iter().map(tile), " ")), between)
}

/// The square of each tile.
pub(super) fn squares_of(board: &[u8]) -> Vec<usize> {
    let mut squares = vec![0; board.len()];
    board.iter().zip(0..).for_each(|(&tile, square)| squares[usize::from(tile)] = square);
    squares
}

/// Moves the blank, and returns the tile that slides. `None` if the blank would leave the board.
pub(super) fn slide(board: &mut [u8], direction: Direction, grid: Grid) -> Option<u8> {
    let blank = board.iter().position(|&tile| tile == BLANK)?;
    board.swap(blank, direction.from(blank, grid)?);
    Some(board[blank])
}

/// The moves between two squares, were nothing in the way.
pub(super) fn manhattan(grid: Grid, from: usize, to: usize) -> usize {
    let columns = grid.columns;
    (from / columns).abs_diff(to / columns) + (from % columns).abs_diff(to % columns)
}

impl Puzzle {
    /// `15-puzzle`, or `Tiles on a 2x3 board`.
    pub fn name(&self) -> String {
        match self.grid {
            Grid { rows, columns } if rows == columns => format!("{}-puzzle", rows * columns - 1),
            Grid { rows, columns } => format!("Tiles on a {rows}x{columns} board"),
        }
    }

    /// Whether the board is one row or one column, where tiles can never pass each other.
    pub fn is_a_line(&self) -> bool {
        self.grid.rows == 1 || self.grid.columns == 1
    }

    /// The squares of the blank at the start and in the goal.
    pub fn blanks(&self) -> [usize; 2] {
        [&self.start, &self.goal].map(|board| squares_of(board)[usize::from(BLANK)])
    }

    /// The pairs of tiles that stand in the other order than in the goal, reading row by row.
    pub fn inversions(&self) -> usize {
        let homes = squares_of(&self.goal);
        let tiles = self.start.iter().filter(|&&tile| tile != BLANK);
        let order = Vec::from_iter(tiles.map(|&tile| homes[usize::from(tile)]));
        let passed = |(place, home)| order[..place].iter().filter(|&other| other > home).count();
        order.iter().enumerate().map(passed).sum()
    }

    /// The rows between the blank and its square in the goal.
    pub fn blank_rows(&self) -> usize {
        let [own, home] = self.blanks().map(|square| square / self.grid.columns);
        own.abs_diff(home)
    }

    /// A move along a row changes no inversion, and one along a column takes a tile past
    /// `columns - 1` others. Johnson and Story (1879) showed that this parity is the only obstacle.
    pub fn is_solvable(&self) -> bool {
        match self.is_a_line() {
            true => self.inversions() == 0,
            false => {
                (self.inversions() + self.blank_rows() * (self.grid.columns - 1)).is_multiple_of(2)
            }
        }
    }
}
