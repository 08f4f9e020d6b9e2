//! Word search: a path that spells a word, by steps up, down, left and right, on no square twice.

use crate::grid::{Grid, SIDES};
use crate::trail::Trail;
use crate::{Heuristic, Heuristics, Model, within};
use lopper::{Problem, Solution};
use lopper_view::check::Written;
use lopper_view::scene::{Scene, Spot};
use lopper_view::text::{Line, counted, is_separator, joined, lines, quoted};
use lopper_view::{At, Board, Cell, Entry, Error, Explain, Script};
use serde_json::Value;
use std::collections::HashMap;
use std::sync::Arc;

/// Looking ahead is left out where squares times letters come to more than this.
const MOST_TO_LOOK_AT: usize = 50_000_000;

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

/// The rows of a JSON list of strings, or of lists of letters, each on a line. Python's quotes will do.
fn from_json(text: &str) -> Result<Option<String>, Error> {
    let Some(first) =
        lines(text).find(|line| line.text.starts_with('[')).filter(|_| text.contains(['"', '\'']))
    else {
        return Ok(None);
    };
    let list = &text[text.find('[').unwrap_or(0)..];
    let list = &list[..list.rfind(']').map_or(list.len(), |last| last + 1)];
    let parse = |list: &str| serde_json::from_str::<Vec<Value>>(list);
    let rows = parse(list)
        .or_else(|error| parse(&list.replace('\'', "\"")).or(Err(error)))
        .map_err(|error| {
            Error::Line(
                first.number + error.line().saturating_sub(1),
                "this is no JSON list of rows".into(),
            )
        })?;
    let letters = |cell: &Value| cell.as_str().map_or(cell.to_string(), String::from);
    let row = |row: &Value| {
        row.as_array().map_or(letters(row), |cells| cells.iter().map(letters).collect())
    };
    Ok(Some(joined(rows.iter().map(row), "\n")))
}

impl WordSearch {
    /// Reads a row of letters to a line, spaced or not, or a JSON list of rows. Case is ignored.
    ///
    /// # Errors
    /// If the rows differ in length, or the grid or the word is empty.
    pub fn read(text: &str, word: &str) -> Result<Self, Error> {
        let listed = from_json(text)?;
        let text = listed.as_deref().unwrap_or(text);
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
        let letters: Arc<[char]> = rows.into_iter().flat_map(|(_, row)| row).collect();
        let mut squares = HashMap::<char, Vec<usize>>::new();
        letters
            .iter()
            .zip(0..)
            .for_each(|(&letter, square)| squares.entry(letter).or_default().push(square));
        let (empty, backwards, heuristics, hopeful) = Default::default();
        Self { grid, letters, squares: squares.into(), word: empty, backwards, heuristics, hopeful }
            .seeking(word)
    }

    /// The same grid, with another word. Call it before [`with`](Self::with).
    ///
    /// # Errors
    /// If the word is empty, or too long.
    pub fn seeking(&self, word: &str) -> Result<Self, Error> {
        Ok(Self { word: Self::read_word(word)?.chars().collect(), ..self.clone() })
    }

    /// The word in capitals.
    pub(crate) fn read_word(word: &str) -> Result<String, Error> {
        let word = capitals(word);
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
            let mut hopeful: Vec<Vec<u32>> = Vec::new();
            for &letter in self.word.iter().rev() {
                let leads_on = |&&square: &&usize| {
                    let is_hopeful = |next: &Vec<u32>| {
                        self.beside(square).any(|it| next.binary_search(&(it as u32)).is_ok())
                    };
                    hopeful.last().is_none_or(is_hopeful)
                };
                hopeful.push(
                    self.on_grid(letter)
                        .iter()
                        .filter(leads_on)
                        .map(|&square| square as u32)
                        .collect(),
                );
            }
            hopeful.reverse();
            self.hopeful = hopeful;
        }
        Self { heuristics, ..self }
    }

    fn on_grid(&self, letter: char) -> &[usize] {
        self.squares.get(&letter).map_or(&[], Vec::as_slice)
    }

    fn beside(&self, square: usize) -> impl Iterator<Item = usize> {
        SIDES.iter().filter_map(move |&side| self.grid.step(square, side))
    }

    /// Whether the letters still to come can all be reached from a square.
    fn has_room(&self, trail: &Trail, square: usize) -> bool {
        let rest = &self.word[trail.len()..];
        let (mut reached, mut turn) = (vec![square], 0);
        while let Some(&from) = reached.get(turn) {
            for next in self.beside(from) {
                if !trail.has(next)
                    && rest.contains(&self.letters[next])
                    && !reached.contains(&next)
                {
                    reached.push(next);
                }
            }
            if reached.len() >= MOST_ROOM {
                return true;
            }
            turn += 1;
        }
        let mut found: Vec<char> = reached.iter().map(|&square| self.letters[square]).collect();
        rest.iter().all(|letter| {
            found
                .iter()
                .position(|own| own == letter)
                .map(|place| found.swap_remove(place))
                .is_some()
        })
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
    type State = Trail;
    type Choice = usize;
    type Candidates = Vec<usize>;
    type Refusal = Refusal;
    type Undo = ();

    fn start(&self) -> Trail {
        Trail::new(self.grid.squares(), None)
    }

    fn candidates(&self, trail: &Trail) -> Vec<usize> {
        match (trail.head(), self.hopeful.first()) {
            _ if self.is_solution(trail) => Vec::new(),
            (Some(head), _) => self.beside(head).collect(),
            (None, Some(hopeful)) => hopeful.iter().map(|&square| square as usize).collect(),
            (None, None) => (0..self.grid.squares()).collect(),
        }
    }

    fn test(&self, trail: &Trail, square: usize) -> Result<(), Refusal> {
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

    fn choose(&self, trail: &mut Trail, square: usize) {
        trail.push(square);
    }

    fn undo(&self, trail: &mut Trail, _: usize, (): ()) {
        trail.pop();
    }

    fn is_solution(&self, trail: &Trail) -> bool {
        trail.len() == self.word.len()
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
        let own = "xk is the (row,column) of letter k. Steps are tried up, down, left, then right.";
        let backwards = self.backwards.then(|| "The word is spelt backwards.".into());
        [own.into()].into_iter().chain(backwards).chain(self.heuristics.remark()).collect()
    }

    fn value(&self, at: At<Trail>, square: usize) -> String {
        self.grid.name(square, at.base)
    }

    fn attempt(&self, at: At<Trail>, square: usize) -> String {
        format!("{} for the {}", self.grid.name(square, at.base), self.word[at.depth])
    }

    fn refusal(&self, _: At<Trail>, square: usize, refusal: &Refusal) -> String {
        match refusal {
            Refusal::OtherLetter => format!("it holds {}", self.letters[square]),
            Refusal::Used => "it is on the path already".into(),
            Refusal::Hopeless => "the rest cannot be spelt from there".into(),
            Refusal::Cramped => "the letters still needed cannot all be reached from there".into(),
        }
    }

    fn picture(&self, at: At<Trail>, refused: &[usize]) -> Option<Board> {
        Some(self.numbered(&at.state.path, at.base, refused))
    }

    fn scene(&self, at: At<Trail>, path: &[usize]) -> Option<Scene> {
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

    fn spot(&self, _: At<Trail>, square: usize) -> Option<Spot> {
        Some(Spot::at(square))
    }

    fn shape(&self, trail: &Trail) -> Option<u64> {
        Some(trail.shape())
    }

    fn answer(&self, _: At<Trail>, squares: &[&str]) -> Option<String> {
        Some(format!("({})", self.in_order(squares).join(", ")))
    }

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

impl Model for WordSearch {
    fn json(&self, solution: &Solution<Self>) -> Value {
        self.grid.json(self.in_order(&solution.choices).iter())
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        (self.grid.columns <= 100).then(|| self.numbered(&self.in_order(&solution.choices), 1, &[]))
    }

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
