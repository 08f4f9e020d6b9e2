//! Word search: a path that spells a word, by steps up, down, left and right, on no square twice.

mod path;
mod read;
mod spec;

pub use spec::{Heuristic, SPEC};

pub use crate::read::squares::FirstLine;
pub use read::words;

use crate::grid::{Grid, SIDES};
use lopper::{Problem, Solution};
use lopper_model::answer::{Entry, Written};
use lopper_model::scene::{Scene, Spot};
use lopper_model::text::{joined, quoted};
use lopper_model::{
    At, Board, Cell, Describe, Diagnose, Draw, Error, Heuristics, Model, Overview, Present,
    ReadAnswer, Reading, Script, within,
};
use path::Path;
use serde_json::Value;
use std::collections::HashMap;
use std::sync::Arc;

/// Looking ahead is left out where squares times letters come to more than this.
const MOST_TO_LOOK_AT: usize = 10_000_000;

/// The room round a path is counted only so far.
const MOST_ROOM: usize = 64;

/// A word to find in a grid of letters.
#[derive(Clone, Debug)]
pub struct WordSearch {
    grid: Grid,
    letters: Arc<[char]>,
    /// The squares of each letter.
    squares: Arc<HashMap<char, Vec<usize>>>,
    /// In the order that it is searched for.
    word: Vec<char>,
    backwards: bool,
    heuristics: Heuristics,
    /// For each letter, the squares from which the rest can be spelt if squares may be used twice.
    hopeful: Vec<Vec<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Refusal {
    OtherLetter,
    Used,
    Hopeless,
    Cramped,
}

impl WordSearch {
    /// Reads a row of letters to a line, spaced or not, or a list of rows. Case is ignored.
    ///
    /// # Errors
    /// If the rows differ in length, the grid or the word is empty, or `first_line` is needed and not
    /// given.
    pub fn read(
        text: &str,
        word: &str,
        first_line: Option<FirstLine>,
    ) -> Result<Reading<Self>, Error> {
        let word = Self::read_word(word)?.chars().collect();
        Ok(read::grid(text, first_line)?
            .map(|(grid, letters)| Self::new(grid, letters.into(), word)))
    }

    fn new(grid: Grid, letters: Arc<[char]>, word: Vec<char>) -> Self {
        let mut squares = HashMap::<char, Vec<usize>>::new();
        letters
            .iter()
            .zip(0..)
            .for_each(|(&letter, square)| squares.entry(letter).or_default().push(square));
        let (backwards, heuristics, hopeful) = Default::default();
        Self { grid, letters, squares: squares.into(), word, backwards, heuristics, hopeful }
            .unpunctuated()
    }

    /// Without the hyphens, apostrophes and full stops of its word, unless the grid has those.
    fn unpunctuated(mut self) -> Self {
        if self.word.iter().any(|it| it.is_alphabetic()) {
            self.word.retain(|it| !"-‐–'’.".contains(*it) || self.squares.contains_key(it));
        }
        self
    }

    /// The plainest text that [`read`](Self::read) takes for its grid.
    pub(crate) fn written(&self) -> String {
        let rows = self.letters.chunks(self.grid.columns).map(String::from_iter);
        match self.letters.iter().all(|letter| letter.is_alphabetic()) {
            true => joined(rows, "\n"),
            false => Value::from_iter(rows).to_string(),
        }
    }

    /// The same grid, with another word. Call it before [`with`](Self::with).
    ///
    /// # Errors
    /// If the word is empty, or too long.
    pub fn seeking(&self, word: &str) -> Result<Self, Error> {
        Ok(Self { word: Self::read_word(word)?.chars().collect(), ..self.clone() }.unpunctuated())
    }

    /// The word in capitals.
    pub(crate) fn read_word(word: &str) -> Result<String, Error> {
        let word = Vec::from_iter(read::capitals(word.chars()));
        if within(word.len(), 10_000, "letters in the word")? == 0 {
            return Err(Error::Input("the word is empty".into()));
        }
        Ok(word.into_iter().collect())
    }

    /// It can use `rarer-end`, `lookahead` and `room`.
    pub fn with(mut self, heuristics: Heuristics) -> Self {
        let [first, last] = [0, self.word.len() - 1].map(|end| self.on_grid(self.word[end]).len());
        self.backwards = heuristics.has(Heuristic::RarerEnd) && last < first;
        if self.backwards {
            self.word.reverse();
        }
        let work: usize = self.word.iter().map(|&letter| self.on_grid(letter).len()).sum();
        if heuristics.has(Heuristic::Lookahead) && work <= MOST_TO_LOOK_AT {
            self.hopeful = self.look_ahead();
        }
        Self { heuristics, ..self }
    }

    /// Works from the last letter back. Each square is marked with the letters that were left when it
    /// was last found to be beside a hopeful one.
    fn look_ahead(&self) -> Vec<Vec<u32>> {
        let (mut hopeful, mut marks) = (Vec::new(), vec![0u16; self.grid.squares()]);
        for (&letter, left) in self.word.iter().rev().zip(0..) {
            let own = self.on_grid(letter).iter().filter(|&&square| marks[square] == left);
            let own: Vec<u32> = own.map(|&square| square as u32).collect();
            let beside = own.iter().flat_map(|&square| self.beside(square as usize));
            beside.for_each(|square| marks[square] = left + 1);
            hopeful.push(own);
        }
        hopeful.reverse();
        hopeful
    }

    fn on_grid(&self, letter: char) -> &[usize] {
        self.squares.get(&letter).map_or(&[], Vec::as_slice)
    }

    fn beside(&self, square: usize) -> impl Iterator<Item = usize> {
        SIDES.iter().filter_map(move |&side| self.grid.step(square, side))
    }

    /// Whether the letters still to come can all be reached from a square.
    fn has_room(&self, trail: &Path, square: usize) -> bool {
        let rest = &self.word[trail.len()..];
        let (mut reached, mut turn) = (vec![square], 0);
        // More letters than that cannot all be found before the room is known to be enough.
        let mut missing = rest[..rest.len().min(MOST_ROOM)].to_vec();
        while let Some(&from) = reached.get(turn) {
            if let Some(place) = missing.iter().position(|&letter| letter == self.letters[from]) {
                missing.swap_remove(place);
            }
            if missing.is_empty() || reached.len() >= MOST_ROOM {
                return true;
            }
            for next in self.beside(from) {
                if !trail.has(next)
                    && rest.contains(&self.letters[next])
                    && !reached.contains(&next)
                {
                    reached.push(next);
                }
            }
            turn += 1;
        }
        false
    }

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

impl Problem for WordSearch {
    type State = Path;
    type Choice = usize;
    type Candidates = Vec<usize>;
    type Refusal = Refusal;
    type Undo = ();

    fn start(&self) -> Path {
        Path::new(self.grid.squares(), self.word.len())
    }

    fn candidates(&self, trail: &Path) -> Vec<usize> {
        match (trail.head(), self.hopeful.first()) {
            _ if self.is_solution(trail) => Vec::new(),
            (Some(head), _) => self.beside(head).collect(),
            (None, Some(hopeful)) => hopeful.iter().map(|&square| square as usize).collect(),
            (None, None) => (0..self.grid.squares()).collect(),
        }
    }

    fn test(&self, trail: &Path, square: usize) -> Result<(), Refusal> {
        let is_hopeless = |hopeful: &Vec<u32>| hopeful.binary_search(&(square as u32)).is_err();
        match () {
            () if self.letters[square] != self.word[trail.len()] => Err(Refusal::OtherLetter),
            () if trail.has(square) => Err(Refusal::Used),
            () if self.hopeful.get(trail.len()).is_some_and(is_hopeless) => Err(Refusal::Hopeless),
            () if self.heuristics.has(Heuristic::Room) && !self.has_room(trail, square) => {
                Err(Refusal::Cramped)
            }
            () => Ok(()),
        }
    }

    fn choose(&self, trail: &mut Path, square: usize) {
        trail.push(square);
    }

    fn undo(&self, trail: &mut Path, _: usize, (): ()) {
        trail.pop();
    }

    fn is_solution(&self, trail: &Path) -> bool {
        trail.len() == self.word.len()
    }
}

impl Model for WordSearch {
    fn shape(&self, trail: &Path) -> Option<u64> {
        Some(trail.shape())
    }
}

impl Describe for WordSearch {
    fn overview(&self) -> Overview {
        let own = "xk is the (row,column) of letter k. Steps are tried up, down, left, then right.";
        let backwards = self.backwards.then(|| "The word is spelt backwards.".into());
        let remarks =
            [own.into()].into_iter().chain(backwards).chain(self.heuristics.remark()).collect();
        Overview {
            title: format!(
                "Word search for {}",
                quoted(&String::from_iter(self.in_order(&self.word)))
            ),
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
            Refusal::Hopeless => "the rest cannot be spelt from there".into(),
            Refusal::Cramped => "the letters still needed cannot all be reached from there".into(),
        }
    }
}

impl Draw for WordSearch {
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
    fn obstacle(&self) -> Option<String> {
        let mut needed = std::collections::BTreeMap::new();
        self.word.iter().for_each(|&letter| *needed.entry(letter).or_insert(0) += 1);
        let (letter, needed) =
            needed.into_iter().find(|&(letter, needed)| self.on_grid(letter).len() < needed)?;
        Some(format!(
            "The word has {needed} of the letter {}, and the grid has {}.",
            quoted(&letter.to_string()),
            self.on_grid(letter).len()
        ))
    }
}

impl ReadAnswer for WordSearch {
    /// Its squares. The grid that lopper draws above them, with each step's number, says the same.
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        let mut rows = self.letters.chunks(self.grid.columns.max(1)).zip(0..).cycle().peekable();
        let (mut steps, mut rest) = (Vec::new(), String::new());
        for line in answer.text.lines() {
            let Some(&(letters, row)) = rows.peek() else { break };
            let step = |(cell, letter): (&str, &char)| match cell.strip_suffix(*letter)? {
                "" => Some(None),
                number => number.parse::<usize>().ok().map(Some),
            };
            let cells: Option<Vec<_>> = line.split_whitespace().zip(letters).map(step).collect();
            match cells.filter(|_| line.split_whitespace().count() == letters.len()) {
                Some(cells) => {
                    let squares = cells.into_iter().zip(row * letters.len()..);
                    steps.extend(squares.filter_map(|(step, square)| Some((step?, square))));
                    rows.next();
                }
                None => rest += line,
            }
            rest.push('\n');
        }
        steps.sort_unstable();
        let drawn: Vec<_> =
            steps.iter().map(|&(_, square)| self.grid.name(square, answer.base)).collect();
        let is_whole = rows.peek().is_some_and(|&(_, row)| row == 0) && !drawn.is_empty();
        match self.grid.read_path(&answer.with(if is_whole { &rest } else { answer.text })) {
            Err(_) if is_whole && rest.trim().is_empty() => Ok(Entry::each(drawn)),
            Ok(listed) if is_whole && listed.len() != drawn.len() => {
                Err(Error::Input("the grid and the list give different paths".into()))
            }
            listed => listed.map(Entry::each),
        }
    }
}
