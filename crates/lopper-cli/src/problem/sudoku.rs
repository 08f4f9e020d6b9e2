//! The arguments of `sudoku`.

use super::Sources;
use lopper_problems::input::{Input, TEXT};
use lopper_problems::sudoku::Zero;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Puzzles of 4×4, 6×6, 8×8, 9×9, 10×10, 12×12, 16×16 or 25×25, with ., 0 or - for a blank
    pub file: PathBuf,
    /// The rows and columns of a box, such as 3x2 [default: those that the file draws, or else boxes
    /// that are no taller than they are wide]
    #[arg(long, value_name = "RxC")]
    boxes: Option<String>,
    /// Whether 0 is a blank or the first digit, where the puzzle does not show it
    #[arg(long, value_parser = Zero::NAMED.map(|(name, _)| name))]
    zero: Option<String>,
    /// Take the player's digits in an .sdk file's [State] part for givens too
    #[arg(long)]
    #[allow(rustdoc::broken_intra_doc_links)]
    state: bool,
}

impl Arguments {
    /// Its fields, but for the file's text.
    pub fn options(&self) -> Input {
        Input::of("sudoku")
            .maybe("boxes", self.boxes.as_ref())
            .maybe("zero", self.zero.as_ref())
            .maybe("state", self.state.then_some("yes"))
    }

    pub fn input(&self, sources: &mut Sources) -> anyhow::Result<Input> {
        Ok(self.options().with(TEXT, sources.read(TEXT, &self.file)?))
    }
}
