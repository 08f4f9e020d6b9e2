//! The exercises. lopper's own solvers give each right answer.

mod blocked_queens;
mod grid_paths;
mod knights_tour;
mod queens;
mod sudoku;
mod word_search;

use fastrand::Rng;
use lopper_catalog::Problem;
use lopper_model::input::Input;
use lopper_model::text::quoted;
use lopper_model::{Request, Summary, Want};
use serde_json::Value;
use std::ops::ControlFlow;

/// Every exercise.
pub static EXERCISES: [Exercise; 6] = [
    queens::EXERCISE,
    word_search::EXERCISE,
    sudoku::EXERCISE,
    blocked_queens::EXERCISE,
    grid_paths::EXERCISE,
    knights_tour::EXERCISE,
];

/// What is wrong with an output, in full sentences.
type Marked = Result<(), String>;

/// Writes an input as the arguments of a call in Python.
type Arguments = fn(&str) -> String;

/// An exercise. Each input is the text that a program reads.
#[derive(Clone, Copy)]
pub struct Exercise {
    /// Its name on the command line.
    pub name: &'static str,
    /// The task, and what a program reads and prints.
    task: &'static str,
    /// The method that LeetCode calls, if the exercise has that form too.
    pub(crate) method: Option<(&'static str, Arguments)>,
    /// The easiest first.
    pub(crate) tests: fn(&mut Rng) -> Vec<String>,
    /// One more, for any language that is quicker than Python.
    pub(crate) hardest: Option<fn() -> String>,
    /// The inputs that are one step smaller, the boldest first.
    pub(crate) smaller: fn(&str) -> Vec<String>,
    pub(crate) mark: fn(&str, &str) -> Marked,
    /// The search that a slow solution is compared with, and how that prunes, to follow "A search that".
    search: fn(&str) -> (Input, Want),
    pub(crate) pruning: &'static str,
}

impl Exercise {
    /// The task, with an example of its input.
    pub fn statement(&self) -> String {
        let tests = (self.tests)(&mut Rng::with_seed(1));
        let example = &tests[(tests.len() / 3).max(3)];
        let call = self.method.map(|(name, arguments)| {
            format!("\n\nFor class Solution, that is the call {name}({}).", arguments(example))
        });
        format!(
            "{}\n\nAn example of the input:\n{}{}",
            self.task,
            example.trim_end(),
            call.unwrap_or_default()
        )
    }

    /// The calls that the textbook's search makes, with the exercise's pruning.
    pub(crate) fn work(&self, input: &str) -> u64 {
        let (search, want) = (self.search)(input);
        let problem = load(&search);
        let style =
            problem.spec.style(&search).expect("it has these heuristics").unwrap_or_default();
        let request = Request {
            node_limit: 100_000_000,
            ..Request::new(if want == Want::Count { Want::All } else { want })
        };
        let summary = problem
            .model(style)
            .and_then(|it| it.solve(&request, &mut |_| ControlFlow::Continue(())));
        summary.map_or(0, |it| it.stats.placed) + 1
    }
}

fn load(search: &Input) -> Problem {
    Problem::load(search).expect("each test is a valid instance").value
}

fn solve((search, want): (Input, Want)) -> (Vec<Value>, Summary) {
    let mut found = Vec::new();
    let solver = load(&search).solver(want, &|| false).expect("each test is small");
    let summary = solver.solve(&Request::new(want), &mut |answer| {
        found.push(answer.json());
        ControlFlow::Continue(())
    });
    (found, summary.expect("the request is plain"))
}

/// The message for an output that has not the form asked for.
fn unexpected(wanted: &str, output: &str) -> String {
    match output.trim() {
        "" => format!("It prints nothing, where {wanted} should be."),
        text => format!("It prints {}, where {wanted} should be.", quoted(text)),
    }
}

/// `hints` are for a count that is too low, and one that is too high.
fn mark_count(output: &str, right: u128, hints: [&str; 2]) -> Marked {
    let given: i128 = output.trim().parse().map_err(|_| unexpected("one whole number", output))?;
    match given.cmp(&(right as i128)) {
        std::cmp::Ordering::Equal => Ok(()),
        order => Err(format!(
            "It prints {given}, but the answer is {right}. {}",
            hints[usize::from(order.is_gt())]
        )),
    }
}

/// Rows of characters, as Python's list of lists.
fn lists<'a>(rows: impl Iterator<Item = &'a str>) -> String {
    Value::from_iter(rows.map(|row| Value::from_iter(row.chars().map(String::from)))).to_string()
}

/// Copies of a text in which some of the characters `from` are replaced: first several at once, and then each alone.
fn replacing(text: &str, from: char, by: impl Fn(usize) -> char) -> Vec<String> {
    let places = Vec::from_iter(text.match_indices(from).map(|it| it.0));
    let with = |some: &[usize]| {
        text.char_indices().map(|it| if some.contains(&it.0) { by(it.0) } else { it.1 }).collect()
    };
    [8, 1]
        .into_iter()
        .filter(|&size| size == 1 || places.len() > 2 * size)
        .flat_map(|size| places.chunks(size).map(with))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_test_and_each_step_from_it_can_be_marked_and_nonsense_is_never_right() {
        for exercise in EXERCISES {
            let tests = (exercise.tests)(&mut Rng::with_seed(1));
            for input in tests.iter().cloned().chain(
                tests.iter().step_by(9).flat_map(|it| (exercise.smaller)(it).into_iter().take(9)),
            ) {
                for output in [
                    "-1",
                    "Q\nQ é",
                    "99999999999999999999999999999999999999999",
                    &"1 ".repeat(64),
                    &"1".repeat(81),
                ] {
                    assert!((exercise.mark)(&input, output).is_err(), "{input}{output}");
                }
            }
        }
    }
}
