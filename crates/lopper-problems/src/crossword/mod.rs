//! Filling a crossword: every slot gets a word of a list, and no word is used twice.

mod answer;
mod files;
mod fill;
mod grid;
mod ipuz;
mod letters;
mod list;
mod puz;
mod read;
mod spec;
mod strong;
mod text;
mod textbook;
mod words;

pub use spec::{Heuristic, SPEC};

pub use puz::puz_as_ipuz;
pub use strong::ByLetter;
pub use textbook::ByWord;

use fill::Fill;
use grid::{Grid, Slot};
use lopper_model::text::{counted, listed};
use std::sync::Arc;
use words::{WordList, Words};

/// The field that holds the list of words.
pub const WORDS: &str = "words";

/// What a spreadsheet may put between cells.
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// A grid and a list of words.
#[derive(Clone, Debug)]
pub struct Crossword(Arc<Puzzle>);

#[derive(Clone, Debug)]
struct Puzzle {
    /// With the letters to keep.
    grid: Grid,
    /// As its file has it.
    original: Grid,
    /// The slots with an empty square.
    runs: Vec<Slot>,
    /// The same as the search has them, where each code of a letter has a square of its own.
    slots: Vec<Slot>,
    /// For each of those squares, the code to keep, and the one that the file had.
    given: Vec<Option<u8>>,
    before: Vec<Option<u8>>,
    /// Two slots that are given the same word.
    repeated: Option<[Slot; 2]>,
    list: WordList,
    seed: u64,
    /// Whether a picture of a fill leaves its letters out.
    is_drawn_blank: bool,
}

impl Puzzle {
    fn words(&self, slot: usize) -> &Words {
        &self.list.words[self.slots[slot].squares.len()]
    }

    /// The grid's square that one of the search's is part of.
    fn square(&self, part: usize) -> usize {
        part / self.list.alphabet.width()
    }

    /// The letter in a square of the grid, once all of its codes are known.
    fn letter(&self, square: usize, code: impl Fn(usize) -> Option<u8>) -> Option<char> {
        let width = self.list.alphabet.width();
        self.list.alphabet.decode((square * width..(square + 1) * width).map(code))
    }

    fn title(&self) -> String {
        let (rows, columns) = (self.grid.height(), self.grid.columns);
        format!(
            "A crossword of {rows} × {columns}, with {} to fill",
            counted(self.slots.len(), "slot")
        )
    }

    /// Some slots by name, each with its letters if it has any.
    fn named(&self, slots: impl IntoIterator<Item = usize>) -> String {
        let name = |slot: usize| match (&self.runs[slot].label, self.grid.entry(&self.runs[slot])) {
            (label, entry) if entry.chars().all(|sign| sign == '.') => label.to_string(),
            (label, entry) => format!("{label} ({entry})"),
        };
        listed(slots.into_iter().map(name), 80)
    }

    /// A cause for having no fill that takes no search to see.
    fn obstacle(&self) -> Option<String> {
        if let Some([first, second]) = &self.repeated {
            let (entry, [first, second]) = (self.grid.entry(first), [&first.label, &second.label]);
            return Some(format!(
                "{first} and {second} are both {entry}, and no word may be used twice."
            ));
        }
        let has_no_word = |&slot: &usize| {
            let (squares, words) = (&self.slots[slot].squares, self.words(slot));
            let agrees = |(&square, &letter): (&usize, &u8)| {
                self.given[square].is_none_or(|it| it == letter)
            };
            !(0..words.len()).any(|word| squares.iter().zip(words.get(word)).all(agrees))
        };
        let hopeless = self.named((0..self.slots.len()).filter(has_no_word));
        if !hopeless.is_empty() {
            return Some(format!("No word of the list fits {hopeless}."));
        }
        self.list.words.iter().find_map(|words| {
            let slots = (0..self.slots.len())
                .filter(|&slot| self.slots[slot].squares.len() == words.length);
            let (named, own) = (self.named(slots.clone()), counted(words.len(), "word"));
            let letters = words.length / self.list.alphabet.width();
            (slots.count() > words.len())
                .then(|| format!("The list has only {own} of {letters} letters for {named}."))
        })
    }
}
