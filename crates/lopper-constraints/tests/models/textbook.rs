//! The map of Australia, as Russell and Norvig search it.

use crate::*;
use lopper_model::Cursor;
use lopper_model::scene::Ground;

/// The variables are declared in the order in which the book assigns them.
const MAP: &str = "WA, Q, V, NT, NSW, SA, T in {red, green, blue}
    for r in [WA, NT, Q, NSW, V]: SA != r
    WA != NT; NT != Q; Q != NSW; NSW != V";

fn domains_after(cursor: &mut dyn Cursor, value: &str) -> String {
    assert!(cursor.choose_named(value).unwrap().is_ok());
    let Ground::Network { items, .. } = cursor.scene().unwrap().ground else { panic!("no cards") };
    Vec::from_iter(items.iter().map(|it| it.text.replace("red, green, blue", "all"))).join(" | ")
}

#[test]
fn forward_checking_leaves_the_books_values() {
    let model = model(MAP, "forward");
    let cursor = &mut *model.root(1);
    assert_eq!(
        domains_after(cursor, "red"),
        "red | all | all | green, blue | all | green, blue | all"
    );
    assert_eq!(domains_after(cursor, "green"), "red | green | all | blue | red, blue | blue | all");
    assert_eq!(domains_after(cursor, "blue"), "red | green | blue | blue | red | none | all");
    assert_eq!(cursor.candidates(), 0);
}

#[test]
fn arc_consistency_meets_the_dead_end_a_step_sooner() {
    let model = model(MAP, "arcs");
    let cursor = &mut *model.root(1);
    domains_after(cursor, "red");
    assert!(domains_after(cursor, "green").contains("none"));
}

#[test]
fn the_orderings_choose_as_the_book_does() {
    assert_eq!(model(MAP, "degree").root(1).variable(), "SA");
    let fewest = model(MAP, "fewest");
    let cursor = &mut *fewest.root(1);
    domains_after(cursor, "red");
    assert_eq!(cursor.variable(), "NT");

    // After WA = red and NT = green, blue for Q would take the last value of SA.
    let model = model(
        &MAP.replace("Q, V, NT,", "NT, Q, V,").replace("red, green, blue", "blue, red, green"),
        "forward,least-constraining",
    );
    let cursor = &mut *model.root(1);
    ["red", "green"].into_iter().for_each(|value| drop(domains_after(cursor, value)));
    assert_eq!([cursor.value(0), cursor.value(1)], ["red", "blue"]);
}

#[test]
fn backjumping_passes_over_what_had_no_part_in_a_dead_end() {
    let text = "a, x[1..10], z in 1..2\na != z\nz = 1";
    let tried =
        |heuristics| run(&*model(text, heuristics), &Request::new(Want::First)).1.stats.tried;
    assert_eq!(tried("backjump"), 13 + 12);
    assert!(tried("none") > 4000);
}

#[test]
fn min_conflicts_finds_a_solution_or_says_that_it_was_stopped() {
    let walk = |text: &str| {
        let request = Request { node_limit: 5000, ..Request::new(Want::First) };
        solve_input(&input(text).with("min-conflicts", "yes"), &request)
    };
    let queens = "q[1..30] in 1..30\nall_different(q)\nfor i in 1..30, j in i+1..30: abs(q[i] - q[j]) != j - i";
    let columns: Vec<i64> = serde_json::from_value(walk(queens).0[0]["q"].clone()).unwrap();
    for slope in -1..=1 {
        let lines = columns.iter().zip(0..).map(|(column, row)| column + slope * row);
        assert_eq!(std::collections::BTreeSet::from_iter(lines).len(), 30);
    }
    let (found, summary) = walk("a, b, c in 1..2\nall_different(a, b, c)");
    assert!(found.is_empty() && matches!(summary.status, lopper::Status::Stopped(_)));
}
