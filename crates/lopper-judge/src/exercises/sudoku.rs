//! A Sudoku with one solution.

use super::{Exercise, Marked, lists, replacing, solve, unexpected};
use fastrand::Rng;
use lopper_model::Want;
use lopper_model::input::{Input, TEXT};

pub const EXERCISE: Exercise = Exercise {
    name: "sudoku",
    task: "Fill the blanks of a Sudoku, so that each row, each column and each box of 3 × 3 holds the digits 1 to 9. \
        Each puzzle has just one solution.\n\n\
        A program reads 9 rows with a dot for each blank, and prints the 9 rows filled in. \
        The method solveSudoku(board) gets a list of lists of strings, and fills it in place.",
    method: Some(("solveSudoku", |input| lists(input.lines()))),
    tests,
    hardest: None,
    smaller: |input| {
        let solution = Vec::from_iter(
            solve((EXERCISE.search)(input)).0[0].as_str().unwrap_or_default().chars(),
        );
        replacing(input, '.', |place| solution[place - place / 10])
            .into_iter()
            .filter(|it| it.contains('.'))
            .collect()
    },
    mark,
    search: |input| (Input::of("sudoku").with(TEXT, input), Want::First),
    pruning: "tests each digit as it is written",
};

/// The calls that the textbook's search may need, which plain Python makes in well under a second.
const MOST_CALLS: u64 = 15_000;

fn rows(squares: &[char]) -> String {
    squares.chunks(9).map(|row| String::from_iter(row) + "\n").collect()
}

/// Each puzzle has more blanks than the one before, for as long as its solution stays the only one.
fn tests(random: &mut Rng) -> Vec<String> {
    let mut tests = Vec::new();
    for _ in 0..3 {
        let mut squares = vec!['.'; 81];
        for corner in [0, 30, 60] {
            let mut digits = Vec::from_iter('1'..='9');
            random.shuffle(&mut digits);
            digits
                .into_iter()
                .enumerate()
                .for_each(|(place, it)| squares[corner + place / 3 * 9 + place % 3] = it);
        }
        let mut squares = Vec::from_iter(
            solve((EXERCISE.search)(&rows(&squares))).0[0].as_str().unwrap_or_default().chars(),
        );
        let (mut places, mut blanks) = (Vec::from_iter(0..81), 0);
        random.shuffle(&mut places);
        for place in places {
            let digit = std::mem::replace(&mut squares[place], '.');
            if solve(((EXERCISE.search)(&rows(&squares)).0, Want::Unique)).1.count > 1 {
                squares[place] = digit;
                continue;
            }
            blanks += 1;
            tests.extend(
                [1, 9, 20, 30, 38, 44, 48, 51, 54].contains(&blanks).then(|| rows(&squares)),
            );
        }
    }
    tests.retain(|it| EXERCISE.work(it) <= MOST_CALLS);
    tests.sort_by_key(|it| it.matches('.').count());
    tests
}

fn mark(input: &str, output: &str) -> Marked {
    let [given, filled] =
        [input, output].map(|it| Vec::from_iter(it.chars().filter(|it| !it.is_whitespace())));
    let square = |place: usize| format!("row {}, column {}", place / 9 + 1, place % 9 + 1);
    if filled.len() != 81 || filled.iter().any(|it| !it.is_ascii_digit() && *it != '.') {
        return Err(unexpected("9 rows of 9 digits", output));
    } else if let Some(place) = (0..81).find(|&it| given[it] != '.' && given[it] != filled[it]) {
        return Err(format!("It changes the given {} in {}.", given[place], square(place)));
    } else if let Some(place) = filled.iter().position(|it| ".0".contains(*it)) {
        return Err(format!(
            "It leaves {} blank. Are all nine digits tried, is a digit taken out again when it fails, and is it left in when it succeeds?",
            square(place)
        ));
    }
    for (first, second) in (0..81)
        .flat_map(|second| (0..second).map(move |first| (first, second)))
        .filter(|it| filled[it.0] == filled[it.1])
    {
        let units =
            |it: usize| [("row", it / 9), ("column", it % 9), ("box", it / 27 * 3 + it % 9 / 3)];
        if let Some((unit, _)) = units(first).into_iter().find(|it| units(second).contains(it)) {
            return Err(format!(
                "It has {} twice in one {unit}: in {} and in {}.",
                filled[first],
                square(first),
                square(second)
            ));
        }
    }
    Ok(())
}
