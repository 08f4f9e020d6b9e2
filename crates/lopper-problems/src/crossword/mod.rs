//! Filling a crossword: every slot gets a word of a list, and no word is used twice.

mod answer;
mod entries;
mod fill;
mod grid;
mod ipuz;
mod puz;
mod strong;
mod textbook;
mod words;

pub use fill::Fill;
pub use grid::Grid;
pub use strong::ByLetter;
pub use textbook::ByWord;

use crate::input::{Fault, Input, TEXT, decimal, seed};
use grid::{Slot, Square};
use lopper_view::Error;
use lopper_view::text::{counted, listed};
use std::sync::Arc;
use words::{MOST_LETTERS, WordList, Words};

/// The field that holds the list of words.
pub const WORDS: &str = "words";

/// What a spreadsheet may put between cells.
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// A grid and a list of words.
#[derive(Clone, Debug)]
pub struct Crossword(Arc<Puzzle>);

#[derive(Debug)]
struct Puzzle {
    /// With the letters to keep.
    grid: Grid,
    /// As its file has it.
    original: Grid,
    /// Those with an empty square.
    slots: Vec<Slot>,
    /// For each square, the letter to keep.
    given: Vec<Option<u8>>,
    /// Two slots that are given the same word.
    repeated: Option<[Slot; 2]>,
    list: WordList,
    seed: u64,
}

impl Crossword {
    /// Reads the fields `text`, `words`, `min-score`, `seed` and `keep`. Returns any warnings too,
    /// each with its field.
    pub(crate) fn read(input: &Input) -> Result<(Self, Vec<Fault>), Fault> {
        let (original, grid, mut about_grid) = match Grid::is_ipuz(input.get(TEXT)) {
            false => input
                .read(TEXT, Grid::of_text)
                .map(|(grid, warnings)| (grid.clone(), grid, warnings))?,
            true => {
                let original = input.read(TEXT, Grid::of_ipuz)?;
                let is_cleared = !original.squares.contains(&Square::Empty)
                    && input.switch("keep")? != Some(true);
                let grid = if is_cleared { original.cleared() } else { original.clone() };
                let notice = "this puzzle is finished, so only its blocks are used; \
                              --keep keeps its letters";
                (original, grid, Vec::from_iter(is_cleared.then(|| notice.into())))
            }
        };
        about_grid.extend(grid.lone_square());
        let (slots, mut whole): (Vec<Slot>, Vec<Slot>) =
            grid.slots().into_iter().partition(|slot| grid.entry(slot).contains('.'));
        let mut list = WordList::new(&Vec::from_iter(slots.iter().map(|slot| slot.squares.len())));
        let given: Vec<Option<u8>> = input.read(TEXT, |_| {
            let too_many = || {
                Error::Input(format!("an alphabet has at most {MOST_LETTERS} letters, with A to Z"))
            };
            let code = |square: &Square| match *square {
                Square::Letter(letter) => list.admit(letter).map(Some).ok_or_else(too_many),
                _ => Ok(None),
            };
            grid.squares.iter().map(code).collect()
        })?;
        let letters = |slot: &Slot| {
            slot.squares.iter().filter_map(|&square| given[square]).collect::<Vec<u8>>()
        };
        let taken: Vec<Vec<u8>> = whole.iter().map(letters).collect();
        whole.sort_by_cached_key(letters);
        let repeated = whole.windows(2).find(|pair| letters(&pair[0]) == letters(&pair[1]));
        let repeated = repeated.map(|pair| [pair[0].clone(), pair[1].clone()]);
        let least_score = input.optional("min-score", decimal)?.unwrap_or(f32::MIN);
        let about_list = input.read(WORDS, |text| list.read(text, least_score, &taken))?;
        let seed = input.optional("seed", seed)?.unwrap_or(0);
        let warnings = [Fault::each(TEXT, about_grid), Fault::each(WORDS, about_list)];
        let puzzle = Puzzle { grid, original, slots, given, repeated, list, seed };
        Ok((Self(Arc::new(puzzle)), warnings.into_iter().flatten().collect()))
    }
}

impl Grid {
    fn cleared(&self) -> Self {
        let clear = |&square| if square == Square::Block { square } else { Square::Empty };
        Self { squares: self.squares.iter().map(clear).collect(), ..self.clone() }
    }

    /// A warning, if an empty square is in no slot.
    fn lone_square(&self) -> Option<String> {
        let mut squares = self.squares.clone();
        self.slots()
            .iter()
            .flat_map(|slot| &slot.squares)
            .for_each(|&it| squares[it] = Square::Block);
        let lone = squares.iter().position(|&square| square == Square::Empty)?;
        let (row, column) = (lone / self.columns + 1, lone % self.columns + 1);
        Some(format!(
            "row {row}, column {column}: no word runs through this square, so it stays empty"
        ))
    }
}

impl Puzzle {
    fn words(&self, slot: usize) -> &Words {
        &self.list.words[self.slots[slot].squares.len()]
    }

    fn title(&self) -> String {
        let (columns, slots) = (self.grid.columns, counted(self.slots.len(), "slot"));
        format!(
            "A crossword of {} × {columns}, with {slots} to fill",
            self.grid.squares.len() / columns
        )
    }

    /// Some slots by name, each with its letters if it has any.
    fn named(&self, slots: impl IntoIterator<Item = usize>) -> String {
        let name = |slot: usize| match (self.slots[slot].label, self.grid.entry(&self.slots[slot]))
        {
            (label, entry) if entry.chars().all(|sign| sign == '.') => label.to_string(),
            (label, entry) => format!("{label} ({entry})"),
        };
        listed(slots.into_iter().map(name), 80)
    }

    /// A cause for having no fill that takes no search to see.
    fn obstacle(&self) -> Option<String> {
        if let Some([first, second]) = &self.repeated {
            let (entry, [first, second]) = (self.grid.entry(first), [first.label, second.label]);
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
            (slots.count() > words.len()).then(|| {
                format!("The list has only {own} of {} letters for {named}.", words.length)
            })
        })
    }
}
