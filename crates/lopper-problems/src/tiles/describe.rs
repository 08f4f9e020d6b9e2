//! The words and pictures of a sliding puzzle.

use super::model::{Cutoff, Heuristic, Sliding, State, Step, TooLong};
use super::moves::{Moves, cell};
use super::puzzle::{Puzzle, blank_first_goal, usual_goal, written};
use lopper::Solution;
use lopper_model::scene::{Scene, Spot};
use lopper_model::text::counted;
use lopper_model::{
    Answer, At, Board, Describe, Diagnose, Draw, Error, Export, Obstacle, Overview, Present, Script,
};
use serde_json::Value;

/// A tree has room to write a board of this many squares under each node.
const MOST_IN_A_NOTE: usize = 16;

impl Sliding {
    fn moves(&self, solution: &Solution<Self>) -> Moves<'_> {
        let direction = |step: &Step| match *step {
            Step::Slide { direction, .. } => Some(direction),
            Step::Round(_) => None,
        };
        Moves {
            puzzle: &self.puzzle,
            directions: solution.choices.iter().filter_map(direction).collect(),
        }
    }

    /// What the estimate h counts.
    fn measure(&self) -> String {
        let base = match self.heuristics.has(Heuristic::Manhattan) {
            true => "the tiles' Manhattan distance",
            false => "the number of misplaced tiles",
        };
        let conflicts = self.heuristics.has(Heuristic::Conflicts);
        format!("{base}{}", if conflicts { " plus 2 for each linear conflict" } else { "" })
    }

    /// Where the tree is cut, and why.
    fn cut(&self) -> String {
        let (moves, more) = (
            counted(self.depth(), "move"),
            if self.deepens() { "as many as" } else { "one more than" },
        );
        let by = match self.cutoff() {
            Cutoff::Unsolvable => return self.obstacle().unwrap_or_default().reason,
            Cutoff::Asked(_) => return format!("The tree is cut after {moves}, as was asked."),
            Cutoff::Shortest(_) => "the shortest solution",
            Cutoff::Known(_) => "a quick solution",
        };
        format!(
            "The tree is cut after {moves}, {more} in {by}, which was found beforehand. --max-moves changes that."
        )
    }
}

impl Describe for Sliding {
    fn overview(&self) -> Overview {
        let moves = "The blank moves up, right, down or left (U, R, D, L), in that order, and never straight back.";
        let bound = match self.deepens() {
            true => format!(
                "Each child of the root is a round for solutions of one length. A move is refused if g + h is more than that, where g is the number of moves made, and h is {}.",
                self.measure()
            ),
            false => format!("Here ĉ is the number of moves made plus {}.", self.measure()),
        };
        Overview {
            title: self.puzzle.name(),
            remarks: [bound, moves.into()].into_iter().chain(self.heuristics.remark()).collect(),
            findings: vec![self.cut()],
            script: Script {
                name: "slide",
                level: "k",
                done: "the board is the goal",
                each: "way to move the blank",
                refused: "it would take too many moves",
                choose: "move the blank",
                undo: "move it back",
            },
            value_name: "length",
            routines: ["Slide", "Bound"],
            ..Overview::default()
        }
    }

    fn variable(&self, at: At<State>) -> String {
        match at.state.length {
            None if self.deepens() => "length".into(),
            _ => format!("x{}", at.state.moves as usize + at.base),
        }
    }

    fn value(&self, _: At<State>, step: Step) -> String {
        match step {
            Step::Round(length) => length.to_string(),
            Step::Slide { direction, .. } => direction.letter().into(),
        }
    }

    fn attempt(&self, at: At<State>, step: Step) -> String {
        match step {
            Step::Round(length) => format!("a round for {}", counted(length, "move")),
            Step::Slide { direction, to, .. } => {
                format!(
                    "moving the blank {} (tile {})",
                    direction.word(),
                    at.state.board[usize::from(to)]
                )
            }
        }
    }

    fn refusal(&self, at: At<State>, step: Step, &TooLong(most): &TooLong) -> String {
        match step {
            Step::Slide { estimate, .. } if self.deepens() => {
                format!("g + h = {} + {estimate} is past this round's {most}", at.state.moves + 1)
            }
            _ => format!("the limit is {}", counted(most, "move")),
        }
    }

    fn working(&self, at: At<State>, step: Step, refusal: Option<&TooLong>) -> String {
        match (step, refusal) {
            (_, Some(refusal)) => self.refusal(at, step, refusal),
            (Step::Slide { estimate, .. }, _) => {
                format!("g + h = {} + {estimate}", at.state.moves + 1)
            }
            (Step::Round(_), _) => "no earlier round rules it out".into(),
        }
    }
}

impl Draw for Sliding {
    fn instance_scene(&self, root: At<State>) -> Option<Scene> {
        let cells = root.state.board.iter().map(|&tile| cell(tile, false)).collect();
        Some(Scene::squares(Board { columns: self.puzzle.grid.columns, cells, boxes: None }))
    }

    fn note(&self, state: &State) -> Option<String> {
        let board = (state.board.len() <= MOST_IN_A_NOTE)
            .then(|| written(&state.board, self.puzzle.grid, "\n"));
        let sum = self.deepens().then(|| format!("g + h = {} + {}", state.moves, state.estimate));
        board.into_iter().chain(sum).reduce(|board, sum| format!("{board}\n{sum}"))
    }

    /// The misplaced tiles are bold.
    fn picture(&self, at: At<State>, _: &[Step]) -> Option<Board> {
        let tiles = at.state.board.iter().zip(&self.puzzle.goal);
        let cells = tiles.map(|(&tile, &wanted)| cell(tile, tile != wanted)).collect();
        Some(Board { columns: self.puzzle.grid.columns, cells, boxes: None })
    }

    fn scene(&self, at: At<State>, _: &[Step]) -> Option<Scene> {
        let State { moves, estimate, length, .. } = *at.state;
        let round = length.map_or(String::new(), |length| format!(", in a round for {length}"));
        let caption = format!("{moves} made, {estimate} or more to go{round}");
        Some(Scene { caption, ..Scene::squares(self.picture(at, &[])?) })
    }

    fn spot(&self, _: At<State>, step: Step) -> Option<Spot> {
        if let Step::Slide { to, .. } = step { Some(Spot::at(to.into())) } else { None }
    }
}

impl Present for Sliding {
    fn json(&self, solution: &Solution<Self>) -> Value {
        self.moves(solution).json()
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        self.moves(solution).lines().pop()
    }

    fn export(&self, solution: &Solution<Self>, extension: &str) -> Option<Result<Export, Error>> {
        Some(self.moves(solution).export(extension))
    }

    fn answer(&self, _: At<State>, values: &[&str]) -> Option<String> {
        Some(format!("({})", values[usize::from(self.deepens())..].join(", ")))
    }
}

impl Diagnose for Sliding {
    fn obstacle(&self) -> Option<Obstacle> {
        let puzzle = &*self.puzzle;
        if puzzle.is_solvable() {
            return None;
        } else if puzzle.is_a_line() {
            return Some("The tiles are not in the goal's order, and in one line they can never pass each other.".to_string().into());
        }
        let pairs = format!(
            "An inversion is a pair of tiles in the wrong order, read row by row. The board has {}",
            counted(puzzle.inversions(), "inversion")
        );
        let parity = match puzzle.grid.columns % 2 {
            1 => format!("{pairs}. That number stays odd after any move, but the goal has 0."),
            _ => format!(
                "{pairs}, and its blank is {} from its place in the goal. The sum of those numbers stays odd after any move, but at the goal it is 0.",
                counted(puzzle.blank_rows(), "row")
            ),
        };
        let squares = puzzle.grid.squares();
        let suits_another = puzzle.goal == usual_goal(squares)
            && Puzzle { goal: blank_first_goal(squares), ..puzzle.clone() }.is_solvable();
        let hint = " If the blank is meant to end at the top left, give --goal blank-first.";
        Some((parity + if suits_another { hint } else { "" }).into())
    }

    fn after_search(&self) -> Option<Obstacle> {
        let moves = counted(self.puzzle.most_moves?, "move");
        Some(format!("Every solution has more than {moves}.").into())
    }
}
