//! The words and pictures of the model for blocked and part-filled boards.

use crate::queens::completion::{Completion, Line, State};
use crate::queens::puzzle::Square;
use lopper::{Problem, Solution};
use lopper_model::scene::{Scene, Spot};
use lopper_model::{
    At, Board, Cell, Describe, Diagnose, Draw, Obstacle, Overview, Present, Script,
};
use serde_json::Value;

impl<const WORDS: usize> Describe for Completion<WORDS> {
    fn overview(&self) -> Overview {
        let own = "Only safe squares are tried, and each is written (row,column).".into();
        let remarks = [own]
            .into_iter()
            .chain(self.heuristics.remark())
            .chain(self.puzzle.clash().map(|clash| clash.reason))
            .collect();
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
    fn obstacle(&self) -> Option<Obstacle> {
        self.puzzle.clash().or_else(|| {
            let start = self.start();
            let (size, line) = (self.puzzle.size(), self.next_line(&start));
            let (line, first, stride) = match line.filter(|_| self.candidates(&start).is_empty())? {
                Line::Row(row) => (format!("row {}", row + 1), row * size, 1),
                Line::Column(column) => (format!("column {}", column + 1), column, size),
            };
            let why = format!("Every square of {line} is blocked, or attacked by a given queen.");
            Some(Obstacle::at((first..).step_by(stride).take(size), why))
        })
    }
}
