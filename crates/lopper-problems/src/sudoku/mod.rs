//! Sudoku, from 4 × 4 to 25 × 25, with square or oblong boxes.
//!
//! `textbook` tries every digit in each empty square, and `propagation` is the model for solving.
//! `bands` is a tuned solver for files of many 9 × 9 puzzles. A *house* is a row, a column or a
//! box, and a square's *peers* are the other squares of its houses.

mod answer;
mod bands;
mod describe;
mod grid;
mod propagation;
mod read;
mod textbook;

pub use grid::Grid;
pub use read::{Options, Reader, Zero};

use lopper_model::batch::Batch;
use lopper_model::input::{Input, TEXT, names};
use lopper_model::{AnyModel, Error, Field, Instance, IsDue, Kind, Spec, Style, Summary, Want};
use propagation::Propagation;
use textbook::Sudoku;

lopper_model::heuristics! {
    Fewest "fewest": "Minimum remaining values (MRV): guess in the square that has the fewest digits left.",
    Singles "singles": "Fill in naked and hidden singles: a square's last digit, and a digit's last square.",
    Locked "locked": "Locked candidates: strike out digits that a line and a box together rule out.",
}

/// The declaration of `sudoku`.
pub static SPEC: Spec = Spec {
    title: "Sudoku",
    summary: "Solve a Sudoku, or a file of them",
    fields: &[
        Field::positional(TEXT, Kind::File, "FILE")
            .help(
                "One or more puzzles, with ., 0 or - for a blank. A puzzle may be 4×4, 6×6, 8×8, 9×9, \
                 10×10, 12×12, 16×16 or 25×25",
            )
            .label("Puzzle, with . or 0 for a blank"),
        Field::flag("boxes", Kind::Line, "RxC")
            .help(
                "Give the rows and columns of a box, such as 3x2 [default: the boxes that the file \
                 draws, or else boxes that are no taller than they are wide]",
            )
            .reading("Rows and columns of a box, such as 3x2"),
        Field::flag("zero", Kind::Choice(&names(&Zero::NAMED)), "MEANING")
            .help("Say whether 0 is a blank or the first digit, where the puzzle does not show it")
            .reading("What 0 is"),
        Field::switch("state")
            .help("Take the player's digits in the [State] part of an .sdk file as givens too")
            .reading("Take the digits of an .sdk file's [State] for givens"),
    ],
    examples: &[
        &[(
            TEXT,
            "214879...\n.731.59..\n58.4...71\n.4.59..6.\n1.6...5.3\n.5..81.9.\n46...2.39\n..79.462.\n...368417",
        )],
        &[(TEXT, "1...\n..2.\n...4\n.3..")],
    ],
    heuristics: Heuristic::ALL,
    batch: Some(Batch::Streamed(["puzzle", "puzzles"], |input| {
        Ok(Box::new(Reader::new(Options::of(input)?)))
    })),
    ..Spec::new("sudoku", read::load)
};

impl Instance for Grid {
    fn model(&self, style: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(match style.heuristics.is_empty() {
            true => Box::new(Sudoku::new(self.clone())),
            false => Box::new(Propagation::new(self.clone(), style.heuristics)),
        })
    }

    fn shortcut(&self, want: Want) -> Option<(Summary, Option<String>)> {
        self.solve_quickly(want)
    }

    fn essentials(&self, _: &Input) -> Input {
        read::write_fields(self)
    }
}
