//! `lopper queens --any`.

use super::{Flags, Pictures, one};
use crate::output::{Exit, Output, time};
use crate::problem::Problem;
use anyhow::ensure;
use lopper_problems::{Heuristics, Instance, Want, queens};
use lopper_view::text::counted;
use std::io::Write;
use std::time::Instant;

/// Up to this size an empty board goes through the engine, which draws it, and can prove that it has
/// no solution.
const SEARCHED: usize = 100;

pub fn run(problem: &Problem<Flags>, seed: u64, output: &mut Output) -> anyhow::Result<Exit> {
    let Problem::Queens { n, board, flags, .. } = problem else {
        unreachable!("only queens has --any")
    };
    ensure!(
        flags.want() == Want::First && flags.takes_the_quickest(),
        "--any finds one solution, in its own way"
    );
    let Some(n) = n.filter(|&n| n > SEARCHED && board.is_none()) else {
        let Instance::Queens(puzzle) = problem.load_with(|input| input)?.instance else {
            unreachable!("it is queens")
        };
        return one(
            || Ok(queens::completion(puzzle, Heuristics::ALL, seed)),
            flags,
            &Pictures,
            output,
        );
    };

    flags.check_outputs(&[])?;
    let began = Instant::now();
    let columns = queens::any(n, seed)?;
    let (opening, comma) = if output.json { (r#"{"solutions":[["#, ",") } else { ("[", ", ") };
    let (mut digits, mut text) = (itoa::Buffer::new(), String::from(opening));
    for (row, &column) in columns.iter().enumerate() {
        text.extend([if row > 0 { comma } else { "" }, digits.format(column + 1)]);
        if text.len() >= 1 << 16 || row + 1 == n {
            output.write_all(text.as_bytes())?;
            text.clear();
        }
    }
    if output.json {
        writeln!(output, r#"]],"status":"solved","count":"1"}}"#)?;
    } else {
        writeln!(
            output,
            "]\n\nSolved ({} placed and verified in {}).",
            counted(n, "queen"),
            time(began.elapsed())
        )?;
    }
    output.flush()?;
    flags.write(|extension| crate::files::encode(extension, queens::Puzzle::file(&columns)?))?;
    Ok(Exit::Answered)
}
