//! The declaration of `word-search`.

use super::{FirstLine, WordSearch, words};
use lopper_model::batch::Batch;
use lopper_model::input::{Fault, Input, TEXT, names};
use lopper_model::text::quoted;
use lopper_model::{AnyModel, Error, Field, Instance, IsDue, Kind, Loaded, Reading, Spec, Style};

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
