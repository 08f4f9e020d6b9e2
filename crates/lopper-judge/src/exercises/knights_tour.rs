//! A knight's tour of a chessboard, from a given square.

use super::{Exercise, Marked, unexpected};
use lopper_model::Want;
use lopper_model::input::Input;

pub const EXERCISE: Exercise = Exercise {
    name: "knights-tour",
    task: "Lead a knight over a chessboard from a given square, so that it visits every square once. Any such tour is right.\n\n\
        A program reads the column and then the row of the start, each from 1 to 8 and counted from the top left. \
        It prints 8 rows of 8 numbers, which say when each square is visited, from 1 to 64.",
    method: None,
    tests: |_| (0..64).map(|it| format!("{} {}\n", it % 8 + 1, it / 8 + 1)).collect(),
    hardest: None,
    smaller: |_| Vec::new(),
    mark,
    search: |input| {
        let start = format!("{},{}", &input[2..3], &input[..1]);
        (
            Input::of("knight")
                .with("board", "8x8")
                .with("start", start)
                .with("heuristics", "fewest,dead-ends"),
            Want::First,
        )
    },
    pruning: "leaps first to the square with the fewest ways onward (Warnsdorff's rule)",
};

fn mark(input: &str, output: &str) -> Marked {
    let numbers: Option<Vec<i64>> = output.split_whitespace().map(|it| it.parse().ok()).collect();
    let numbers = numbers
        .filter(|it| it.len() == 64)
        .ok_or_else(|| unexpected("8 rows of 8 numbers", output))?;
    let place = |step| {
        numbers
            .iter()
            .position(|&it| it == step)
            .ok_or(format!("No square has the number {step}. Each of 1 to 64 must stand once."))
    };
    let tour: Vec<usize> = (1..=64).map(place).collect::<Result<_, _>>()?;
    let square = |place: usize| format!("column {}, row {}", place % 8 + 1, place / 8 + 1);
    if format!("{} {}\n", tour[0] % 8 + 1, tour[0] / 8 + 1) != input {
        return Err(format!(
            "Its tour starts in {}. The input gives the column first, and then the row.",
            square(tour[0])
        ));
    }
    let is_a_leap =
        |it: &[usize]| (it[0] / 8).abs_diff(it[1] / 8) * (it[0] % 8).abs_diff(it[1] % 8) == 2;
    match tour.windows(2).position(|it| !is_a_leap(it)) {
        Some(step) => Err(format!(
            "From {} in {} to {} in {} is no leap of a knight.",
            step + 1,
            square(tour[step]),
            step + 2,
            square(tour[step + 1])
        )),
        None => Ok(()),
    }
}
