//! How a search for a word is worded and drawn.

use super::WordSearch;
use super::model::Refusal;
use super::path::Path;
use lopper::Solution;
use lopper_model::scene::{Scene, Spot};
use lopper_model::text::{joined, quoted};
use lopper_model::{
    At, Board, Cell, Describe, Diagnose, Draw, Obstacle, Overview, Present, Script,
};
use serde_json::Value;

impl Describe for WordSearch {
    fn overview(&self) -> Overview {
        let own = "xk is the (row,column) of letter k. Steps are tried up, down, left, then right.";
        let backwards = self.backwards.then(|| "The word is spelt backwards.".into());
        let remarks =
            [own.into()].into_iter().chain(backwards).chain(self.heuristics.remark()).collect();
        let word = String::from_iter(self.in_order(&self.word));
        Overview {
            title: format!("Word search for {}", quoted(&word)),
            remarks,
            script: Script {
                name: "spell",
                level: "k",
                done: "the word is spelt",
                each: "square s next to the last",
                refused: "s is used, or is not letter k",
                choose: "step on to s",
                undo: "step back from s",
            },
            routines: ["Find", "Match"],
            ..Overview::default()
        }
    }

    fn value(&self, at: At<Path>, square: usize) -> String {
        self.grid.name(square, at.base)
    }

    fn attempt(&self, at: At<Path>, square: usize) -> String {
        format!("{} for the {}", self.grid.name(square, at.base), self.word[at.depth])
    }

    fn refusal(&self, _: At<Path>, square: usize, refusal: &Refusal) -> String {
        match refusal {
            Refusal::OtherLetter => format!("it holds {}", self.letters[square]),
            Refusal::Used => "it is on the path already".into(),
            Refusal::NotViable => "the rest cannot be spelt from there".into(),
            Refusal::NoRoom => "the letters still needed cannot all be reached from there".into(),
        }
    }
}

impl Draw for WordSearch {
    fn instance_scene(&self, root: At<Path>) -> Option<Scene> {
        let caption = format!("Find {}.", String::from_iter(self.in_order(&self.word)));
        Some(Scene { caption, ..self.scene(root, &[])? })
    }

    fn picture(&self, at: At<Path>, refused: &[usize]) -> Option<Board> {
        Some(self.numbered(&at.state.squares, at.base, refused))
    }

    fn scene(&self, at: At<Path>, path: &[usize]) -> Option<Scene> {
        let mut cells: Vec<Cell> =
            self.letters.iter().map(|letter| Cell::Given(letter.to_string())).collect();
        path.iter().for_each(|&square| cells[square] = Cell::Chosen(self.letters[square].into()));
        let spelt =
            self.word.iter().zip(0..).map(|(&letter, k)| if k < at.depth { letter } else { '_' });
        let board = Board { columns: self.grid.columns, cells, boxes: None };
        Some(Scene {
            path: path.into(),
            caption: joined(self.in_order(&Vec::from_iter(spelt)), " "),
            ..Scene::squares(board)
        })
    }

    fn spot(&self, _: At<Path>, square: usize) -> Option<Spot> {
        Some(Spot::at(square))
    }
}

impl Present for WordSearch {
    fn answer(&self, _: At<Path>, squares: &[&str]) -> Option<String> {
        Some(format!("({})", self.in_order(squares).join(", ")))
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        self.grid.json(self.in_order(&solution.choices).iter())
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        (self.grid.columns <= 100).then(|| self.numbered(&self.in_order(&solution.choices), 1, &[]))
    }
}

impl Diagnose for WordSearch {
    fn obstacle(&self) -> Option<Obstacle> {
        let mut needed = std::collections::BTreeMap::new();
        self.word.iter().for_each(|&letter| *needed.entry(letter).or_insert(0) += 1);
        let (letter, needed) =
            needed.into_iter().find(|&(letter, needed)| self.on_grid(letter).len() < needed)?;
        let (squares, letter) = (self.on_grid(letter), quoted(&letter.to_string()));
        let held = squares.len();
        let why = format!("The word has {needed} of the letter {letter}, and the grid has {held}.");
        Some(Obstacle::at(squares.iter().copied(), why))
    }
}

impl WordSearch {
    fn numbered(&self, path: &[usize], base: usize, refused: &[usize]) -> Board {
        let mut cells: Vec<Cell> =
            self.letters.iter().map(|letter| Cell::Given(letter.to_string())).collect();
        refused.iter().for_each(|&square| cells[square] = Cell::Refused);
        for (&square, step) in path.iter().zip(base..) {
            cells[square] = Cell::Chosen(format!("{step}{}", self.letters[square]));
        }
        Board { columns: self.grid.columns, cells, boxes: None }
    }

    fn in_order<T: Copy>(&self, searched: &[T]) -> Vec<T> {
        if self.backwards { searched.iter().rev().copied().collect() } else { searched.into() }
    }
}
