//! The declaration of a problem. Its command, its help, its form in the page and its law tests all
//! follow from this.

use crate::analysis::Analyser;
use crate::batch::Batch;
use crate::input::{Fault, Input};
use crate::{
    Error, Field, Heuristics, IS_THE_PAGE, Instance, Reading, Request, Space, Style, Switch,
};
use serde::Serialize;

/// An instance, with how its text was understood and the field that each warning is about.
pub type Loaded = Reading<Box<dyn Instance>, Fault>;

/// Turns a binary file into a text that says the same. It gets the file's bytes and extension, and
/// returns `None` for a file that is to be decoded in the usual way.
type ToText = fn(&[u8], &str) -> Option<Result<String, Error>>;

/// Gives the name and the text of each file.
type Starter = fn(&Input) -> Result<Vec<(String, String)>, Fault>;

/// The declaration of a problem. Write `..Spec::new(name, load)` after the parts that it has.
pub struct Spec {
    /// The name of its command.
    pub name: &'static str,
    /// Other spellings of that name.
    pub aliases: &'static [&'static str],
    /// Its name in the page's menu.
    pub title: &'static str,
    /// What its command does, in one short sentence.
    pub summary: &'static str,
    /// Its arguments.
    pub fields: &'static [Field],
    /// Small instances. The first fills the page's form, the last stands in the help, and the law tests
    /// search all of them in full.
    pub examples: &'static [Example],
    /// Its state spaces with the default first, if it has a choice.
    pub spaces: &'static [Space],
    /// Its ways to test a candidate with the default first, if it has a choice.
    pub tests: &'static [Switch],
    /// Its heuristics, all switched on.
    pub heuristics: Heuristics,
    /// Whether its heuristics have a model of their own, in which there is no choice of space or test.
    pub heuristics_fix_the_model: bool,
    /// The piece that it places on a board, if it places one that attacks squares.
    pub piece: Option<Piece>,
    /// Whether its textbook model can be memoized.
    pub has_keys: bool,
    /// Whether it takes only a depth-first search with pruning, on one thread.
    pub only_backtracks: bool,
    /// If its command reports better solutions as they are found: what it calls their value.
    pub better_value: Option<&'static str>,
    /// Whether its files may be `.xlsx` workbooks.
    pub reads_workbooks: bool,
    /// If its field `starter` names a folder, this gives the files for a user to fill in there.
    pub starter: Option<Starter>,
    /// The extensions of the files that a solution can be written to, besides pictures.
    pub formats: &'static [&'static str],
    /// How it solves many cases in one run, if it can.
    pub batch: Option<Batch>,
    /// How it says in advance whether a search can be slow, if it can.
    pub analyser: Option<Analyser>,
    /// Reads an instance from its fields.
    pub load: fn(&Input) -> Result<Loaded, Fault>,
    /// Reads its binary files, if it has any.
    pub to_text: ToText,
    /// Refuses fields that would have no effect on a command, and returns any warnings. It runs before
    /// any file is read.
    pub vet: fn(&Input, &Usage) -> Result<Vec<String>, Error>,
}

/// A small instance of a problem, as the value of each field by its key.
pub type Example = &'static [(&'static str, &'static str)];

/// A piece on a board, as the page's legend and its clickable board show it.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Piece {
    /// What one is called, in lower case.
    pub name: &'static str,
    /// What stands for it in the text of a board.
    pub letter: char,
    /// What stands for it in a picture.
    pub symbol: char,
}

/// What a command is going to do with an instance.
pub struct Usage<'a> {
    /// Whether it solves the instance. Otherwise it shows, marks or measures a search.
    pub is_solving: bool,
    /// The model, or `None` if the problem may use its quickest solver.
    pub style: Option<Style>,
    /// The search.
    pub request: Request<'a>,
    /// Whether the solution is to be written as a picture.
    pub draws: bool,
}

impl Spec {
    /// A problem that has nothing yet but its name and its reader.
    pub const fn new(name: &'static str, load: fn(&Input) -> Result<Loaded, Fault>) -> Self {
        Self {
            name,
            aliases: &[],
            title: name,
            summary: "",
            fields: &[],
            examples: &[],
            spaces: &[],
            tests: &[],
            heuristics: Heuristics::all(&[]),
            heuristics_fix_the_model: false,
            piece: None,
            has_keys: false,
            only_backtracks: false,
            better_value: None,
            reads_workbooks: false,
            starter: None,
            formats: &[],
            batch: None,
            analyser: None,
            load,
            to_text: |_, _| None,
            vet: |_, _| Ok(Vec::new()),
        }
    }

    /// The same declaration. In the page it lacks the parts that only the command line uses, so that
    /// their code is left out.
    pub const fn for_this_build(&self) -> Self {
        let Self { batch, to_text, vet, .. } =
            if IS_THE_PAGE { Self::new(self.name, self.load) } else { Self { ..*self } };
        Self { batch, to_text, vet, ..*self }
    }

    /// Each of its examples as an input.
    pub fn inputs(&self) -> impl DoubleEndedIterator<Item = Input> {
        let with = |input: Input, (key, value): &(&str, &str)| input.with(key, value);
        self.examples.iter().map(move |example| example.iter().fold(Input::of(self.name), with))
    }

    /// The model that the fields `space`, `test`, `heuristics` and `without` ask for. It is `None` if
    /// none of them is given.
    ///
    /// # Errors
    /// If one names something that this problem lacks.
    pub fn style(&self, input: &Input) -> Result<Option<Style>, Fault> {
        let space = input.place_among("space", &mut self.spaces.iter().map(|it| it.name))?;
        let test = input.place_among("test", &mut self.tests.iter().map(|it| it.name))?;
        let named = |field| {
            input
                .0
                .get(field)
                .map(|_| input.read(field, |it| self.heuristics.named(it)))
                .transpose()
        };
        let (on, off) = (named("heuristics")?, named("without")?);
        let heuristics = on.or(off.map(|_| self.heuristics));
        Ok((space.is_some() || test.is_some() || heuristics.is_some()).then(|| Style {
            space: space.map(|place| &self.spaces[place]),
            test: test.map(|place| self.tests[place].name),
            heuristics: heuristics.unwrap_or_default().without(off.unwrap_or_default()),
        }))
    }
}

impl<T: Instance, W> Reading<T, W> {
    /// The same reading, with the type of its instance hidden.
    pub fn boxed(self) -> Reading<Box<dyn Instance>, W> {
        self.map(|instance| Box::new(instance) as _)
    }
}

impl Loaded {
    /// An instance that was typed, so that there is nothing to say of how a file was read.
    pub fn typed(instance: impl Instance) -> Self {
        Reading::new(instance, "").boxed()
    }
}
