//! Problems to solve by hand or with a program of one's own. The engine marks the answers.

use crate::search::search;
use lopper_model::input::{Input, TEXT};
use serde::Serialize;

/// A problem with one instance.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Exercise {
    /// Its name.
    pub title: &'static str,
    /// What `lopper judge` calls it.
    pub judged: &'static str,
    /// The rules, and the task.
    pub statement: &'static str,
    /// The instance.
    pub search: Input,
    /// The instance as text, for a program to read.
    pub data: String,
    /// How to write a solution.
    pub form: &'static str,
    /// The question of how many solutions there are, with what makes two of them different.
    pub count: &'static str,
    /// Each gives more away than the last.
    pub hints: [&'static str; 3],
}

const BLOCKED: &str =
    "...*....\n*.....*.\n..*.....\n.....*..\n.*.....*\n....*...\n*.......\n...*..*.";
const LETTERS: &str = "BACKT\nACKTR\nCKARA\nTCBAK\nRAKCO";
const PUZZLE: &str = "3..8..2..\n.8..5263.\n1..34.58.\n5...8.1..\n.3.....7.\n..8.6...4\n.73.21..5\n.2693..1.\n..1..8..3";
const PATTERN: &str = "??R???????U?????L???????";

const COLUMNS: &str = "The column of each row's queen, from the top, as in 2, 4, 1, 3. Or draw the board with Q and dots.";

const BOARDS: &str = "How many solutions are there? Count rotations and reflections separately.";

/// Every exercise, the easiest first.
pub fn exercises() -> Vec<Exercise> {
    vec![
        Exercise {
            title: "N-Queens",
            judged: "n-queens",
            statement: "Put six queens on a board of 6 × 6 so that no two share a row, a column or a diagonal.",
            search: search("queens n=6"),
            data: "6".into(),
            form: COLUMNS,
            count: BOARDS,
            hints: [
                "Each row holds exactly one queen, so the only choice is its column.",
                "Two squares share a diagonal when their rows differ by as much as their columns do.",
                "No solution has a queen in a corner. Start with column 2, and think of a knight's move.",
            ],
        },
        Exercise {
            title: "Queens on a blocked board",
            judged: "blocked-queens",
            statement: "Put eight queens on this board so that none attacks another. No queen may stand on a grey square, but such a square does not stop an attack.",
            search: search("queens n=8").with(TEXT, BLOCKED),
            data: BLOCKED.into(),
            form: COLUMNS,
            count: BOARDS,
            hints: [
                "It is N-Queens with one more reason to refuse a square.",
                "Keep three arrays, for the columns and the two kinds of diagonal, and clear them as you undo.",
                "To count, do not stop at a solution: add one, and backtrack as if it had failed.",
            ],
        },
        Exercise {
            title: "Word search",
            judged: "word-search",
            statement: "Spell BACKTRACK along a path that steps up, down, left or right. It may start anywhere and may turn, but may not use a square twice.",
            search: search("word-search word=BACKTRACK").with(TEXT, LETTERS),
            data: format!("{LETTERS}\nBACKTRACK"),
            form: "The row and column of each letter, as in (1,1) (1,2) (2,2).",
            count: "How many such paths are there? Two paths differ if any of their squares does.",
            hints: [
                "The first letter can be anywhere. Each later one has at most four candidates.",
                "Mark a square as you step on to it, and unmark it as you step back.",
                "If the last letter is rarer in the grid than the first, search for the word backwards.",
            ],
        },
        Exercise {
            title: "Sudoku",
            judged: "sudoku",
            statement: "Fill the blanks so that each row, each column and each box of 3 × 3 holds the digits 1 to 9.",
            search: search("sudoku").with(TEXT, PUZZLE),
            data: PUZZLE.into(),
            form: "All 81 digits with the given ones, on one line or a row to a line, as in 123456789.",
            count: "How many ways are there to fill this grid?",
            hints: [
                "A level of the tree is an empty square, and its candidates are the nine digits.",
                "Keep the digits in use for each row, column and box, so that the test is three lookups.",
                "Fill the square with the fewest digits left first. A square with none is a dead end at once.",
            ],
        },
        Exercise {
            title: "Grid paths",
            judged: "grid-paths",
            statement: "Walk from the top left of a grid of 5 × 5 to the bottom left, through every square once. Each of your 24 steps goes up, down, left or right. They must match the pattern, in which ? is any step.",
            search: search("grid-paths size=5").with("pattern", PATTERN),
            data: PATTERN.into(),
            form: "A letter for each step, as in RRDLU. The letters stand for up, down, left and right.",
            count: "How many such walks match the pattern?",
            hints: [
                "Where the pattern has a letter there is one candidate. Where it has ? there are four.",
                "Prune a path that reaches the bottom left too soon.",
                "If you cannot go straight on but can turn both ways, you have cut the grid in two. Prune.",
            ],
        },
        Exercise {
            title: "Knight's tour",
            judged: "knights-tour",
            statement: "Start a knight in the top left corner of a board of 5 × 5, and visit every square once. A knight leaps two squares one way and one square the other. It need not end a leap away from its start.",
            search: search("knight board=5x5"),
            data: "5 5\n1 1".into(),
            form: "The board with its steps numbered 1 to 25, or each square in turn, as in (1,1) (2,3) (3,5).",
            count: "How many tours start in that corner? Count a reflection separately.",
            hints: [
                "A square has up to eight leaps. Refuse those that land on a visited square.",
                "A corner has only two ways in, so take it when you can.",
                "Warnsdorff's rule: try first the square that has the fewest leaps onward.",
            ],
        },
    ]
}
