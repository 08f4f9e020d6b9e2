//! A problem as text: its name, and a value for each of its fields. The command line, the lesson's
//! form and a share link all come to this.

use crate::crossword::Crossword;
use crate::graph::Graph;
use crate::grid_paths::GridPaths;
use crate::knapsack::Knapsack;
use crate::knight::Knight;
use crate::permutations::Permutations;
use crate::read::Reading;
use crate::regex::{Regex, character_names};
use crate::subsets::Subsets;
use crate::sudoku::Sudoku;
use crate::timetable::Timetable;
use crate::tsp::Tsp;
use crate::word_search::{FirstLine, WordSearch};
use crate::{Instance, queens, within};
use lopper_view::Error;
use lopper_view::text::quoted;
use std::collections::BTreeMap;

/// The field that holds what a file would.
pub const TEXT: &str = "text";

/// Values by the names of their fields. `problem` names the problem.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Input(pub BTreeMap<String, String>);

/// What is wrong with an input.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
pub struct Fault {
    /// The field that is at fault, or `""` if no one field is.
    pub field: &'static str,
    /// Why.
    pub error: Error,
}

impl Fault {
    /// Warnings about a field.
    pub(crate) fn each(
        field: &'static str,
        warnings: impl IntoIterator<Item = String>,
    ) -> Vec<Self> {
        warnings.into_iter().map(|warning| Self { field, error: Error::Input(warning) }).collect()
    }
}

impl<T> Reading<T> {
    /// The same reading, with its warnings charged to a field.
    pub(crate) fn about(self, field: &'static str) -> Reading<T, Fault> {
        Reading { value: self.value, how: self.how, warnings: Fault::each(field, self.warnings) }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { field: "", error }
    }
}

/// A size. Each problem has its own upper limit.
///
/// # Errors
/// If it is no whole number.
pub fn size(text: &str) -> Result<usize, Error> {
    text.trim().parse().map_err(|_| expected("a whole number, 0 or more", text))
}

pub(crate) fn seed(text: &str) -> Result<u64, Error> {
    text.trim().parse().map_err(|_| expected("a whole number, 0 or more", text))
}

/// A score, which may have decimals.
pub(crate) fn decimal(text: &str) -> Result<f32, Error> {
    text.trim()
        .parse()
        .ok()
        .filter(|it: &f32| it.is_finite())
        .ok_or_else(|| expected("a number", text))
}

/// Rows and columns, as in `5x6`.
///
/// # Errors
/// If it is anything else.
pub fn dimensions(text: &str) -> Result<(usize, usize), Error> {
    pair(text, &['x', 'X', '×'], "5x6")
}

/// A row and a column, as in `1,2`.
///
/// # Errors
/// If it is anything else.
pub fn square(text: &str) -> Result<(usize, usize), Error> {
    pair(text, &[','], "1,2")
}

fn pair(text: &str, separators: &[char], example: &str) -> Result<(usize, usize), Error> {
    let numbers = text
        .split_once(separators)
        .and_then(|(first, second)| Some((size(first).ok()?, size(second).ok()?)));
    numbers.ok_or_else(|| expected(&format!("two whole numbers, as in {example}"), text))
}

fn expected(what: &str, text: &str) -> Error {
    Error::Input(match text.trim() {
        "" => format!("expected {what}"),
        text => format!("expected {what}, but found {}", quoted(text)),
    })
}

impl Input {
    /// One that names its problem.
    pub fn of(problem: &str) -> Self {
        Self::default().with("problem", problem)
    }

    /// The same, with one more value.
    pub fn with(mut self, field: &str, value: impl ToString) -> Self {
        self.0.insert(field.into(), value.to_string());
        self
    }

    /// The same, with one more value if there is one.
    pub fn maybe(self, field: &str, value: Option<impl ToString>) -> Self {
        value.into_iter().fold(self, |input, value| input.with(field, value))
    }

    /// The same, without these fields.
    pub fn without(&self, fields: &[&str]) -> Self {
        let kept = self.0.iter().filter(|(field, _)| !fields.contains(&field.as_str()));
        Self(kept.map(|(field, value)| (field.clone(), value.clone())).collect())
    }

    /// A field's value. One that is missing is empty.
    pub fn get(&self, field: &str) -> &str {
        self.0.get(field).map_or("", String::as_str)
    }

    /// Has `read` make sense of a field.
    ///
    /// # Errors
    /// Those of `read`, charged to the field.
    pub fn read<T>(
        &self,
        field: &'static str,
        read: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<T, Fault> {
        read(self.get(field)).map_err(|error| Fault { field, error })
    }

    /// The same for a field that may be left empty.
    ///
    /// # Errors
    /// Those of `read`, charged to the field.
    pub fn optional<T>(
        &self,
        field: &'static str,
        read: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<Option<T>, Fault> {
        self.read(field, |text| (!text.trim().is_empty()).then(|| read(text)).transpose())
    }

    /// The value beside the name that a field holds, or `None` if it is empty.
    ///
    /// # Errors
    /// If it holds anything else.
    pub fn one_of<T: Copy>(
        &self,
        field: &'static str,
        names: &[(&str, T)],
    ) -> Result<Option<T>, Fault> {
        self.optional(field, |text| {
            let all = || names.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(" or ");
            let named = names.iter().find(|(name, _)| *name == text);
            named.map(|&(_, value)| value).ok_or_else(|| expected(&all(), text))
        })
    }

    /// Whether a field says `yes`, or `None` if it is empty.
    ///
    /// # Errors
    /// If it says anything but that or `no`.
    pub fn switch(&self, field: &'static str) -> Result<Option<bool>, Fault> {
        self.one_of(field, &[("yes", true), ("no", false)])
    }

    /// The instance, and any warnings about its text.
    ///
    /// # Errors
    /// If a field cannot be read, or is past a limit.
    pub fn load(&self) -> Result<(Instance, Vec<String>), Fault> {
        let Reading { value, warnings, .. } = self.reading()?;
        Ok((value, warnings.iter().map(Fault::to_string).collect()))
    }

    /// The instance, with how its text was understood and the field that each warning is about. A
    /// problem with no text has nothing to say of it.
    ///
    /// # Errors
    /// If a field cannot be read, or is past a limit.
    pub fn reading(&self) -> Result<Reading<Instance, Fault>, Fault> {
        let typed = |instance| Reading::new(instance, "");

        Ok(match self.get("problem") {
            "queens" => self.queens()?.map(Instance::Queens).about(TEXT),

            "subsets" => typed(Instance::Subsets(self.read("n", |n| Subsets::all(size(n)?))?)),
            "permutations" => {
                typed(Instance::Permutations(self.read("n", |n| Permutations::new(size(n)?))?))
            }
            "subset-sum" => typed(Instance::Subsets(Subsets::read(self)?)),
            "knapsack" => Knapsack::read(self)?.map(Instance::Knapsack),
            "color" => {
                let colours = |text: &str| within(size(text)?, 1_000_000, "colours");
                let (graph, colours) = (Graph::read(self)?, self.optional("colors", colours)?);
                graph.map(|graph| Instance::Color(graph, colours))
            }
            "hamilton" => Graph::read(self)?.map(Instance::Hamilton),
            "tsp" => Tsp::read(self)?.map(Instance::Tsp),

            "sudoku" => Sudoku::of(self)?.map(Instance::Sudoku),

            "word-search" => {
                let word = self.read("word", WordSearch::read_word)?;
                let first_line = self.one_of("first-line", &FirstLine::NAMED)?;
                let grid = self.read(TEXT, |grid| WordSearch::read(grid, &word, first_line))?;
                grid.map(Instance::WordSearch).about(TEXT)
            }
            "grid-paths" => {
                let side = self.read("size", size)?;
                let paths = self.read("pattern", |pattern| GridPaths::new(pattern, side))?;
                typed(Instance::GridPaths(paths))
            }
            "knight" => {
                let (rows, columns) = self.read("board", dimensions)?;
                let (start, closed) = (self.optional("start", square)?, self.switch("closed")?);
                typed(Instance::Knight(Knight::new(rows, columns, start, closed == Some(true))?))
            }

            "crossword" => Crossword::read(self)?.map(Instance::Crossword),

            "timetable" => Timetable::read(self)?.map(Instance::Timetable),

            "regex" => {
                let (regex, memoizes) = (self.regex()?, self.switch("no-memo")? != Some(true));
                let matching = self.read(TEXT, |text| regex.in_text(text, memoizes))?;
                let characters = lopper_view::text::counted(matching.size(), "character");
                Reading::new(Instance::Regex(matching), format!("{characters}, as one text"))
            }
            other => {
                let error = Error::Input(format!("there is no problem called {}", quoted(other)));
                return Err(Fault { field: "problem", error });
            }
        })
    }

    /// Only what the search of its instance needs, for a page or a link that others will see. It has
    /// no comment, no unused column and no student's name.
    pub fn essentials(&self, instance: &Instance) -> Self {
        match instance {
            Instance::Sudoku(sudoku) => sudoku.essentials(),
            Instance::Timetable(timetable) => timetable.essentials(self),
            Instance::Queens(puzzle) if self.0.contains_key(TEXT) => {
                self.clone().maybe(TEXT, puzzle.written())
            }
            Instance::WordSearch(grid) => {
                Self::of("word-search").with("word", self.get("word")).with(TEXT, grid.written())
            }
            Instance::Color(graph, _) | Instance::Hamilton(graph) => graph.essentials(self),
            Instance::Knapsack(sack) => sack.essentials(self),
            Instance::Tsp(cities) => cities.essentials(self),

            Instance::Crossword(crossword) => crossword.essentials(self),
            Instance::Regex(_) => {
                self.clone().with("pattern", character_names::with_codes(self.get("pattern")))
            }
            _ => self.clone(),
        }
    }

    /// The pattern of a `regex`, with its flags.
    ///
    /// # Errors
    /// If either cannot be read.
    pub fn regex(&self) -> Result<Regex, Fault> {
        self.read("flags", |flags| Regex::new("", flags))?;
        self.read("pattern", |pattern| Regex::new(pattern, self.get("flags")))
    }

    fn queens(&self) -> Result<Reading<queens::Puzzle>, Fault> {
        if !self.0.contains_key(TEXT) {
            return Ok(Reading::new(self.read("n", |n| queens::Puzzle::empty(size(n)?))?, ""));
        }
        let marks = self.one_of("marks", &queens::Marks::NAMED)?;
        let board = self.read(TEXT, |text| queens::Puzzle::read(text, marks))?;
        if self.optional("n", size)?.is_some_and(|n| n != board.value.size()) {
            let why = format!("N is not that of the board, which has {} rows", board.value.size());
            return Err(Fault { field: "n", error: Error::Input(why) });
        }
        Ok(board)
    }
}
