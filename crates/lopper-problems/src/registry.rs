//! Every problem, and the models that each has.

use crate::color::Colouring;
use crate::graph::Graph;
use crate::grid_paths::GridPaths;
use crate::hamilton::Hamilton;
use crate::knapsack::Knapsack;
use crate::knight::Knight;
use crate::permutations::Permutations;
use crate::queens::{self, Queens, SafetyTest};
use crate::subsets::Subsets;
use crate::sudoku::{FewestFirst, Sudoku};
use crate::tsp::Tsp;
use crate::word_search::WordSearch;
use crate::{Solver, Want};
use lopper_view::Error;

/// A problem with its data.
#[derive(Clone, Debug)]
pub enum Instance {
    /// `queens`.
    Queens(queens::Puzzle),
    /// `subsets` and `subset-sum`.
    Subsets(Subsets),
    /// `permutations`.
    Permutations(Permutations),
    /// `knapsack`.
    Knapsack(Knapsack),
    /// `color`, with its number of colours unless that is to be minimised.
    Color(Graph, Option<usize>),
    /// `hamilton`.
    Hamilton(Graph),
    /// `tsp`.
    Tsp(Tsp),
    /// `sudoku`.
    Sudoku(Sudoku),
    /// `word-search`.
    WordSearch(WordSearch),
    /// `grid-paths`.
    GridPaths(GridPaths),
    /// `knight`.
    Knight(Knight),
}

/// A way to arrange a problem's tuples as a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// Queens: every square of the next row.
    Rows,
    /// Queens: only the columns not yet used.
    Permutations,
    /// Subsets: each item is taken or left.
    Fixed,
    /// Subsets: a child adds a later item.
    Variable,
}

impl Space {
    /// Every space.
    pub const ALL: [Self; 4] = [Self::Rows, Self::Permutations, Self::Fixed, Self::Variable];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rows => "rows",
            Self::Permutations => "permutations",
            Self::Fixed => "fixed",
            Self::Variable => "variable",
        }
    }
}

/// Which of a problem's textbook models to use. What is not given takes its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// The state space.
    pub space: Option<Space>,
    /// How queens tests a square.
    pub test: Option<SafetyTest>,
}

impl Instance {
    /// Its spaces, the default first. Most problems have only one, which has no name.
    pub fn spaces(&self) -> &'static [Space] {
        match self {
            Self::Queens(_) => &[Space::Rows, Space::Permutations],
            Self::Subsets(_) => &[Space::Fixed, Space::Variable],
            _ => &[],
        }
    }

    /// The textbook's model, which offers every candidate and says why each is refused.
    ///
    /// # Errors
    /// If the style is another problem's.
    pub fn model(&self, Style { space, test }: Style) -> Result<Box<dyn Solver>, Error> {
        if let Some(space) = space.filter(|space| !self.spaces().contains(space)) {
            let own = match self.spaces() {
                [first, second] => format!("its spaces are {} and {}", first.name(), second.name()),
                _ => "only queens, subsets and subset-sum have a choice of space".into(),
            };
            return Err(Error::Input(format!(
                "this problem has no space called {}: {own}",
                space.name()
            )));
        } else if test.is_some() && !matches!(self, Self::Queens(_)) {
            return Err(Error::Input("only queens has a choice of test".into()));
        }
        Ok(match self.clone() {
            Self::Queens(puzzle) => Box::new(Queens::new(
                puzzle,
                space == Some(Space::Permutations),
                test.unwrap_or(SafetyTest::Scan),
            )),
            Self::Subsets(subsets) => Box::new(subsets.variable(space == Some(Space::Variable))),
            Self::Permutations(model) => Box::new(model),
            Self::Knapsack(model) => Box::new(model),
            Self::Color(graph, colours) => Box::new(Colouring::new(graph, colours)),
            Self::Hamilton(graph) => Box::new(Hamilton::new(graph)),
            Self::Tsp(model) => Box::new(model),
            Self::Sudoku(model) => Box::new(model),
            Self::WordSearch(model) => Box::new(model),
            Self::GridPaths(model) => Box::new(model),
            Self::Knight(model) => Box::new(model),
        })
    }

    /// The quickest model for solving. It has the same solutions as the textbook's.
    pub fn solver(&self, want: Want) -> Box<dyn Solver> {
        match self {
            Self::Queens(puzzle) => match queens::Masks::new(puzzle) {
                Some(masks) => Box::new(masks),
                None => Box::new(Queens::new(puzzle.clone(), false, SafetyTest::Arrays)),
            },
            Self::Knapsack(model) => Box::new(model.clone().densest_first()),
            Self::Sudoku(model) => Box::new(FewestFirst::new(model.clone())),
            Self::WordSearch(model) => Box::new(model.clone().rarer_end_first()),
            Self::Knight(model) if want == Want::First => {
                Box::new(model.clone().fewest_exits_first())
            }
            _ => self.model(Style::default()).expect("the default style suits every problem"),
        }
    }

    /// Its n, if it has smaller instances.
    pub fn size(&self) -> Option<usize> {
        match self {
            Self::Queens(puzzle) => puzzle.is_empty_board().then_some(puzzle.size()),
            Self::Subsets(subsets) => Some(subsets.size()),
            Self::Permutations(model) => Some(model.size()),
            Self::Knapsack(model) => Some(model.size()),
            Self::Color(graph, _) | Self::Hamilton(graph) => Some(graph.size()),
            Self::Tsp(model) => Some(model.size()),
            _ => None,
        }
    }

    /// The instance of its first `n` rows, items, vertices or cities. `n` is at most its size.
    pub fn first(&self, n: usize) -> Self {
        match self {
            Self::Queens(puzzle) if puzzle.is_empty_board() => Self::Queens(puzzle.shrunk(n)),
            Self::Subsets(subsets) => Self::Subsets(subsets.first(n)),
            Self::Permutations(_) => Self::Permutations(Permutations(n)),
            Self::Knapsack(model) => Self::Knapsack(model.first(n)),
            Self::Color(graph, colours) => Self::Color(graph.first(n), *colours),
            Self::Hamilton(graph) => Self::Hamilton(graph.first(n)),
            Self::Tsp(model) => Self::Tsp(model.first(n)),
            _ => self.clone(),
        }
    }
}
