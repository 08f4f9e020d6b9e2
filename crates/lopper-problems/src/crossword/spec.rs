//! The declaration of `crossword`.

use super::{ByLetter, ByWord, Crossword, WORDS, puz_as_ipuz};
use crate::fields::SEED;
use lopper_model::input::{Input, TEXT};
use lopper_model::{AnyModel, Error, Field, Instance, IsDue, Kind, Reading, Spec, Style, Usage};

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
        self.essentials(input)
    }
}
