//! The number of ways to put eight queens on a board with blocked squares.

use super::{Exercise, mark_count, replacing, solve};
use fastrand::Rng;
use lopper_model::Want;
use lopper_model::input::{Input, TEXT};

pub const EXERCISE: Exercise = Exercise {
    name: "blocked-queens",
    task: "Count the ways to put eight queens on a chessboard so that no two share a row, a column or a diagonal. \
        No queen may stand on a blocked square, but such a square does not stop an attack.\n\n\
        A program reads 8 rows of 8 characters, where a dot is free and * is blocked. It prints the number.",
    method: None,
    tests,
    hardest: None,
    smaller: |input| replacing(input, '.', |_| '*'),
    mark: |input, output| mark_count(output, solve((EXERCISE.search)(input)).1.count, HINTS),
    search: |input| (Input::of("queens").with(TEXT, input), Want::Count),
    pruning: "tests each queen as it is placed",
};

const HINTS: [&str; 2] = [
    "Is each choice undone, and does each loop reach the last column?",
    "Are the columns, both kinds of diagonal and the blocked squares all tested?",
];

fn board(mut is_free: impl FnMut(usize, usize) -> bool) -> String {
    let mut row = |row| {
        String::from_iter((0..8).map(|column| if is_free(row, column) { '.' } else { '*' })) + "\n"
    };
    (0..8).map(&mut row).collect()
}

fn tests(random: &mut Rng) -> Vec<String> {
    let solutions = solve((Input::of("queens").with("n", 8), Want::All)).0;
    let mut tests = vec![
        board(|_, _| false),
        board(|row, column| row == column),
        board(|row, column| row + column == 7),
        board(|_, column| column == 0),
    ];
    for share in 0..20 {
        let planted = &solutions[random.usize(..solutions.len())];
        tests.push(board(|row, column| planted[row] == column + 1 || random.usize(..20) < share));
    }
    tests.push(board(|_, _| true));
    tests
}
