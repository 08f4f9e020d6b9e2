//! The number of walks through a grid of 7 × 7 that match a pattern.

use super::{Exercise, mark_count, replacing, solve};
use fastrand::Rng;
use lopper_model::Want;
use lopper_model::input::Input;

pub const EXERCISE: Exercise = Exercise {
    name: "grid-paths",
    task: "Count the walks from the top left of a grid of 7 × 7 to the bottom left that visit every square once and match a pattern. \
        The pattern has a letter for each of the 48 steps: U, D, L or R for up, down, left or right, or ? for any of them.\n\n\
        A program reads the pattern, and prints the number.",
    method: None,
    tests,
    hardest: Some(|| "?".repeat(48) + "\n"),
    smaller: |input| {
        let walk = walk(input).unwrap_or("D".repeat(48));
        replacing(input, '?', |place| walk.as_bytes()[place].into())
    },
    mark: |input, output| mark_count(output, solve((EXERCISE.search)(input)).1.count, HINTS),
    search: |input| {
        (
            Input::of("grid-paths")
                .with("size", 7)
                .with("pattern", input.trim())
                .with("heuristics", "splits"),
            Want::Count,
        )
    },
    pruning: "gives a walk up when it cuts the grid in two",
};

const HINTS: [&str; 2] = [
    "Is each square unmarked on the way back, and does the pruning cut off only walks that must fail?",
    "Can its walk use a square twice, ignore a letter, or end elsewhere or too soon?",
];

fn walk(pattern: &str) -> Option<String> {
    Some(solve(((EXERCISE.search)(pattern).0, Want::First)).0.first()?.as_str()?.into())
}

/// The last one needs pruning, and with that it is still quick in Python.
fn tests(random: &mut Rng) -> Vec<String> {
    let mut tests =
        vec!["D".repeat(48), "RL".repeat(24), ["RRRRRRD", "LLLLLLD"].concat().repeat(3) + "RRRRRR"];
    for open in [0, 0, 1, 2, 4, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33] {
        let sparse = |random: &mut Rng| {
            String::from_iter(
                (0..48).map(|_| ['U', 'D', 'L', 'R'].get(random.usize(..40)).unwrap_or(&'?')),
            )
        };
        let whole =
            std::iter::repeat_with(|| walk(&sparse(random))).flatten().next().unwrap_or_default();
        let mut places = Vec::from_iter((0..48).rev());
        if open <= 24 {
            random.shuffle(&mut places);
        }
        tests.push(
            whole
                .char_indices()
                .map(|it| if places[..open].contains(&it.0) { '?' } else { it.1 })
                .collect(),
        );
    }
    tests.push(format!("{:?<48}", "RRRRRRDLLLL"));
    tests.into_iter().map(|it| it + "\n").collect()
}
