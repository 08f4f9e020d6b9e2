//! The model for blocked and part-filled boards: it fills whichever row or column has the fewest
//! safe squares, so forced queens go down first and a dead end shows at once.

use super::puzzle::Square;
use super::{Puzzle, scatter};
use crate::queens::Heuristic;
use lopper::{Problem, Solution};
use lopper_model::scene::{Scene, Spot};
use lopper_model::{
    At, Board, Cell, Describe, Diagnose, Draw, Heuristics, Model, Overview, Present, ReadAnswer,
    Script,
};
use serde_json::Value;
use std::convert::Infallible;

/// Queens on a board of up to 64 × `WORDS` rows.
#[derive(Clone, Debug)]
pub struct Completion<const WORDS: usize> {
    puzzle: Puzzle,
    /// For each row, the columns that are neither blocked nor attacked by a given queen.
    allowed: Vec<[u64; WORDS]>,
    heuristics: Heuristics,
    /// A solution, if a local search has found one. Its squares are tried first.
    guide: Option<Vec<u32>>,
}

/// Bit sets. Those of the diagonals have a spare word, so that any window of them can be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State<const WORDS: usize> {
    open_rows: [u64; WORDS],
    open_columns: [u64; WORDS],
    /// By row + column.
    sums: [[u64; WORDS]; 3],
    /// By column − row + n − 1.
    differences: [[u64; WORDS]; 3],
}

#[derive(Clone, Copy)]
enum Line {
    Row(usize),
    Column(usize),
}

#[inline(always)]
fn members(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(place, &word)| {
        super::masks::Bits(word).map(move |bit| 64 * place + bit.trailing_zeros() as usize)
    })
}

#[inline(always)]
fn flip(words: &mut [u64], bit: usize) {
    words[bit / 64] ^= 1 << (bit % 64);
}

/// The 64 bits from this one up.
#[inline(always)]
fn window(words: &[u64], first: usize) -> u64 {
    ((u128::from(words[first / 64 + 1]) << 64 | u128::from(words[first / 64])) >> (first % 64))
        as u64
}

impl<const WORDS: usize> Completion<WORDS> {
    /// The board must fit. The seed varies the guide, and `stop` ends the search for one.
    pub fn new(puzzle: Puzzle, heuristics: Heuristics, seed: u64, stop: &dyn Fn() -> bool) -> Self {
        let (n, usable) = (puzzle.size(), puzzle.usable());
        let mut allowed = vec![[0; WORDS]; n];
        (0..n * n)
            .filter(|&place| usable[place])
            .for_each(|place| flip(&mut allowed[place / n], place % n));
        let guide = heuristics
            .has(Heuristic::Guide)
            .then(|| scatter::complete(&puzzle, &usable, seed, stop));
        Self { puzzle, allowed, heuristics, guide: guide.flatten() }
    }

    #[inline(always)]
    fn words(&self) -> usize {
        if WORDS == 1 { 1 } else { self.allowed.len().div_ceil(64) }
    }

    /// One word of a row's safe columns.
    #[inline(always)]
    fn safe(&self, state: &State<WORDS>, row: usize, word: usize) -> u64 {
        let sums = window(state.sums.as_flattened(), 64 * word + row);
        let differences =
            window(state.differences.as_flattened(), 64 * word + self.allowed.len() - 1 - row);
        self.allowed[row][word] & state.open_columns[word] & !(sums | differences)
    }

    /// `None` if every row has its queen.
    #[inline(always)]
    fn next_line(&self, state: &State<WORDS>) -> Option<Line> {
        // For each word of columns, those with more than 0, 1, 2 and 3 safe squares.
        let (mut more_than, mut best) = ([[0; 4]; WORDS], None);
        for row in members(&state.open_rows) {
            let mut count = 0;
            for (word, more_than) in more_than[..self.words()].iter_mut().enumerate() {
                let safe = self.safe(state, row, word);
                (1..4).rev().for_each(|k| more_than[k] |= more_than[k - 1] & safe);
                more_than[0] |= safe;
                count += safe.count_ones();
            }
            if count == 0 || !self.heuristics.has(Heuristic::Fewest) {
                return Some(Line::Row(row));
            } else if best.is_none_or(|(fewest, _)| count < fewest) {
                best = Some((count, row));
            }
        }
        let (fewest, row) = best?;
        let column_with = |k: usize| {
            let few: [u64; WORDS] =
                std::array::from_fn(|word| state.open_columns[word] & !more_than[word][k]);
            members(&few).next()
        };
        let tighter =
            if self.heuristics.has(Heuristic::Columns) { fewest.min(4) as usize } else { 0 };
        Some((0..tighter).find_map(column_with).map_or(Line::Row(row), Line::Column))
    }

    fn toggle(&self, state: &mut State<WORDS>, (row, column): Square) {
        flip(&mut state.open_rows, row);
        flip(&mut state.open_columns, column);
        flip(state.sums.as_flattened_mut(), row + column);
        flip(state.differences.as_flattened_mut(), column + self.allowed.len() - 1 - row);
    }
}

impl<const WORDS: usize> Problem for Completion<WORDS> {
    type State = State<WORDS>;
    type Choice = Square;
    type Candidates = Vec<Square>;
    type Refusal = Infallible;
    type Undo = ();

    fn start(&self) -> State<WORDS> {
        let (mut all, none) = ([0; WORDS], [[0; WORDS]; 3]);
        (0..self.allowed.len()).for_each(|line| flip(&mut all, line));
        State { open_rows: all, open_columns: all, sums: none, differences: none }
    }

    fn candidates(&self, state: &State<WORDS>) -> Vec<Square> {
        let mut squares: Vec<Square> = match self.next_line(state) {
            None => Vec::new(),
            Some(Line::Row(row)) => {
                let safe: [u64; WORDS] = std::array::from_fn(|word| {
                    if word < self.words() { self.safe(state, row, word) } else { 0 }
                });
                members(&safe).map(|column| (row, column)).collect()
            }
            Some(Line::Column(column)) => {
                let is_safe =
                    |&row: &usize| self.safe(state, row, column / 64) >> (column % 64) & 1 == 1;
                members(&state.open_rows).filter(is_safe).map(|row| (row, column)).collect()
            }
        };
        if let Some(guide) = &self.guide {
            squares.sort_by_key(|&(row, column)| guide[row] as usize != column);
        }
        squares
    }

    fn test(&self, _: &State<WORDS>, _: Square) -> Result<(), Infallible> {
        Ok(())
    }

    fn choose(&self, state: &mut State<WORDS>, square: Square) {
        self.toggle(state, square);
    }

    fn undo(&self, state: &mut State<WORDS>, square: Square, (): ()) {
        self.toggle(state, square);
    }

    fn is_solution(&self, state: &State<WORDS>) -> bool {
        state.open_rows == [0; WORDS]
    }
}

impl<const WORDS: usize> Model for Completion<WORDS> {}

impl<const WORDS: usize> Describe for Completion<WORDS> {
    fn overview(&self) -> Overview {
        let own = "Only safe squares are tried, and each is written (row,column).".into();
        let remarks =
            [own].into_iter().chain(self.heuristics.remark()).chain(self.puzzle.clash()).collect();
        Overview {
            title: self.puzzle.title(),
            remarks,
            script: Script {
                name: "place",
                level: "k",
                done: "every row has a queen",
                each: "square s of the tightest line",
                refused: "s is attacked",
                choose: "put a queen on s",
                undo: "take the queen off s",
            },
            ..Overview::default()
        }
    }

    fn variable(&self, at: At<State<WORDS>>) -> String {
        match self.next_line(at.state) {
            Some(Line::Column(column)) => format!("c{}", column + at.base),
            Some(Line::Row(row)) => format!("r{}", row + at.base),
            None => String::new(),
        }
    }

    fn value(&self, at: At<State<WORDS>>, (row, column): Square) -> String {
        format!("({},{})", row + at.base, column + at.base)
    }

    fn attempt(&self, at: At<State<WORDS>>, (row, column): Square) -> String {
        format!("row {}, column {}", row + at.base, column + at.base)
    }
}

impl<const WORDS: usize> Draw for Completion<WORDS> {
    fn scene(&self, _: At<State<WORDS>>, queens: &[Square]) -> Option<Scene> {
        Some(self.puzzle.scene(queens.iter().copied()))
    }

    fn spot(&self, _: At<State<WORDS>>, square: Square) -> Option<Spot> {
        Some(Spot { place: self.puzzle.place(square), mark: Cell::Queen })
    }
}

impl<const WORDS: usize> Present for Completion<WORDS> {
    /// The column of each row, whatever order the squares were chosen in.
    fn answer(&self, _: At<State<WORDS>>, squares: &[&str]) -> Option<String> {
        fn parted(square: &str) -> Option<(usize, &str)> {
            let (row, column) = square.trim_matches(['(', ')']).split_once(',')?;
            Some((row.parse().ok()?, column))
        }
        let mut squares: Vec<_> = squares.iter().filter_map(|square| parted(square)).collect();
        squares.sort_unstable();
        Some(format!("({})", lopper_model::text::joined(squares.iter().map(|it| it.1), ", ")))
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        let mut queens = solution.choices.clone();
        queens.sort_unstable();
        queens.iter().map(|(_, column)| column + 1).collect()
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        self.puzzle.drawing(solution.choices.iter().copied())
    }
}

impl<const WORDS: usize> Diagnose for Completion<WORDS> {
    fn obstacle(&self) -> Option<String> {
        self.puzzle.clash().or_else(|| {
            let start = self.start();
            let line =
                match self.next_line(&start).filter(|_| self.candidates(&start).is_empty())? {
                    Line::Row(row) => format!("row {}", row + 1),
                    Line::Column(column) => format!("column {}", column + 1),
                };
            Some(format!("Every square of {line} is blocked, or attacked by a given queen."))
        })
    }
}

impl<const WORDS: usize> ReadAnswer for Completion<WORDS> {
    fn coordinates(&self, at: At<State<WORDS>>, (row, column): Square) -> Vec<String> {
        [row, column].map(|line| (line + at.base).to_string()).into()
    }
}
