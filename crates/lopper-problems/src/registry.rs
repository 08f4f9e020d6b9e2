//! Every problem, and the models that each has.

use crate::color::Colouring;
use crate::crossword::{ByLetter, ByWord, Crossword};
use crate::graph::Graph;
use crate::grid_paths::GridPaths;
use crate::hamilton::Hamilton;
use crate::knapsack::Knapsack;
use crate::knight::Knight;
use crate::permutations::Permutations;
use crate::queens::{self, Queens, SafetyTest};
use crate::regex::Matching;
use crate::subsets::Subsets;
use crate::sudoku::{Propagation, Sudoku};
use crate::timetable::{Slotting, Timetable};
use crate::tsp::{self, Tsp};
use crate::word_search::WordSearch;
use crate::{Heuristic, Heuristics, Solver, Want};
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
    /// `crossword`.
    Crossword(Crossword),
    /// `timetable`.
    Timetable(Timetable),
    /// `regex`.
    Regex(Matching),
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

/// Which of a problem's models to use. What is not given takes its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// The state space.
    pub space: Option<Space>,
    /// How queens tests a square.
    pub test: Option<SafetyTest>,
    /// With any of these it is the strong model, not the textbook's.
    pub heuristics: Heuristics,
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

    /// Its heuristics, each with what it does.
    pub fn heuristics(&self) -> &'static [(Heuristic, &'static str)] {
        use Heuristic::*;
        match self {
            Self::Queens(_) => &[
                (Fewest, "Fill the row with the fewest safe squares"),
                (Columns, "Or a column, if one has fewer"),
                (Guide, "Try first what a local search has found"),
            ],
            Self::Sudoku(_) => &[
                (Fewest, "Guess in the square with the fewest digits"),
                (Singles, "Fill in a square's last digit, and a digit's last square"),
                (Locked, "Strike digits that a line and a box lock up"),
            ],
            Self::WordSearch(_) => &[
                (RarerEnd, "Start from the rarer end of the word"),
                (Lookahead, "Prune a square that the rest cannot be spelt from"),
                (Room, "Prune a path that walls itself in"),
            ],
            Self::GridPaths(_) => &[
                (DeadEnds, "Prune a move that leaves a square with one way in"),
                (Splits, "Prune every move that cuts the grid in two"),
                (Memo, "Search the squares that are left only once"),
            ],
            Self::Knight(_) => &[
                (Fewest, "Try first the square with the fewest ways on"),
                (DeadEnds, "Prune a leap that strands a square"),
                (Memo, "Search the squares that are left only once, on up to 64"),
                (Guide, "Try first a tour spliced from cycles"),
            ],
            Self::Subsets(subsets) if subsets.has_target() => {
                &[(Halves, "List the sums of the last items beforehand")]
            }
            Self::Knapsack(_) => &[
                (Densest, "Decide items in order of value for weight"),
                (Guide, "Try first the load that an expanding core finds"),
            ],
            Self::Color(..) => &[
                (Fewest, "Colour the vertex with the fewest colours left"),
                (Clique, "Colour a large clique first, and bound by its size"),
                (Symmetry, "Of the unused colours, try only one"),
            ],
            Self::Hamilton(_) => {
                &[(DeadEnds, "Try only neighbours, and prune a step that strands a vertex")]
            }
            Self::Tsp(_) => &[
                (Symmetry, "Take the stops at one place together, and in order"),
                (OneTree, "Raise the bound with Held and Karp's tolls"),
                (Guide, "Try first the tour that a local search has found"),
            ],
            Self::Crossword(_) => &[
                (Fewest, "Fill a square of the slot with the fewest words"),
                (Likeliest, "Try first the letter with the most and best words"),
                (Backjump, "Jump back to a choice that caused the dead end"),
                (Restarts, "Begin again now and then, with the hardest slots"),
            ],
            Self::Timetable(_) => &[
                (Fewest, "Place the exam with the fewest slots left"),
                (Clique, "Bound by exams that all clash, and by the seats"),
                (Symmetry, "Of empty slots that are alike, try only one"),
                (Backjump, "Jump back to a choice that caused the dead end"),
                (Guide, "Try first what a local search has found"),
            ],
            Self::Regex(_) => &[(Strides, "Run on to the next real choice in one step")],
            _ => &[],
        }
    }

    /// With no heuristics, the textbook's model, which offers every candidate and says why each is
    /// refused.
    ///
    /// # Errors
    /// If the style is another problem's.
    pub fn model(&self, style: Style) -> Result<Box<dyn Solver>, Error> {
        self.model_until(style, &|| false)
    }

    /// The same, but once `stop` says so it makes do with any guide that it has found.
    ///
    /// # Errors
    /// If the style is another problem's.
    pub fn model_until(
        &self,
        Style { space, test, heuristics }: Style,
        stop: &dyn Fn() -> bool,
    ) -> Result<Box<dyn Solver>, Error> {
        let heuristics = heuristics.among(self.heuristics())?;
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
        if !heuristics.is_empty()
            && matches!(self, Self::Queens(_))
            && (space.is_some() || test.is_some())
        {
            return Err(Error::Input(
                "with heuristics, queens has no choice of space or test".into(),
            ));
        }
        Ok(match self.clone() {
            Self::Queens(puzzle) if heuristics.is_empty() => Box::new(Queens::new(
                puzzle,
                space == Some(Space::Permutations),
                test.unwrap_or(SafetyTest::Scan),
            )),
            Self::Queens(puzzle) => queens::completion(puzzle, heuristics, 0, stop),
            Self::Subsets(subsets) => {
                Box::new(subsets.variable(space == Some(Space::Variable)).with(heuristics))
            }
            Self::Permutations(model) => Box::new(model),
            Self::Knapsack(model) => Box::new(model.with(heuristics, stop)),
            Self::Color(graph, colours) => {
                Box::new(Colouring::new(graph, colours).with(heuristics))
            }
            Self::Hamilton(graph) => Box::new(Hamilton::new(graph).with(heuristics)),
            Self::Tsp(model) if heuristics.is_empty() => {
                Box::new(model.within_the_textbook_limit()?)
            }
            Self::Tsp(model) => Box::new(tsp::Strong::new(model, heuristics, stop)),
            Self::Sudoku(model) if heuristics.is_empty() => Box::new(model),
            Self::Sudoku(model) => Box::new(Propagation::new(model.into_grid(), heuristics)),
            Self::WordSearch(model) => Box::new(model.with(heuristics)),
            Self::GridPaths(model) => Box::new(model.with(heuristics)),
            Self::Knight(model) => Box::new(model.with(heuristics, stop)),
            Self::Crossword(puzzle) if heuristics.is_empty() => Box::new(ByWord::new(puzzle)),
            Self::Crossword(puzzle) => Box::new(ByLetter::new(puzzle, heuristics)),
            Self::Timetable(exams) => Box::new(Slotting::until(exams, heuristics, stop)),
            Self::Regex(model) => Box::new(model.with(heuristics)),
        })
    }

    /// The model with every heuristic that is of use for what is wanted.
    pub(crate) fn strongest(&self, want: Want, stop: &dyn Fn() -> bool) -> Box<dyn Solver> {
        let heuristics = match (self, want) {
            // An order gains nothing when the whole tree is searched.
            (Self::Knight(_), Want::All | Want::Count) => {
                Heuristics::ALL.but(Heuristic::Guide).but(Heuristic::Fewest)
            }
            _ => Heuristics::ALL,
        };
        self.model_until(Style { heuristics, ..Style::default() }, stop)
            .expect("its own heuristics suit a problem")
    }

    /// The quickest model for solving. It has the same solutions as the textbook's.
    pub fn solver(&self, want: Want) -> Box<dyn Solver> {
        self.solver_until(want, &|| false)
    }

    /// The same, but once `stop` says so it makes do with any guide that it has found.
    pub fn solver_until(&self, want: Want, stop: &dyn Fn() -> bool) -> Box<dyn Solver> {
        // On an empty board or a small one, solutions come in the order of a dictionary.
        const SMALL: usize = 12;
        match self {
            Self::Queens(puzzle) if puzzle.is_empty_board() || puzzle.size() <= SMALL => {
                match queens::Masks::new(puzzle) {
                    Some(masks) => Box::new(masks),
                    None => Box::new(Queens::new(puzzle.clone(), false, SafetyTest::Arrays)),
                }
            }
            Self::Regex(model) => Box::new(model.clone().quickest()),
            _ => self.strongest(want, stop),
        }
    }

    /// The names that its file gives to its vertices, cities or items, if it gives any.
    pub fn names(&self) -> Option<&[String]> {
        let names = match self {
            Self::Color(graph, _) | Self::Hamilton(graph) => &graph.names,
            Self::Tsp(model) => &model.names,
            Self::Knapsack(model) => &model.names,
            _ => return None,
        };
        names.are_given().then(|| names.all())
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
            Self::Regex(model) => Some(model.size()),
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
