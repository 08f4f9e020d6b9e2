//! Lower bounds on the moves that a board still needs: the h of A*.

use super::puzzle::{BLANK, Puzzle, manhattan, squares_of};

/// A row or a column.
#[derive(Clone, Debug)]
struct Line {
    squares: Vec<u8>,
    /// For each tile that belongs in this line, a bit for its place there. For any other, 0.
    places: Box<[u64; 256]>,
}

/// An estimate that never exceeds the true number of moves, and is 0 only at the goal.
#[derive(Clone, Debug)]
pub(super) struct Distance {
    /// By square and then by tile: what the tile adds when it stands there.
    costs: Vec<[u8; 256]>,
    /// The rows and then the columns, or nothing if linear conflicts are not counted.
    lines: Vec<Line>,
    /// For each square, its row and its column among those lines.
    lines_of: Vec<[u8; 2]>,
    /// The same for each tile's square in the goal.
    homes: Vec<[u8; 2]>,
}

/// Adds a tile's place to the least endings of the rising subsequences so far, as patience sorting
/// does. The number of bits is then the length of the longest. A place of 0 changes nothing.
#[inline]
fn with_place(endings: u64, place: u64) -> u64 {
    let higher = endings & place.wrapping_neg();
    endings ^ (higher & higher.wrapping_neg()) | place
}

impl Line {
    /// The fewest tiles that must step out of it, so that the rest of its own are in order.
    fn conflicts(&self, board: &[u8]) -> u32 {
        let places =
            self.squares.iter().map(|&at| self.places[usize::from(board[usize::from(at)])]);
        let own = places.clone().filter(|&place| place != 0).count() as u32;
        own - places.fold(0, with_place).count_ones()
    }

    /// Whether one of its own tiles, standing on `square`, adds a conflict to those of the others.
    #[inline]
    fn is_in_conflict(&self, board: &[u8], tile: u8, square: u8) -> bool {
        let (mut with, mut without) = (0, 0);
        for &at in &self.squares {
            let is_own = at == square;
            let place =
                self.places[usize::from(if is_own { tile } else { board[usize::from(at)] })];
            with = with_place(with, place);
            without = with_place(without, if is_own { 0 } else { place });
        }
        with.count_ones() == without.count_ones()
    }
}

impl Distance {
    /// Each misplaced tile counts 1 or, with `by_manhattan`, the rows and columns to its square.
    /// `conflicts` adds 2 for each tile that must leave its row or column to let another pass: the
    /// linear conflicts of Hansson, Mayer and Yung (1992).
    pub fn new(puzzle: &Puzzle, by_manhattan: bool, conflicts: bool) -> Self {
        let (grid, homes) = (puzzle.grid, squares_of(&puzzle.goal));
        let costs_on = |square| {
            let mut costs = [0; 256];
            for (cost, &home) in costs.iter_mut().zip(&homes).skip(1) {
                let moves = manhattan(grid, square, home) as u8;
                *cost = if by_manhattan { moves } else { moves.min(1) };
            }
            costs
        };
        let through = |square: usize| {
            [square / grid.columns, grid.rows + square % grid.columns].map(|it| it as u8)
        };
        let lines_of = Vec::from_iter((0..grid.squares()).map(through));
        let line = |index: usize| {
            let is_on_it = |&square: &u8| lines_of[usize::from(square)].contains(&(index as u8));
            let squares = Vec::from_iter((0..grid.squares() as u8).filter(is_on_it));
            let mut places = Box::new([0; 256]);
            for (&square, place) in squares.iter().zip(0..u64::BITS) {
                places[usize::from(puzzle.goal[usize::from(square)])] = 1 << place;
            }
            places[usize::from(BLANK)] = 0;
            Line { squares, places }
        };
        Self {
            costs: (0..grid.squares()).map(costs_on).collect(),
            lines: (0..grid.rows + grid.columns).filter(|_| conflicts).map(line).collect(),
            homes: homes.into_iter().map(through).collect(),
            lines_of,
        }
    }

    /// The estimate for a board.
    pub fn of(&self, board: &[u8]) -> u16 {
        let cost = |(costs, &tile): (&[u8; 256], &u8)| u16::from(costs[usize::from(tile)]);
        let conflicts: u32 = self.lines.iter().map(|line| line.conflicts(board)).sum();
        self.costs.iter().zip(board).map(cost).sum::<u16>() + 2 * conflicts as u16
    }

    /// How the estimate changes when the tile on `from` slides to the blank on `to`. `axis` is 0 if
    /// it changes its row, and 1 if it changes its column.
    #[inline]
    pub fn change(&self, board: &[u8], from: u8, to: u8, axis: usize) -> i16 {
        let tile = board[usize::from(from)];
        let cost = |square: u8| i16::from(self.costs[usize::from(square)][usize::from(tile)]);
        let (change, home) = (cost(to) - cost(from), self.homes[usize::from(tile)][axis]);
        let Some(line) = self.lines.get(usize::from(home)) else { return change };
        // Only the tile's own line can gain or lose a conflict.
        let conflict = |square: u8| {
            let is_home = self.lines_of[usize::from(square)][axis] == home;
            i16::from(is_home && line.is_in_conflict(board, tile, square))
        };
        change + 2 * (conflict(to) - conflict(from))
    }
}
