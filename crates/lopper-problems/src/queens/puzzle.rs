//! A board, with any blocked squares and given queens.

use lopper_model::scene::{Ground, MOST_SQUARES, Scene};
use lopper_model::{Board, Cell, Error, Obstacle, within};

pub(super) const LARGEST: usize = 1000;

/// A larger solution is only listed: its board would not fit a terminal.
const LARGEST_DRAWN: usize = 100;

/// The line that two queens share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Row,
    Column,
    /// Row − column is the same.
    Diagonal,
    /// Row + column is the same.
    Antidiagonal,
}

pub(super) type Square = (usize, usize);

impl Attack {
    pub(super) fn between(
        (row, column): Square,
        (other_row, other_column): Square,
    ) -> Option<Self> {
        match () {
            () if row == other_row => Some(Self::Row),
            () if column == other_column => Some(Self::Column),
            () if row + other_column == other_row + column => Some(Self::Diagonal),
            () => (row + column == other_row + other_column).then_some(Self::Antidiagonal),
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Diagonal | Self::Antidiagonal => "diagonal",
        }
    }
}

/// A board to put queens on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    size: usize,
    /// Whether each square is blocked, row by row. The list is empty if no square is.
    blocked: Vec<bool>,
    givens: Vec<Square>,
}

impl Puzzle {
    /// A board with nothing on it.
    ///
    /// # Errors
    /// If it has more than 1,000 rows.
    pub fn empty(size: usize) -> Result<Self, Error> {
        Ok(Self { size: within(size, LARGEST, "rows")?, blocked: Vec::new(), givens: Vec::new() })
    }

    /// The number of rows.
    pub fn size(&self) -> usize {
        self.size
    }

    pub(super) fn is_empty_board(&self) -> bool {
        self.givens.is_empty() && !self.blocked.contains(&true)
    }

    /// An empty board of any size. It is only for checking one placement, and not for a search.
    pub(super) fn unlimited(size: usize) -> Self {
        Self { size, blocked: Vec::new(), givens: Vec::new() }
    }

    pub(super) fn shrunk(&self, size: usize) -> Self {
        Self { size: size.min(self.size), blocked: Vec::new(), givens: Vec::new() }
    }

    pub(super) fn block(&mut self, square: Square) {
        let place = self.place(square);
        self.blocked.resize(self.size * self.size, false);
        self.blocked[place] = true;
    }

    pub(super) fn give(&mut self, square: Square) {
        // With more queens than rows, two of these clash already.
        if self.givens.len() <= self.size && !self.givens.contains(&square) {
            self.givens.push(square);
        }
    }

    pub(super) fn blocked_count(&self) -> usize {
        self.blocked.iter().filter(|&&is_blocked| is_blocked).count()
    }

    pub(super) fn givens(&self) -> &[Square] {
        &self.givens
    }

    /// For each square, whether it is neither blocked nor attacked by a given queen from another
    /// square.
    pub(super) fn usable(&self) -> Vec<bool> {
        let n = self.size;
        let lines =
            |(row, column): Square| [row, n + column, 2 * n + row + column, 5 * n + row - column];
        let (mut on_line, mut own) = (vec![0; 6 * n], vec![0; n * n]);
        for &given in &self.givens {
            own[self.place(given)] = 1;
            lines(given).into_iter().for_each(|line| on_line[line] += 1);
        }
        let is_usable = |place: usize| {
            let square = (place / n, place % n);
            !self.is_blocked(square)
                && lines(square).into_iter().all(|line| on_line[line] == own[place])
        };
        (0..n * n).map(is_usable).collect()
    }

    pub(super) fn is_blocked(&self, (row, column): Square) -> bool {
        self.blocked.get(row * self.size + column) == Some(&true)
    }

    /// A given queen that attacks this square from another.
    pub(super) fn given_attacker(&self, square: Square) -> Option<(Square, Attack)> {
        let mut others = self.givens.iter().filter(|&&given| given != square);
        others.find_map(|&given| Some((given, Attack::between(square, given)?)))
    }

    /// Names two given queens that attack each other.
    pub(super) fn clash(&self) -> Option<Obstacle> {
        self.givens.iter().find_map(|&(row, column)| {
            let ((other_row, other_column), line) = self.given_attacker((row, column))?;
            let [one, other] = [(row, column), (other_row, other_column)]
                .map(|(row, column)| format!("row {}, column {}", row + 1, column + 1));
            let why = format!("The given queens at {one} and {other} share a {}.", line.name());
            Some(Obstacle::at(
                [(row, column), (other_row, other_column)].map(|it| self.place(it)),
                why,
            ))
        })
    }

    pub(super) fn title(&self) -> String {
        format!(
            "{}-Queens{}",
            self.size,
            if self.is_empty_board() { "" } else { " on a given board" }
        )
    }

    pub(super) fn place(&self, (row, column): Square) -> usize {
        row * self.size + column
    }

    /// The board with these queens. Attacked squares are marked until every row has its queen.
    pub(super) fn scene(&self, queens: impl Iterator<Item = Square> + Clone) -> Scene {
        let board = self.picture(queens.clone());
        let is_full = board.cells.iter().filter(|&cell| *cell == Cell::Queen).count() >= self.size;
        let is_attacked = |&place: &usize| {
            let square = (place / self.size, place % self.size);
            let mut all = self.givens.iter().copied().chain(queens.clone());
            !is_full && all.any(|queen| Attack::between(queen, square).is_some())
        };
        let attacked = (0..MOST_SQUARES.min(self.size * self.size)).filter(is_attacked).collect();
        Scene {
            ringed: self.givens.iter().map(|&given| self.place(given)).collect(),
            ..Scene::of(Ground::Squares { board, chequered: true, attacked })
        }
    }

    /// The picture of a solution for a terminal.
    pub(super) fn drawing(&self, queens: impl Iterator<Item = Square>) -> Option<Board> {
        (self.size <= LARGEST_DRAWN).then(|| self.picture(queens))
    }

    /// The board with these queens.
    pub(super) fn picture(&self, queens: impl Iterator<Item = Square>) -> Board {
        let mut board = Board::empty(self.size, self.size);
        for (cell, _) in board.cells.iter_mut().zip(&self.blocked).filter(|(_, blocked)| **blocked)
        {
            *cell = Cell::Blocked;
        }
        for (row, column) in self.givens.iter().copied().chain(queens) {
            board.cells[row * self.size + column] = Cell::Queen;
        }
        board
    }
}
