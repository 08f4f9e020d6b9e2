//! The 15-puzzle, and sliding tiles on a board of any other shape: the fewest moves to the goal.

mod answer;
mod by_hand;
mod deepening;
mod describe;
mod distance;
mod model;
mod moves;
mod puzzle;
mod read;
#[cfg(test)]
mod tests;

use deepening::Deepening;
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::{
    AnyModel, Error, Field, Heuristics, Instance, IsDue, Kind, Loaded, Solver, Spec, Style, Want,
};
use model::{Heuristic, Sliding};
use puzzle::{Puzzle, usual_goal, written};
use std::sync::Arc;

/// The declaration of `tiles`.
pub static SPEC: Spec = Spec {
    title: "15-puzzle",
    summary: "Solve a 15-puzzle, or other sliding tiles, in the fewest moves",
    fields: &[
        Field::positional(TEXT, Kind::File, "FILE")
            .help("A square or oblong board of numbers, with _ or 0 for the blank")
            .label("Board, with _ for the blank"),
        Field::flag("goal", Kind::Line, "BOARD")
            .help(
                "Reach this board, such as \"1 2 3 8 _ 4 7 6 5\" or blank-first. The usual goal \
                 has the tiles in order, and the blank at the bottom right",
            )
            .rare("Goal"),
        Field::flag("max-moves", Kind::Number, "N")
            .help(
                "Allow at most this many moves. The tree of moves has no end, so by default a \
                 trace or a tree allows one more move than a shortest solution has",
            )
            .rare("Most moves"),
        Field::flag("size", Kind::Line, "RxC")
            .help("Give the rows and columns of a board that is written on one line, as in 2x3")
            .reading("Rows and columns"),
    ],
    examples: &[
        &[(TEXT, "1 2 3 4\n5 6 _ 8\n9 10 7 11\n13 14 15 12")],
        &[(TEXT, "4 1 3\n7 2 5\n_ 8 6")],
    ],
    heuristics: Heuristic::ALL,
    has_keys: true,
    ..Spec::new("tiles", load)
};

struct Tiles(Arc<Puzzle>);

fn load(input: &Input) -> Result<Loaded, Fault> {
    Ok(read::read(input)?.map(|puzzle| Tiles(Arc::new(puzzle))).boxed())
}

impl Instance for Tiles {
    fn model(&self, style: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(Box::new(Sliding::new(self.0.clone(), style.heuristics)))
    }

    fn strongest(&self, _: Want, all: Heuristics, _: IsDue) -> Result<Box<dyn Solver>, Error> {
        Ok(Box::new(Deepening(Sliding::new(self.0.clone(), all))))
    }

    fn essentials(&self, input: &Input) -> Input {
        let Puzzle { grid, start, goal, .. } = &*self.0;
        let goal = (*goal != usual_goal(goal.len())).then(|| written(goal, *grid, " "));
        let size = self.0.is_a_line().then(|| format!("{}x{}", grid.rows, grid.columns));
        let input = input.without(&["goal", "size"]).with(TEXT, written(start, *grid, "\n"));
        input.maybe("goal", goal).maybe("size", size)
    }
}
