//! Crossword filling: give every slot a word from a list, with no two words too alike.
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
mod variety;
mod words;

use crate::common::fields::SEED;
use grid::{Grid, Slot};
use lopper_model::input::{Input, NEXT_FILE, TEXT};
use lopper_model::{
    AnyModel, Error, Field, Heuristics, IS_THE_PAGE, Instance, IsDue, Kind, Reading, Solver, Spec,
    Style, Usage, Want,
};
use read::puz::puz_as_ipuz;
use read::task::Task;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use strong::{ByLetter, Constructor};
use textbook::ByWord;
use variety::Variety;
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
                 kept. An .ipuz, .puz or Across Lite text file works too",
            )
            .label("Grid: . is empty, # is a block, a letter is given"),
        Field::flag(WORDS, Kind::File, "FILE")
            .repeated(NEXT_FILE)
            .help(
                "A word list, with WORD or WORD;SCORE on each line. A word with no score has 50. A \
                 table, a JSON list or a Hunspell .dic file works too. If you give several, the \
                 score in an earlier one counts",
            )
            .label("A word to a line, perhaps as WORD;SCORE"),
        Field::flag("min-score", Kind::Number, "SCORE")
            .help("Use no word that has a lower score")
            .rare("Lowest score"),
        Field::flag("banned", Kind::File, "FILE").repeated(NEXT_FILE).help("Use no word of this list"),
        Field::flag("endings", Kind::Line, "LIST")
            .help("Let no entry be another with one of these endings added, or say \"none\". The default is S,ES,ED,ER,ING,LY")
            .rare("Endings that make no new word, or none"),
        Field::flag("max-shared", Kind::Number, "N")
            .help("Let no two entries share a run of more than N letters")
            .rare("Longest run that two entries share"),
        Field::flag("letters", Kind::Line, "LETTERS")
            .help("Keep these letters apart from A to Z, as in ÅÄÖ or Ñ")
            .rare("Letters of their own, such as Ñ"),
        Field::switch("best")
            .help("Go on raising the mean score until the limit, which is 30 seconds by default")
            .for_solving(),
        Field::flag("refill", Kind::Line, "SLOTS")
            .repeated(",")
            .help("Give these entries other words, as in 1a,12d, and keep the rest with their clues")
            .for_solving(),
        Field::flag("candidates", Kind::Line, "SLOT")
            .help("Rank the words for a slot such as 1a with which the grid can still be filled")
            .conflicts(&["best", "refill"])
            .for_solving(),
        Field::flag("top", Kind::Number, "N")
            .help("List this many candidates, instead of 20")
            .requires(&["candidates"])
            .for_solving(),
        Field::switch("across-lite")
            .help("Write a .txt file in Across Lite's text format, which keeps the clues")
            .for_solving(),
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
    better_value: Some("mean score"),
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
    /// The entries that are given whole, in codes, and the scores of those that a list has.
    taken: Vec<Vec<u8>>,
    scores_of_entries: FxHashMap<String, Option<f32>>,
    /// Whether any list gives scores.
    has_scores: bool,
    list: WordList,
    variety: Variety,
    task: Task,
    seed: u64,
    /// Whether a picture of a fill leaves its letters out.
    is_drawn_blank: bool,
    /// Whether a text file is written in Across Lite's format.
    is_across_lite: bool,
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
    let is_usual =
        usage.style.is_none() && usage.request.want == Want::First && usage.request.backtracks();
    match ["best", "candidates"].iter().find(|it| input.0.contains_key(**it) && !is_usual) {
        Some(flag) => Err(Error::Input(format!(
            "--{flag} has a search of its own, so it takes no other kind"
        ))),
        None => Ok(Vec::new()),
    }
}

impl Instance for Crossword {
    fn model(&self, style: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(match style.heuristics.is_empty() {
            true => Box::new(ByWord::new(self.clone())),
            false => Box::new(ByLetter::new(self.clone(), style.heuristics)),
        })
    }

    fn solver(&self, want: Want, all: Heuristics, is_due: IsDue) -> Result<Box<dyn Solver>, Error> {
        if IS_THE_PAGE {
            return self.strongest(want, all, is_due);
        }
        Ok(Box::new(Constructor(ByLetter::new(self.clone(), all))))
    }

    fn can_export(&self, extension: &str) -> Result<(), Error> {
        self.0.can_export(extension)
    }

    fn essentials(&self, input: &Input) -> Input {
        self.write_fields(input)
    }
}
