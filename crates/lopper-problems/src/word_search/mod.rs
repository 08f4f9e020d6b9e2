//! Word search: find a path that spells a word in a grid of letters. The path moves up, down, left
//! and right, and uses no square twice.

mod answer;
mod describe;
mod model;
mod path;
mod read;

pub use crate::common::read::squares::FirstLine;
pub use read::words;

use crate::common::grid::{Grid, SIDES};
use lopper_model::batch::Batch;
use lopper_model::input::{Fault, Input, TEXT, names};
use lopper_model::text::quoted;
use lopper_model::{
    AnyModel, Error, Field, Heuristics, Instance, IsDue, Kind, Loaded, Reading, Spec, Style,
};
use std::collections::HashMap;
use std::sync::Arc;

lopper_model::heuristics! {
    RarerEnd "rarer-end": "Start from the end of the word whose letter is rarer in the grid.",
    Lookahead "lookahead": "Prune a square from which the rest of the word cannot be spelt.",
    Room "room": "Prune a path that walls itself in.",
}

/// The declaration of `word-search`.
pub static SPEC: Spec = Spec {
    title: "Word search",
    summary: "Find a word along a path in a grid of letters",
    fields: &[
        Field::positional(TEXT, Kind::File, "FILE")
            .help("The grid, with one row on each line")
            .label("Grid of letters"),
        Field::positional("word", Kind::Line, "WORD")
            .unless(&["words"])
            .repeated("\n")
            .help("The word to find. The solver can take several")
            .label("Word"),
        Field::flag("words", Kind::File, "FILE")
            .help("Find the words of a file, which has one on each line or commas between them")
            .for_solving(),
        Field::flag("first-line", Kind::Choice(&names(&FirstLine::NAMED)), "KIND")
            .help("Say what the grid's first line is, where it could be either")
            .reading("First line"),
    ],
    examples: &[&[(TEXT, "PRUT\nRANE\nUNER\nSEDO"), ("word", "PRUNED")]],
    heuristics: Heuristic::ALL,
    batch: Some(Batch::Listed(["word", "words"])),
    ..Spec::new("word-search", load)
};

/// The heuristic `lookahead` is skipped if it would examine more squares than this.
const MOST_TO_LOOK_AT: usize = 10_000_000;

/// A word to find in a grid of letters.
#[derive(Clone, Debug)]
pub struct WordSearch {
    grid: Grid,
    letters: Arc<[char]>,
    /// The squares of each letter.
    squares: Arc<HashMap<char, Vec<usize>>>,
    /// The word in the order that it is searched for, which may be backwards.
    word: Vec<char>,
    backwards: bool,
    heuristics: Heuristics,
    /// For each letter of the word, the squares from which the rest could be spelt if squares could
    /// be used twice.
    viable: Vec<Vec<u32>>,
}

impl WordSearch {
    fn new(grid: Grid, letters: Arc<[char]>, word: Vec<char>) -> Self {
        let mut squares = HashMap::<char, Vec<usize>>::new();
        letters
            .iter()
            .zip(0..)
            .for_each(|(&letter, square)| squares.entry(letter).or_default().push(square));
        let (backwards, heuristics, viable) = Default::default();
        Self { grid, letters, squares: squares.into(), word, backwards, heuristics, viable }
            .unpunctuated()
    }

    /// Drops hyphens, apostrophes and full stops from the word, unless the grid has them too.
    fn unpunctuated(mut self) -> Self {
        if self.word.iter().any(|it| it.is_alphabetic()) {
            self.word.retain(|it| !"-‐–'’.".contains(*it) || self.squares.contains_key(it));
        }
        self
    }

    /// The same grid, with another word. Call it before [`with`](Self::with).
    ///
    /// # Errors
    /// If the word is empty, or too long.
    pub fn seeking(&self, word: &str) -> Result<Self, Error> {
        Ok(Self { word: Self::read_word(word)?.chars().collect(), ..self.clone() }.unpunctuated())
    }

    /// Switches on the given heuristics.
    pub fn with(mut self, heuristics: Heuristics) -> Self {
        let [first, last] = [0, self.word.len() - 1].map(|end| self.on_grid(self.word[end]).len());
        self.backwards = heuristics.has(Heuristic::RarerEnd) && last < first;
        if self.backwards {
            self.word.reverse();
        }
        let work: usize = self.word.iter().map(|&letter| self.on_grid(letter).len()).sum();
        if heuristics.has(Heuristic::Lookahead) && work <= MOST_TO_LOOK_AT {
            self.viable = self.look_ahead();
        }
        Self { heuristics, ..self }
    }

    /// Computes `viable`, from the last letter backwards. A square is viable for a letter if it
    /// holds that letter and is beside a square that is viable for the next. Each square is marked
    /// with the last round in which it was beside a viable one.
    fn look_ahead(&self) -> Vec<Vec<u32>> {
        let (mut viable, mut marks) = (Vec::new(), vec![0u16; self.grid.squares()]);
        for (&letter, left) in self.word.iter().rev().zip(0..) {
            let own = self.on_grid(letter).iter().filter(|&&square| marks[square] == left);
            let own: Vec<u32> = own.map(|&square| square as u32).collect();
            let beside = own.iter().flat_map(|&square| self.beside(square as usize));
            beside.for_each(|square| marks[square] = left + 1);
            viable.push(own);
        }
        viable.reverse();
        viable
    }

    fn on_grid(&self, letter: char) -> &[usize] {
        self.squares.get(&letter).map_or(&[], Vec::as_slice)
    }

    fn beside(&self, square: usize) -> impl Iterator<Item = usize> {
        SIDES.iter().filter_map(move |&side| self.grid.step(square, side))
    }
}

fn load(input: &Input) -> Result<Loaded, Fault> {
    let listed = input.0.get("words").map(|_| input.read("words", words)).transpose()?;
    let typed = input.0.get("word").into_iter().flat_map(|typed| typed.split('\n'));
    let all: Vec<&str> =
        typed.chain(listed.iter().flat_map(|it| &it.value).map(String::as_str)).collect();
    let first = input.read("word", |_| WordSearch::read_word(all.first().unwrap_or(&"")))?;
    let first_line = input.one_of("first-line", &FirstLine::NAMED)?;
    let grid = input.read(TEXT, |grid| WordSearch::read(grid, &first, first_line))?.about(TEXT);
    if all.len() == 1 && listed.is_none() {
        return Ok(grid.boxed());
    }
    let case = |&word: &&str| match grid.value.seeking(word) {
        Ok(search) => Ok((word.into(), search)),
        Err(error) => Err(Error::Input(format!("{}: {error}", quoted(word)))),
    };
    let cases = Words(all.iter().map(case).collect::<Result<_, Error>>()?);
    let how = listed.as_ref().map_or(String::new(), |listed| format!(", and {}", listed.how));
    Ok(Reading { value: cases, how: grid.how + &how, warnings: grid.warnings }.boxed())
}

impl Instance for WordSearch {
    fn model(&self, style: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(Box::new(self.clone().with(style.heuristics)))
    }

    fn essentials(&self, input: &Input) -> Input {
        Input::of(SPEC.name).with("word", input.get("word")).with(TEXT, self.written())
    }
}

/// Several words to find in one grid.
struct Words(Vec<(String, WordSearch)>);

impl Instance for Words {
    fn model(&self, _: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Err(Error::Input("only one word's search can be shown".into()))
    }

    fn cases(&self) -> Option<Vec<(&str, &dyn Instance)>> {
        Some(self.0.iter().map(|(word, search)| (&**word, search as _)).collect())
    }
}
