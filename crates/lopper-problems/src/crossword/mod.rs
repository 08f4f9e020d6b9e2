//! Crossword filling: give every slot a word from a list, with no word used twice.
//!
//! `textbook` places a whole word at a time. `strong` is the model for solving, which places one
//! letter at a time and keeps the slots arc consistent. Both work on letter *codes*, which `words`
//! explains. `export` writes a finished fill to a file.

mod answer;
mod describe;
mod export;
mod fill;
mod grid;
mod letters;
mod read;
mod strong;
mod textbook;
mod words;

use crate::common::fields::SEED;
use grid::{Grid, Slot};
use lopper_model::input::{Input, TEXT};
use lopper_model::{AnyModel, Error, Field, Instance, IsDue, Kind, Reading, Spec, Style, Usage};
use read::puz::puz_as_ipuz;
use std::sync::Arc;
use strong::ByLetter;
use textbook::ByWord;
use words::{WordList, Words};

lopper_model::heuristics! {
    Fewest "fewest": "Minimum remaining values (MRV): fill a square of the slot that has the fewest words left.",
    Likeliest "likeliest": "Try first the letter that leaves the most words, and the best ones.",
    Backjump "backjump": "Backjumping: go straight back to a choice that caused the dead end.",
    Restarts "restarts": "Begin again now and then, starting with the slots that have failed most often.",
}

/// The declaration of `crossword`.
pub static SPEC: Spec = Spec {
    title: "Crossword",
    summary: "Fill a crossword grid from a list of words",
    fields: &[
        Field::positional(TEXT, Kind::File, "GRID")
            .help(
                "The grid, with one row on each line, where . is empty, # is a block and a letter is \
                 kept. An .ipuz or .puz file works too",
            )
            .label("Grid: . is empty, # is a block, a letter is given"),
        Field::flag(WORDS, Kind::File, "FILE")
            .required()
            .help(
                "The word list, with WORD or WORD;SCORE on each line. A word with no score has 50. A \
                 table, a JSON list or a Hunspell .dic file works too",
            )
            .label("A word to a line, perhaps as WORD;SCORE"),
        Field::flag("min-score", Kind::Number, "SCORE")
            .help("Use no word that has a lower score")
            .rare("Lowest score"),
        SEED,
        Field::switch("keep")
            .help(
                "Keep the letters of a finished .ipuz or .puz puzzle, which is otherwise filled anew. \
                 In a typed grid, keep accents, signs such as &, and a row that looks like a title",
            )
            .rare("Keep the letters of a finished .ipuz, and any accents"),
        Field::switch("blank")
            .help("Leave the letters out of a picture, so that it can be handed out as a puzzle")
            .for_solving(),
        Field::flag("block", Kind::Line, "SIGN")
            .help("Name another sign for a block in a typed grid, such as X")
            .reading("Another sign for a block"),
        Field::flag("word-column", Kind::Line, "COLUMN")
            .help(
                "Name the list's column of words, by its heading or its number. With \"all\" every \
                 cell is a word, and with \"line\" each line is one word or phrase",
            )
            .reading("Column of the words: a heading, a number, all or line"),
        Field::flag("score-column", Kind::Line, "COLUMN")
            .help("Name the list's column of scores, by its heading or its number, or say \"none\"")
            .reading("Column of the scores: a heading, a number or none"),
    ],
    examples: &[
        &[
            (TEXT, "#S..\n....\n....\n...#"),
            (WORDS, "ape\nare\nate\npea\nsea\ntea\narea\nease\nelse\npear\npelt\nsear"),
        ],
        &[(TEXT, "C..\n.##\n.##"), (WORDS, "cat\ncow\ndog")],
    ],
    heuristics: Heuristic::ALL,
    formats: &["txt", "ipuz", "puz"],
    to_text,
    vet,
    ..Spec::new("crossword", |input| Crossword::read(input).map(Reading::boxed))
};

/// The field that holds the list of words.
const WORDS: &str = "words";

/// A grid and a list of words.
#[derive(Clone, Debug)]
struct Crossword(Arc<Puzzle>);

#[derive(Clone, Debug)]
struct Puzzle {
    /// The grid, with only the letters that a fill must keep.
    grid: Grid,
    /// The grid as its file has it.
    original: Grid,
    /// The slots with an empty square.
    runs: Vec<Slot>,
    /// The same slots as the search sees them, where each code of a letter has a square of its own.
    slots: Vec<Slot>,
    /// For each of those squares: the code that must be kept, and the code that the file had.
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

    /// The square of the grid that a square of the search belongs to.
    fn square(&self, part: usize) -> usize {
        part / self.list.alphabet.width()
    }

    /// The letter in a square of the grid, once all of its codes are known.
    fn letter(&self, square: usize, code: impl Fn(usize) -> Option<u8>) -> Option<char> {
        let width = self.list.alphabet.width();
        self.list.alphabet.decode((square * width..(square + 1) * width).map(code))
    }
}

/// A link holds text, so a binary `.puz` file becomes the ipuz text that says the same.
fn to_text(bytes: &[u8], extension: &str) -> Option<Result<String, Error>> {
    puz_as_ipuz(bytes).or_else(|| match extension {
        "puz" => Some(Err(Error::Input("this is no Across Lite file".into()))),
        // JSON is in UTF-8, whatever encoding the word list has.
        "ipuz" => str::from_utf8(bytes).ok().map(|text| Ok(text.into())),
        _ => None,
    })
}

fn vet(input: &Input, usage: &Usage) -> Result<Vec<String>, Error> {
    if !input.get("blank").is_empty() && !usage.draws {
        let why = "--blank is for a picture; add -o with a name that ends in .svg, .png or .pdf";
        return Err(Error::Input(why.into()));
    }
    Ok(Vec::new())
}

impl Instance for Crossword {
    fn model(&self, style: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(match style.heuristics.is_empty() {
            true => Box::new(ByWord::new(self.clone())),
            false => Box::new(ByLetter::new(self.clone(), style.heuristics)),
        })
    }

    fn essentials(&self, input: &Input) -> Input {
        self.write_fields(input)
    }
}
