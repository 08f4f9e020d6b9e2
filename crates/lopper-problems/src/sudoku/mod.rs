//! Sudoku: each digit once in every row, column and box.

mod fewest_first;
mod grid;
mod textbook;

pub use fewest_first::FewestFirst;
pub use textbook::Sudoku;
