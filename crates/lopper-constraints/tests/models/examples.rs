//! The models that come with lopper, against their known answers.

use crate::*;
use serde_json::json;

macro_rules! examples {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../../samples/constraints/", $name, ".txt")))),*]
    };
}

pub const ALL: [(&str, &str); 8] = examples!(
    "map",
    "money",
    "zebra",
    "magic-square",
    "killer-sudoku",
    "roster",
    "job-shop",
    "queens"
);

fn example(name: &str) -> &'static str {
    ALL.iter().find(|it| it.0 == name).unwrap().1
}

#[test]
fn the_puzzles_have_their_known_numbers_of_solutions() {
    for (name, count) in [
        ("map", 18),
        ("money", 1),
        ("zebra", 1),
        ("killer-sudoku", 1),
        ("queens", 92),
        ("magic-square", 7040),
    ] {
        assert_eq!(solve(example(name), Want::Count).1.count, count, "{name}");
    }
    let zebra = &solve(example("zebra"), Want::First).0[0];
    assert_eq!([&zebra["zebra"], &zebra["water"]], [&zebra["Japanese"], &zebra["Norwegian"]]);
    assert_eq!(solve(example("money"), Want::First).0[0]["Y"], json!(2));
}

/// Fisher and Thompson's 6 × 6 instance has the published optimum 55.
#[test]
fn the_job_shop_is_proved_optimal() {
    let summary = solve(example("job-shop"), Want::First).1;
    assert_eq!(summary.value, Some((Some("55".into()), true)));
}

#[test]
fn a_search_that_is_stopped_keeps_its_best_solution_and_a_true_bound() {
    let request = Request { node_limit: 45, ..Request::new(Want::First) };
    let (found, summary) = solve_input(&input(example("job-shop")), &request);
    let bound: i64 = summary.bound.as_ref().unwrap().parse().unwrap();
    assert!(bound <= 55 && value(&summary).unwrap() >= 55 && !summary.value.unwrap().1);
    assert_eq!(found.len(), 1);
}

#[test]
fn the_roster_covers_each_shift() {
    let (found, summary) = solve(example("roster"), Want::First);
    let rows = found[0]["shift"].as_array().unwrap();
    for day in 0..7 {
        let on = |shift: &str| rows.iter().filter(|row| row[day] == shift).count();
        assert_eq!([on("early"), on("late"), on("night")], [1, 1, 1]);
    }
    // Seven nights among five people.
    assert_eq!(summary.value, Some((Some("2".into()), true)));
}
