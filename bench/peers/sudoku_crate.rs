//! Solves each line of standard input with the `sudoku` crate, and prints the first solution.

use std::io::{self, BufWriter, Write};
use sudoku::Sudoku;

fn main() -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    for line in io::read_to_string(io::stdin())?.lines() {
        let puzzle = Sudoku::from_str_line(line).expect("a puzzle of 81 squares");
        let solution = puzzle.some_solution().expect("a puzzle with a solution");
        writeln!(output, "{}", solution.to_str_line())?;
    }
    output.flush()
}
