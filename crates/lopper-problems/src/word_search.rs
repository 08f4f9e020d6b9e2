//! Word search: a path that spells a word, by steps up, down, left and right, on no square twice.

use crate::grid::{Grid, SIDES, read_path};
use crate::{Model, within};
use lopper::{Problem, Solution};
use lopper_view::scene::{Scene, Spot};
use lopper_view::text::{Line, counted, is_separator, joined, lines, quoted};
use lopper_view::{At, Board, Cell, Entry, Error, Explain, Script};
use serde_json::Value;

/// A word to find in a grid of letters.
#[derive(Clone, Debug)]
pub struct WordSearch {
    grid: Grid,
    letters: Vec<char>,
    /// In the order that it is searched for.
    word: Vec<char>,
    backwards: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Refusal {
    OtherLetter,
    Used,
}

/// One capital for each letter, so that ß stays one square.
fn capitals(text: &str) -> Vec<char> {
    let capital = |letter: char| {
        if letter.to_uppercase().len() == 1 {
            letter.to_uppercase().next().unwrap_or(letter)
        } else {
            letter
        }
    };
    text.chars().filter(|&letter| !is_separator(letter)).map(capital).collect()
}

/// A comment, or words where a row would have single letters or one run of them.
fn is_title(line: &Line) -> bool {
    line.text.starts_with("# ") && line.has_word()
        || line.fields().count() > 1 && line.fields().any(|field| field.chars().count() > 1)
}

impl WordSearch {
    /// Reads a row of letters to a line, spaced or not. Case is ignored.
    ///
    /// # Errors
    /// If the rows differ in length, or the grid or the word is empty.
    pub fn read(text: &str, word: &str) -> Result<Self, Error> {
        let rows: Vec<(Line, Vec<char>)> =
            lines(text).skip_while(is_title).map(|line| (line, capitals(line.text))).collect();
        let (first, columns) = rows
            .first()
            .map(|(line, row)| (line.number, row.len()))
            .ok_or_else(|| Error::Input("there is no grid of letters in it".into()))?;
        for (line, row) in &rows {
            if row.len() != columns {
                return Err(line.fault(format!(
                    "this row has {}, but line {first} has {columns}",
                    counted(row.len(), "letter")
                )));
            } else if row
                .iter()
                .any(|&letter| letter.is_control() || letter == char::REPLACEMENT_CHARACTER)
            {
                return Err(
                    line.fault("this row has a character that is not text; save the file as UTF-8")
                );
            }
        }
        let grid = Grid { rows: rows.len(), columns };
        within(grid.squares(), 1_000_000, "squares")?;
        let word = Self::read_word(word)?.chars().collect();
        Ok(Self {
            grid,
            letters: rows.into_iter().flat_map(|(_, row)| row).collect(),
            word,
            backwards: false,
        })
    }

    /// The word in capitals.
    pub(crate) fn read_word(word: &str) -> Result<String, Error> {
        let word = capitals(word);
        if within(word.len(), 10_000, "letters in the word")? == 0 {
            return Err(Error::Input("the word is empty".into()));
        }
        Ok(word.into_iter().collect())
    }

    /// Searches from whichever end of the word has fewer squares to start on.
    pub fn rarer_end_first(mut self) -> Self {
        self.backwards = self.on_grid(self.word[self.word.len() - 1]) < self.on_grid(self.word[0]);
        if self.backwards {
            self.word.reverse();
        }
        self
    }

    fn on_grid(&self, letter: char) -> usize {
        self.letters.iter().filter(|&&own| own == letter).count()
    }

    fn in_order<T: Copy>(&self, searched: &[T]) -> Vec<T> {
        if self.backwards { searched.iter().rev().copied().collect() } else { searched.into() }
    }
}

impl Problem for WordSearch {
    /// The squares of the path.
    type State = Vec<usize>;
    type Choice = usize;
    type Candidates = Vec<usize>;
    type Refusal = Refusal;
    type Undo = ();

    fn start(&self) -> Vec<usize> {
        Vec::new()
    }

    fn candidates(&self, path: &Vec<usize>) -> Vec<usize> {
        match path.last() {
            _ if self.is_solution(path) => Vec::new(),
            Some(&last) => SIDES.iter().filter_map(|&side| self.grid.step(last, side)).collect(),
            None => (0..self.grid.squares()).collect(),
        }
    }

    fn test(&self, path: &Vec<usize>, square: usize) -> Result<(), Refusal> {
        match () {
            () if self.letters[square] != self.word[path.len()] => Err(Refusal::OtherLetter),
            () if path.contains(&square) => Err(Refusal::Used),
            () => Ok(()),
        }
    }

    fn choose(&self, path: &mut Vec<usize>, square: usize) {
        path.push(square);
    }

    fn undo(&self, path: &mut Vec<usize>, _: usize, (): ()) {
        path.pop();
    }

    fn is_solution(&self, path: &Vec<usize>) -> bool {
        path.len() == self.word.len()
    }
}

impl Explain for WordSearch {
    const ROUTINES: [&str; 2] = ["Find", "Match"];

    fn script(&self) -> Script {
        Script {
            name: "spell",
            level: "k",
            done: "the word is spelt",
            each: "square s next to the last",
            refused: "s is used, or is not letter k",
            choose: "step on to s",
            undo: "step back from s",
        }
    }

    fn title(&self) -> String {
        format!("Word search for {}", quoted(&String::from_iter(self.in_order(&self.word))))
    }

    fn remarks(&self) -> Vec<String> {
        vec![
            "xk is the (row,column) of letter k. Steps are tried up, down, left, then right."
                .into(),
        ]
    }

    fn value(&self, at: At<Vec<usize>>, square: usize) -> String {
        self.grid.name(square, at.base)
    }

    fn attempt(&self, at: At<Vec<usize>>, square: usize) -> String {
        format!("{} for the {}", self.grid.name(square, at.base), self.word[at.depth])
    }

    fn refusal(&self, _: At<Vec<usize>>, square: usize, refusal: &Refusal) -> String {
        match refusal {
            Refusal::OtherLetter => format!("it holds {}", self.letters[square]),
            Refusal::Used => "it is on the path already".into(),
        }
    }

    fn picture(&self, at: At<Vec<usize>>, refused: &[usize]) -> Option<Board> {
        let mut cells: Vec<Cell> =
            self.letters.iter().map(|letter| Cell::Given(letter.to_string())).collect();
        refused.iter().for_each(|&square| cells[square] = Cell::Refused);
        for (&square, step) in at.state.iter().zip(at.base..) {
            cells[square] = Cell::Chosen(format!("{step}{}", self.letters[square]));
        }
        Some(Board { columns: self.grid.columns, cells, boxes: None })
    }

    fn scene(&self, at: At<Vec<usize>>, path: &[usize]) -> Option<Scene> {
        let mut cells: Vec<Cell> =
            self.letters.iter().map(|letter| Cell::Given(letter.to_string())).collect();
        path.iter().for_each(|&square| cells[square] = Cell::Chosen(self.letters[square].into()));
        let spelt =
            self.word.iter().zip(0..).map(|(&letter, k)| if k < at.depth { letter } else { '_' });
        let board = Board { columns: self.grid.columns, cells, boxes: None };
        Some(Scene { path: path.into(), caption: joined(spelt, " "), ..Scene::squares(board) })
    }

    fn spot(&self, _: At<Vec<usize>>, square: usize) -> Option<Spot> {
        Some(Spot::at(square))
    }

    fn shape(&self, path: &Vec<usize>) -> Option<u64> {
        Some((path.len() as u64) << 32 | *path.last().unwrap_or(&0) as u64)
    }

    fn read(&self, text: &str, _: usize) -> Result<Vec<Entry>, Error> {
        Ok(Entry::each(read_path(text)?))
    }
}

impl Model for WordSearch {
    fn json(&self, solution: &Solution<Self>) -> Value {
        self.grid.json(self.in_order(&solution.state).iter())
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        self.picture(
            At { state: &self.in_order(&solution.state), depth: self.word.len(), base: 1 },
            &[],
        )
    }

    fn obstacle(&self) -> Option<String> {
        let mut needed = std::collections::BTreeMap::new();
        self.word.iter().for_each(|&letter| *needed.entry(letter).or_insert(0) += 1);
        let (letter, needed) =
            needed.into_iter().find(|&(letter, needed)| self.on_grid(letter) < needed)?;
        Some(format!(
            "The word has {needed} of the letter {}, and the grid has {}.",
            quoted(&letter.to_string()),
            self.on_grid(letter)
        ))
    }
}
