//! Whether a word can be spelt along a path in a grid.

use super::{Exercise, Marked, lists, solve, unexpected};
use fastrand::Rng;
use lopper_model::Want;
use lopper_model::input::{Input, TEXT};
use lopper_model::text::joined;

pub const EXERCISE: Exercise = Exercise {
    name: "word-search",
    task: "Say whether a word can be spelt along a path in a grid of letters. The path may start anywhere, and steps up, \
        down, left or right. It may not use a square twice. The grid has at most 6 rows and 6 columns.\n\n\
        A program reads the numbers of rows and columns, the rows and the word, and prints true or false. \
        The method exist(board, word) gets the grid as a list of lists, and returns True or False.",
    method: Some(("exist", |input| {
        let (rows, word) = parts(input);
        format!("{}, \"{word}\"", lists(rows.into_iter()))
    })),
    tests,
    hardest: None,
    smaller,
    mark,
    search: |input| {
        let (rows, word) = parts(input);
        (Input::of("word-search").with(TEXT, rows.join("\n")).with("word", word), Want::First)
    },
    pruning: "gives a path up at its first wrong letter",
};

fn parts(input: &str) -> (Vec<&str>, &str) {
    let mut rows = Vec::from_iter(input.lines().skip(1));
    let word = rows.pop().unwrap_or_default();
    (rows, word)
}

fn input(rows: &[impl AsRef<str>], word: &str) -> String {
    format!(
        "{} {}\n{}\n{word}\n",
        rows.len(),
        rows[0].as_ref().len(),
        joined(rows.iter().map(AsRef::as_ref), "\n")
    )
}

/// The words follow paths that are right, and paths that go back, cut a corner or cross an edge.
fn tests(random: &mut Rng) -> Vec<String> {
    let mut tests =
        vec![input(&["A"], "A"), input(&["A"], "B"), input(&["A"], "AA"), input(&["AB"], "ABA")];
    for round in 0..100 {
        let [height, width] = [(); 2].map(|()| random.usize(1 + round / 50..=3 + round / 30));
        let last = if round % 2 == 0 { 'B' } else { 'F' };
        let rows = Vec::from_iter(
            (0..height).map(|_| String::from_iter((0..width).map(|_| random.char('A'..=last)))),
        );
        let (mut path, liberty) =
            (vec![(random.usize(..height), random.usize(..width))], round % 5);
        for _ in 0..random.usize(2..=(height * width).clamp(3, 12)) {
            let (row, column) = path[path.len() - 1];
            let may_follow = |it: &(usize, usize)| {
                let [down, across] = [it.0.abs_diff(row), it.1.abs_diff(column)];
                let is_near = match liberty {
                    1 => down.max(across) == 1,
                    2 => down.min(height - down) + across.min(width - across) == 1,
                    _ => down + across == 1,
                };
                is_near && (liberty == 3 || !path.contains(it))
            };
            let next = Vec::from_iter(
                (0..height * width).map(|it| (it / width, it % width)).filter(may_follow),
            );
            path.extend(random.choice(next));
        }
        tests
            .push(input(&rows, &String::from_iter(path.iter().map(|it| &rows[it.0][it.1..=it.1]))));
    }
    tests.sort_by_key(String::len);
    tests.dedup();
    tests.push(input(&["AAAAA", "AAAAA", "AAAAA", "AAAAB", "AAABC"], "AAAAAAAAAAC"));
    tests
}

fn smaller(text: &str) -> Vec<String> {
    let (rows, word) = parts(text);
    let without = |text: &str, place: usize| [&text[..place], &text[place + 1..]].concat();
    let lower = (0..rows.len())
        .filter(|_| rows.len() > 1)
        .map(|it| input(&[&rows[..it], &rows[it + 1..]].concat(), word));
    let narrower = (0..rows[0].len())
        .filter(|_| rows[0].len() > 1)
        .map(|it| input(&Vec::from_iter(rows.iter().map(|row| without(row, it))), word));
    let shorter =
        (0..word.len()).filter(|_| word.len() > 1).map(|it| input(&rows, &without(word, it)));
    lower.chain(narrower).chain(shorter).collect()
}

fn mark(input: &str, output: &str) -> Marked {
    let says = match output.trim().to_lowercase().as_str() {
        "true" | "yes" | "1" => true,
        "false" | "no" | "0" => false,
        _ => return Err(unexpected("true or false", output)),
    };
    match (says, solve((EXERCISE.search)(input)).0.first()) {
        (false, Some(path)) => {
            let squares = path.as_array().into_iter().flatten().map(|it| format!("({}, {})", it[0], it[1]));
            Err(format!(
                "It says false, but the word lies along {}, where rows and columns count from 1. Is each square unmarked after it fails, and is each square tried?",
                joined(squares, " ")
            ))
        }
        (true, None) => Err("It says true, but no path spells the word. Can its path use a square twice, or step off the edge of the grid?".into()),
        _ => Ok(()),
    }
}
