//! The words and pictures of the textbook's model.

use crate::queens::puzzle::Attack;
use crate::queens::textbook::{LINES, Queens, Refusal, SafetyTest, State};
use lopper::Solution;
use lopper_model::scene::{Scene, Spot, Table};
use lopper_model::text::joined;
use lopper_model::{
    At, Board, Cell, Describe, Diagnose, Draw, Obstacle, Overview, Present, Script,
};
use serde_json::Value;

/// The arrays of a larger board would be too small to read.
const MOST_WITH_ARRAYS: usize = 10;

impl Describe for Queens {
    fn overview(&self) -> Overview {
        let space = if self.permutations {
            "only columns not yet used are tried"
        } else {
            "every column is tried"
        };
        let remarks = [format!("xk is the column of the queen in row k; {space}.")]
            .into_iter()
            .chain(self.clash.clone().map(|clash| clash.reason))
            .collect();
        Overview {
            title: self.puzzle.title(),
            remarks,
            script: Script {
                name: "place",
                level: "r",
                done: "every row has a queen",
                each: "column c of row r",
                refused: "(r, c) is attacked",
                choose: "put a queen on (r, c)",
                undo: "take the queen off (r, c)",
            },
            routines: ["NQueens", "Place"],
            ..Overview::default()
        }
    }

    fn value(&self, at: At<State>, column: usize) -> String {
        (column + at.base).to_string()
    }

    fn attempt(&self, at: At<State>, column: usize) -> String {
        format!("row {}, column {}", at.depth + at.base, column + at.base)
    }

    fn refusal(&self, at: At<State>, _: usize, refusal: &Refusal) -> String {
        match *refusal {
            Refusal::Blocked => "the square is blocked".into(),
            Refusal::Attacked(row, line) => {
                format!("same {} as the queen in row {}", line.name(), row + at.base)
            }
            Refusal::Taken(line) => format!("its {} is taken", line.name()),
            Refusal::Given((row, column), line) => {
                format!(
                    "same {} as the given queen at row {}, column {}",
                    line.name(),
                    row + at.base,
                    column + at.base
                )
            }
        }
    }

    fn working(&self, at: At<State>, column: usize, refusal: Option<&Refusal>) -> String {
        let (k, i) = (at.depth + at.base, column + at.base);
        match refusal {
            Some(&Refusal::Attacked(row, line)) => {
                let (j, x) = (row + at.base, at.state.columns[row] + at.base);
                match line {
                    Attack::Column => format!("j = {j}: x{j} = {x} = i, same column"),
                    _ => format!(
                        "j = {j}: |x{j} − i| = |{x} − {i}| = {} = |{j} − {k}| = |j − k|, same diagonal",
                        k - j
                    ),
                }
            }
            Some(&Refusal::Taken(line)) => {
                format!("{} is taken, same {}", self.lookup(at, column, line), line.name())
            }
            Some(refusal) => self.refusal(at, column, refusal),
            None if self.test == SafetyTest::Arrays => {
                format!(
                    "{} are free",
                    joined(LINES.map(|line| self.lookup(at, column, line)), ", ")
                )
            }
            None if at.depth == 0 => "there is no earlier queen".into(),
            None => "no earlier queen attacks it".into(),
        }
    }
}

impl Draw for Queens {
    fn picture(&self, at: At<State>, refused: &[usize]) -> Option<Board> {
        let mut board = self.puzzle.picture(at.state.columns.iter().copied().enumerate());
        refused
            .iter()
            .for_each(|column| board.cells[at.depth * board.columns + column] = Cell::Refused);
        Some(board)
    }

    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        let has_arrays = self.test == SafetyTest::Arrays && self.puzzle.size() <= MOST_WITH_ARRAYS;
        let tables = if has_arrays { self.arrays(at) } else { Vec::new() };
        Some(Scene { tables, ..self.puzzle.scene(at.state.columns.iter().copied().enumerate()) })
    }

    fn spot(&self, at: At<State>, column: usize) -> Option<Spot> {
        Some(Spot { place: self.puzzle.place((at.depth, column)), mark: Cell::Queen })
    }

    fn conflict(&self, at: At<State>, column: usize, refusal: &Refusal) -> Option<usize> {
        let queen = match *refusal {
            Refusal::Blocked => return None,
            Refusal::Attacked(_, line) | Refusal::Taken(line) => {
                let mut queens = at.state.columns.iter().copied().enumerate();
                queens.find(|&queen| Attack::between(queen, (at.depth, column)) == Some(line))?
            }
            Refusal::Given(given, _) => given,
        };
        Some(self.puzzle.place(queen))
    }
}

impl Present for Queens {
    fn json(&self, solution: &Solution<Self>) -> Value {
        solution.choices.iter().map(|column| column + 1).collect()
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        self.puzzle.drawing(solution.choices.iter().copied().enumerate())
    }
}

impl Diagnose for Queens {
    fn obstacle(&self) -> Option<Obstacle> {
        self.clash.clone()
    }
}

impl Queens {
    /// The three arrays, indexed as in [`lookup`](Self::lookup).
    fn arrays(&self, at: At<State>) -> Vec<Table> {
        let size = self.puzzle.size();
        let arrays = [
            ("column[c]", at.base),
            ("diagonal[r − c + n − 1]", 0),
            ("antidiagonal[r + c]", 2 * at.base),
        ];
        let table = |(array, (name, first)): (usize, (&'static str, usize))| {
            let cell = |&queens: &u16| match queens {
                0 => Cell::Given("0".into()),
                _ => Cell::Chosen("1".into()),
            };
            let columns = if array == 0 { size } else { (2 * size).saturating_sub(1) };
            let cells = at.state.on_line[array][..columns].iter().map(cell).collect();
            let lookup = |place: usize| self.lines_of((place / size, place % size))[array];
            let lookups = (0..size * size).map(lookup).collect();
            Table { name, board: Board { columns, cells, boxes: None }, first, lookups }
        };
        arrays.into_iter().enumerate().map(table).collect()
    }

    /// The lookup of one line in its array, with the arithmetic.
    fn lookup(&self, at: At<State>, column: usize, line: Attack) -> String {
        let (k, i, n) = (at.depth + at.base, column + at.base, self.puzzle.size());
        match line {
            Attack::Diagonal => format!("diagonal[{k} − {i} + {n} − 1 = {}]", k + n - 1 - i),
            Attack::Antidiagonal => format!("antidiagonal[{k} + {i} = {}]", k + i),
            _ => format!("column[{i}]"),
        }
    }
}
