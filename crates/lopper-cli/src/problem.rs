//! The problems and their arguments. The same serve to solve a problem and to show its search.

use crate::{arguments, files, output};
use anyhow::ensure;
use clap::{Args, Subcommand};
use lopper_problems::graph::Graph;
use lopper_problems::grid_paths::GridPaths;
use lopper_problems::knapsack::Knapsack;
use lopper_problems::knight::Knight;
use lopper_problems::permutations::Permutations;
use lopper_problems::subsets::Subsets;
use lopper_problems::sudoku::Sudoku;
use lopper_problems::tsp::Tsp;
use lopper_problems::word_search::WordSearch;
use lopper_problems::{Instance, queens};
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
        /// A board, a row to a line: . is free, * is blocked, Q is a given queen
        #[arg(long, value_name = "FILE")]
        board: Option<PathBuf>,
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
        #[arg(long, value_name = "T", value_parser = integer)]
        target: i128,
        /// Whole numbers, which may be zero, negative or equal
        #[arg(value_name = "WEIGHT", value_parser = integer)]
        weights: Vec<i128>,
        #[command(flatten)]
        flags: F,
    },
    /// Fill a knapsack with the most value
    Knapsack {
        /// A line "n capacity", then "value weight" for each item
        file: PathBuf,
        #[command(flatten)]
        flags: F,
    },
    /// Colour a graph so that no edge joins two vertices of one colour
    #[command(alias = "colour")]
    Color {
        /// A graph in the DIMACS format
        file: PathBuf,
        /// Use this many colours [default: as few as can be]
        #[arg(long, alias = "colours", value_name = "K", allow_negative_numbers = true)]
        #[arg(value_parser = |text: &str| arguments::whole_number(text, 0..=1_000_000))]
        colors: Option<usize>,
        #[command(flatten)]
        flags: F,
    },
    /// Find a cycle through every vertex of a graph
    Hamilton {
        /// A graph in the DIMACS format
        file: PathBuf,
        #[command(flatten)]
        flags: F,
    },
    /// Find the shortest tour of some cities
    Tsp {
        /// A square matrix of costs
        file: PathBuf,
        #[command(flatten)]
        flags: F,
    },
    /// Solve a Sudoku
    Sudoku {
        /// A puzzle of 4×4 or 9×9, with . or 0 for a blank
        file: PathBuf,
        #[command(flatten)]
        flags: F,
    },
    /// Find a word along a path in a grid of letters
    WordSearch {
        /// The grid, a row to a line
        file: PathBuf,
        word: String,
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
        #[arg(value_name = "RxC", value_parser = |text: &str| pair(text, &['x', 'X', '×'], "5x6"))]
        board: (usize, usize),
        /// The first square [default: any]
        #[arg(long, value_name = "R,C", value_parser = |text: &str| pair(text, &[','], "1,2"))]
        start: Option<(usize, usize)>,
        /// End a knight's move from the start
        #[arg(long)]
        closed: bool,
        #[command(flatten)]
        flags: F,
    },
}

/// Each problem has its own upper limit.
fn size(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "expected a whole number, 0 or more")
}

/// A comma after it is allowed, as in a list that was pasted.
fn integer(text: &str) -> Result<i128, &'static str> {
    text.trim()
        .trim_end_matches(',')
        .parse()
        .map_err(|_| "expected a whole number of at most 30 digits")
}

fn pair(text: &str, separators: &[char], example: &str) -> Result<(usize, usize), String> {
    let numbers = text
        .split_once(separators)
        .and_then(|(first, second)| Some((size(first).ok()?, size(second).ok()?)));
    numbers.ok_or_else(|| format!("expected two whole numbers, as in {example}"))
}

fn graph(path: &Path) -> anyhow::Result<Graph> {
    let (graph, warnings) = files::read(path, Graph::read)?;
    warnings.iter().for_each(|warning| {
        output::note(format_args!("warning: {}: {warning}", files::name(path)))
    });
    Ok(graph)
}

impl<F: Args> Problem<F> {
    /// Reads any file that it names.
    pub fn load(&self) -> anyhow::Result<(Instance, &F)> {
        Ok(match self {
            Self::Queens { n, board: Some(file), flags } => {
                let puzzle = files::read(file, queens::Puzzle::read)?;
                ensure!(
                    n.is_none_or(|n| n == puzzle.size()),
                    "N is not that of the board, which has {} rows",
                    puzzle.size()
                );
                (Instance::Queens(puzzle), flags)
            }
            Self::Queens { n, flags, .. } => {
                (Instance::Queens(queens::Puzzle::empty(n.unwrap_or(0))?), flags)
            }
            Self::Subsets { n, flags } => (Instance::Subsets(Subsets::all(*n)?), flags),
            Self::Permutations { n, flags } => {
                (Instance::Permutations(Permutations::new(*n)?), flags)
            }
            Self::SubsetSum { target, weights, flags } => {
                (Instance::Subsets(Subsets::summing(weights.clone(), *target)?), flags)
            }
            Self::Knapsack { file, flags } => {
                (Instance::Knapsack(files::read(file, Knapsack::read)?), flags)
            }
            Self::Color { file, colors, flags } => (Instance::Color(graph(file)?, *colors), flags),
            Self::Hamilton { file, flags } => (Instance::Hamilton(graph(file)?), flags),
            Self::Tsp { file, flags } => (Instance::Tsp(files::read(file, Tsp::read)?), flags),
            Self::Sudoku { file, flags } => {
                (Instance::Sudoku(files::read(file, Sudoku::read)?), flags)
            }
            Self::WordSearch { file, word, flags } => (
                Instance::WordSearch(files::read(file, |text| WordSearch::read(text, word))?),
                flags,
            ),
            Self::GridPaths { pattern, size, flags } => {
                (Instance::GridPaths(GridPaths::new(pattern, *size)?), flags)
            }
            Self::Knight { board: (rows, columns), start, closed, flags } => {
                (Instance::Knight(Knight::new(*rows, *columns, *start, *closed)?), flags)
            }
        })
    }
}
