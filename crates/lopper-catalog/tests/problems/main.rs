//! The problems against the textbook, against brute force, and against untidy files and answers.

mod answers;
mod brute_force;
mod crossword;
mod crossword_files;
mod enrolments;
mod files;
mod layouts;
mod regex;
mod shown;
mod squares;
mod strong;
mod sudoku;
mod sudoku_files;
mod textbook;
mod timetable;
mod word_lists;
mod written;

use lopper_model::input::{Input, TEXT};
use lopper_model::{Heuristics, Instance, Request, Solver, Style, Want};
use lopper_problems::Space;
use lopper_problems::graph::Graph;
use lopper_problems::knapsack::Knapsack;
use lopper_problems::queens::Puzzle;
use lopper_problems::subsets::Subsets;
use lopper_problems::tsp::Tsp;
use std::ops::ControlFlow;

const KNAPSACK: &str = "4 15\n10 2\n10 4\n12 6\n18 9\n";
const CITIES: &str = "inf 20 30 10 11\n15 inf 16 4 2\n3 5 inf 2 4\n19 6 18 inf 3\n16 4 7 16 inf\n";
/// A square with one diagonal.
const GRAPH: &str = "p edge 4 5\ne 1 2\ne 2 3\ne 3 4\ne 4 1\ne 1 3\n";

fn in_space(instance: &Instance, space: Space) -> Box<dyn Solver> {
    instance.model(Style { space: Some(space), ..Style::default() }).unwrap()
}

fn plain(instance: &Instance) -> Box<dyn Solver> {
    instance.model(Style::default()).unwrap()
}

/// Every way to switch an instance's heuristics on and off, but for all off.
fn switches(instance: &Instance) -> Vec<Heuristics> {
    let own = instance.heuristics();
    let names = |mask: usize| {
        (0..own.len()).filter(move |bit| mask >> bit & 1 == 1).map(|bit| own[bit].0.name())
    };
    (1..1 << own.len()).map(|mask| Vec::from_iter(names(mask)).join(",").parse().unwrap()).collect()
}

fn with(instance: &Instance, heuristics: Heuristics) -> Box<dyn Solver> {
    instance.model(Style { heuristics, ..Style::default() }).unwrap()
}

fn queens(n: usize) -> Instance {
    Instance::Queens(Puzzle::empty(n).unwrap())
}

fn sum_of_subsets() -> Instance {
    Instance::Subsets(Subsets::summing(vec![11, 13, 24, 7], 31).unwrap())
}

fn graph(text: &str) -> Graph {
    Graph::read(&Input::default().with(TEXT, text)).unwrap().value
}

fn sack(text: &str) -> Knapsack {
    Knapsack::read(&Input::default().with(TEXT, text).with("layout", "value-weight")).unwrap().value
}

fn cities(text: &str) -> Tsp {
    let input = Input::default()
        .with(TEXT, text)
        .with("zero", "cost")
        .with("negative", "cost")
        .with("layout", "matrix");
    Tsp::read(&input).unwrap().value
}

/// The solutions as JSON, sorted, and the value if there is one.
fn solve(solver: &dyn Solver, want: Want) -> (Vec<String>, Option<String>) {
    let mut found = Vec::new();
    let summary = solver.solve(&Request::new(want), &mut |answer| {
        found.push(answer.json().to_string());
        ControlFlow::Continue(())
    });
    found.sort();
    (found, summary.unwrap().value.and_then(|(value, _)| value))
}
