//! How a search for a Sudoku's solution is worded and drawn, with a file for each model.

mod propagation;
mod textbook;
