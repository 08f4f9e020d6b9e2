//! The problems and their arguments. The same serve to solve a problem and to show its search.

pub mod crossword;
mod layouts;
pub mod regex;
mod sources;
pub mod sudoku;
pub mod timetable;

use crate::output::Output;
use crate::{arguments, files};
use anyhow::{anyhow, bail};
use clap::{Args, Subcommand};
use lopper_problems::input::{Input, TEXT, dimensions, size, square};
use lopper_problems::read::Reading;
use lopper_problems::read::number::looks_numeric;
use lopper_problems::{Heuristics, Instance};
use sources::Sources;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

/// For a command whose own flags are global, and so may stand on either side of the problem.
#[derive(Args)]
pub struct NoFlags {}

#[derive(Subcommand)]
pub enum Problem<F: Args> {
    /// Place a queen in each row, so that none attacks another
    Queens {
        /// The size of the board
        #[arg(required_unless_present = "board", value_parser = size, allow_negative_numbers = true)]
        n: Option<usize>,
        /// A board, a row to a line: . is free, * is blocked, Q is a given queen. Or a CSPLib .param
        #[arg(long, value_name = "FILE")]
        board: Option<PathBuf>,
        /// What X and 1 stand for on the board, where it does not show that
        #[arg(long, requires = "board", value_parser = ["queens", "blocked"])]
        marks: Option<String>,
        /// Any one solution, fast: without a board, for N up to 100 million
        #[arg(long)]
        any: bool,
        /// Another seed gives another solution [default: 0]
        #[arg(long, value_name = "S", requires = "any")]
        seed: Option<u64>,
        #[command(flatten)]
        flags: F,
    },
    /// List the subsets of N items
    Subsets {
        #[arg(value_parser = size, allow_negative_numbers = true)]
        n: usize,
        #[command(flatten)]
        flags: F,
    },
    /// List the orders of N items
    Permutations {
        #[arg(value_parser = size, allow_negative_numbers = true)]
        n: usize,
        #[command(flatten)]
        flags: F,
    },
    /// Pick weights that sum to a target
    #[command(allow_negative_numbers = true)]
    SubsetSum {
        /// The sum to reach
        #[arg(long, value_name = "T")]
        target: String,
        /// Numbers, which may have decimals and may be zero, negative or equal. A pasted list such
        /// as "{5, 10, 12}" will do
        #[arg(value_name = "WEIGHT")]
        weights: Vec<String>,
        #[command(flatten)]
        decimals: layouts::Decimals,
        #[command(flatten)]
        flags: F,
    },
    /// Fill a knapsack with the most value
    Knapsack {
        #[command(flatten)]
        file: layouts::Knapsack,
        #[command(flatten)]
        flags: F,
    },
    /// Colour a graph so that no edge joins two vertices of one colour
    #[command(alias = "colour")]
    Color {
        #[command(flatten)]
        file: layouts::Graph,
        /// Use this many colours [default: as few as can be]
        #[arg(long, alias = "colours", value_name = "K", allow_negative_numbers = true)]
        #[arg(value_parser = |text: &str| arguments::whole_number(text, 0..=1_000_000))]
        colors: Option<usize>,
        #[command(flatten)]
        flags: F,
    },
    /// Find a cycle through every vertex of a graph
    Hamilton {
        #[command(flatten)]
        file: layouts::Graph,
        /// Let the cycle take an edge either way, though the file gives it a direction
        #[arg(long, help_heading = "Reading")]
        undirected: bool,
        #[command(flatten)]
        flags: F,
    },
    /// Find the shortest tour of some cities
    Tsp {
        #[command(flatten)]
        file: layouts::Tsp,
        #[command(flatten)]
        flags: F,
    },
    /// Solve a Sudoku, or a file of them
    Sudoku {
        #[command(flatten)]
        puzzles: sudoku::Arguments,
        #[command(flatten)]
        flags: F,
    },
    /// Find a word along a path in a grid of letters
    WordSearch {
        /// The grid, a row to a line
        file: PathBuf,
        /// One word, or several
        #[arg(required_unless_present = "words")]
        word: Vec<String>,
        /// A file of words to find, one to a line or parted by commas
        #[arg(long, value_name = "FILE")]
        words: Option<PathBuf>,
        /// What the grid's first line is, where it could be either
        #[arg(long, value_parser = ["title", "row"])]
        first_line: Option<String>,
        #[command(flatten)]
        flags: F,
    },
    /// Walk from the top left to the bottom left of a grid through every square
    GridPaths {
        /// U, D, L, R or ? for each step
        pattern: String,
        /// The rows of the grid
        #[arg(long, value_name = "N", default_value = "7", value_parser = size, allow_negative_numbers = true)]
        size: usize,
        #[command(flatten)]
        flags: F,
    },
    /// Find a knight's tour
    Knight {
        /// The board, such as 5x5
        #[arg(value_name = "RxC", value_parser = dimensions)]
        board: (usize, usize),
        /// The first square [default: any]
        #[arg(long, value_name = "R,C", value_parser = square)]
        start: Option<(usize, usize)>,
        /// End a knight's move from the start
        #[arg(long)]
        closed: bool,
        #[command(flatten)]
        flags: F,
    },
    /// Fill a crossword grid from a list of words
    Crossword {
        #[command(flatten)]
        puzzle: crossword::Arguments,
        #[command(flatten)]
        flags: F,
    },
    /// Give each exam a slot, so that no student has two at once
    Timetable {
        #[command(flatten)]
        exams: timetable::Arguments,
        #[command(flatten)]
        flags: F,
    },
    /// Search a text, or the lines of a file, for a regular expression
    Regex {
        #[command(flatten)]
        search: regex::Arguments,
        #[command(flatten)]
        flags: F,
    },
}

/// In a list of weights that was pasted, `-2,` or `-$5` would be taken for a flag, so it gets a true
/// minus sign.
pub fn with_pasted_negatives(mut arguments: Vec<OsString>) -> Vec<OsString> {
    for argument in arguments.iter_mut().skip_while(|it| *it != "subset-sum") {
        let size = argument.to_str().and_then(|it| it.strip_prefix('-'));
        let is_pasted =
            |it: &&str| looks_numeric(it) && !it.starts_with('-') && it.parse::<f64>().is_err();
        if let Some(size) = size.filter(is_pasted) {
            *argument = format!("−{size}").into();
        }
    }
    arguments
}

/// A problem as it was given.
pub struct Given<'a, F> {
    pub input: Input,
    pub instance: Instance,
    pub flags: &'a F,
    /// How its files were understood, if it has any.
    pub how: Option<String>,
}

impl<F> Given<'_, F> {
    /// Says how its files were read.
    pub fn tell(&self, output: &mut Output) -> io::Result<()> {
        self.instance.names().inspect(|&names| output.add("names", names));
        self.how.iter().try_for_each(|how| output.tell_read(how))
    }

    /// The same where standard output is data for another program.
    pub fn tell_aside(&self, output: &mut Output) {
        self.how.iter().for_each(|how| output.tell_read_aside(how));
    }
}

impl<F: Args> Problem<F> {
    /// Its fields, with the text of any files, and its flags.
    fn parts(&self, sources: &mut Sources) -> anyhow::Result<(Input, &F)> {
        let (input, file, flags): (_, Option<&Path>, _) = match self {
            Self::Queens { n, board, marks, flags, .. } => {
                let input = Input::of("queens").maybe("n", *n).maybe("marks", marks.as_ref());
                (input, board.as_deref(), flags)
            }
            Self::Subsets { n, flags } => (Input::of("subsets").with("n", n), None, flags),
            Self::Permutations { n, flags } => {
                (Input::of("permutations").with("n", n), None, flags)
            }
            Self::SubsetSum { target, weights, decimals, flags } => {
                let input = Input::of("subset-sum")
                    .with("target", target)
                    .with("weights", weights.join(" "));
                (input.maybe("decimal", decimals.decimal.as_ref()), None, flags)
            }
            Self::Knapsack { file, flags } => (file.input(sources)?, None, flags),
            Self::Color { file, colors, flags } => {
                (file.input("color", sources)?.maybe("colors", *colors), None, flags)
            }
            Self::Hamilton { file, undirected, flags } => {
                let input = file.input("hamilton", sources)?;
                (input.maybe("undirected", undirected.then_some("yes")), None, flags)
            }
            Self::Tsp { file, flags } => (file.input(sources)?, None, flags),
            Self::Sudoku { puzzles, flags } => (puzzles.input(sources)?, None, flags),
            Self::WordSearch { file, word, first_line, flags, .. } => {
                let input = Input::of("word-search").maybe("word", word.first());
                (input.maybe("first-line", first_line.as_ref()), Some(file), flags)
            }
            Self::GridPaths { pattern, size, flags } => {
                (Input::of("grid-paths").with("pattern", pattern).with("size", size), None, flags)
            }
            Self::Knight { board: (rows, columns), start, closed, flags } => {
                let input = Input::of("knight")
                    .with("board", format!("{rows}x{columns}"))
                    .maybe("start", start.map(|(row, column)| format!("{row},{column}")))
                    .maybe("closed", closed.then_some("yes"));
                (input, None, flags)
            }
            Self::Crossword { puzzle, flags } => (puzzle.input(sources)?, None, flags),
            Self::Timetable { exams, flags } => (exams.input(sources)?, None, flags),
            Self::Regex { search, flags } => (search.input(sources)?, None, flags),
        };
        Ok((input.maybe(TEXT, file.map(|file| sources.read(TEXT, file)).transpose()?), flags))
    }

    /// Reads any file that it names.
    pub fn load(&self) -> anyhow::Result<Given<'_, F>> {
        match self {
            Self::Queens { any: true, .. } => {
                bail!("--any has no search to show; --heuristics all has")
            }
            Self::WordSearch { word, words, .. } if word.len() > 1 || words.is_some() => {
                bail!("only one word's search can be shown")
            }
            Self::Regex { search, .. } if search.lines.is_some() => {
                bail!(
                    "only the search of one text can be shown; --text-file takes a whole file for one"
                )
            }
            Self::Crossword { puzzle, .. } if puzzle.blank => {
                bail!("--blank is for the picture of a fill, which lopper crossword -o writes")
            }
            _ => self.load_with(|input| input),
        }
    }

    /// The same for a search with these heuristics, which refuses any flag that it would not use.
    pub fn load_for(&self, heuristics: Heuristics) -> anyhow::Result<Given<'_, F>> {
        if let Self::Timetable { exams, .. } = self {
            exams.refuse_unused(heuristics)?;
        }
        self.load()
    }

    /// The same, with a change to its fields, and whatever flags it has.
    pub fn load_with(&self, change: impl FnOnce(Input) -> Input) -> anyhow::Result<Given<'_, F>> {
        let mut sources = Sources::default();
        let (input, flags) = self.parts(&mut sources)?;
        let input = change(input);
        files::refuse_unused_encoding()?;
        let Reading { value: mut instance, how, warnings } =
            input.reading().map_err(|fault| match self {
                Self::Queens { board: None, .. } if fault.field == "n" => {
                    anyhow!("{fault}. lopper queens N --any goes far beyond that")
                }
                Self::Regex { search, .. } if fault.field == "pattern" => {
                    search.pointing_at(fault.error)
                }
                _ => sources.blame(fault),
            })?;
        if let (Instance::Regex(matching), Some(offsets)) = (&mut instance, sources.offsets.take())
        {
            matching.place_at(offsets);
        }
        for warning in warnings {
            crate::output::note(format_args!("warning: {:#}", sources.blame(warning)));
        }
        Ok(Given { input, instance, flags, how: (!sources.is_empty()).then_some(how) })
    }
}
